from functools import partial

import pytest
from hypothesis import given, settings, strategies

from benchmarks.solvers import cfr, one_die, solve
from benchmarks.solvers.exploit import KNOWN_VALUES
from games.bots import endgame, expert
from games.engine.legal import legal_moves
from games.engine.moves import FACES, Bid, Call
from games.engine.rules import Rules
from games.engine.state import SeatView
from tests.engine.tables import any_rules


@pytest.mark.parametrize("palifico", [False, True])
def test_a_best_response_gains_next_to_nothing_from_the_expert(palifico):
    root = one_die.tree(one_die.opening(Rules(), palifico=palifico), solve.CALZA_GAIN_WORTH)
    assert 0 <= one_die.exploitability(root, expert.tuned().mix) < 0.005


def test_a_best_response_punishes_a_player_who_shows_its_die_and_always_doubts():
    def naive(view):
        return {Call.DUDO if view.position.bids else Bid(1, view.cup[0]): 1.0}

    # As opener it loses only to a pair. Against an opener it always loses.
    root = one_die.tree(one_die.opening(Rules(calza=False), palifico=True))
    assert one_die.bounds(root, naive) == pytest.approx((2 / 3, 1))


@pytest.mark.parametrize("name", KNOWN_VALUES)
def test_the_stored_table_brackets_the_known_values(name):
    position, known = KNOWN_VALUES[name]
    low, high = one_die.bounds(one_die.tree(position), endgame.mix)
    assert known - 0.003 < low <= known + 1e-9
    assert known - 1e-9 <= high < known + 0.003


def test_the_solver_finds_the_value_of_palifico():
    position, known = KNOWN_VALUES["palifico"]
    policy = partial(endgame.look_up, cfr.solve(position, 0.0, 100))
    assert one_die.bounds(one_die.tree(position), policy) == pytest.approx((known, known), abs=1e-3)


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(any_rules, strategies.booleans())
def test_the_table_has_an_opening_for_any_rules(rules, palifico):
    position = one_die.opening(rules, palifico=palifico)
    for die in FACES:
        assert set(endgame.mix(SeatView(position, 0, (die,)))) <= set(legal_moves(position).moves)
