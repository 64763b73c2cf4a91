"""A rule that is added later is searched for, and never looked up in a table solved without it."""

from dataclasses import dataclass
from random import Random

import pytest

from games.bots import duels, endgame
from games.bots.expert import solved_moves
from games.bots.levels import STRATEGIES
from games.engine.legal import legal_moves
from games.engine.rules import OPTIONS, Rules
from games.engine.state import Position, SeatView


@dataclass(frozen=True)
class LaterRules(Rules):
    later_option: str = "as before"


def opening(rules, dice):
    return SeatView(Position(rules, (dice, dice), 1, 0, 0), 0, (3,) * dice)


@pytest.mark.parametrize("dice", [1, 2])
def test_a_new_option_is_solved_for_only_at_its_default(dice):
    assert solved_moves(opening(LaterRules(), dice)) == solved_moves(opening(Rules(), dice)) != {}
    view = opening(LaterRules(later_option="otherwise"), dice)
    assert solved_moves(view) == {}
    assert STRATEGIES["expert"](view, Random(1)) in legal_moves(view.position).moves


def test_a_new_value_of_an_old_option_is_refused(monkeypatch):
    monkeypatch.setitem(OPTIONS, "ace_bids", (*OPTIONS["ace_bids"], "double"))
    rules = Rules(ace_bids="double")
    assert duels.variant(opening(rules, 2).position) is None
    with pytest.raises(ValueError, match="No table was solved"):
        endgame.variant(opening(rules, 1).position)
