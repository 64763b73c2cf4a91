"""The browsers that have asked for push."""

from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.notifications import destinations
from games.notifications.models import Channel, Destination
from games.plumbing import guarded_post
from games.values.refusals import invalid

MOST_DEVICES = 8
LONGEST_ENDPOINT = 2000
AUTH_BYTES = 16


def subscribe(player: Player, *, endpoint: str, p256dh: str, auth: str) -> Destination:
    """A browser has one endpoint, which follows whoever last signed in there."""
    _check(endpoint, p256dh, auth)
    return destinations.add(
        player, Channel.PUSH, endpoint, most=MOST_DEVICES, p256dh=p256dh, auth=auth
    )


def unsubscribe(player: Player, *, endpoint: str) -> None:
    destinations.remove(player, endpoint)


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
