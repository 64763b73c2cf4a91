"""Each service's format, limit and errors. Names stay text in all of them."""

import html
import json
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from django.core.cache import cache
from django.utils import timezone
from standardwebhooks import Webhook

from games.delivery.channels import posting
from games.delivery.channels.services import refusals
from games.delivery.channels.services.addresses import without_password
from games.identifiers import digest
from games.notifications.models import Destination, Feed, Service
from games.plumbing.guarded_post import Answer
from games.projections.news import Item

WORD_JOINER = "\u2060"
DISCORD_SUPPRESS_EMBEDS = 1 << 2
ASK_AGAIN_SECONDS = 3600


class Message(NamedTuple):
    id: str
    """A retry has the same id, so that a receiver can recognise a repeat."""
    type: str
    title: str
    items: Sequence[Item]


Request = tuple[str, dict[str, Any]]
Receiver = Feed | Destination


@dataclass(frozen=True, slots=True)
class Format:
    request: Callable[[str, Message, str], Request]
    """Builds the URL and the JSON body from the address, the message and its text."""
    escape: Callable[[str], str]
    most_bytes: int
    gone: tuple[int, ...]
    explain: Callable[[Answer], None] | None = None


def _inert(text: str) -> str:
    """Inserts invisible joiners, so that a chat makes no mention, command or link from a name."""
    return re.sub(r"[@#/.:](?=[^\W\d]|/)|[@#](?=\d)", rf"\g<0>{WORD_JOINER}", text)


def _for_markdown(text: str) -> str:
    escaped = re.sub(r"[\\*_~`|<>\[\]#-]", r"\\\g<0>", _inert(text))
    # Markdown would take "2. " for a list, and renumber a tie.
    return re.sub(r"(?m)^(\s*\d+)\.", r"\1\\.", escaped)


def _for_slack(text: str) -> str:
    return html.escape(_inert(text), quote=False)


def _discord(address: str, message: Message, text: str) -> Request:
    # Without `wait`, a message that Discord drops is answered as a success.
    parts = urlsplit(address)
    query = urlencode(dict(parse_qsl(parts.query)) | {"wait": "true"})
    quiet = {"allowed_mentions": {"parse": []}, "flags": DISCORD_SUPPRESS_EMBEDS}
    # With no version, Discord answers as v6, whose Retry-After is in milliseconds.
    path = re.sub(r"^/api(/v\d+)?/webhooks/", "/api/v10/webhooks/", parts.path)
    return parts._replace(path=path, query=query).geturl(), {"content": text, **quiet}


def _slack(address: str, message: Message, text: str) -> Request:
    return address, {"text": text, "mrkdwn": False, "unfurl_links": False}


def _telegram(address: str, message: Message, text: str) -> Request:
    parts = urlsplit(address)
    asked = dict(parse_qsl(parts.query))
    chat: dict[str, Any] = {
        key: asked[key] for key in ("chat_id", "message_thread_id") if key in asked
    }
    body = {**chat, "text": text, "link_preview_options": {"is_disabled": True}}
    return parts._replace(query="").geturl(), body


def _ntfy(address: str, message: Message, text: str) -> Request:
    """Uses ntfy's JSON form, which goes to the server's root and keeps names out of headers."""
    parts = urlsplit(address)
    root, _, topic = parts.path.rpartition("/")
    body = {"topic": topic, "title": message.title, "message": text, "click": message.items[0].link}
    return parts._replace(path=f"{root}/").geturl(), body


def _json(address: str, message: Message, text: str) -> Request:
    items = [{"type": i.type, "text": i.text, "link": i.link, **i.facts} for i in message.items]
    data = {"title": message.title, "items": items}
    return address, {"type": message.type, "timestamp": timezone.now().isoformat(), "data": data}


FORMATS: dict[str, Format] = {
    Service.DISCORD: Format(_discord, _for_markdown, 2000, (401, 404), refusals.of_discord),
    Service.SLACK: Format(_slack, _for_slack, 4000, (403, 404, 410)),
    Service.TELEGRAM: Format(_telegram, _inert, 4096, (401, 403, 404), refusals.of_telegram),
    Service.NTFY: Format(_ntfy, _inert, 4000, (410,), refusals.of_ntfy),
    Service.JSON: Format(_json, str, 16_000, (410,)),
}


_MATTERMOST = Format(_slack, _for_markdown, 4000, (403, 404, 410), refusals.of_mattermost)


def _format_of(receiver: Receiver) -> Format:
    """Mattermost and Rocket.Chat take Slack's format at /hooks/, but always read it as Markdown."""
    if receiver.service == Service.SLACK and "/hooks/" in urlsplit(receiver.endpoint).path:
        return _MATTERMOST
    return FORMATS[receiver.service]


def fits(receiver: Receiver, items: Sequence[Item]) -> bool:
    form = _format_of(receiver)
    return len(_text(form, items).encode()) <= form.most_bytes


def send(receiver: Receiver, message: Message) -> None:
    server = urlsplit(receiver.endpoint)
    # A server that is asked again and again past its limit bans the asker. Accounts count apart.
    spent = f"spent:{digest(f'{server.netloc} {server.query}')}:{timezone.now():%F}"
    if cache.get(spent) and receiver.service == Service.NTFY:
        raise refusals.DailyLimitError
    try:
        _post(receiver, message)
    except refusals.DailyLimitError:
        cache.set(spent, True, ASK_AGAIN_SECONDS)
        raise
    except refusals.ChatMovedError as moved:
        query = urlencode(dict(parse_qsl(server.query)) | {"chat_id": moved.chat_id})
        receiver.endpoint = server._replace(query=query).geturl()
        type(receiver).objects.filter(pk=receiver.pk).update(endpoint=receiver.endpoint)
        _post(receiver, message)


def _post(receiver: Receiver, message: Message) -> None:
    form, secret = _format_of(receiver), receiver.secret
    address, password = without_password(receiver.endpoint)
    text = _text(form, message.items).encode()[: form.most_bytes].decode(errors="ignore")
    url, fields = form.request(address, message, text)
    body = json.dumps(fields, ensure_ascii=False)
    headers = {"Content-Type": "application/json", "User-Agent": "Dudo"}
    if password:
        headers["Authorization"] = f"Basic {b64encode(unquote(password).encode()).decode()}"
    if secret:
        now = timezone.now()
        headers |= {
            "webhook-id": message.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(secret).sign(message.id, now, body),
        }
    posting.post(url, body.encode(), headers, gone=form.gone, explain=form.explain)


def _text(form: Format, items: Sequence[Item]) -> str:
    """Joins the items into lines. Neighbours that share a link show it once, after the last."""
    lines = []
    for item, following in zip(items, [*items[1:], None], strict=False):
        lines.append(form.escape(item.text))
        if following is None or following.link != item.link:
            lines.append(item.link)
    return "\n".join(lines)
