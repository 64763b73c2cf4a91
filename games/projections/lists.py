"""Which games are in each list, and in what order."""

import logging
from collections.abc import Iterable

from django.db.models import (
    Case,
    Count,
    Exists,
    F,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    Subquery,
    When,
)
from django.db.models.functions import Coalesce, Least
from django.utils import timezone

from games.accounts.models import Player
from games.engine.rules import MAX_PLAYERS
from games.models import Game, OpenRound, Seat
from games.plumbing.prepared import prepared
from games.projections.summaries import GameSummary, summarise
from games.values.clocks import LONGEST_LIVE_TURN
from games.values.pairing import LIVE_HOST_GONE, SLOW_HOST_GONE
from games.values.tables import Status, Visibility

logger = logging.getLogger(__name__)

_ROUNDS = OpenRound.objects.filter(game=OuterRef("game"))
_MY_CUPS = _ROUNDS.filter(turn=OuterRef("number"), turn_started_at__isnull=False, plan_at=None)
_MY_TURN = Q(Exists(_MY_CUPS))
# Dice are compared as JSON and never cast, so that a damaged position cannot fail a whole list.
_OUT, _STILL_IN = (
    Q(
        *(Q(number=n, **{f"game__state__dice__{n}__{test}": 0}) for n in range(MAX_PLAYERS)),
        _connector=Q.OR,
    )
    for test in ("exact", "gt")
)
_NEEDS_PLAN = (
    Q(game__round_seconds__isnull=False, game__bell_at__isnull=False, away=False, on_holiday=False)
    & _STILL_IN
    & ~Exists(_ROUNDS.filter(turn=OuterRef("number")))
    & (Q(plans__isnull=True) | ~Exists(_ROUNDS.filter(number=OuterRef("plan_round"))))
)
_WAITS_FOR_ME = _MY_TURN | _NEEDS_PLAN


def my_games(
    player: Player, *, only_my_turn: bool = False, offset: int = 0, limit: int
) -> list[GameSummary]:
    """Lists games that need the player's move, then their plan, each by deadline; then the rest."""
    seats = _seats_by_urgency(player.pk).select_related("game")
    if only_my_turn:
        seats = seats.filter(_MY_TURN)
    related = (everyone_at("game__seats"), "game__open_rounds", "game__club", "game__season")
    page = seats.prefetch_related(*related)[offset : offset + limit]
    return _summaries([seat.game for seat in page], player)


def lobby(
    viewer: Player | None, status: Status, *, offset: int = 0, limit: int
) -> list[GameSummary]:
    """Public tables with a free seat, or in play: the liveliest first."""
    games = Game.objects.filter(visibility=Visibility.PUBLIC, status=status)
    if status == Status.WAITING:
        last_seat = Seat.objects.filter(game=OuterRef("pk"), number=OuterRef("max_players") - 1)
        games = games.filter(~Exists(last_seat), _host_is_around())
    page = games.order_by("-updated_at").prefetch_related(
        everyone_at("seats"), "open_rounds", "club"
    )
    return _summaries(page[offset : offset + limit], viewer)


def _host_is_around() -> Q:
    """A live table needs its host at it. For a slow one it is enough that they visit the site."""
    now, host = timezone.now(), Seat.objects.filter(game=OuterRef("pk"), is_host=True)
    is_slow = Q(turn_seconds=None) | Q(turn_seconds__gt=LONGEST_LIVE_TURN)
    is_slow &= Q(round_seconds=None) | Q(round_seconds__gt=LONGEST_LIVE_TURN)
    visits = Exists(host.filter(player__last_seen__gte=(now - SLOW_HOST_GONE).date()))
    is_at_it = Exists(host.filter(looked_at__gt=now - LIVE_HOST_GONE))
    return Q(is_slow, visits) | Q(is_at_it) | Q(created_at__gt=now - LIVE_HOST_GONE)


def club_tables(
    club_id: str, viewer: Player | None, *, offset: int = 0, limit: int
) -> list[GameSummary]:
    """Lists the club's tables that have not ended, the viewer's own first."""
    mine = Exists(Seat.objects.filter(game=OuterRef("pk"), player=viewer.pk if viewer else 0))
    games = Game.objects.filter(club=club_id, ended_at=None).select_related("club", "season")
    games = games.order_by(mine.desc(), "-status", "table_number", "-created_at")
    games = games.prefetch_related(everyone_at("seats"), "open_rounds")
    return _summaries(games[offset : offset + limit], viewer)


def tables_waiting(player: Player) -> dict[str, int]:
    """Maps each game that waits for the player, most urgent first, to the cups that await a move.

    That is none where only a plan is wanted.
    """
    return {game: cups or 0 for game, cups in _tables_waiting(player.pk)}


@prepared
def _tables_waiting(player_id: int) -> QuerySet[Seat, tuple[str, int | None]]:
    cups = Subquery(_MY_CUPS.order_by().values("game").annotate(cups=Count("pk")).values("cups"))
    return _seats_by_urgency(player_id).filter(_WAITS_FOR_ME).values_list("game_id", cups)


def cups_waiting(player: Player) -> int:
    """Counts the rounds, at all their tables, that wait for the player's move or plan."""
    return sum(cups or 1 for _game, cups in _tables_waiting(player.pk))


def open_table_count(player: Player) -> int:
    return player.seats.filter(game__status__in=[Status.WAITING, Status.PLAYING]).count()


def _summaries(games: Iterable[Game], viewer: Player | None) -> list[GameSummary]:
    """A damaged game is left out, so that it cannot keep anyone from their others."""
    summaries = []
    for game in games:
        try:
            summaries.append(summarise(game, viewer))
        except (LookupError, TypeError, ValueError):
            logger.exception("A damaged game was left out of a list", extra={"game": game.pk})
    return summaries


def everyone_at(path: str) -> "Prefetch[str]":
    return Prefetch(path, Seat.objects.select_related("player").defer("notes"))


def _seats_by_urgency(player_id: int) -> QuerySet[Seat]:
    group = Case(
        When(_MY_TURN, then=0),
        When(_NEEDS_PLAN, then=1),
        When(game__status=Status.WAITING, then=2),
        When(_OUT, game__status=Status.PLAYING, then=4),
        When(game__status=Status.PLAYING, then=3),
        default=5,
    )
    turn, bell = _earliest("deadline"), F("game__bell_at")
    # SQLite's LEAST is null if either part is.
    deadline = Coalesce(Least(turn, bell), turn, bell)
    return Seat.objects.filter(player=player_id).order_by(
        group,
        Case(When(_WAITS_FOR_ME, then=deadline)).asc(nulls_last=True),
        _earliest("turn_started_at"),
        "-game__updated_at",
        "-pk",
    )


def _earliest(column: str) -> Subquery:
    return Subquery(_MY_CUPS.order_by(column).values(column)[:1])
