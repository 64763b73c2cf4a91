"""Transfer codes, which move a player to another device, and recovery codes, for a lost one."""

import textwrap
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.cache import cache
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.addresses import address_of
from games.accounts.models import Player, SignInCode
from games.identifiers import as_issued, digest, random_text, text_from
from games.plumbing import limits
from games.values.refusals import invalid

TRANSFER_LIFETIME = timedelta(minutes=10)
LINK_LIFETIME = timedelta(days=2)
LENGTHS: dict[str, int] = {
    SignInCode.Kind.TRANSFER: 8,
    SignInCode.Kind.RECOVERY: 20,
    SignInCode.Kind.LINK: 20,
}


@dataclass(frozen=True, slots=True)
class IssuedCode:
    code: str
    expires_at: datetime | None


def issue_transfer_code(player: Player, seed: bytes = b"") -> IssuedCode:
    return _issue(player, SignInCode.Kind.TRANSFER, seed, timezone.now() + TRANSFER_LIFETIME)


def issue_recovery_code(player: Player, seed: bytes = b"") -> IssuedCode:
    """The code works until it is replaced, so that it still helps after a second lost phone."""
    return _issue(player, SignInCode.Kind.RECOVERY, seed, None)


def issue_link_code(player: Player) -> IssuedCode:
    """Issues a single-use code that the server's owner can pass on to the player."""
    return _issue(player, SignInCode.Kind.LINK, b"", timezone.now() + LINK_LIFETIME)


def has_recovery_code(player: Player) -> bool:
    return player.codes.filter(kind=SignInCode.Kind.RECOVERY).exists()


def has_a_way_back(player: Player) -> bool:
    return has_recovery_code(player) or address_of(player) is not None


def redeem(code: str, *, address: str, key: str = "") -> Player:
    """Returns the player whom the code signs in.

    With the same `key`, a used code works again for a while, since the answer to its first use
    may have been lost.
    """
    limits.WRONG_CODES.refuse_if_spent(address)
    repeat = f"redeemed:{digest(key + code)}"
    if key and (again := Player.objects.filter(pk=cache.get(repeat, 0), is_active=True).first()):
        return again
    live = SignInCode.objects.filter(digest=digest(as_issued(code)), player__is_active=True)
    live = live.exclude(expires_at__lte=timezone.now())
    found = live.select_related("player").first()
    # Of two devices racing with one transfer code, only one deletes it.
    if found and (found.kind == SignInCode.Kind.RECOVERY or live.delete()[0]):
        if key:
            cache.set(repeat, found.player_id, TRANSFER_LIFETIME.total_seconds())
        return found.player
    limits.WRONG_CODES.spend(address)
    raise invalid("code", _("That code is mistyped, used up or too old."))


def live_code(player: Player, kind: str, seed: bytes) -> str | None:
    """The code that was issued from this seed, if it still works."""
    code = text_from(seed, LENGTHS[kind])
    live = player.codes.filter(digest=digest(code)).exclude(expires_at__lte=timezone.now())
    return _in_groups(code) if live.exists() else None


def _issue(player: Player, kind: str, seed: bytes, expires_at: datetime | None) -> IssuedCode:
    code = text_from(seed, LENGTHS[kind]) if seed else random_text(LENGTHS[kind])
    SignInCode.objects.update_or_create(
        player=player, kind=kind, defaults={"digest": digest(code), "expires_at": expires_at}
    )
    return IssuedCode(_in_groups(code), expires_at)


def _in_groups(code: str) -> str:
    return "-".join(textwrap.wrap(code.upper(), 4))
