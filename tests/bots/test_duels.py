from dataclasses import replace
from random import Random

import pytest

from benchmarks.bots import first_expert
from benchmarks.solvers import reading
from benchmarks.solvers.duel.pages import pages_of
from benchmarks.solvers.duel.response import Response
from benchmarks.solvers.duel.round import HERO, Round
from benchmarks.solvers.duel.solver import Solver
from benchmarks.solvers.duel.tables import VARIANTS, tables_of
from benchmarks.solvers.duel.winning import keeps_its_dice
from games.bots import duels, expert
from games.bots.certainty import is_sure_to_lose
from games.engine.legal import legal_moves
from games.engine.moves import Bid, Call
from games.engine.rules import PRESETS
from games.engine.state import SeatView
from games.values.paces import PACES
from tests.bots.test_coach import facing


def test_the_solver_finds_a_known_value_and_a_reader_gains_nothing_from_its_pages():
    duel = Round(PRESETS["no_wilds"].overridden({"calza": False}), (1, 1), keeps_its_dice(1))
    solver = Solver(duel, memory=3)
    solver.run(200)
    assert 2 * solver.settle()[HERO] - 1 == pytest.approx(-1 / 9, abs=0.01)
    pages = pages_of(solver)
    response = Response(duel, lambda view: duels.look_up(lambda bid: pages.get(bid, {}), view), 3)
    assert 0.5 <= response.takes() < 0.52


def test_a_reader_takes_most_rounds_from_the_first_expert_and_few_more_than_half_now():
    duel = Round(PRESETS["liars_dice"], (2, 2), keeps_its_dice(2))
    assert Response(duel, first_expert.mix, memory=9).takes(most_bids=1) > 0.6
    assert 0.5 < reading.reader_takes("liars_dice", 2, most_bids=2) <= 0.53


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_table_answers_any_rival_legally_and_by_its_last_bids_alone(variant):
    chance = Random(variant)
    for table in tables_of(variant):
        duel, memory, answers = table.round, duels.memory(table.variant, *table.dice), {}
        for cup in chance.choices(duel.hands[HERO].cups, k=6):
            bids, mover = (), chance.choice(duel.openers)
            while True:
                view = SeatView(duel.position(mover, bids), mover, cup)
                moves = legal_moves(view.position).moves
                if mover == HERO:
                    mix = duels.mix(view)
                    is_lost = all(is_sure_to_lose(view, move) for move in moves)
                    assert is_lost or sum(mix.values()) == pytest.approx(1)
                    assert set(mix) <= set(moves)
                    # The best response in benchmarks/ is exact only if this holds.
                    assert answers.setdefault((cup, bids[-memory:]), mix) == mix
                    move = chance.choice(list(mix) or [Call.DUDO])
                else:
                    raises = [each for each in duel.moves(bids) if isinstance(each, Bid)]
                    move = chance.choice(raises[: chance.choice([3, 99])] or [Call.DUDO])
                if not isinstance(move, Bid):
                    break
                bids, mover = (*bids, move), 1 - mover


def test_after_a_bid_that_it_would_not_have_made_it_searches():
    view = facing("55566", [5], "1x2", "1x3", "1x4", "2x5")
    assert duels.mix(view) == {}
    assert Call.DUDO not in expert.tuned().mix(view)


def test_a_table_of_six_that_is_down_to_two_is_solved_too():
    view = facing("235", [4], "2x5")
    bids = tuple(replace(bid, seat=4) for bid in view.position.bids)
    position = replace(view.position, dice=(0, 3, 0, 0, 4, 0), opener=4, turn=1, bids=bids)
    assert duels.mix(SeatView(position, 1, view.cup)) == duels.mix(view) != {}


@pytest.mark.parametrize("preset", ["quick", "strict", "high_stakes", "no_wilds"])
def test_rules_with_other_stakes_or_odds_are_searched(preset):
    assert duels.mix(facing("235", [4], "2x5", rules=PRESETS[preset])) == {}


def test_the_stored_strategies_fit_in_eight_megabytes():
    stored = [each for each in duels.TABLE_FILE.parent.iterdir() if each.suffix not in (".py", "")]
    assert duels.TABLE_FILE in stored
    assert sum(each.stat().st_size for each in stored) < 8_000_000


@pytest.mark.parametrize(
    ("rules", "variant"),
    [
        (PRESETS["perudo"], "perudo"),
        (PACES["all_at_once"].rules(), "matchsticks"),
        (PACES["all_at_once"].rules(PRESETS["perudo"]), None),
        (PRESETS["dudo"].overridden({"rounds": 6}), None),
        (PRESETS["dudo"].overridden({"least_opening": "quarter"}), None),
    ],
)
def test_a_table_is_used_only_for_the_game_that_it_was_solved_for(rules, variant):
    assert duels.variant(facing("235", [3], "2x5", rules=rules).position) == variant


@pytest.mark.parametrize("variant", ["perudo", "matchsticks"])
def test_a_reader_takes_little_more_than_half_of_the_rounds_of_the_newer_tables(variant):
    assert 0.5 < reading.reader_takes(variant, 2, most_bids=None) <= 0.53
