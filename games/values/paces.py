"""How fast a table goes, in a person's terms."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from games.engine.rules import DEFAULT_PRESET, MAX_PLAYERS, MIN_PLAYERS, PRESETS, Rules
from games.values.quiet_hours import SHORTEST_CLOCK

MINUTE, DAY = 60, 86400

ESTIMATES_FILE = Path(__file__).with_name("pace_estimates.json")
"""Written by benchmarks/families/pace.py."""


@dataclass(frozen=True, slots=True)
class Pace:
    dice: int
    turn_seconds: int | None
    looks_every: int
    """The seconds between a player's visits, as the estimate of a game's length assumes."""
    with_plans: bool
    round_seconds: int | None = None
    preset: str | None = None
    """None leaves the table's rules as they are."""

    @property
    def habit(self) -> "Habit":
        habit = Habit.at(self.turn_seconds, self.round_seconds)
        assert habit is not None
        return habit

    def rules(self, otherwise: Rules = PRESETS[DEFAULT_PRESET]) -> Rules:
        return replace(PRESETS[self.preset] if self.preset else otherwise, dice=self.dice)


DEFAULT_PACE = "daily"
"""The default on the new-table page. The API's default is a day a turn, with five dice."""

PACES: Mapping[str, Pace] = {
    "evening": Pace(dice=3, turn_seconds=2 * MINUTE, looks_every=MINUTE, with_plans=False),
    "two_weeks": Pace(dice=3, turn_seconds=DAY, looks_every=DAY, with_plans=True),
    "classic": Pace(dice=5, turn_seconds=DAY, looks_every=DAY, with_plans=True),
    "no_hurry": Pace(dice=5, turn_seconds=7 * DAY, looks_every=3 * DAY, with_plans=True),
    "daily": Pace(3, None, looks_every=DAY, with_plans=True, round_seconds=DAY),
    "one_week": Pace(3, None, looks_every=DAY, with_plans=True, round_seconds=DAY, preset="quick"),
}


@dataclass(frozen=True, slots=True)
class Habit:
    """How people are assumed to play under a clock. `kind` names one of the simulations."""

    kind: str
    looks_every: int

    @classmethod
    def at(cls, turn_seconds: int | None, round_seconds: int | None) -> "Habit | None":
        if round_seconds:
            return cls("bell", round_seconds)
        if turn_seconds is None:
            return None
        if turn_seconds < SHORTEST_CLOCK:
            return cls("live", turn_seconds // 2)
        if turn_seconds < 3 * DAY:
            return cls("turn", turn_seconds)
        return cls("roomy", 3 * DAY if turn_seconds >= 7 * DAY else DAY)


def played_like(rules: Rules) -> str:
    """The preset that loses dice as these rules do, which is what sets a game's length."""
    if rules.loss == "gap":
        return "quick"
    return ("dudo", "high_stakes", "strict")[rules.dudo_penalty + rules.bluff_penalty - 2]


def estimate(rules: Rules, habit: Habit, players: int) -> int:
    """The estimated length of a game, in seconds."""
    by_players = _simulated()[f"{habit.kind} {played_like(rules)} {rules.dice}"]
    # Beyond the simulated table sizes, each player is assumed to add as much as the last did.
    simulated = min(players - MIN_PLAYERS, len(by_players) - 1)
    more = (players - MIN_PLAYERS - simulated) * (by_players[-1] - by_players[-2])
    return round(habit.looks_every * (by_players[simulated] + more))


@cache
def estimates() -> dict[str, dict[str, int]]:
    """Seconds to finish, by pace and then by the number of players."""
    return {
        name: {
            str(players): estimate(pace.rules(), pace.habit, players)
            for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)
        }
        for name, pace in PACES.items()
    }


@cache
def _simulated() -> dict[str, list[float]]:
    """How many times `looks_every` a game lasts, by habit, preset and dice, from two players up."""
    found: dict[str, list[float]] = json.loads(ESTIMATES_FILE.read_text())
    return found
