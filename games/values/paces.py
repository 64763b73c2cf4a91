"""How fast a table goes, in a person's terms."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from games.engine.rules import DEFAULT_PRESET, MAX_PLAYERS, MIN_PLAYERS, PRESETS, OptionValue, Rules
from games.values.clocks import Clock, OnTimeout
from games.values.quiet_hours import SHORTEST_CLOCK

MINUTE, DAY = 60, 86400
FEW_ROUNDS = 6

ESTIMATES_FILE = Path(__file__).with_name("pace_estimates.json")
"""Written by benchmarks/families/pace.py."""


@dataclass(frozen=True, slots=True)
class Pace:
    dice: int
    turn_seconds: int | None
    round_seconds: int | None = None
    game_seconds: int | None = None
    preset: str | None = None
    """None leaves the table's rules as they are."""
    options: Mapping[str, OptionValue] = field(default_factory=dict)
    """The rules that the pace sets, besides the dice."""

    @property
    def clock(self) -> Clock:
        return Clock(self.turn_seconds, OnTimeout.STAND_IN, self.round_seconds, self.game_seconds)

    @property
    def habit(self) -> "Habit":
        habit = Habit.at(self.clock)
        assert habit is not None
        return habit

    def rules(self, house: Rules = PRESETS[DEFAULT_PRESET]) -> Rules:
        """The house rules, changed only where this pace needs something else."""
        needed: dict[str, Any] = {"dice": self.dice, **self.options}
        if self.preset:
            needed |= _USUAL_STAKES | PRESETS[self.preset].differences_from(Rules())
        elif self.options:
            needed["loss"] = "fixed"
        return replace(house, **needed)


_USUAL_STAKES = {"dudo_penalty": 1, "bluff_penalty": 1, "pika": False}
_ALL_AT_ONCE: Mapping[str, OptionValue] = {
    "rounds": 15,
    "at_once": True,
    "least_opening": "quarter",
    "palifico": "off",
}

DEFAULT_PACE = "all_at_once"
"""The default on the new-table page. The API's default is a day a turn, with five dice."""

PACES: Mapping[str, Pace] = {
    "evening": Pace(dice=3, turn_seconds=2 * MINUTE),
    "two_weeks": Pace(dice=3, turn_seconds=DAY),
    "classic": Pace(dice=5, turn_seconds=DAY),
    "no_hurry": Pace(dice=5, turn_seconds=7 * DAY),
    "daily": Pace(dice=3, turn_seconds=None, round_seconds=DAY),
    "one_week": Pace(dice=3, turn_seconds=None, round_seconds=DAY, preset="quick"),
    "all_at_once": Pace(dice=3, turn_seconds=DAY, game_seconds=7 * DAY, options=_ALL_AT_ONCE),
}


@dataclass(frozen=True, slots=True)
class Habit:
    """How people are assumed to play under a clock. `kind` names one of the simulations."""

    kind: str
    looks_every: int
    at_most: int | None = None
    """The seconds after which the game's bell ends it."""

    @classmethod
    def at(cls, clock: Clock) -> "Habit | None":
        turn, bell = clock.turn_seconds, clock.game_seconds
        if clock.round_seconds:
            return cls("bell", clock.round_seconds)
        if turn is None:
            return cls("roomy", min(DAY, bell // 7), bell) if bell else None
        if turn < SHORTEST_CLOCK:
            return cls("live", turn // 2, bell)
        if turn < 3 * DAY:
            return cls("week" if bell == 7 * turn else "turn", turn, bell)
        return cls("roomy", 3 * DAY if turn >= 7 * DAY else DAY, bell)


def played_like(rules: Rules) -> str:
    """Names the simulated game whose length goes as these rules' does."""
    if rules.rounds:
        at_once = "at_once" if rules.rounds > FEW_ROUNDS else "few_at_once"
        return f"{at_once if rules.at_once else 'a_round'}_{rules.least_opening}"
    if rules.loss == "gap":
        return "quick"
    return ("dudo", "high_stakes", "strict")[rules.dudo_penalty + rules.bluff_penalty - 2]


def estimate(rules: Rules, habit: Habit, players: int) -> int:
    """The estimated length of a game, in seconds."""
    by_players = _simulated()[f"{habit.kind} {played_like(rules)} {rules.dice}"]
    # Beyond the simulated table sizes, each player is assumed to add as much as the last did.
    simulated = min(players - MIN_PLAYERS, len(by_players) - 1)
    more = (players - MIN_PLAYERS - simulated) * (by_players[-1] - by_players[-2])
    times = 1 if rules.at_once else rules.rounds_for(players) or 1
    seconds = round(habit.looks_every * (by_players[simulated] + more) * times)
    return min(seconds, habit.at_most or seconds)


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
