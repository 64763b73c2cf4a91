"""The browsers that have asked for push."""

from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.identifiers import digest
from games.notifications import guarded_post
from games.notifications.models import Device
from games.refusals import invalid

MOST_DEVICES = 8
LONGEST_ENDPOINT = 2000
AUTH_BYTES = 16


@transaction.atomic
def subscribe(player: Player, *, endpoint: str, p256dh: str, auth: str) -> Device:
    """A browser has one endpoint, which follows whoever last signed in there."""
    _check(endpoint, p256dh, auth)
    device, _created = Device.objects.get_or_create(
        digest=digest(endpoint),
        defaults={"player": player, "endpoint": endpoint, "p256dh": p256dh, "auth": auth},
    )
    if (device.player, device.p256dh, device.auth) != (player, p256dh, auth):
        device.delete()
        return subscribe(player, endpoint=endpoint, p256dh=p256dh, auth=auth)
    surplus = player.devices.order_by("-pk").values_list("pk", flat=True)[MOST_DEVICES:]
    Device.objects.filter(pk__in=list(surplus)).delete()
    return device


def unsubscribe(player: Player, *, endpoint: str) -> None:
    player.devices.filter(digest=digest(endpoint)).delete()


def _check(endpoint: str, p256dh: str, auth: str) -> None:
    try:
        guarded_post.check_url(endpoint)
    except guarded_post.ForbiddenTargetError:
        raise invalid("endpoint", _("A push address must be a public https:// address.")) from None
    try:
        EllipticCurvePublicKey.from_encoded_point(SECP256R1(), _decoded(p256dh))
        if len(_decoded(auth)) != AUTH_BYTES:
            raise ValueError(auth)
    except ValueError:
        raise invalid("keys", _("These are not the keys of a push subscription.")) from None


def _decoded(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")
