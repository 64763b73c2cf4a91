from random import Random

import pytest
from hypothesis import given, settings, strategies

from benchmarks.bots.matches import match, play_game
from benchmarks.bots.thinking import after_creeping
from benchmarks.families.plans import best_face_share
from games.bots import honest
from games.bots.levels import LEVELS, NAMES, STRATEGIES
from games.bots.stand_in import move_for_the_absent
from games.engine.legal import legal_moves
from games.engine.moves import Call
from games.engine.rules import MAX_PLAYERS, PRESETS, Rules
from games.engine.state import SeatView
from tests.engine.tables import any_rules, table


def at_random(view, chance):
    return chance.choice(legal_moves(view.position).moves)


FIELD = [*STRATEGIES.values(), STRATEGIES["expert"], at_random, at_random]


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(any_rules, strategies.integers(2, 6), strategies.randoms(use_true_random=True))
def test_the_levels_play_any_rules_legally_to_the_end(rules, players, chance):
    seats = chance.sample(FIELD, players)
    assert play_game(rules, seats, str(chance.random())).winner is not None


@pytest.mark.parametrize("preset", PRESETS)
def test_experts_finish_a_game_between_themselves(preset):
    assert play_game(PRESETS[preset], [STRATEGIES["expert"]] * 3, preset).winner is not None


@pytest.mark.parametrize("level", LEVELS)
def test_the_longest_round_still_gets_a_call(level):
    view = after_creeping((5,) * 6, bids=150)
    assert STRATEGIES[level](view, Random(0)) in (Call.DUDO, Call.CALZA)


@pytest.mark.parametrize("level", LEVELS)
def test_an_impossible_bid_is_doubted(level):
    view = SeatView(table("22 333").says("3x6").position, 1, (3, 3, 3))
    assert {STRATEGIES[level](view, Random(seed)) for seed in range(20)} == {Call.DUDO}


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_fixes_the_whole_game(level):
    first, second = (play_game(Rules(), [STRATEGIES[level]] * 2, "same") for _ in range(2))
    assert first == second


@pytest.mark.parametrize(
    ("better", "worse", "games"), [("normal", "easy", 150), ("expert", "normal", 800)]
)
def test_each_level_beats_the_one_below(better, worse, games):
    score = match(STRATEGIES[better], [STRATEGIES[worse]], Rules(), range(games), "test")
    assert score.interval[0] > 0.6


@pytest.mark.parametrize("level", ["bold", "trusting", "sly"])
def test_a_character_stands_between_normal_and_the_expert(level):
    assert match(STRATEGIES[level], [honest.choose], Rules(), range(200), "t").wins > 100
    assert match(STRATEGIES[level], [STRATEGIES["expert"]], Rules(), range(20), "t").wins < 10


def test_the_characters_have_the_habits_that_the_page_gives_them():
    def said(level, game, cup):
        view = SeatView(game.position, game.position.turn, cup)
        return [STRATEGIES[level](view, Random(seed)) for seed in range(100)]

    fresh, cup = table("44426 23356"), (2, 4, 4, 4, 6)
    opened = {level: said(level, fresh, cup) for level in ("bold", "trusting", "sly")}
    assert min(bid.quantity for bid in opened["bold"] if bid.face == 4) > max(
        bid.quantity for bid in opened["trusting"]
    )
    assert {bid.face for bid in opened["trusting"]} <= set(cup)
    assert sum(bid.face != 4 for bid in opened["sly"]) > 50
    later = table("44426 23356").says("2x2").says("3x3")
    assert {bid.face for bid in said("sly", later, cup)} == {4}
    doubtful = table("23356 44426").says("3x5")
    assert set(said("normal", table("22336 23346").says("3x5"), (2, 3, 3, 4, 6))) == {Call.DUDO}
    assert Call.DUDO not in said("trusting", doubtful, (2, 3, 3, 4, 6))


def test_the_stand_in_names_its_best_face_far_less_often_than_the_normal_bot():
    shares = [
        best_face_share(each, PRESETS["dudo"], 4, 3)
        for each in (move_for_the_absent, honest.choose)
    ]
    assert shares[0] < 0.7 < 0.85 < shares[1]


def test_how_high_the_stand_in_opens_says_nothing_of_its_cup():
    position = table("23456 23456 23456").position
    openings = {
        move_for_the_absent(SeatView(position, 0, cup), Random(seed))
        for cup in ((5, 5, 5, 5, 1), (2, 3, 4, 6, 6))
        for seed in range(40)
    }
    assert len(openings) == len({bid.face for bid in openings}) > 3


def test_every_bot_at_a_table_can_have_its_own_name():
    assert all(len(NAMES[level]) >= MAX_PLAYERS - 1 for level in LEVELS)
    names = [name for level in LEVELS for name in NAMES[level]]
    assert len(set(names)) == len(names)
