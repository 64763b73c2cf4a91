"""Lists of games, without any cup."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, Exists, F, OuterRef, Prefetch, Q, QuerySet, When

from games.accounts.models import Player
from games.choices import Status, Visibility
from games.engine.moves import PlacedBid
from games.models import Game, Seat
from games.projections.game import Clock
from games.projections.seats import PublicSeat, host_of, public_seats

_MY_TURN = Q(game__turn=F("number"))


@dataclass(frozen=True, slots=True)
class GameSummary:
    id: str
    name: str
    status: str
    version: int
    last_seq: int
    preset: str | None
    max_players: int
    host: int | None
    seats: tuple[PublicSeat, ...]
    your_seat: int | None
    turn: int | None
    deadline: datetime | None
    standing_bid: PlacedBid | None
    winner: int | None
    updated_at: datetime
    clock: Clock
    unseen_reveal: bool
    unread_talk: bool

    @property
    def your_turn(self) -> bool:
        return self.turn is not None and self.turn == self.your_seat

    @property
    def has_absentees(self) -> bool:
        return any(seat.away for seat in self.seats)

    @property
    def awaits_your_answer(self) -> bool:
        return (
            self.status == Status.WAITING
            and self.your_seat is not None
            and self.seats[self.your_seat].away
        )


def my_games(
    player: Player, *, only_my_turn: bool = False, offset: int = 0, limit: int
) -> list[GameSummary]:
    """Those that wait for the player first, most urgent on top; then the rest, newest first."""
    seats = _seats_by_urgency(player).select_related("game")
    if only_my_turn:
        seats = seats.filter(_MY_TURN)
    page = seats.prefetch_related(_everyone("game__seats"))[offset : offset + limit]
    return [summarise(seat.game, player) for seat in page]


def lobby(
    viewer: Player | None, status: Status, *, offset: int = 0, limit: int
) -> list[GameSummary]:
    """Public tables with a free seat, or in play: the liveliest first."""
    games = Game.objects.filter(visibility=Visibility.PUBLIC, status=status)
    if status == Status.WAITING:
        last_seat = Seat.objects.filter(game=OuterRef("pk"), number=OuterRef("max_players") - 1)
        games = games.filter(~Exists(last_seat))
    page = games.order_by("-updated_at").prefetch_related(_everyone("seats"))
    return [summarise(game, viewer) for game in page[offset : offset + limit]]


def turns_waiting(player: Player) -> list[str]:
    """The ids of the games that wait for the player, most urgent first."""
    return list(_seats_by_urgency(player).filter(_MY_TURN).values_list("game_id", flat=True))


def open_table_count(player: Player) -> int:
    return player.seats.filter(game__status__in=[Status.WAITING, Status.PLAYING]).count()


def summarise(game: Game, viewer: Player | None) -> GameSummary:
    position = game.position
    seats = game.seats.all()
    mine = next((seat for seat in seats if viewer and seat.player_id == viewer.pk), None)
    return GameSummary(
        id=game.pk,
        name=game.name,
        status=game.status,
        version=game.version,
        last_seq=game.last_seq,
        preset=game.preset or None,
        max_players=game.max_players,
        host=host_of(seats),
        seats=public_seats(seats, game.rules, position),
        your_seat=mine.number if mine else None,
        turn=game.turn,
        deadline=game.deadline,
        standing_bid=position.standing_bid if position and game.turn is not None else None,
        winner=position.winner if position else None,
        updated_at=game.updated_at,
        clock=Clock(game.turn_seconds, game.on_timeout),
        unseen_reveal=mine is not None and mine.seen_seq < game.reveal_seq,
        unread_talk=mine is not None and mine.seen_message < game.last_message,
    )


def _everyone(path: str) -> "Prefetch[str]":
    return Prefetch(path, Seat.objects.select_related("player").defer("notes"))


def _seats_by_urgency(player: Player) -> QuerySet[Seat]:
    group = Case(
        When(_MY_TURN, then=0),
        When(game__status=Status.WAITING, then=1),
        When(game__status=Status.PLAYING, then=2),
        default=3,
    )
    return Seat.objects.filter(player=player).order_by(
        group,
        Case(When(_MY_TURN, then="game__deadline")).asc(nulls_last=True),
        Case(When(_MY_TURN, then="game__turn_started_at")),
        "-game__updated_at",
        "-pk",
    )
