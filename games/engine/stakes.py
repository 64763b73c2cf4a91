"""Who wins or loses what on a call."""

from dataclasses import dataclass
from typing import assert_never

from games.engine.events import DiceChange
from games.engine.moves import Call, Claim, PlacedBid, claim_of
from games.engine.state import Position


@dataclass(frozen=True, slots=True)
class Settlement:
    changes: tuple[DiceChange, ...]
    opener: int
    """The seat that opens the next round, unless it is out."""


def settle(position: Position, caller: int, call: Call, count: int) -> Settlement:
    bid = position.bids[-1]
    if goes_by_the_gap(position, call):
        changes = gap_losses(position, bid.seat, caller, surplus=count - bid.quantity)
        return Settlement(changes, opener=bid.seat if count < bid.quantity else caller)
    change = stake(position, caller, call, right=call_is_right(call, bid, count))
    return Settlement((change,) if change.delta else (), opener=change.seat)


def goes_by_the_gap(position: Position, call: Call) -> bool:
    return position.rules.loss == "gap" and call is Call.DUDO


def gap_losses(
    position: Position, bidder: int, caller: int, *, surplus: int
) -> tuple[DiceChange, ...]:
    """`surplus` is how far the count is above the bid."""
    if surplus == 0:
        return tuple(DiceChange(seat, -1) for seat in position.seats_in if seat != bidder)
    loser = caller if surplus > 0 else bidder
    return (DiceChange(loser, -min(abs(surplus), position.dice[loser])),)


def call_is_right(call: Call, bid: PlacedBid, count: int) -> bool:
    match claim := claim_of(call):
        case Claim.TOO_HIGH:
            return count < bid.quantity
        case Claim.EXACT:
            return count == bid.quantity
        case _:
            assert_never(claim)


def round_winner(call: Call, caller: int, bid: PlacedBid, count: int) -> int | None:
    """Whoever was right. Nobody wins by another's wrong calza."""
    if call_is_right(call, bid, count):
        return caller
    return bid.seat if claim_of(call) is Claim.TOO_HIGH else None


def stake(position: Position, caller: int, call: Call, *, right: bool) -> DiceChange:
    """What the call does to whose dice. The delta is zero for a right calza at full dice.

    Under the gap rule this is only the smallest possible loss: `settle` works out the real one.
    In a game for matchsticks, each die that would be lost is a matchstick taken instead.
    """
    rules = position.rules
    loser = position.bids[-1].seat if right else caller
    match call:
        case Call.DUDO:
            penalty = rules.bluff_penalty if right else rules.dudo_penalty
        case Call.PIKA:
            penalty = 1
        case Call.CALZA if right and rules.rounds:
            return DiceChange(caller, 1)
        case Call.CALZA if right:
            return DiceChange(caller, min(1, rules.dice - position.dice[caller]))
        case Call.CALZA:
            penalty = rules.calza_penalty
        case _:
            assert_never(call)
    return DiceChange(loser, -min(penalty, position.dice[loser]))
