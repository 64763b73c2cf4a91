from itertools import product

import pytest

from games.engine import odds
from games.engine.moves import Bid
from games.engine.state import SeatView
from tests.engine.tables import table


@pytest.mark.parametrize("wild", [True, False])
@pytest.mark.parametrize("need", range(-1, 6))
def test_the_odds_agree_with_counting_every_roll(need, wild):
    matching = {4, 1} if wild else {4}
    hits = [sum(die in matching for die in roll) for roll in product(range(1, 7), repeat=4)]
    assert odds.exactly(4, need, wild=wild) == pytest.approx(hits.count(need) / 6**4)
    assert odds.at_least(4, need, wild=wild) == pytest.approx(sum(h >= need for h in hits) / 6**4)


def test_aces_in_my_cup_help_every_face_but_their_own():
    view = SeatView(table("114 222").position, 0, (1, 1, 4))
    assert odds.chance_true(view, Bid(3, 4)) == 1
    assert odds.chance_true(view, Bid(3, 1)) == pytest.approx(1 - (5 / 6) ** 3)
    assert odds.expected_count(view, 4) == 4
