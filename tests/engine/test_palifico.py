import pytest

from games.engine import play
from tests.engine.tables import A, B, table


def after_a_drops_to_one(cups="22 333 444", **options):
    return table(cups, **options).says("2x6 dudo")


def test_dropping_to_one_die_opens_a_palifico_round():
    position = after_a_drops_to_one().position
    assert (position.palifico, position.turn) == (True, A)


def test_every_face_opens_from_one():
    assert after_a_drops_to_one().legal.least == dict.fromkeys(range(1, 7), 1)


def test_the_face_locks_whatever_the_quantity():
    assert after_a_drops_to_one().says("2x3").legal.least == {3: 3}


def test_aces_lock_and_rise_by_one():
    assert after_a_drops_to_one().says("2x1").legal.least == {1: 3}


def test_the_lock_binds_other_players_with_one_die():
    assert table("2 3 44", in_palifico=True).says("1x3").legal.least == {3: 2}


def test_aces_are_not_wild():
    assert after_a_drops_to_one().holding("1 113 144").says("2x3 dudo").reveal.count == 1


def test_the_round_after_is_ordinary_though_a_player_with_one_die_bids():
    game = after_a_drops_to_one().holding("3 333 444").says("1x3 dudo")
    assert not game.says("1x2 2x2 3x2").position.palifico
    assert len(game.legal.least) == 6


def test_losing_two_dice_down_to_one_triggers_it():
    assert after_a_drops_to_one("222 333 444", preset="strict").position.palifico


def test_a_wrong_calza_triggers_it_for_the_caller():
    position = table("222 33 444").says("1x2 calza").position
    assert (position.palifico, position.turn) == (True, B)


def test_starting_with_one_die_triggers_nothing():
    game = table("2 3 4", dice=1)
    assert (
        not play.start(game.position.rules, players=3, opener=A, dealer=game.dealer)
        .events[0]
        .palifico
    )
    assert not game.says("1x2 calza").position.palifico


@pytest.mark.parametrize(("mode", "again"), [("each_time", True), ("once", False)])
def test_a_second_drop_to_one_die(mode, again):
    game = after_a_drops_to_one(palifico=mode)
    game.holding("3 333 444").says("1x4 2x4 3x4 calza")
    game.holding("22 333 444").says("2x6 dudo")
    assert (game.position.dice[A], game.position.palifico) == (1, again)


def test_once_is_counted_for_each_player():
    game = after_a_drops_to_one("22 33 444", palifico="once")
    assert game.holding("3 33 444").says("1x3 dudo").position.palifico


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, True),
        ({"palifico_heads_up": False}, False),
        ({"palifico": "off"}, False),
        ({"palifico": "always", "palifico_heads_up": False}, True),
    ],
)
def test_with_two_players_left(options, expected):
    assert after_a_drops_to_one("22 333 -", **options).position.palifico is expected


def test_always_starts_with_the_first_round():
    game = table(preset="fixed_face")
    step = play.start(game.position.rules, players=3, opener=A, dealer=game.dealer)
    assert step.state.position.palifico
