"""What the bids say about the other cups."""

from collections.abc import Iterable, Sequence
from operator import mul

from games.bots.habits import Habits, likelihood, setting_of
from games.bots.hands import Column, hands_of
from games.engine.moves import Bid
from games.engine.state import Position

# Only a seat's latest bids are read. Older ones add little, and a round can hold over a hundred.
BIDS_REMEMBERED = 4


def read_cup(position: Position, seat: int, habits: Habits) -> Column:
    """The chance of each cup that `seat` could hold, given its bids this round."""
    dice, setting = position.dice[seat], setting_of(position)
    bids = [Bid(placed.quantity, placed.face) for placed in position.bids]
    turns = [index for index, placed in enumerate(position.bids) if placed.seat == seat]
    weights = hands_of(dice, position.aces_wild).prior
    for index in turns[-BIDS_REMEMBERED:]:
        standing = bids[index - 1] if index else None
        weights = list(map(mul, weights, likelihood(habits, setting, dice, standing, bids[index])))
    total = sum(weights)
    return [weight / total for weight in weights]


def added(counts: Iterable[Sequence[float]]) -> list[float]:
    """The distribution of a sum of independent counts."""
    total = [1.0]
    for count in counts:
        wider = [0.0] * (len(total) + len(count) - 1)
        for so_far, chance in enumerate(total):
            for more, other in enumerate(count):
                wider[so_far + more] += chance * other
        total = wider
    return total
