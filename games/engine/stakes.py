"""Who wins or loses what on a call."""

from typing import assert_never

from games.engine.events import DiceChange
from games.engine.moves import Call, Claim, PlacedBid, claim_of
from games.engine.state import Position


def call_is_right(call: Call, bid: PlacedBid, count: int) -> bool:
    match claim := claim_of(call):
        case Claim.TOO_HIGH:
            return count < bid.quantity
        case Claim.EXACT:
            return count == bid.quantity
        case _:
            assert_never(claim)


def stake(position: Position, caller: int, call: Call, *, right: bool) -> DiceChange:
    """What the call does to whose dice. The delta is zero for a right calza at full dice."""
    rules = position.rules
    loser = position.bids[-1].seat if right else caller
    match call:
        case Call.DUDO:
            penalty = rules.bluff_penalty if right else rules.dudo_penalty
        case Call.PIKA:
            penalty = 1
        case Call.CALZA if right:
            return DiceChange(caller, min(1, rules.dice - position.dice[caller]))
        case Call.CALZA:
            penalty = rules.calza_penalty
        case _:
            assert_never(call)
    return DiceChange(loser, -min(penalty, position.dice[loser]))
