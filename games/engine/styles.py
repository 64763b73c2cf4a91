"""Plans that take one tap. They answer every bid, so a round never waits for their owner."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from games.engine.ladder import facing, rungs
from games.engine.legal import legal_moves
from games.engine.moves import ACE, FACES, Bid
from games.engine.odds import chance_true, expected_count
from games.engine.plans import RAISE_WHILE_TRUE, Plan, most_that_is_likely
from games.engine.state import SeatView

STYLES: Mapping[str, float] = {"careful": 0.25, "normal": 0.45, "bold": 0.7}
"""How much likelier a Dudo must be to win than a raise is to be true (`scripts/bench plans`)."""


PUSHING: Mapping[str, float] = {"careful": 0.7, "normal": 0.45, "bold": 0.25}
"""How likely a bid on the claimed face must be, if the cup were as good as it pretends."""


def in_style(style: str, view: SeatView, claim: int | None = None) -> Plan:
    limits = {face: _last_to_raise(view, face, STYLES[style]) for face in rungs(view)}
    return pushing(replace(doubting_above(limits, view), style=style), view, claim)


def pushing(plan: Plan, view: SeatView, claim: int | None) -> Plan:
    """The plan with this face to push, as far as a cup with its share of that face would go."""
    if claim is None:
        return plan
    held = max(view.held(claim), math.ceil(len(view.cup) / 3))
    others = (die for die in FACES if die not in (claim, ACE))
    pretended = replace(view, cup=(claim,) * held + (next(others),) * (len(view.cup) - held))
    most = most_that_is_likely(pretended, claim, PUSHING[plan.style or "normal"])
    limits = {**plan.raise_up_to, claim: max(most, plan.raise_up_to.get(claim, 0))}
    return replace(plan, claim=claim, raise_up_to=limits)


def opening_for(plan: Plan, view: SeatView) -> Bid:
    """A modest opening on the claimed face or, if that cannot open, on the best one."""
    least = legal_moves(view.position).least
    face = plan.claim if plan.claim in least else max(least, key=partial(expected_count, view))
    assert face is not None
    elsewhere = expected_count(view, face) - view.held(face)
    return Bid(max(least[face], int(elsewhere)), face)


def doubting_above(limits: Mapping[int, int], view: SeatView, *, asks: bool = False) -> Plan:
    """A plan that doubts above `limits` and raises below. With `asks`, it skips risky raises."""
    raise_up_to: dict[int, int] = {}
    for face, quantities in rungs(view).items():
        for quantity in range(quantities.start, min(limits.get(face, 0) + 1, quantities.stop)):
            bid, chance = _likeliest_raise(facing(view, Bid(quantity, face)))
            if bid and (chance >= RAISE_WHILE_TRUE or not asks):
                raise_up_to[bid.face] = max(bid.quantity, raise_up_to.get(bid.face, 0))
    return Plan(dict(limits), raise_up_to, "ask" if asks else "dudo")


def _last_to_raise(view: SeatView, face: int, daring: float) -> int:
    quantity = view.held(face)
    while quantity < view.position.total_dice:
        bid = Bid(quantity + 1, face)
        _, raise_is_true = _likeliest_raise(facing(view, bid))
        if raise_is_true == 0 or 1 - chance_true(view, bid) > raise_is_true + daring:
            break
        quantity += 1
    return quantity


def _likeliest_raise(view: SeatView) -> tuple[Bid | None, float]:
    raises = [Bid(least, face) for face, least in legal_moves(view.position).least.items()]
    best = max(raises, key=lambda bid: chance_true(view, bid), default=None)
    return best, chance_true(view, best) if best else 0
