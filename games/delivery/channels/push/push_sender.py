"""Web Push: RFC 8030, encrypted as in RFC 8291 and signed as in RFC 8292."""

import json
import re
import time
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from email.utils import parseaddr
from functools import lru_cache
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils import timezone
from py_vapid import Vapid

from games.delivery import messages
from games.delivery.channels import posting
from games.identifiers import digest
from games.notifications.models import Delivery, PushKey
from games.projections.lists import cups_waiting
from games.projections.notices import Notice

# How long the push service keeps a message for a phone that is off.
KEEP_SECONDS = 3 * 86400
TOKEN_SECONDS = 12 * 3600
MOST_LINES, MOST_CHARACTERS = 6, 600
GONE = (404, 410)
# Apple refuses a subject whose host could not be public, so a server with no name gives this.
NO_CONTACT = "mailto:dudo@example.com"
_PUBLIC_NAME = re.compile(
    r".+\.(?!(localhost|local|lan|home|internal|test|invalid|arpa)$)[a-z][^.]+"
)


def public_key() -> str:
    raw = _signer(_stored_key()).public_key.public_bytes(
        Encoding.X962, PublicFormat.UncompressedPoint
    )
    return urlsafe_b64encode(raw).rstrip(b"=").decode()


def send(delivery: Delivery, notices: Sequence[Notice]) -> None:
    # pywebpush loads two HTTP clients, so it is imported only by a server that sends push.
    from pywebpush import WebPusher

    device = delivery.address
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    message = compose(delivery, notices)
    payload = json.dumps(message, ensure_ascii=False).encode()
    body = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(payload)["body"]
    headers = {
        **_token(_stored_key(), _audience(device.endpoint), subject(), int(time.time() // 3600)),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(_seconds_to_keep(notices)),
        # The service keeps a topic's newest message only. The digest hides the table's id from it.
        "Topic": digest(f"{device.auth} {message['tag']}")[:32],
        "Urgency": "high",
    }
    posting.post(device.endpoint, body, headers, gone=GONE)


def subject() -> str:
    """Whom a push service may contact about this server."""
    site, sender = urlsplit(settings.BASE_URL), parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    if site.scheme == "https" and _PUBLIC_NAME.fullmatch(site.hostname or ""):
        return str(settings.BASE_URL)
    is_public = _PUBLIC_NAME.fullmatch(sender.rpartition("@")[2].lower())
    return f"mailto:{sender}" if is_public else NO_CONTACT


def compose(delivery: Delivery, notices: Sequence[Notice]) -> dict[str, object]:
    assert delivery.player is not None
    first, several = notices[0], len(notices) > 1
    lines = (
        map(messages.headline, notices[:MOST_LINES])
        if several
        else [messages.below_the_summary(first)]
    )
    return {
        "title": messages.summary(notices)[: MOST_CHARACTERS // 3],
        "body": "\n".join(lines)[:MOST_CHARACTERS],
        "url": messages.page_for(first),
        # A newer message about the same table takes the older one's place.
        "tag": "several" if several else first.game or first.kind,
        "turns": cups_waiting(delivery.player),
    }


def _seconds_to_keep(notices: Sequence[Notice]) -> int:
    """Keeps a message only until its last deadline, after which a call to move is useless."""
    now = timezone.now()
    left = ((n.deadline - now).total_seconds() if n.deadline else KEEP_SECONDS for n in notices)
    return max(1, min(KEEP_SECONDS, int(max(left))))


def _audience(endpoint: str) -> str:
    parts = urlsplit(endpoint)
    usual_port = parts.port in (None, 443)
    return f"{parts.scheme}://{parts.hostname}" + ("" if usual_port else f":{parts.port}")


@lru_cache(maxsize=64)
def _token(pem: str, audience: str, contact: str, hour: int) -> dict[str, str]:
    """Signs a token. `hour` is part of the cache's key, as Apple asks for one an hour at most."""
    claims = {"aud": audience, "sub": contact, "exp": hour * 3600 + TOKEN_SECONDS}
    return dict(_signer(pem).sign(claims))


def _stored_key() -> str:
    """The key is in the database, so every process shares it and a backup holds it."""
    key = PushKey.objects.first() or PushKey.objects.get_or_create({"pem": _new_key()}, pk=1)[0]
    return key.pem


def _signer(pem: str) -> Vapid:
    signer = Vapid.from_pem(pem.encode())
    # py_vapid's strict check would refuse a subject whose address has a port.
    signer.conf = {"no-strict": True}
    return signer


def _new_key() -> str:
    signer = Vapid()
    signer.generate_keys()
    return str(signer.private_pem().decode())
