"""Discord, Slack, Telegram, ntfy and a program on loopback. Each refuses what its own would."""

import json
import re
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

PATHS = {
    "discord": "/api/webhooks/1/SECRET",
    "slack": "/services/T0/B0/SECRET",
    "telegram": "/bot1:SECRET/sendMessage?chat_id=-100",
    "ntfy": "/SECRET",
    "json": "/program/SECRET",
}


MATTERMOST = "/hooks/SECRET"
SECONDS_TO_WAIT = 90


def as_markdown_shows(markdown):
    """A run of lines that begin "2. " is a list, which counts up from its first number."""
    shown, number = [], None
    for line in markdown.split("\n"):
        item = re.match(r"(\d+)\. (.*)", line)
        number = item and (int(item[1]) if number is None else number + 1)
        shown.append(f"{number}. {item[2]}" if item else line)
    return re.sub(r"\\(\W|_)", r"\1", "\n".join(shown))


def read(path, body, chat="-100"):
    """The text that a reader would be shown, or None for a 400."""
    is_discord = re.fullmatch(r"/api(/v\d+)?/webhooks/1/SECRET\?(thread_id=7&)?wait=true", path)
    if is_discord and 0 < len(body["content"]) <= 2000:
        return as_markdown_shows(body["content"])
    if path == MATTERMOST and body["text"]:
        return as_markdown_shows(body["text"])
    if path == PATHS["slack"] and 0 < len(body["text"]) <= 4000:
        return body["text"].replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    if path == "/bot1:SECRET/sendMessage" and body["chat_id"] == chat:
        return body["text"] if len(body["text"].encode("utf-16-le")) <= 2 * 4096 else None
    if path == "/" and body["topic"] == "SECRET" and len(body["message"].encode()) <= 4096:
        return body["message"]
    if path == PATHS["json"]:
        return "\n".join(item["text"] for item in body["data"]["items"])
    return None


class Chats(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests, self.texts = [], []
        self.status, self.extra_headers = 200, {}
        self.is_a_forum = self.is_too_fast = self.is_spent = self.has_no_rights = False
        self.chat, self.authorization = "-100", None

    def refusal(self, path, body, headers):
        """The status, body and headers with which the real service would turn this down."""
        if self.authorization != headers["Authorization"]:
            return 401, {"code": 40101, "error": "unauthorized"}, {}
        if "/webhooks/" in path and self.is_too_fast:
            wait = SECONDS_TO_WAIT * (1 if re.match(r"/api/v(8|9|10)/", path) else 1000)
            return 429, {"retry_after": wait}, {"Retry-After": str(wait)}
        if "/webhooks/" in path and self.is_a_forum and "thread_id" not in path:
            return 400, {"code": 220001}, {}
        if path.startswith("/hooks/") and path != MATTERMOST:
            return 400, {"id": "web.incoming_webhook.invalid.app_error"}, {}
        if "topic" in body and self.is_spent:
            return 429, {"code": 42908, "error": "limit reached: daily message quota reached"}, {}
        if "chat_id" in body and self.has_no_rights:
            return 400, {"description": "Bad Request: not enough rights to send text messages"}, {}
        if body.get("chat_id") == "-100" != self.chat:
            return 400, {"parameters": {"migrate_to_chat_id": int(self.chat)}}, {}
        if body.get("chat_id", self.chat) != self.chat:
            return 400, {"description": "Bad Request: chat not found"}, {}
        return None

    def at(self, service):
        address = f"http://127.0.0.1:{self.server_port}{PATHS[service]}"
        return {"service": service, "address": address}

    @property
    def said(self):
        return "\n".join(self.texts).replace("\u2060", "")


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((dict(self.headers), raw))
        body, chats = json.loads(raw), self.server
        text = read(self.path, body, chats.chat)
        usual = 400 if text is None else chats.status, {}, chats.extra_headers
        status, answer, headers = chats.refusal(self.path, body, self.headers) or usual
        if status == 200:
            chats.texts.append(text)
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@contextmanager
def running_chats():
    with Chats() as chats:
        Thread(target=chats.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield chats
        finally:
            chats.shutdown()
