"""A round's hidden dice, and the public promise that they will not change."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from games.engine.moves import FACES

Cup = tuple[int, ...]

SALT_BYTES = 16


@dataclass(frozen=True, slots=True)
class SealedCups:
    cups: tuple[Cup, ...]
    salt: str

    @property
    def commitment(self) -> str:
        cups = ",".join("".join(map(str, sorted(cup))) for cup in self.cups)
        return hashlib.sha256(f"{self.salt}|{cups}".encode()).hexdigest()


Dealer = Callable[[Sequence[int]], SealedCups]
"""Given how many dice each seat holds, returns the next round's deal."""


def dealer_from(chance: Random) -> Dealer:
    def roll(dice: Sequence[int]) -> SealedCups:
        cups = tuple(tuple(sorted(chance.choice(FACES) for _ in range(held))) for held in dice)
        return SealedCups(cups=cups, salt=chance.randbytes(SALT_BYTES).hex())

    return roll
