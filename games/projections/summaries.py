"""One game as a row of a list shows it, without any cup."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from games.accounts.models import Player
from games.engine.moves import PlacedBid
from games.engine.rules import Rules
from games.models import Game, Seat
from games.projections.pauses import Paused
from games.projections.seats import PublicSeat, host_of, public_seats
from games.values.clocks import Clock
from games.values.tables import Status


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
    """True if the viewer is away until they say that they are back. A holiday does not count."""
    turn_limit: int | None = None

    @property
    def is_in_play(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def you_are_absent(self) -> bool:
        if self.your_seat is None or self.status != Status.PLAYING:
            return False
        return self.seats[self.your_seat].absent and self.seats[self.your_seat].dice_count > 0

    @property
    def you_are_out(self) -> bool:
        """Whether the viewer has no dice left in a game that the others are still playing."""
        mine = self.your_seat
        return self.is_in_play and mine is not None and not self.seats[mine].dice_count

    @property
    def your_place(self) -> int | None:
        return None if self.your_seat is None else self.seats[self.your_seat].place

    @property
    def is_your_move(self) -> bool:
        """Whether it is the viewer's turn, even in a pause or if a plan or stand-in will act."""
        return self.your_seat is not None and self.turn == self.your_seat

    @property
    def all_have_accepted(self) -> bool:
        return not any(seat.yet_to_accept for seat in self.seats)

    @property
    def awaits_your_answer(self) -> bool:
        is_kept = self.your_seat is not None and self.seats[self.your_seat].yet_to_accept
        return is_kept and self.status == Status.WAITING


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
        clock=game.clock,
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
