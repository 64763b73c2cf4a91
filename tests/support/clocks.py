"""A started game by every kind of clock, in a season or not."""

import pytest

from tests.support.api import in_turn, start_game
from tests.support.clubs import make_club, of, seated_at, tables_of

DAY = 86400
CLOCKS = {
    "turn": {"turn_seconds": DAY},
    "forfeit": {"turn_seconds": DAY, "on_timeout": "forfeit"},
    # With no clock, the choice of a forfeit means nothing.
    "none": {"turn_seconds": None, "on_timeout": "forfeit"},
    "bell": {"round_seconds": DAY},
    "season turn": {"turn_seconds": DAY},
    "season none": {"turn_seconds": None},
    "season bell": {"round_seconds": DAY},
}


def by_every_clock(*, usually="bell"):
    """The other clocks run only with the thorough tests."""
    marks = {
        clock: () if clock == usually else (pytest.mark.thorough, pytest.mark.once)
        for clock in CLOCKS
    }
    return pytest.mark.parametrize("clock", [pytest.param(c, marks=marks[c]) for c in CLOCKS])


def played_by(clock, people, dice=5):
    """The game, and its people beginning with the one who is to open."""
    terms, first = {"clock": CLOCKS[clock], "rules": {"dice": dice}}, people[0]
    if clock.startswith("season"):
        club = make_club(*people)
        first.ok("POST", of(club, "seasons"), terms)
        [game] = tables_of(first, club)
    else:
        game = start_game(*people, **terms)
    return game, in_turn(game, seated_at(game, people))


def expected(row, clock):
    """From a row whose keys name clocks, or "else"."""
    named = (value for clocks, value in row.items() if clock in clocks.split(", "))
    return next(named, row.get("else"))
