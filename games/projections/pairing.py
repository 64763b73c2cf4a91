"""Who else is around to play, and who may challenge whom."""

from dataclasses import dataclass

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.models import Member, Seat
from games.moderation.standing import is_blocked
from games.projections.game import GameView
from games.values.pairing import SLOW_SEEK_LASTS, Challengers
from games.values.presence import STILL_LOOKING
from games.values.tables import Origin, Status

MOST_COUNTED = 100


@dataclass(frozen=True, slots=True)
class Around:
    """Counts of others of the viewer's kind, people or programs, up to `MOST_COUNTED`."""

    at_tables: int
    this_week: int


def who_is_around(viewer: Player) -> Around:
    now = timezone.now()
    others = Player.objects.filter(is_program=viewer.is_program, is_active=True, is_banned=False)
    others = others.exclude(pk=viewer.pk)
    looking = Seat.objects.filter(looked_at__gt=now - STILL_LOOKING).values("player")
    visitors = others.filter(last_seen__gt=(now - SLOW_SEEK_LASTS).date())
    return Around(
        others.filter(pk__in=looking)[:MOST_COUNTED].count(), visitors[:MOST_COUNTED].count()
    )


@dataclass(frozen=True, slots=True)
class Rival:
    player: str
    name: str
    their_challenge: str | None
    """The table at which they wait for the viewer's answer, if they have asked first."""


def rivals_to_challenge(game: GameView) -> list[Rival]:
    """The others at a finished game or an open challenge, less any who deleted their account."""
    is_a_challenge = game.origin == Origin.CHALLENGE and game.status == Status.WAITING
    if not (game.you and game.rivals and (game.is_finished or is_a_challenge)):
        return []
    names = {seat.player: seat.name for seat in game.rivals}
    theirs = _challenges_to(game.seats[game.you.seat].player).exclude(game=game.id)
    found = Player.objects.filter(public_id__in=names, is_active=True).values_list(
        "public_id", Subquery(theirs.filter(game__seats__player=OuterRef("pk")).values("game")[:1])
    )
    asked = dict(found)
    return [Rival(each, names[each], asked[each]) for each in names if each and each in asked]


def challenge_from(rival: Player, viewer: Player | None) -> Rival:
    theirs = _challenges_to(viewer.public_id).filter(game__seats__player=rival) if viewer else None
    table = None if theirs is None else theirs.values_list("game", flat=True).first()
    return Rival(rival.public_id, rival.shown_name, table)


def _challenges_to(player_id: str | None) -> QuerySet[Seat]:
    kept = Seat.objects.filter(player__public_id=player_id, yet_to_accept=True).order_by("-pk")
    return kept.filter(game__origin=Origin.CHALLENGE, game__status=Status.WAITING)


def why_no_challenge(challenger: Player | None, rival: Player) -> str:
    """The reason that the challenge cannot be sent, or "" if it can.

    A block and a sanction get the same words as the rival's own setting, so neither is revealed.
    """
    if challenger == rival:
        return _("That is you.")
    if challenger and is_blocked(rival, by=[challenger]):
        return _("You have blocked this player. Unblock them first.")
    if rival.is_active and not rival.is_banned and _is_welcome(challenger, rival):
        return ""
    return _("This player does not take challenges from you. You can send them a table's link.")


def _is_welcome(challenger: Player | None, rival: Player) -> bool:
    if challenger and is_blocked(challenger, by=[rival]):
        return False
    if challenger is None or rival.challenges_from != Challengers.KNOWN:
        return rival.challenges_from == Challengers.EVERYONE
    played = challenger.seats.filter(game__started_at__isnull=False, game__seats__player=rival)
    members = Member.objects.filter(left_at=None)
    clubs = members.filter(player=challenger).values("club")
    return played.exists() or members.filter(player=rival, club__in=clubs).exists()
