from dataclasses import replace

import pytest

from games.engine.legal import IllegalMoveError
from tests.engine.tables import A, B, table


@pytest.mark.parametrize("in_palifico", [False, True])
def test_only_the_bids_and_the_cups_go_and_the_same_player_opens(in_palifico):
    game = table("22 3 - 44", turn=B, in_palifico=in_palifico)
    dealt, deal = game.position, game.state.deal
    game.says("1x2 2x2").is_voided()
    assert game.position == replace(dealt, round=2, dealt=2)
    assert [event.type for event in game.events] == ["round_voided", "reveal", "round_started"]
    assert (game.reveal.cups, game.reveal.salt) == (deal.cups, deal.salt)
    assert game.events[-1].commitment == game.state.deal.commitment != deal.commitment


def test_its_reveal_is_told_from_every_other():
    assert table().is_voided().reveal.follows_a_restore
    assert not table().resigns(A).reveal.follows_a_restore
    no_die_to_win_back = table().says("3x2 calza").reveal
    assert (no_die_to_win_back.changes, no_die_to_win_back.follows_a_restore) == ((), False)


def test_a_game_that_is_over_has_no_round_to_void():
    with pytest.raises(IllegalMoveError):
        table("22 33").resigns(A).is_voided()
