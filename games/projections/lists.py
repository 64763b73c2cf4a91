"""Lists of games, without any cup."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, Exists, F, OuterRef, Prefetch, Q, QuerySet, Value, When
from django.utils import timezone

from games.accounts.models import Player
from games.engine.moves import PlacedBid
from games.engine.rules import MAX_PLAYERS, Rules
from games.models import Event, Game, Seat
from games.plumbing.prepared import prepared
from games.projections.game import Clock
from games.projections.pauses import Paused
from games.projections.seats import PublicSeat, host_of, public_seats
from games.values.tables import Status, Visibility

logger = logging.getLogger(__name__)

_MY_TURN = Q(game__turn=F("number"), game__turn_started_at__isnull=False, game__plan_at=None)
# Compared as JSON and never cast, so that a damaged position cannot fail a whole list.
_OUT, _STILL_IN = (
    Q(
        *(Q(number=n, **{f"game__state__dice__{n}__{test}": 0}) for n in range(MAX_PLAYERS)),
        _connector=Q.OR,
    )
    for test in ("exact", "gt")
)
_PLAN_IS_FOR_THIS_ROUND = Exists(
    Event.objects.filter(
        game=OuterRef("game"), seq=OuterRef("game__last_seq"), round=OuterRef("plan_round")
    )
)
_NEEDS_PLAN = (
    Q(game__round_seconds__isnull=False, game__deadline__isnull=False, away=False, on_holiday=False)
    & _STILL_IN
    & ~Q(game__turn=F("number"))
    & (Q(plan__isnull=True) | ~_PLAN_IS_FOR_THIS_ROUND)
)
_WAITS_FOR_ME = _MY_TURN | _NEEDS_PLAN


@dataclass(frozen=True, slots=True)
class GameSummary:
    id: str
    name: str
    status: str
    version: int
    last_seq: int
    preset: str | None
    rules: Rules
    max_players: int
    host: int | None
    seats: tuple[PublicSeat, ...]
    your_seat: int | None
    your_turn: bool
    paused: Paused | None
    turn: int | None
    deadline: datetime | None
    standing_bid: PlacedBid | None
    winner: int | None
    updated_at: datetime
    clock: Clock
    unseen_reveal: bool
    unread_talk: bool
    needs_plan: bool = False
    """A bell is running, it is not the viewer's turn, and the stand-in would take their next."""
    your_seat_has_passed_on: bool = False
    stand_in_has_your_seat: bool = False
    """Until you say that you are back, and not just for a holiday."""
    turn_limit: int | None = None

    @property
    def is_in_play(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def you_are_away(self) -> bool:
        if self.your_seat is None or self.status != Status.PLAYING:
            return False
        return self.seats[self.your_seat].away and self.seats[self.your_seat].dice_count > 0

    @property
    def you_are_out(self) -> bool:
        """Of a game that the others play on."""
        mine = self.your_seat
        return self.is_in_play and mine is not None and not self.seats[mine].dice_count

    @property
    def your_place(self) -> int | None:
        return None if self.your_seat is None else self.seats[self.your_seat].place

    @property
    def is_your_move(self) -> bool:
        """Whether it is for you, your plan or your stand-in to make, and even in a pause."""
        return self.your_seat is not None and self.turn == self.your_seat

    @property
    def yet_to_accept(self) -> list[int]:
        """The seats that a rematch is keeping."""
        return [seat.seat for seat in self.seats if seat.away and self.status == Status.WAITING]

    @property
    def has_absentees(self) -> bool:
        return any(seat.away for seat in self.seats)

    @property
    def awaits_your_answer(self) -> bool:
        return self.your_seat in self.yet_to_accept


def my_games(
    player: Player, *, only_my_turn: bool = False, offset: int = 0, limit: int
) -> list[GameSummary]:
    """Those that wait for the player's move and then for their plan, by deadline; then the rest."""
    seats = _seats_by_urgency(player.pk).select_related("game")
    if only_my_turn:
        seats = seats.filter(_MY_TURN)
    page = seats.prefetch_related(_everyone("game__seats"), "game__club", "game__season")[
        offset : offset + limit
    ]
    return _summaries([seat.game for seat in page], player)


def lobby(
    viewer: Player | None, status: Status, *, offset: int = 0, limit: int
) -> list[GameSummary]:
    """Public tables with a free seat, or in play: the liveliest first."""
    games = Game.objects.filter(visibility=Visibility.PUBLIC, status=status)
    if status == Status.WAITING:
        last_seat = Seat.objects.filter(game=OuterRef("pk"), number=OuterRef("max_players") - 1)
        games = games.filter(~Exists(last_seat))
    page = games.order_by("-updated_at").prefetch_related(_everyone("seats"), "club")
    return _summaries(page[offset : offset + limit], viewer)


def club_tables(
    club_id: str, viewer: Player | None, *, offset: int = 0, limit: int
) -> list[GameSummary]:
    """Those that are open, the viewer's own first."""
    mine = Exists(Seat.objects.filter(game=OuterRef("pk"), player=viewer.pk if viewer else 0))
    games = Game.objects.filter(club=club_id, ended_at=None).select_related("club", "season")
    games = games.order_by(mine.desc(), "-status", "table_number", "-created_at")
    return _summaries(games.prefetch_related(_everyone("seats"))[offset : offset + limit], viewer)


def tables_waiting(player: Player) -> dict[str, bool]:
    """The games that wait for the player, most urgent first, and whether only for a plan."""
    return dict(_tables_waiting(player.pk))


@prepared
def _tables_waiting(player_id: int) -> QuerySet[Seat, tuple[str, bool]]:
    for_a_plan = Case(When(_MY_TURN, then=Value(False)), default=Value(True))
    return _seats_by_urgency(player_id).filter(_WAITS_FOR_ME).values_list("game_id", for_a_plan)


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


def summarise(game: Game, viewer: Player | None) -> GameSummary:
    position = game.position
    seats = game.seats.all()
    mine = next((seat for seat in seats if viewer and seat.player_id == viewer.pk), None)
    has_passed_on = bool(mine and mine.away and mine.has_passed_on(game))
    return GameSummary(
        id=game.pk,
        name=game.title,
        status=game.status,
        version=game.version,
        last_seq=game.last_seq,
        preset=game.preset or None,
        rules=game.rules,
        max_players=game.max_players,
        host=host_of(seats),
        seats=public_seats(game, seats, position),
        your_seat=mine.number if mine else None,
        your_turn=bool(mine and mine.number == game.turn and game.waits_for_a_person),
        paused=Paused.of(game, seats, mine),
        turn=game.turn,
        deadline=game.deadline,
        standing_bid=position.standing_bid if position and game.is_in_play else None,
        winner=position.winner if position else None,
        updated_at=game.updated_at,
        clock=Clock.of(game),
        unseen_reveal=mine is not None and mine.seen_seq < game.reveal_seq,
        unread_talk=mine is not None and mine.seen_message < game.last_message,
        your_seat_has_passed_on=has_passed_on,
        stand_in_has_your_seat=not has_passed_on
        and bool(
            mine and mine.away and game.is_in_play and position and position.dice[mine.number]
        ),
        turn_limit=game.turn_limit,
        needs_plan=mine is not None and _needs_plan(game, mine),
    )


def _needs_plan(game: Game, mine: Seat) -> bool:
    position = game.position
    if not (game.has_bell and game.deadline and position and position.dice[mine.number]):
        return False
    has_plan = mine.plan_for(position.round) is not None
    return not (has_plan or mine.number == game.turn or mine.is_absent(game, timezone.now()))


def _everyone(path: str) -> "Prefetch[str]":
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
    return Seat.objects.filter(player=player_id).order_by(
        group,
        Case(When(_WAITS_FOR_ME, then="game__deadline")).asc(nulls_last=True),
        Case(When(_MY_TURN, then="game__turn_started_at")),
        "-game__updated_at",
        "-pk",
    )
