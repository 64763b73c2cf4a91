import pytest

from games.engine.events import DiceChange
from games.engine.legal import IllegalMoveError
from tests.engine.tables import A, B, C, table


def test_when_one_of_two_resigns_the_other_wins():
    game = table("22 33").resigns(A)
    assert [event.type for event in game.events] == ["resigned", "reveal", "finished"]
    assert game.position.winner == B


def test_the_round_is_void_and_the_same_player_opens():
    game = table("22 33 44").says("1x2 2x2").resigns(B)
    reveal = game.reveal
    assert (reveal.call, reveal.caller, reveal.bid, reveal.count) == (None,) * 4
    assert (reveal.cups, reveal.changes) == (((2, 2), (3, 3), (4, 4)), (DiceChange(B, -2),))
    position = game.position
    assert (position.dice, position.round, position.turn, position.bids) == ((2, 0, 2), 2, A, ())


def test_when_the_opener_leaves_in_turn_the_next_seat_still_in_opens():
    assert table("22 - 33 44").resigns(A).position.turn == C
    assert table("22 33 44", turn=C).resigns(C).position.turn == A


@pytest.mark.parametrize(
    ("cups", "leaver", "options", "expected"),
    [
        ("2 33 44", B, {}, True),
        ("2 33 44", A, {}, False),
        ("2 33 44", B, {"palifico_heads_up": False}, False),
        ("2 33 44 55", B, {"preset": "perudo"}, True),
        ("2 33 44", A, {"palifico": "always", "palifico_heads_up": False}, True),
    ],
)
def test_whether_a_void_palifico_round_is_dealt_again(cups, leaver, options, expected):
    assert table(cups, in_palifico=True, **options).resigns(leaver).position.palifico is expected


def test_places_follow_the_order_of_leaving():
    position = table().resigns(B).resigns(A).position
    assert [position.place(seat) for seat in (A, B, C)] == [2, 3, 1]


def test_only_a_player_in_a_running_game_can_resign():
    with pytest.raises(IllegalMoveError):
        table("22 - 33").resigns(B)
    with pytest.raises(IllegalMoveError):
        table("22 33").resigns(A).resigns(B)
