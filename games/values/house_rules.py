"""A club's house rules: the rules that its tables begin with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.engine.rules import DEFAULT_PRESET, OPTIONS, PRESETS, Rules

HOUSE_OPTIONS = tuple(each for each in OPTIONS if each not in ("dice", "rounds", "at_once"))
"""The others set a game's length, so each table's pace chooses them."""


@dataclass(frozen=True, slots=True)
class HouseRules:
    preset: str = DEFAULT_PRESET
    rules: Mapping[str, Any] = field(default_factory=dict)
    """What differs from the preset."""

    @property
    def in_full(self) -> Rules:
        return PRESETS[self.preset].overridden(self.rules)

    @property
    def are_usual(self) -> bool:
        return self.in_full == PRESETS[DEFAULT_PRESET]
