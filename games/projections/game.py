"""A game as one viewer sees it. What is not copied in here cannot be shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.models import Player
from games.engine.deal import Cup
from games.engine.legal import Legal, legal_moves
from games.engine.moves import PlacedBid
from games.engine.odds import chance_exact, chance_true
from games.engine.plans import Plan, suggest
from games.engine.rules import Rules
from games.engine.state import Position, SeatView
from games.engine.styles import STYLES, in_style
from games.models import Game, Seat
from games.plumbing.prepared import prepared
from games.projections.access import visible_game
from games.projections.cups import commitment_and_cup
from games.projections.events import EventView, event_at
from games.projections.pauses import Paused
from games.projections.seats import PublicSeat, host_of, public_seats
from games.values.clocks import Clock

Peek = Callable[[int, int | None], tuple[str, Cup]]
"""Takes a round's number and a seat, and returns the round's commitment and that seat's cup."""


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    palifico: bool
    turn: int
    deadline: datetime | None
    commitment: str
    bids: tuple[PlacedBid, ...]
    nudge_at: datetime | None
    stand_in_from: datetime | None


@dataclass(frozen=True, slots=True)
class Hint:
    """The standing bid's chances, from the viewer's own cup."""

    at_least: float
    exactly: float


@dataclass(frozen=True, slots=True)
class You:
    seat: int
    seen_seq: int
    seen_message: int
    looked_at: datetime | None
    holiday_until: datetime | None = None
    plan: Plan | None = None
    plan_is_due: bool = False
    dice: Cup = ()
    legal: Legal | None = None
    hint: Hint | None = None
    is_muted: bool = False
    looked_round: int | None = None
    has_passed_on: bool = False


@dataclass(frozen=True, slots=True)
class GameView:
    id: str
    name: str
    status: str
    version: int
    last_seq: int
    preset: str | None
    rules: Rules
    clock: Clock
    visibility: str
    max_players: int
    hints: bool
    rated: bool
    series: str
    rematch: str | None
    last_message: int
    edition: int
    host: int | None
    invite: str | None
    seats: tuple[PublicSeat, ...]
    round: Round | None
    paused: Paused | None
    you: You | None
    last_reveal: EventView | None
    winner: int | None
    position: Position | None
    starts_when_full: bool = False
    chosen_pace: str = ""
    chosen_preset: str = ""
    club: str | None = None
    leg: int | None = None

    @property
    def ends_by(self) -> datetime | None:
        """The latest possible end: every remaining round lasts until its bell and costs one die."""
        bell, seconds = self.round and self.round.deadline, self.clock.round_seconds
        rounds = self.position and self.position.most_rounds_left
        return (
            bell + timedelta(seconds=seconds * (rounds - 1))
            if bell and seconds and rounds
            else None
        )

    @property
    def is_mine_to_host(self) -> bool:
        return self.you is not None and self.you.seat == self.host

    @property
    def awaits_my_move(self) -> bool:
        """Whether the viewer must move in person, and not through their plan or the stand-in."""
        you = self.you
        return bool(you and you.legal and not you.plan_is_due and not self.seats[you.seat].absent)

    @property
    def has_started(self) -> bool:
        return self.position is not None

    @property
    def yet_to_accept(self) -> list[PublicSeat]:
        """Those for whom a rematch is keeping a seat."""
        return [seat for seat in self.seats if seat.yet_to_accept]

    @property
    def free_seats(self) -> int:
        return self.max_players - len(self.seats)

    @property
    def seat_view(self) -> SeatView | None:
        """What the viewer knows of the round in play, if they hold dice in it."""
        if self.position and self.you and self.you.dice:
            return SeatView(self.position, self.you.seat, self.you.dice)
        return None

    @property
    def suggested_plan(self) -> Plan | None:
        """The suggestion is made from the odds, so a table without hints gets none."""
        mine = self.seat_view
        return suggest(mine) if mine and self.hints else None

    @property
    def styled_plans(self) -> dict[str, Plan] | None:
        mine = self.seat_view
        return {style: in_style(style, mine) for style in STYLES} if mine and self.hints else None


def view_game(game_id: str, viewer: Player | None, invite: str = "") -> GameView:
    game = visible_game(game_id, viewer, invite)
    # Seats are read after the game. If it has started they are final, so a shuffle that raced
    # this read cannot hand the viewer another seat's cup.
    return project(game, seats_of(game), viewer, partial(commitment_and_cup, game.pk))


def as_a_spectator(seen: GameView) -> GameView:
    game = Game.objects.get(pk=seen.id)
    return project(game, seats_of(game), None, partial(commitment_and_cup, game.pk))


def seats_of(game: Game) -> list[Seat]:
    return _seats(game.pk)


@prepared
def _seats(game_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(game=game_id).select_related("player")


def project(game: Game, seats: Sequence[Seat], viewer: Player | None, peek: Peek) -> GameView:
    rules, position = game.rules, game.position
    mine = next((seat for seat in seats if viewer and seat.player_id == viewer.pk), None)
    current = None
    you = (
        You(mine.number, mine.seen_seq, mine.seen_message, mine.looked_at, is_muted=mine.is_muted)
        if mine
        else None
    )
    if game.is_in_play and position and not position.is_over:
        commitment, cup = peek(position.round, you.seat if you else None)
        current = Round(
            number=position.round,
            palifico=position.palifico,
            turn=position.mover,
            deadline=game.deadline,
            commitment=commitment,
            bids=position.bids,
            nudge_at=game.nudge_at,
            stand_in_from=game.stand_in_from,
        )
        if mine and you and cup:
            you = replace(
                you,
                dice=cup,
                looked_round=mine.looked_round,
                has_passed_on=mine.has_passed_on(game),
                holiday_until=mine.holiday_end(game, timezone.now()),
                plan=mine.plan_for(position.round),
                plan_is_due=you.seat == position.mover and game.plan_at is not None,
                legal=legal_moves(position)
                if you.seat == position.mover and not game.held
                else None,
                hint=_hint(SeatView(position, you.seat, cup)) if game.hints else None,
            )
    return GameView(
        id=game.pk,
        name=game.title,
        status=game.status,
        version=game.version,
        last_seq=game.last_seq,
        preset=game.preset or None,
        rules=rules,
        clock=game.clock,
        visibility=game.visibility,
        max_players=game.max_players,
        hints=game.hints,
        rated=game.rated,
        series=game.series,
        rematch=game.rematch_id if you else None,
        last_message=game.last_message if you else 0,
        host=host_of(seats),
        invite=game.invite if you else None,
        edition=game.edition,
        seats=public_seats(game, seats, position),
        round=current,
        paused=Paused.of(game, seats, mine),
        you=you,
        last_reveal=event_at(game.pk, game.reveal_seq) if game.reveal_seq else None,
        winner=position.winner if position else None,
        position=position,
        starts_when_full=game.starts_when_full,
        chosen_pace=game.chosen_pace,
        chosen_preset=game.chosen_preset,
        club=game.club_id,
        leg=game.leg,
    )


def _hint(mine: SeatView) -> Hint | None:
    bid = mine.position.standing_bid
    return Hint(chance_true(mine, bid), chance_exact(mine, bid)) if bid else None
