"""The expert's opinion of a move. It sees what the player saw, so luck has no part in it."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any, Self

from games.bots.expert import tuned
from games.bots.outlook import Outlook
from games.engine.moves import Bid, Claim, Move, claim_of, code_of, move_from
from games.engine.odds import chance_exact, chance_true
from games.engine.replay import Decision

EDITION = 1
"""Raise it when the advice changes, and stored remarks are worked out again."""

# A move that the expert makes at least this often is as good as its favourite.
OFTEN = 0.1
# In dice. Smaller differences are within the expert's own error.
MATTERS = 0.2
MOST_MOMENTS = 3


@dataclass(frozen=True, slots=True)
class Remark:
    seq: int
    round: int
    seat: int
    move: Move
    by_stand_in: bool
    chance: float
    """That the bid made, or called, was true. For a calza, that it was exact."""
    expert_move: Move
    cost: float
    """How many dice worse than the expert's move it was, on average."""

    def to_json(self) -> dict[str, Any]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return values | {name: code_of(values[name]) for name in ("move", "expert_move")}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        moves: dict[str, Any] = {name: move_from(stored[name]) for name in ("move", "expert_move")}
        return cls(**stored | moves)


def remark_on(decision: Decision) -> Remark:
    view, move, expert = decision.view, decision.move, tuned()
    mix = expert.mix(view)
    favourite = move if mix.get(move, 0) >= OFTEN else max(mix, key=mix.__getitem__)
    outlook = Outlook(view, expert.habits, expert.temper)
    cost = 0.0 if favourite == move else outlook.worth_of(favourite) - outlook.worth_of(move)
    bid = move if isinstance(move, Bid) else view.position.bids[-1]
    return Remark(
        seq=decision.seq,
        round=view.position.round,
        seat=view.seat,
        move=move,
        by_stand_in=decision.by_stand_in,
        chance=(chance_exact if is_about_exactness(move) else chance_true)(view, bid),
        expert_move=favourite,
        cost=max(cost, 0),
    )


def is_about_exactness(move: Move) -> bool:
    match None if isinstance(move, Bid) else claim_of(move):
        case Claim.EXACT:
            return True
        case Claim.TOO_HIGH | None:
            return False


def moments(remarks: Iterable[Remark]) -> list[Remark]:
    """The few costliest, in the order in which they came."""
    mistakes = (each for each in remarks if each.cost >= MATTERS and not each.by_stand_in)
    worst = sorted(mistakes, key=lambda each: -each.cost)[:MOST_MOMENTS]
    return sorted(worst, key=lambda each: each.seq)
