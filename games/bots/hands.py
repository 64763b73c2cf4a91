"""Every cup of a given size, in columns, so that a belief about a cup is one list of weights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement, compress
from math import factorial, prod

from games.engine.deal import Cup
from games.engine.moves import ACE, FACES

Column = Sequence[float]
"""One number for each cup, in the order of `Hands.cups`."""


@dataclass(frozen=True, slots=True)
class Hands:
    cups: tuple[Cup, ...]
    prior: Column
    held: Mapping[int, Sequence[int]]
    """By face, how many dice of each cup count as it."""
    holding: Mapping[int, Sequence[Sequence[bool]]]
    """For each face and count, a mask of the cups that hold exactly that many."""

    def spread(self, face: int, by_count: Sequence[float]) -> list[float]:
        """A column from figures that depend only on how many of `face` a cup holds."""
        return [by_count[count] for count in self.held[face]]

    def counts(self, face: int, weights: Column) -> list[float]:
        """The weight on holding none of `face`, one, two and so on."""
        return [sum(compress(weights, mask)) for mask in self.holding[face]]


@cache
def hands_of(dice: int, aces_wild: bool) -> Hands:
    cups = tuple(combinations_with_replacement(FACES, dice))
    orders = [factorial(dice) // prod(factorial(cup.count(f)) for f in FACES) for cup in cups]
    held = {
        face: [cup.count(face) + (aces_wild and face != ACE) * cup.count(ACE) for cup in cups]
        for face in FACES
    }
    holding = {
        face: [[has == count for has in held[face]] for count in range(dice + 1)] for face in FACES
    }
    return Hands(cups, [ways / 6**dice for ways in orders], held, holding)
