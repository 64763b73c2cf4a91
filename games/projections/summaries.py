"""One game as a row of a list shows it, without any cup."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from games.accounts.models import Player
from games.engine.moves import PlacedBid
from games.engine.rules import Rules
from games.models import Game, OpenRound, Seat
from games.projections.pauses import Paused
from games.projections.seats import PublicSeat, host_of, public_seats
from games.values.clocks import Clock
from games.values.tables import Origin, Status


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
    cups_waiting: int
    """How many rounds wait for the viewer to move in person."""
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
    rounds_left: int = 0
    ends_by: datetime | None = None
    """The bell of a game that is dealt all at once."""
    origin: str = Origin.TABLE

    @property
    def your_turn(self) -> bool:
        return self.cups_waiting > 0

    @property
    def is_in_play(self) -> bool:
        return self.status == Status.PLAYING

    @property
    def you_are_absent(self) -> bool:
        if self.your_seat is None or self.status != Status.PLAYING:
            return False
        return self.seats[self.your_seat].absent and self.seats[self.your_seat].is_in

    @property
    def you_are_out(self) -> bool:
        """Whether the viewer is out of a game that the others are still playing."""
        mine = self.your_seat
        return self.is_in_play and mine is not None and not self.seats[mine].is_in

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
    """Prefetch the game's seats and open rounds."""
    score, seats = game.score, game.seats.all()
    rounds = list(game.open_rounds.all()) if game.is_in_play else []
    mine = next((seat for seat in seats if viewer and seat.player_id == viewer.pk), None)
    my_seat = mine.number if mine else None
    current = game.round_for(my_seat, rounds) if rounds else None
    is_in = game.is_in_play and my_seat not in game.seats_gone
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
        seats=public_seats(game, seats, score),
        your_seat=my_seat,
        cups_waiting=sum(each.turn == my_seat and each.waits_for_a_person for each in rounds),
        paused=Paused.of(game, rounds, seats, mine),
        turn=current.turn if current else None,
        deadline=game.deadline_of(current) if current else None,
        standing_bid=current.position(score).standing_bid if current and score else None,
        winner=score.winner if score else None,
        updated_at=game.updated_at,
        clock=game.clock,
        unseen_reveal=mine is not None and mine.seen_seq < game.reveal_seq,
        unread_talk=mine is not None and mine.seen_message < game.last_message,
        your_seat_has_passed_on=has_passed_on,
        stand_in_has_your_seat=bool(mine and mine.away and is_in and not has_passed_on),
        turn_limit=game.turn_limit,
        needs_plan=bool(mine and current and is_in and _needs_plan(game, current, mine)),
        rounds_left=len(rounds),
        origin=game.origin,
        ends_by=game.bell_at if game.game_seconds else None,
    )


def _needs_plan(game: Game, current: OpenRound, mine: Seat) -> bool:
    if not (game.has_round_bell and game.bell_at):
        return False
    has_plan = mine.plan_for(current.number) is not None
    return not (has_plan or mine.number == current.turn or mine.is_absent(game, timezone.now()))
