"""What a sanction or a block keeps a player from doing."""

from collections.abc import Iterable

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.moderation.models import Block, Verdict
from games.values.lookalikes import skeleton
from games.values.refusals import Code, RefusedError, invalid
from games.wording.times import moment


def why_barred(player: Player) -> str:
    """Why they may not play, or nothing if they may."""
    if player.is_banned:
        return _("A moderator has banned you.")
    if (until := player.suspended_until) and until > timezone.now():
        return _("A moderator has suspended you until %(when)s.") % {"when": moment(until)}
    return ""


def why_silenced(player: Player) -> str:
    """Why they may not write what others read, or nothing if they may."""
    if bar := why_barred(player):
        return bar
    if (until := player.muted_until) and until > timezone.now():
        return _("A moderator has muted you until %(when)s.") % {"when": moment(until)}
    return ""


def may_play(player: Player) -> bool:
    return player.is_active and not why_barred(player)


def require_may_play(player: Player) -> None:
    if not player.is_active:
        raise RefusedError(Code.FORBIDDEN, _("This player has been deleted, or merged."))
    if bar := why_barred(player):
        raise RefusedError(Code.FORBIDDEN, bar)


def require_may_speak(player: Player) -> None:
    if gag := why_silenced(player):
        raise RefusedError(Code.FORBIDDEN, gag)


def is_blocked(player: Player, *, by: Iterable[Player | None]) -> bool:
    return Block.objects.filter(blocked=player, blocker__in=[each for each in by if each]).exists()


def require_not_reset(player: Player, name: str) -> None:
    """Nor a look-alike of a name that was, for themselves or for a table."""
    reset = player.sanctions.filter(kind=Verdict.RESET_NAME).values_list("names", flat=True)
    if any(skeleton(name) == skeleton(each) for names in reset for each in names):
        raise invalid("name", _("A moderator reset that name. Choose another."))
