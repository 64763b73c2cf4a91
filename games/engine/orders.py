"""An order of seats for each round of a game that is dealt all at once.

In one order the rounds would bunch up behind the slowest player. Each lap of rounds is a Latin
square: one pattern of steps round a ring of the seats, begun from every seat in turn. The laps are
chosen so that each seat follows each other as evenly as it can, counting the step from the last
seat back to the opener too.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from random import Random

Order = tuple[int, ...]

TRIES = 3000
# The search sometimes keeps a worse pattern, or it would stop at the first dead end.
WANDERING = 0.05


def balanced_orders(players: int, rounds: int, opener: int) -> list[Order]:
    """`rounds` is a multiple of `players`. Each round is opened by the seat after the last's."""
    laps = rounds // players
    if players % 2:
        squares = [
            (tuple(range(players)), pattern) for pattern in _searched_patterns(players, laps)
        ]
    else:
        squares = [(_ring(players, lap), _zigzag(players)) for lap in range(laps)]
    return [
        tuple(ring[(ring.index((opener + shift) % players) + step) % players] for step in pattern)
        for ring, pattern in squares
        for shift in range(players)
    ]


def are_fair(orders: Sequence[Order], players: int, rounds: int) -> bool:
    """Whether the openers go round the table, and every seat has each position equally often."""
    seats = list(range(players))
    if len(orders) != rounds or any(sorted(order) != seats for order in orders):
        return False
    return all(b[0] == (a[0] + 1) % players for a, b in pairwise(orders)) and all(
        sorted(column) == sorted(seats * (rounds // players))
        for column in zip(*orders, strict=True)
    )


def _zigzag(players: int) -> Order:
    """0, 1, -1, 2, -2 and so on. With an even number of seats it takes every step exactly once."""
    return tuple((index + 1) // 2 * (1 if index % 2 else -1) % players for index in range(players))


def _ring(players: int, lap: int) -> Order:
    """A zigzag ends opposite its opener, so each lap puts new pairs opposite, as a league does."""
    half, others = players // 2, players - 1
    near = [others, *((lap + index) % others for index in range(1, half))]
    return (*near, *((lap - index) % others for index in range(half)))


@cache
def _searched_patterns(players: int, laps: int) -> list[Order]:
    """With an odd number of seats no one pattern is even, so the laps make up for each other."""
    chance = Random(0)
    best = patterns = [tuple(range(players))] * laps
    least = cost = _unevenness(patterns)
    for _ in range(TRIES):
        lap, (here, there) = chance.randrange(laps), chance.sample(range(1, players), 2)
        swapped = list(patterns[lap])
        swapped[here], swapped[there] = swapped[there], swapped[here]
        tried = [*patterns[:lap], tuple(swapped), *patterns[lap + 1 :]]
        if (tried_cost := _unevenness(tried)) <= cost or chance.random() < WANDERING:
            patterns, cost = tried, tried_cost
        if cost < least:
            best, least = patterns, cost
    return best


def _unevenness(patterns: Sequence[Order]) -> int:
    """Counts the steps within a lap of the table, and again with the step back to the opener."""
    players = len(patterns[0])
    within = Counter((b - a) % players for each in patterns for a, b in pairwise(each))
    around = within + Counter(-each[-1] % players for each in patterns)
    return sum(times**2 for times in (*within.values(), *around.values()))
