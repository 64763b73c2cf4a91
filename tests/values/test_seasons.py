from collections import Counter
from itertools import combinations
from random import Random

import pytest

from games.values import seasons


def test_tables_are_near_equal_and_nobody_is_left_over():
    for people in range(2, 201):
        for largest in range(2, 7):
            sizes = seasons.table_sizes(people, largest)
            assert sum(sizes) == people
            assert 2 <= min(sizes) >= max(sizes) - 1
            assert max(sizes) <= max(largest, 3)
    assert seasons.table_sizes(11, 6) == [6, 5]
    assert seasons.table_sizes(7, 6) == [4, 3]


def meetings(people, largest, legs):
    earlier, chance = [], Random(1)
    for _ in range(legs):
        drawn = seasons.draw(range(people), largest, seasons.costs(earlier, []), chance)
        assert sorted(each for table in drawn for each in table) == list(range(people))
        earlier += drawn
    return Counter(pair for table in earlier for pair in combinations(sorted(table), 2))


@pytest.mark.parametrize(("people", "largest", "legs"), [(4, 2, 3), (9, 3, 4), (200, 6, 8)])
def test_nobody_meets_twice_where_that_can_be(people, largest, legs):
    assert max(meetings(people, largest, legs).values()) == 1


def test_in_a_family_of_eleven_nearly_everyone_meets():
    met = meetings(11, 6, 4)
    assert len(met) >= 52
    assert max(met.values()) == 3


def test_a_block_keeps_two_apart_even_at_the_price_of_repeats():
    cost = seasons.costs([[0, 2], [1, 3], [0, 3], [1, 2]], [(0, 1)])
    for seed in range(10):
        assert {0, 1} not in map(set, seasons.draw(range(4), 2, cost, Random(seed)))


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([1, 2], [100, 0]),
        ([1, 2, 3, 4], [100, 67, 33, 0]),
        ([1, 2, 3, 4, 5, 6], [100, 80, 60, 40, 20, 0]),
        ([1, 2, 2], [100, 25, 25]),
    ],
)
def test_the_average_is_fifty_at_any_table(places, points):
    assert [seasons.whole_points(seasons.parts_for(place, places)) for place in places] == points
    assert sum(points) == 50 * len(places)


@pytest.mark.parametrize("size", range(2, 11))
def test_no_share_is_rounded_at_any_size(size):
    for tied in range(1, size):
        places = [*range(1, size - tied + 1), *[size - tied + 1] * tied]
        assert sum(seasons.parts_for(each, places) for each in places) == 50 * seasons.PARTS * size
