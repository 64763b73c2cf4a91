"""A table's pace, game, clock and rules as a form holds them, and how one follows from another."""

from dataclasses import dataclass, field, replace

from games.engine.rules import PRESETS, Rules
from games.projections.game import GameView
from games.values.clocks import Clock, OnTimeout
from games.values.house_rules import HouseRules
from games.values.paces import DEFAULT_PACE, PACES

NO_CLOCK, BELL = "none", "bell-"


@dataclass(frozen=True, slots=True)
class Terms:
    """The choices that depend on one another."""

    pace: str
    preset: str
    clock: Clock
    rules: Rules
    house: HouseRules = field(default_factory=HouseRules)

    @classmethod
    def usual(cls, house: HouseRules) -> "Terms":
        plain = cls("classic", house.preset, PACES["classic"].clock, house.in_full, house)
        return plain.with_pace(DEFAULT_PACE)

    @classmethod
    def of(cls, game: GameView, house: HouseRules) -> "Terms":
        rules, clock = game.rules, replace(game.clock, on_timeout=OnTimeout.STAND_IN)

        def likeness(name: str) -> tuple[bool, ...]:
            pace = PACES[name]
            return (
                pace.rules().at_once == rules.at_once,
                pace.clock == clock,
                pace.dice == rules.dice,
            )

        # A game made through the API may name no pace or preset, so show the nearest.
        pace = game.chosen_pace or max(PACES, key=likeness)
        brought = PACES[pace].options.keys()
        nearest = min(
            PRESETS, key=lambda p: len(rules.differences_from(PRESETS[p]).keys() - brought)
        )
        return cls(pace, game.chosen_preset or game.preset or nearest, clock, rules, house)

    def as_fields(self) -> dict[str, str]:
        return {
            "pace": self.pace,
            "preset": self.preset,
            "turn_seconds": spelt_clock(self.clock.turn_seconds, self.clock.round_seconds),
            "game_seconds": str(self.clock.game_seconds or NO_CLOCK),
            **{option: str(value) for option, value in self.rules.to_json().items()},
        }

    def with_preset(self, preset: str) -> "Terms":
        """Changes the game, and keeps the dice and whatever else the pace has brought."""
        rules = self._rules_of(preset)
        kept = {key: getattr(self.rules, key) for key in ("dice", *PACES[self.pace].options)}
        if "palifico" in kept and (rules.palifico == "always" or self.rules.rounds):
            kept["palifico"] = "always" if rules.palifico == "always" else "off"
        return replace(self, preset=preset, rules=replace(rules, **kept))

    def with_pace(self, name: str) -> "Terms":
        """Changes the pace, and drops the preset and the rules that the old pace had brought."""
        old, pace = PACES[self.pace], PACES[name]
        preset, usual = self.preset, self._rules_of(self.preset)
        rules = self.rules.overridden({key: getattr(usual, key) for key in old.options})
        if old.preset == preset or pace.preset:
            preset, rules = self.house.preset, self.house.in_full
        if pace.options and rules.loss == "gap":
            preset, rules = HouseRules().preset, HouseRules().in_full
        return Terms(name, pace.preset or preset, pace.clock, pace.rules(rules), self.house)

    def _rules_of(self, preset: str) -> Rules:
        return self.house.in_full if preset == self.house.preset else PRESETS[preset]


def spelt_clock(turn_seconds: int | None, round_seconds: int | None) -> str:
    return f"{BELL}{round_seconds}" if round_seconds else str(turn_seconds or NO_CLOCK)


def read_clock(turn: str, game: str) -> Clock:
    """Reads the form's two clocks: a turn's or a round's, and the whole game's."""
    game_seconds = None if game == NO_CLOCK else int(game)
    if turn.startswith(BELL):
        return Clock(None, OnTimeout.STAND_IN, int(turn.removeprefix(BELL)), game_seconds)
    return Clock(None if turn == NO_CLOCK else int(turn), OnTimeout.STAND_IN, None, game_seconds)
