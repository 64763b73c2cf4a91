import pytest

from games.engine.deal import SealedCups
from games.engine.events import DiceChange
from tests.engine.tables import A, B, C, cups_of, table

# Two fours and one ace.
CUPS = "1244 2356 2356"


@pytest.mark.parametrize(
    ("preset", "moves", "dice", "opener"),
    [
        ("dudo", "3x4 dudo", (4, 3, 4), B),
        ("dudo", "4x4 dudo", (3, 4, 4), A),
        ("dudo", "3x4 calza", (4, 5, 4), B),
        ("dudo", "2x4 calza", (4, 3, 4), B),
        ("dudo", "4x4 calza", (4, 3, 4), B),
        ("dudo", "2x1 dudo", (3, 4, 4), A),
        ("simple", "2x4 calza", (4, 2, 4), B),
        ("no_wilds", "3x4 dudo", (3, 4, 4), A),
        ("high_stakes", "3x4 dudo", (4, 2, 4), B),
        ("high_stakes", "4x4 dudo", (3, 4, 4), A),
        ("strict", "3x4 dudo", (4, 2, 4), B),
        ("strict", "4x4 dudo", (2, 4, 4), A),
        ("strict", "3x4 pika", (4, 3, 4), B),
        ("strict", "4x4 pika", (3, 4, 4), A),
    ],
)
def test_who_pays_and_who_opens(preset, moves, dice, opener):
    position = table(CUPS, preset=preset).says(moves).position
    assert (position.dice, position.turn) == (dice, opener)


def test_a_bid_on_aces_counts_each_ace_once():
    assert table("11 12").says("1x1 dudo").reveal.count == 3


def test_a_right_calza_at_full_dice_changes_nothing():
    game = table("44 23", dice=2).says("2x4 calza")
    assert (game.position.dice, game.reveal.changes, game.position.turn) == ((2, 2), (), B)


def test_the_call_is_against_the_bidder_past_a_player_who_is_out():
    game = table("22 - 33").says("1x6 dudo")
    assert (game.reveal.caller, game.reveal.changes) == (C, (DiceChange(A, -1),))


def test_a_wrong_calza_on_the_last_die_puts_only_the_caller_out():
    position = table("22 3 44").says("1x2 calza").position
    assert (position.dice, position.place(B), position.turn) == ((2, 0, 2), 3, C)


def test_nobody_loses_more_dice_than_they_hold():
    game = table("22 3 44", preset="strict").says("1x2 dudo")
    assert game.reveal.changes == (DiceChange(B, -1),)


def test_the_last_call_shows_its_reveal_and_then_the_winner():
    game = table("22 3").says("1x2 dudo")
    assert [event.type for event in game.events] == ["reveal", "eliminated", "finished"]
    assert game.reveal.cups == ((2, 2), (3,))
    assert (game.position.winner, game.position.turn) == (A, None)
    assert [game.position.place(seat) for seat in (A, B)] == [1, 2]


def test_no_bid_stands_in_a_new_round():
    game = table().says("2x2 dudo")
    assert (game.position.round, game.position.standing_bid, game.legal.calls) == (2, None, ())


def test_the_commitment_matches_the_documented_example():
    deal = SealedCups(cups_of("65322 - 14456"), "00112233445566778899aabbccddeeff")
    assert deal.commitment == "43f14edde6aa87123a96445b448a1ee8d9df65ead95e8d8ea88a3596cdb2a863"
