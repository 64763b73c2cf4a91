"""Web Push: RFC 8030, encrypted as in RFC 8291 and signed as in RFC 8292."""

import json
import time
from base64 import urlsafe_b64encode
from collections.abc import Sequence
from email.utils import parseaddr
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from py_vapid import Vapid

from games.delivery import messages
from games.delivery.channels.transport import DeadChannelError
from games.notifications.models import Delivery, PushKey
from games.plumbing import guarded_post
from games.projections.lists import turns_waiting
from games.projections.notices import Notice

# How long the push service keeps a message for a phone that is off.
KEEP_SECONDS = 3 * 86400
TOKEN_SECONDS = 12 * 3600
MOST_LINES, MOST_CHARACTERS = 6, 600
# Gone, or subscribed under a key that is not ours.
GONE = (403, 404, 410)


class PushRefusedError(Exception):
    pass


def public_key() -> str:
    raw = _signer().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(raw).rstrip(b"=").decode()


def send(delivery: Delivery, notices: Sequence[Notice]) -> None:
    # It brings two HTTP clients with it, which a server that sends no push need not load.
    from pywebpush import WebPusher

    device = delivery.destination
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    payload = json.dumps(compose(delivery, notices), ensure_ascii=False).encode()
    body = WebPusher({"endpoint": device.endpoint, "keys": keys}).encode(payload)["body"]
    headers = {
        **_signer().sign(_claims(device.endpoint)),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEEP_SECONDS),
        "Urgency": "high",
    }
    try:
        status = guarded_post.post(device.endpoint, body, headers)
    except guarded_post.ForbiddenTargetError as error:
        raise DeadChannelError from error
    if status in GONE:
        raise DeadChannelError
    if not 200 <= status < 300:
        raise PushRefusedError(status)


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
        "turns": len(turns_waiting(delivery.player)),
    }


def _claims(endpoint: str) -> dict[str, object]:
    parts = urlsplit(endpoint)
    usual_port = parts.port in (None, 443)
    audience = f"{parts.scheme}://{parts.hostname}" + ("" if usual_port else f":{parts.port}")
    contact = f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
    subject = settings.BASE_URL if settings.BASE_URL.startswith("https://") else contact
    return {"aud": audience, "sub": subject, "exp": int(time.time()) + TOKEN_SECONDS}


def _signer() -> Vapid:
    """The key is in the database, so every process shares it and a backup holds it."""
    key = PushKey.objects.first() or PushKey.objects.get_or_create({"pem": _new_key()}, pk=1)[0]
    signer = Vapid.from_pem(key.pem.encode())
    # Its own check of the subject refuses a site's address that has a port.
    signer.conf = {"no-strict": True}
    return signer


def _new_key() -> str:
    signer = Vapid()
    signer.generate_keys()
    return str(signer.private_pem().decode())
