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


def read(path, body):
    """The text that a reader would be shown, or None for a 400."""
    if path == "/api/webhooks/1/SECRET?wait=true" and 0 < len(body["content"]) <= 2000:
        return re.sub(r"\\(\W|_)", r"\1", body["content"])
    if path == PATHS["slack"] and 0 < len(body["text"]) <= 4000:
        return body["text"].replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    if path == "/bot1:SECRET/sendMessage" and body["chat_id"] == "-100":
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
        text = read(self.path, json.loads(raw))
        if text is not None and self.server.status == 200:
            self.server.texts.append(text)
        self.send_response(400 if text is None else self.server.status)
        for header in self.server.extra_headers.items():
            self.send_header(*header)
        self.end_headers()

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
