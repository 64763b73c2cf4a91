"""The open rounds of a game, as one viewer sees them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime

from games.engine.deal import Cup
from games.engine.legal import Legal, legal_moves
from games.engine.moves import PlacedBid
from games.engine.odds import chance_exact, chance_true
from games.engine.plans import Plan
from games.engine.score import Score
from games.engine.state import Position, SeatView
from games.models import Game, OpenRound, Seat
from games.projections.cups import Peeked

Peek = Callable[[Sequence[int], int | None], Peeked]
"""Takes the numbers of some rounds, and the seat whose cups are wanted."""


@dataclass(frozen=True, slots=True)
class Hint:
    """The standing bid's chances, from the viewer's own cup."""

    at_least: float
    exactly: float


@dataclass(frozen=True, slots=True)
class Hand:
    """What a player alone knows of a round. It is empty once they are out."""

    dice: Cup = ()
    legal: Legal | None = None
    hint: Hint | None = None
    plan: Plan | None = None
    plan_is_due: bool = False


@dataclass(frozen=True, slots=True)
class Round:
    position: Position
    version: int
    deadline: datetime | None
    commitment: str
    nudge_at: datetime | None
    stand_in_from: datetime | None
    you: Hand | None

    @property
    def number(self) -> int:
        return self.position.round

    @property
    def palifico(self) -> bool:
        return self.position.palifico

    @property
    def turn(self) -> int:
        return self.position.mover

    @property
    def bids(self) -> tuple[PlacedBid, ...]:
        return self.position.bids

    @property
    def order(self) -> tuple[int, ...]:
        return self.position.order_of_play


def open_rounds(
    game: Game, score: Score, rows: Sequence[OpenRound], mine: Seat | None, peek: Peek
) -> tuple[Round, ...]:
    is_in = mine is not None and mine.number in score.contenders
    peeked = peek([row.number for row in rows], mine.number if mine and is_in else None)

    def seen(row: OpenRound) -> Round:
        position, (commitment, cup) = row.position(score), peeked[row.number]
        return Round(
            position=position,
            version=row.version,
            deadline=game.deadline_of(row),
            commitment=commitment,
            nudge_at=row.timing.nudge_at,
            stand_in_from=game.stand_in_from(row),
            you=_hand(game, row, mine, SeatView(position, mine.number, cup)) if mine else None,
        )

    return tuple(map(seen, rows))


def _hand(game: Game, row: OpenRound, mine: Seat, view: SeatView) -> Hand:
    if not view.cup:
        return Hand()
    is_my_turn, bid = row.turn == mine.number, view.position.standing_bid
    return Hand(
        dice=view.cup,
        legal=legal_moves(view.position) if is_my_turn and not game.held else None,
        hint=Hint(chance_true(view, bid), chance_exact(view, bid)) if bid and game.hints else None,
        plan=mine.plan_for(row.number),
        plan_is_due=is_my_turn and row.plan_at is not None,
    )
