"""Losing by the gap."""

import pytest

from games.engine.rules import PRESETS, InvalidRulesError, Rules
from tests.engine.tables import A, B, C, D, table

FIVE_FIVES = "55234 51236 52346"


@pytest.mark.parametrize(
    ("bid", "dice", "opener"),
    [
        ("6x5", (5, 4, 5), B),
        ("8x5", (5, 2, 5), B),
        ("4x5", (5, 5, 4), C),
        ("2x5", (5, 5, 2), C),
        ("5x5", (4, 5, 4), C),
    ],
)
def test_whoever_was_wrong_loses_what_they_were_wrong_by(bid, dice, opener):
    after = table(FIVE_FIVES, preset="quick", turn=B).says(f"{bid} dudo").position
    assert (after.dice, after.opener, after.palifico) == (dice, opener, False)


def test_nobody_loses_more_than_they_hold_and_the_next_seat_opens():
    played = table("23 34 234", preset="quick").says("7x5 dudo")
    assert [(each.seat, each.delta) for each in played.reveal.changes] == [(A, -2)]
    assert (played.position.dice, played.position.opener) == ((0, 2, 3), B)


def test_those_who_go_out_together_share_the_better_place():
    played = table("52 3 4 23", preset="quick").says("1x5 dudo")
    out = [(each.seat, each.place) for each in played.events if each.type == "eliminated"]
    assert out == [(B, 3), (C, 3)]
    assert (played.position.dice, played.position.opener) == ((2, 0, 0, 1), D)

    played.holding("22 - - 3").says("3x6 dudo")
    assert [played.position.place(seat) for seat in (A, B, C, D)] == [1, 3, 3, 2]


def test_an_exact_bid_can_end_the_game_and_spares_those_already_out():
    played = table("5 3 - 4", preset="quick").says("1x5 dudo")
    assert [each.seat for each in played.reveal.changes] == [B, D]
    assert [played.position.place(seat) for seat in (A, B, C, D)] == [1, 2, 4, 2]


@pytest.mark.parametrize(("bid", "dice"), [("5x5", (5, 5, 5)), ("8x5", (5, 4, 5))])
def test_calza_is_unchanged(bid, dice):
    assert table(FIVE_FIVES, preset="quick", calza=True).says(f"{bid} calza").position.dice == dice


def test_switching_it_on_switches_palifico_off_unless_that_is_sent_too():
    assert Rules().overridden({"loss": "gap", "calza": False}) == PRESETS["quick"]
    assert Rules().overridden({"loss": "gap", "palifico": "always"}).palifico == "always"


@pytest.mark.parametrize(
    "clash",
    [
        {"dudo_penalty": 2},
        {"bluff_penalty": 2},
        {"pika": True},
        {"palifico": "once"},
        {"palifico": "each_time"},
    ],
)
def test_it_refuses_the_rules_that_it_clashes_with(clash):
    with pytest.raises(InvalidRulesError, match="loss: conflict"):
        PRESETS["quick"].overridden(clash)
