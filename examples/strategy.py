"""A strategy to start from. Measure it with:

scripts/bench arena examples.strategy:choose normal
"""

from random import Random

from games.engine.legal import legal_moves
from games.engine.moves import Bid, Call, Move
from games.engine.odds import chance_true
from games.engine.state import SeatView

DOUBT_BELOW = 0.35


def choose(view: SeatView, chance: Random) -> Move:
    """Doubts an unlikely bid, and otherwise makes a raise, most often a likely one."""
    raises = [Bid(least, face) for face, least in legal_moves(view.position).least.items()]
    standing = view.position.standing_bid
    if standing and (not raises or chance_true(view, standing) < DOUBT_BELOW):
        return Call.DUDO
    return max(raises, key=lambda bid: chance_true(view, bid) + chance.uniform(0, 0.2))
