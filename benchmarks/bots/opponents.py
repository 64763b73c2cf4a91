"""The arena's field: simple players, each with one style."""

from collections.abc import Mapping
from random import Random

from benchmarks.bots import first_expert
from games.bots.characters import Character
from games.bots.levels import STRATEGIES, Strategy
from games.engine.legal import legal_moves
from games.engine.moves import Bid, Call, Move
from games.engine.odds import chance_true, expected_count
from games.engine.state import SeatView

TIMID_NEEDS = 0.6
RECKLESS_DOUBTS_BELOW = 0.15
BLUFF_RATE = 0.5
SETTINGS = {
    "trust": (0.0, 0.6),
    "first_bluff": (0.0, 1.0),
    "later_bluff": (0.0, 0.4),
    "nerve": (-0.15, 0.35),
    "opening": (-1.8, 0.4),
}
"""The range of each of a rule of thumb's settings."""


def plain_odds(view: SeatView, chance: Random) -> Move:
    """The likeliest least raise, or dudo if the standing bid is more likely false than that."""
    bid = _likeliest(view, chance)
    if bid is None or round(1 - _standing_true(view) - chance_true(view, bid), 12) > 0:
        return Call.DUDO
    return bid


def timid(view: SeatView, chance: Random) -> Move:
    """Doubts rather than make a risky raise, unless its own cup proves the standing bid."""
    bid = _likeliest(view, chance)
    if bid is None or (chance_true(view, bid) < TIMID_NEEDS and _standing_true(view) < 1):
        return Call.DUDO
    return bid


def reckless(view: SeatView, chance: Random) -> Move:
    """Jumps to the expected count or one more, and doubts only the far-fetched."""
    bid = _likeliest(view, chance)
    if bid is None or _standing_true(view) < RECKLESS_DOUBTS_BELOW:
        return Call.DUDO
    bold = int(expected_count(view, bid.face)) + chance.randrange(2)
    return Bid(min(max(bid.quantity, bold), view.position.total_dice), bid.face)


def bluffer(view: SeatView, chance: Random) -> Move:
    """Plain odds, but half of its bids name the face it holds least of, among those in reach."""
    move = plain_odds(view, chance)
    if not isinstance(move, Bid) or chance.random() >= BLUFF_RATE:
        return move
    in_reach = [bid for bid in _least_raises(view) if chance_true(view, bid) > 0] or [move]
    return min(in_reach, key=lambda bid: (view.cup.count(bid.face), chance.random()))


def always_doubt(view: SeatView, chance: Random) -> Move:
    return Call.DUDO if view.position.bids else plain_odds(view, chance)


def any_character(chance: Random) -> Character:
    return Character(**{name: chance.uniform(*ends) for name, ends in SETTINGS.items()})


PLAYERS: Mapping[str, Strategy] = {
    **STRATEGIES,
    "expert-0.1.0": first_expert.choose,
    "plain": plain_odds,
    "timid": timid,
    "reckless": reckless,
    "bluffer": bluffer,
    "always-doubt": always_doubt,
}

HELD_OUT = ("timid", "reckless", "easy")
"""These opponents are kept out of tuning, so that they test the expert fairly."""


def _least_raises(view: SeatView) -> list[Bid]:
    return [Bid(quantity, face) for face, quantity in legal_moves(view.position).least.items()]


def _likeliest(view: SeatView, chance: Random) -> Bid | None:
    return max(
        _least_raises(view), key=lambda bid: (chance_true(view, bid), chance.random()), default=None
    )


def _standing_true(view: SeatView) -> float:
    standing = view.position.standing_bid
    return chance_true(view, standing) if standing else 1.0
