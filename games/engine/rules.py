"""The options a table plays by, and the named presets."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

MIN_PLAYERS = 2
MAX_PLAYERS = 10
USUAL_PLAYERS = 6
MOST_ROUNDS = 24
DICE = (1, 2, 3, 4, 5)

OptionValue = bool | int | str | None
OPTIONS: Mapping[str, tuple[OptionValue, ...]] = {
    "dice": DICE,
    "wilds": (True, False),
    "ace_bids": ("halve", "plain"),
    "open_on_aces": (True, False),
    "dudo_penalty": (1, 2),
    "bluff_penalty": (1, 2),
    "pika": (True, False),
    "calza": (True, False),
    "calza_penalty": (1, 2),
    "calza_in_palifico": (True, False),
    "calza_heads_up": (True, False),
    "palifico": ("off", "each_time", "once", "always"),
    "palifico_heads_up": (True, False),
    "loss": ("fixed", "gap"),
    "rounds": (None, *range(1, MOST_ROUNDS + 1)),
    "at_once": (True, False),
    "least_opening": ("any", "quarter"),
}
MOST_DICE = MAX_PLAYERS * max(DICE)


class InvalidRulesError(ValueError):
    """An option is unknown, has a value it cannot take, or lacks another that it needs."""

    def __init__(self, option: str, reason: Literal["unknown", "value", "conflict"]) -> None:
        super().__init__(f"{option}: {reason}")
        self.option = option
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Rules:
    dice: int = 5
    wilds: bool = True
    ace_bids: Literal["halve", "plain"] = "halve"
    open_on_aces: bool = True
    dudo_penalty: int = 1
    bluff_penalty: int = 1
    pika: bool = False
    calza: bool = True
    calza_penalty: int = 1
    calza_in_palifico: bool = True
    calza_heads_up: bool = True
    palifico: Literal["off", "each_time", "once", "always"] = "each_time"
    palifico_heads_up: bool = True
    loss: Literal["fixed", "gap"] = "fixed"
    rounds: int | None = None
    """With a number, the game is played for matchsticks, and nobody loses a die."""
    at_once: bool = False
    least_opening: Literal["any", "quarter"] = "any"

    def __post_init__(self) -> None:
        for option, values in OPTIONS.items():
            value = getattr(self, option)
            # Compare types too, since True == 1.
            if not any(value == each and type(value) is type(each) for each in values):
                raise InvalidRulesError(option, "value")
        if self.ace_bids == "halve" and not self.wilds:
            raise InvalidRulesError("ace_bids", "conflict")
        if self.pika and self.dudo_penalty != 2:
            raise InvalidRulesError("dudo_penalty", "conflict")
        has_penalties = (self.dudo_penalty, self.bluff_penalty) != (1, 1)
        has_drops_to_palifico = self.palifico not in ("off", "always")
        if self.loss == "gap" and (has_penalties or has_drops_to_palifico):
            raise InvalidRulesError("loss", "conflict")
        if self.rounds and (self.loss == "gap" or has_drops_to_palifico):
            raise InvalidRulesError("rounds", "conflict")
        if self.at_once and not self.rounds:
            raise InvalidRulesError("at_once", "conflict")

    def rounds_for(self, players: int) -> int | None:
        """The rounds of a game for matchsticks, rounded up so that everyone opens equally often."""
        return self.rounds and math.ceil(self.rounds / players) * players

    def overridden(self, overrides: Mapping[str, Any]) -> "Rules":
        """These rules with some options changed, and the options those need filled in."""
        for option in overrides:
            if option not in OPTIONS:
                raise InvalidRulesError(option, "unknown")
        needed: dict[str, Any] = {}
        if overrides.get("wilds") is False:
            needed["ace_bids"] = "plain"
        if overrides.get("pika") is True:
            needed["dudo_penalty"] = 2
        if overrides.get("loss") == "gap" or overrides.get("rounds"):
            needed["palifico"] = "off"
        if overrides.get("rounds", self.rounds) is None:
            needed["at_once"] = False
        return replace(self, **{**needed, **overrides})

    def differences_from(self, other: "Rules") -> dict[str, Any]:
        return {key: value for key, value in self.to_json().items() if getattr(other, key) != value}

    def to_json(self) -> dict[str, Any]:
        return {option: getattr(self, option) for option in OPTIONS}


DEFAULT_PRESET = "dudo"

PRESETS: Mapping[str, Rules] = {
    "dudo": Rules(),
    "perudo": Rules(
        open_on_aces=False,
        palifico="once",
        palifico_heads_up=False,
        calza_heads_up=False,
        calza_in_palifico=False,
    ),
    "simple": Rules(ace_bids="plain", palifico="off", calza_penalty=2),
    "liars_dice": Rules(ace_bids="plain", palifico="off", calza=False),
    "no_wilds": Rules(wilds=False, ace_bids="plain", palifico="off"),
    "fixed_face": Rules(palifico="always"),
    "high_stakes": Rules(dudo_penalty=2),
    "strict": Rules(pika=True, dudo_penalty=2, bluff_penalty=2),
    "quick": Rules(loss="gap", palifico="off", calza=False),
}
