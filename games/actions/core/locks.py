"""The one order in which writes take their locks: clubs, games, players, seasons, each by id.

A write that needs one club or one game simply locks it first. One that needs more takes them all
here, before it changes anything.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.db import connection, transaction
from django.db.models import Q

from games.accounts.models import Player
from games.actions.core.handovers import still_open
from games.models import Club, Game, Member, Seat
from games.plumbing import batches

_STANDING = ("is_active", "is_banned", "suspended_until", "muted_until", "holiday_until")
PAIRING = 1


@dataclass(frozen=True, slots=True)
class Wanted:
    clubs: set[str] = field(default_factory=set)
    games: set[str] = field(default_factory=set)
    players: set[int] = field(default_factory=set)

    def __or__(self, other: "Wanted") -> "Wanted":
        return Wanted(
            self.clubs | other.clubs, self.games | other.games, self.players | other.players
        )


def guard(number: int) -> None:
    """Lets one transaction at a time past, where there is no row to lock. It comes first."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [number])


def take(find: Callable[[], Wanted]) -> None:
    """Locks the rows that `find` names. If it then names more, releases all and starts over."""
    if not connection.features.has_select_for_update:
        return
    wanted = find()
    while True:
        with transaction.atomic():
            batches.lock(Club.objects.filter(pk__in=wanted.clubs))
            batches.lock(Game.objects.filter(pk__in=wanted.games))
            batches.lock(Player.objects.filter(pk__in=wanted.players))
            if (more := wanted | find()) == wanted:
                return
            transaction.set_rollback(True)
        wanted = more


def take_all_of(*players: Player, also: Callable[[], Wanted] = Wanted) -> None:
    """Locks the players with their clubs and open games, then reloads their standing."""
    take(lambda: _all_of(players) | also())
    for player in players:
        player.refresh_from_db(fields=_STANDING)


def hold(*players: Player) -> None:
    """Locks the players and reloads their standing.

    Call before seating or admitting them, so that a deletion or a ban cannot run at the same time.
    """
    batches.lock(Player.objects.filter(pk__in=[player.pk for player in players]))
    for player in players:
        player.refresh_from_db(fields=_STANDING)


def _all_of(players: tuple[Player, ...]) -> Wanted:
    places = dict(Member.objects.filter(player__in=players).values_list("pk", "club"))
    asked_for = list(still_open(taker__in=players).values_list("member__club", "seat"))
    offered = [seat for _, seat in asked_for if seat]
    theirs = Q(player__in=players) | Q(member__in=places) | Q(pk__in=offered)
    tables = dict(
        Seat.objects.filter(theirs, game__ended_at=None).values_list("game", "game__club")
    )
    # Ending a rated game locks everyone who sits at it.
    rivals = Seat.objects.filter(game__in=tables, game__rated=True)
    return Wanted(
        set(filter(None, [*places.values(), *tables.values(), *(club for club, _ in asked_for)])),
        set(tables),
        {*(player.pk for player in players), *rivals.values_list("player", flat=True)},
    )
