"""A player's standing orders for one round, and the ones that we suggest."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from games.engine.legal import legal_moves
from games.engine.moves import FACES, Bid, Call, Move
from games.engine.odds import chance_true
from games.engine.state import SeatView

# A suggested plan raises to bids at least as likely as the first, doubts bids less likely than the
# second, and otherwise asks its player. Both were chosen with benchmarks/families/pace.py.
RAISE_WHILE_TRUE = 0.35
DOUBT_UNLESS_TRUE = 0.25


@dataclass(frozen=True, slots=True)
class Plan:
    doubt_above: Mapping[int, int] = field(default_factory=dict)
    """By face: call Dudo on a bid of more than this."""
    raise_up_to: Mapping[int, int] = field(default_factory=dict)
    """By face: the highest quantity that the plan will bid."""
    otherwise: Literal["ask", "dudo"] = "ask"
    style: str | None = None
    """The one-tap style that the plan was made from, if any. It does not affect the moves."""
    claim: int | None = None
    """The face to raise on while that is within its limit, whatever the cup holds."""
    opening: Bid | None = None
    say: str = ""
    """Table talk that has yet to be posted. It goes out with the plan's first move."""

    def to_json(self) -> dict[str, Any]:
        opening = self.opening and {"quantity": self.opening.quantity, "face": self.opening.face}
        extras = {"style": self.style, "claim": self.claim, "opening": opening, "say": self.say}
        return {
            "doubt_above": {str(face): most for face, most in sorted(self.doubt_above.items())},
            "raise_up_to": {str(face): most for face, most in sorted(self.raise_up_to.items())},
            "otherwise": self.otherwise,
        } | {name: value for name, value in extras.items() if value}

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Plan":
        return cls(
            {int(face): most for face, most in stored.get("doubt_above", {}).items()},
            {int(face): most for face, most in stored.get("raise_up_to", {}).items()},
            stored.get("otherwise", "ask"),
            stored.get("style"),
            stored.get("claim"),
            Bid(**stored["opening"]) if "opening" in stored else None,
            stored.get("say", ""),
        )


Planner = Callable[[SeatView], Plan]


def answer(plan: Plan, view: SeatView) -> Move | None:
    """The plan's move, always one of the legal ones, or None to ask the player."""
    standing = view.position.standing_bid
    if standing is None:
        return plan.opening if plan.opening in legal_moves(view.position).moves else None
    if standing.quantity > plan.doubt_above.get(standing.face, standing.quantity):
        return Call.DUDO
    raises = [
        Bid(least, face)
        for face, least in legal_moves(view.position).least.items()
        if least <= plan.raise_up_to.get(face, 0)
    ]
    if raises:
        return max(raises, key=lambda bid: (bid.face == plan.claim, chance_true(view, bid)))
    return Call.DUDO if plan.otherwise == "dudo" else None


def suggest(view: SeatView) -> Plan:
    """Suggests a plan for the player's cup: raise on likely bids, and doubt unlikely ones."""
    position = view.position
    still_open = legal_moves(position).least
    locked = position.palifico and position.standing_bid
    faces = [position.bids[0].face] if locked else FACES
    limits = {face: most_that_is_likely(view, face, RAISE_WHILE_TRUE) for face in still_open}
    return Plan(
        doubt_above={face: most_that_is_likely(view, face, DOUBT_UNLESS_TRUE) for face in faces},
        raise_up_to={face: most for face, most in limits.items() if most >= still_open[face]},
    )


def most_that_is_likely(view: SeatView, face: int, likely: float) -> int:
    quantity = view.held(face)
    while chance_true(view, Bid(quantity + 1, face)) >= likely:
        quantity += 1
    return quantity
