"""Who sits with whom in a leg, and what a place is worth. It knows no database."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from itertools import islice, permutations
from operator import attrgetter
from random import Random

from games.values.clubs import Attendance

PARTS = 2520
"""Parts in a point. Every number of opponents up to ten divides it, so no share is rounded."""
FOR_A_WIN = 100 * PARTS
FOR_A_TABLE_NOT_PLAYED = FOR_A_WIN // 2
# The cost of seating two people with a block between them. It outweighs any repeat meetings.
BLOCK = 100_000
MOST_SWAPS, SWAPS_A_PERSON = 8000, 30

Pair = tuple[int, int]


def table_sizes(people: int, largest: int) -> list[int]:
    """Sizes that differ by one at most. With tables of two, an odd person makes one of three."""
    tables = min(math.ceil(people / largest), people // 2)
    return [people // tables + (number < people % tables) for number in range(tables)]


def costs(earlier: Iterable[Sequence[int]], blocks: Iterable[Pair]) -> Counter[Pair]:
    """The cost of seating each pair together. A third meeting costs more than two second ones."""
    met = Counter((a, b) for table in earlier for a, b in permutations(table, 2))
    apart = {pair: BLOCK for a, b in blocks for pair in ((a, b), (b, a))}
    return Counter({pair: times**3 for pair, times in met.items()} | apart)


def draw(
    people: Sequence[int], largest: int, cost: Counter[Pair], chance: Random
) -> list[list[int]]:
    """Seats people at tables as cheaply as it can. A small club gets the best of many tries."""
    tries = max(1, MOST_SWAPS // (SWAPS_A_PERSON * len(people)))
    drawn = (_improved(people, largest, cost, chance, MOST_SWAPS // tries) for _ in range(tries))
    return min(drawn, key=lambda each: each[0])[1]


def _improved(
    people: Sequence[int], largest: int, cost: Counter[Pair], chance: Random, swaps: int
) -> tuple[int, list[list[int]]]:
    """Starts at random, and keeps every swap of two people that makes nothing worse."""
    shuffled = iter(chance.sample(people, len(people)))
    tables = [list(islice(shuffled, size)) for size in table_sizes(len(people), largest)]
    total = sum(cost[pair] for table in tables for pair in permutations(table, 2)) // 2
    for _ in range(swaps):
        if total == 0 or len(tables) == 1:
            break
        here, there = chance.sample(tables, 2)
        one, other = chance.choice(here), chance.choice(there)
        change = sum(cost[other, each] - cost[one, each] for each in here if each != one)
        change += sum(cost[one, each] - cost[other, each] for each in there if each != other)
        if change <= 0:
            here[here.index(one)], there[there.index(other)] = other, one
            total += change
    return total, tables


def parts_for(place: int, places: Sequence[int]) -> int:
    """Scores the share of opponents beaten, so that the average is the same at any table."""
    below, level = sum(each > place for each in places), places.count(place) - 1
    return FOR_A_WIN * (2 * below + level) // (2 * (len(places) - 1))


def whole_points(parts: int) -> int:
    """Rounds to whole points for display, with a half rounded up."""
    return (parts + PARTS // 2) // PARTS


def shown_points(parts: int) -> Decimal:
    """Points with one decimal if there is a fraction, so a near tie does not look like a tie."""
    step = Decimal("0.1") if parts % PARTS else Decimal(1)
    return (Decimal(parts) / PARTS).quantize(step, ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class Result:
    leg: int
    parts: int
    won: bool
    attendance: str


@dataclass(frozen=True, slots=True)
class Total:
    parts: int
    wins: int
    never_came: bool
    may_win: bool

    @classmethod
    def of(cls, results: Sequence[Result]) -> "Total":
        """Sums results. If merged places both played a leg, only the better result counts."""
        best = {each.leg: each for each in sorted(results, key=attrgetter("parts"))}.values()
        seen = {each.attendance for each in results}
        played = Attendance.PLAYED in seen
        never_came = not played and Attendance.MISSED in seen
        return cls(
            sum(each.parts for each in best),
            sum(each.won for each in best),
            never_came,
            may_win=played or (not never_came and Attendance.NOT_NEEDED in seen),
        )

    def rank(self, *, is_final: bool) -> tuple[bool, int, int]:
        """A sort key, greatest first. Until the end, a member yet to play ranks like any other."""
        return self.may_win if is_final else not self.never_came, self.parts, self.wins
