"""A player's games, without any cup."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, F, Prefetch, Q, QuerySet, When

from games.accounts.models import Player
from games.choices import Status
from games.engine.moves import PlacedBid
from games.models import Game, Seat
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

    @property
    def your_turn(self) -> bool:
        return self.turn is not None and self.turn == self.your_seat


def my_games(
    player: Player, *, only_my_turn: bool = False, offset: int = 0, limit: int
) -> list[GameSummary]:
    """Those that wait for the player first, most urgent on top; then the rest, newest first."""
    seats = _seats_by_urgency(player).select_related("game")
    if only_my_turn:
        seats = seats.filter(_MY_TURN)
    everyone = Prefetch("game__seats", Seat.objects.select_related("player"))
    page = seats.prefetch_related(everyone)[offset : offset + limit]
    return [summarise(seat.game, seat.number) for seat in page]


def turns_waiting(player: Player) -> list[str]:
    """The ids of the games that wait for the player, most urgent first."""
    return list(_seats_by_urgency(player).filter(_MY_TURN).values_list("game_id", flat=True))


def open_table_count(player: Player) -> int:
    return player.seats.filter(game__status__in=[Status.WAITING, Status.PLAYING]).count()


def summarise(game: Game, your_seat: int | None) -> GameSummary:
    position = game.position
    seats = game.seats.all()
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
        your_seat=your_seat,
        turn=game.turn,
        deadline=game.deadline,
        standing_bid=position.standing_bid if position and game.turn is not None else None,
        winner=position.winner if position else None,
        updated_at=game.updated_at,
    )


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
