"""A player who never bluffs and believes nothing but its own cup and the odds."""

from collections.abc import Iterator
from random import Random

from games.engine.legal import legal_moves
from games.engine.moves import Bid, Move
from games.engine.odds import chance_right, chance_true, expected_count
from games.engine.stakes import stake
from games.engine.state import SeatView


def choose(view: SeatView, chance: Random) -> Move:
    """The move worth the most dice if it is settled at once. Ties fall at random."""
    worth = {move: round(value, 9) for move, value in _candidates(view)}
    best = max(worth.values())
    move = chance.choice([move for move, value in worth.items() if value == best])
    if isinstance(move, Bid) and not view.position.bids:
        # Opening on one of something would cost a slow game a lap of empty turns.
        return Bid(max(1, int(expected_count(view, move.face)) - 1), move.face)
    return move


def _candidates(view: SeatView) -> Iterator[tuple[Move, float]]:
    position = view.position
    legal = legal_moves(position)
    for face, quantity in legal.least.items():
        bid = Bid(quantity, face)
        if position.bids:
            true = chance_true(view, bid)
            rules = position.rules
            yield bid, true * rules.dudo_penalty - (1 - true) * rules.bluff_penalty
        else:
            yield bid, expected_count(view, face)
    for call in legal.calls:
        right = chance_right(view, call, position.bids[-1])
        won = abs(stake(position, view.seat, call, right=True).delta)
        lost = abs(stake(position, view.seat, call, right=False).delta)
        yield call, right * won - (1 - right) * lost
