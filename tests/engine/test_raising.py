import pytest

from games.engine import play
from games.engine.legal import Fault, IllegalMoveError
from games.engine.moves import Bid, Call
from tests.engine.tables import B, table


def fault_of(game, move):
    with pytest.raises(IllegalMoveError) as refused:
        game.says(move)
    return refused.value.fault


def test_leaving_two_aces_takes_five():
    game = table().says("4x4 2x1")
    assert fault_of(game, "4x4") is Fault.TOO_LOW
    assert game.legal.least == {1: 3, 2: 5, 3: 5, 4: 5, 5: 5, 6: 5}


def test_aces_start_at_half_rounded_up():
    assert table().says("4x2 2x1").position.standing_bid.face == 1
    assert table().says("5x2").legal.least[1] == 3
    assert fault_of(table().says("5x2"), "2x1") is Fault.TOO_LOW


def test_a_lower_face_takes_one_more():
    assert table().says("2x5 3x3").position.standing_bid.quantity == 3
    assert table().says("4x5").legal.least == {1: 2, 2: 5, 3: 5, 4: 5, 5: 5, 6: 4}


def test_aces_can_be_returned_to():
    assert table().says("1x1 3x2 2x1 5x2 3x1").position.standing_bid.quantity == 3


def test_plain_aces_are_the_lowest_face():
    assert table(preset="simple").says("4x4").legal.least[1] == 5
    assert table(preset="simple").says("4x1").legal.least == {1: 5, 2: 4, 3: 4, 4: 4, 5: 4, 6: 4}


@pytest.mark.parametrize(
    ("move", "fault"),
    [
        ("dudo", Fault.NO_STANDING_BID),
        ("calza", Fault.NO_STANDING_BID),
        ("pika", Fault.CALL_OFF),
        ("0x3", Fault.TOO_LOW),
        ("16x3", Fault.TOO_MANY),
        ("1x7", Fault.NO_SUCH_FACE),
    ],
)
def test_openings_that_are_refused(move, fault):
    assert fault_of(table(), move) is fault


def test_a_player_with_no_raise_must_call():
    assert table("2 3").says("2x1").legal.moves == [Call.DUDO, Call.CALZA]


def test_faces_past_the_table_are_left_out():
    assert table("22 33").says("4x5").legal.least == {1: 2, 6: 4}


def test_perudo_opens_on_aces_only_in_palifico():
    assert fault_of(table(preset="perudo"), "1x1") is Fault.NO_OPENING_ON_ACES
    assert table(preset="perudo").says("1x2").legal.least[1] == 1
    assert table("2 33 44", preset="perudo", in_palifico=True).legal.least[1] == 1


def test_a_move_out_of_turn_is_refused():
    game = table()
    with pytest.raises(IllegalMoveError) as refused:
        play.play(game.state, B, Bid(1, 2), game.dealer)
    assert refused.value.fault is Fault.NOT_YOUR_TURN


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        (table(preset="liars_dice"), Fault.CALL_OFF),
        (table("22 33", calza_heads_up=False), Fault.NO_CALZA_HEADS_UP),
        (table("22 - 33", calza_heads_up=False), Fault.NO_CALZA_HEADS_UP),
        (table("2 33 44", in_palifico=True, calza_in_palifico=False), Fault.NO_CALZA_IN_PALIFICO),
    ],
)
def test_where_calza_is_off(game, fault):
    assert fault_of(game.says("1x2"), "calza") is fault
