"""What a sanction or a block keeps a player from doing."""

from collections.abc import Iterable

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.models import Club, Game
from games.moderation.models import Block, Sanction
from games.values.lookalikes import carries
from games.values.refusals import Code, RefusedError, invalid
from games.wording.times import moment


def why_barred(player: Player) -> str:
    """The reason that the player may not play, or "" if they may."""
    if player.is_banned:
        return _("A moderator has banned you.")
    if (until := player.suspended_until) and until > timezone.now():
        return _("A moderator has suspended you until %(when)s.") % {"when": moment(until)}
    return ""


def why_silenced(player: Player) -> str:
    """The reason that the player may not write anything that others read, or "" if they may."""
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


def is_ruled_out(name: str, author: Player | None, place: Game | Club | None = None) -> bool:
    """Whether `name` contains one that a moderator reset, for this author or this place."""
    against = Q(player=author.pk if author else 0)
    if place:
        against |= Q(club=place) if isinstance(place, Club) else Q(game__series=place.series)
    reset = Sanction.objects.filter(against, undone_at=None).values_list("names", flat=True)
    return any(carries(name, each) for names in reset for each in names)


def require_not_reset(player: Player, name: str, place: Game | Club | None = None) -> None:
    if is_ruled_out(name, player, place):
        raise invalid("name", _("A moderator reset that name. Choose another."))
