"""Who wins or loses what on a call."""

from games.engine.events import Change
from games.engine.moves import Call, PlacedBid
from games.engine.state import Position


def call_is_right(call: Call, bid: PlacedBid, count: int) -> bool:
    return count == bid.quantity if call is Call.CALZA else count < bid.quantity


def stake(position: Position, caller: int, call: Call, *, right: bool) -> Change:
    """What the call does to whose dice. The delta is zero for a right calza at full dice."""
    rules = position.rules
    if call is Call.CALZA and right:
        return Change(caller, min(1, rules.dice - position.dice[caller]))
    if right:
        seat = position.bids[-1].seat
        penalty = rules.bluff_penalty if call is Call.DUDO else 1
    else:
        seat = caller
        penalty = {Call.DUDO: rules.dudo_penalty, Call.CALZA: rules.calza_penalty}.get(call, 1)
    return Change(seat, -min(penalty, position.dice[seat]))
