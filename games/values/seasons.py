"""Who sits with whom in a leg, and what a place is worth. It knows no database."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, permutations
from random import Random

FOR_A_WIN = 100
FOR_A_TABLE_NOT_PLAYED = FOR_A_WIN // 2
# More than any number of repeat meetings can cost.
BLOCK = 100_000
MOST_SWAPS, SWAPS_A_PERSON = 8000, 30

Pair = tuple[int, int]


def table_sizes(people: int, largest: int) -> list[int]:
    """They differ by one at most. An odd number in pairs makes one table of three."""
    tables = min(math.ceil(people / largest), people // 2)
    return [people // tables + (number < people % tables) for number in range(tables)]


def costs(earlier: Iterable[Sequence[int]], blocks: Iterable[Pair]) -> Counter[Pair]:
    """Of seating two people together. A third meeting is worse than two second ones."""
    met = Counter((a, b) for table in earlier for a, b in permutations(table, 2))
    apart = {pair: BLOCK for a, b in blocks for pair in ((a, b), (b, a))}
    return Counter({pair: times**3 for pair, times in met.items()} | apart)


def draw(
    people: Sequence[int], largest: int, cost: Counter[Pair], chance: Random
) -> list[list[int]]:
    """A small club has time for several tries, and takes the best."""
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


def points(place: int, places: Sequence[int]) -> int:
    """The share of the others who finished below, so the average is the same at any table."""
    below, level = sum(each > place for each in places), places.count(place) - 1
    return round(FOR_A_WIN * (below + level / 2) / (len(places) - 1))


def places_of(scores: Sequence[tuple[int, int]]) -> list[int]:
    """For points and wins that are in order, best first. Equals share a place."""
    return [scores.index(score) + 1 for score in scores]
