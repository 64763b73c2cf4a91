import subprocess
import sys
from random import Random

import pytest

from benchmarks.bots import opponents, tune
from benchmarks.bots.matches import Score, match
from games.engine.moves import Bid, Call
from games.engine.rules import PRESETS, Rules
from games.engine.state import SeatView
from tests.engine.tables import table
from tests.support.environment import ROOT


def plain_moves(game):
    seat = game.position.turn
    view = SeatView(game.position, seat, game.state.deal.cups[seat])
    return {opponents.plain_odds(view, Random(seed)) for seed in range(30)}


def test_plain_odds_breaks_ties_at_random():
    assert plain_moves(table("225 346")) == {Bid(1, 2), Bid(1, 5)}


def test_plain_odds_doubts_only_when_that_is_likelier_than_its_best_raise():
    assert plain_moves(table("22 555").says("2x4")) == {Bid(2, 5)}
    assert plain_moves(table("22 234").says("2x6")) == {Call.DUDO}


@pytest.mark.parametrize("preset", PRESETS)
def test_the_field_plays_legally(preset):
    names = ("plain", "timid", "reckless", "bluffer", "always-doubt")
    hero, *rivals = (opponents.PLAYERS[name] for name in names)
    assert match(hero, rivals, PRESETS[preset], range(2), preset).games == 2


def test_the_seats_rotate():
    seats = set()

    def hero(view, chance):
        seats.add(view.seat)
        return opponents.plain_odds(view, chance)

    match(hero, [opponents.plain_odds] * 2, Rules(), range(3), "test")
    assert seats == {0, 1, 2}


def test_the_interval_is_wilsons():
    assert Score(50, 100).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert Score(10, 10).interval == pytest.approx((0.7225, 1), abs=1e-4)


def test_the_held_out_players_are_not_in_the_tuning_field():
    assert not set(opponents.HELD_OUT) & set(tune.FIELD)


@pytest.mark.parametrize(
    ("name", "status", "said"),
    [
        ("examples.strategy:choose", 0, "20 games"),
        ("nowhere:choose", 2, "No module named 'nowhere'"),
        ("examples.strategy", 2, "is not a function"),
    ],
)
def test_an_outside_strategy_is_taken_by_its_import_path(name, status, said):
    command = [sys.executable, "-m", "benchmarks", "arena", name, "normal", "--games", "20"]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == status
    assert said in done.stdout + done.stderr
