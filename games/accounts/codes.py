"""Transfer codes, which move a player to another device, and recovery codes, for a lost one."""

import textwrap
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.addresses import address_of
from games.accounts.models import Player, SignInCode
from games.identifiers import as_issued, digest, random_text
from games.plumbing import limits
from games.values.refusals import invalid

TRANSFER_LIFETIME = timedelta(minutes=10)


@dataclass(frozen=True, slots=True)
class IssuedCode:
    code: str
    expires_at: datetime | None


def issue_transfer_code(player: Player) -> IssuedCode:
    return _issue(player, SignInCode.Kind.TRANSFER, 8, timezone.now() + TRANSFER_LIFETIME)


def issue_recovery_code(player: Player) -> IssuedCode:
    """Works until it is replaced: a code that wore out would lock out whoever lost two phones."""
    return _issue(player, SignInCode.Kind.RECOVERY, 20, None)


def has_recovery_code(player: Player) -> bool:
    return player.codes.filter(kind=SignInCode.Kind.RECOVERY).exists()


def has_a_way_back(player: Player) -> bool:
    return has_recovery_code(player) or address_of(player) is not None


def redeem(code: str, *, address: str) -> Player:
    limits.WRONG_CODES.refuse_if_spent(address)
    live = SignInCode.objects.filter(digest=digest(as_issued(code)), player__is_active=True)
    live = live.exclude(expires_at__lte=timezone.now())
    found = live.select_related("player").first()
    # Of two devices racing with one transfer code, only one deletes it.
    if found and (found.kind == SignInCode.Kind.RECOVERY or live.delete()[0]):
        return found.player
    limits.WRONG_CODES.spend(address)
    raise invalid("code", _("That code is mistyped, used up or too old."))


def _issue(player: Player, kind: str, length: int, expires_at: datetime | None) -> IssuedCode:
    code = random_text(length)
    SignInCode.objects.update_or_create(
        player=player, kind=kind, defaults={"digest": digest(code), "expires_at": expires_at}
    )
    return IssuedCode("-".join(textwrap.wrap(code.upper(), 4)), expires_at)
