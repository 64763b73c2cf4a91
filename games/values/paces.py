"""How fast a table goes, in a person's terms."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

MINUTE, DAY = 60, 86400

ESTIMATES_FILE = Path(__file__).with_name("pace_estimates.json")
"""Written by benchmarks/pace.py."""


@dataclass(frozen=True, slots=True)
class Pace:
    dice: int
    turn_seconds: int
    looks_every: int
    """What the estimate assumes of each player."""
    with_plans: bool


DEFAULT_PACE = "classic"

PACES: Mapping[str, Pace] = {
    "evening": Pace(dice=3, turn_seconds=2 * MINUTE, looks_every=MINUTE, with_plans=False),
    "two_weeks": Pace(dice=3, turn_seconds=DAY, looks_every=DAY, with_plans=True),
    "classic": Pace(dice=5, turn_seconds=DAY, looks_every=DAY, with_plans=True),
    "no_hurry": Pace(dice=5, turn_seconds=7 * DAY, looks_every=3 * DAY, with_plans=True),
}


@cache
def estimates() -> dict[str, dict[str, int]]:
    """Seconds to finish, by pace and then by the number of players."""
    found: dict[str, dict[str, int]] = json.loads(ESTIMATES_FILE.read_text())
    return found
