"""A table's pace, game, clock and rules as a form holds them, and how one follows from another."""

from dataclasses import dataclass, replace
from typing import Any

from games.actions.rooms.setup import ClockSettings
from games.engine.rules import DEFAULT_PRESET, PRESETS, Rules
from games.projections.game import GameView
from games.values.paces import DEFAULT_PACE, PACES

NO_CLOCK, BELL = "none", "bell-"


@dataclass(frozen=True, slots=True)
class Terms:
    """The choices that depend on one another."""

    pace: str
    preset: str
    clock: str
    rules: Rules

    @classmethod
    def of(cls, game: GameView | None) -> "Terms":
        if game is None:
            return cls(
                DEFAULT_PACE, DEFAULT_PRESET, _clock_of(DEFAULT_PACE), PACES[DEFAULT_PACE].rules()
            )
        rules, clock = game.rules, spelt_clock(game.clock.turn_seconds, game.clock.round_seconds)
        # A game made through the API may name no pace or preset, so show the nearest.
        pace = game.chosen_pace or max(
            PACES, key=lambda each: (_clock_of(each) == clock, PACES[each].dice == rules.dice)
        )
        nearest = min(PRESETS, key=lambda each: len(differences(PRESETS[each], rules)))
        return cls(pace, game.chosen_preset or game.preset or nearest, clock, rules)

    def as_fields(self) -> dict[str, str]:
        options = {option: str(value) for option, value in self.rules.to_json().items()}
        return {"pace": self.pace, "preset": self.preset, "turn_seconds": self.clock, **options}

    def with_preset(self, preset: str) -> "Terms":
        return replace(self, preset=preset, rules=replace(PRESETS[preset], dice=self.rules.dice))

    def with_pace(self, name: str) -> "Terms":
        """Changes the pace, and drops a preset that the old pace had chosen."""
        pace, came_with_it = PACES[name], PACES[self.pace].preset == self.preset
        preset = pace.preset or (DEFAULT_PRESET if came_with_it else self.preset)
        terms = self if preset == self.preset else self.with_preset(preset)
        return Terms(name, preset, _clock_of(name), replace(terms.rules, dice=pace.dice))


def spelt_clock(turn_seconds: int | None, round_seconds: int | None) -> str:
    return f"{BELL}{round_seconds}" if round_seconds else str(turn_seconds or NO_CLOCK)


def read_clock(clock: str) -> ClockSettings:
    if clock.startswith(BELL):
        return {"turn_seconds": None, "round_seconds": int(clock.removeprefix(BELL))}
    return {"turn_seconds": None if clock == NO_CLOCK else int(clock), "round_seconds": None}


def _clock_of(pace: str) -> str:
    return spelt_clock(PACES[pace].turn_seconds, PACES[pace].round_seconds)


def differences(preset: Rules, rules: Rules) -> dict[str, Any]:
    return {key: value for key, value in rules.to_json().items() if getattr(preset, key) != value}
