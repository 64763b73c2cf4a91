"""The form for a new table, and for changing one that waits."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.actions.rooms.setup import Settings
from games.engine.rules import (
    DEFAULT_PRESET,
    MAX_PLAYERS,
    MIN_PLAYERS,
    OPTIONS,
    PRESETS,
    InvalidRulesError,
    Rules,
)
from games.http.forms import NameField
from games.projections.game import GameView
from games.values.clocks import OnTimeout
from games.values.names import TABLE_NAME_LENGTH
from games.values.paces import DEFAULT_PACE, PACES
from games.values.tables import Visibility
from games.wording.faults import explain_invalid_rules
from games.wording.options import option_label, value_label
from games.wording.paces import describe_pace, pace_name
from games.wording.rules import duration, preset_name, preset_summary

MINUTE, HOUR, DAY = 60, 3600, 86400
CLOCKS = (30, 2 * MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY)
NO_CLOCK = "none"


class SettingsForm(forms.Form):
    def __init__(self, data: Any = None, *, game: GameView | None = None) -> None:
        super().__init__(data, initial=_initial(game))
        # A clock set through the API may be one that the form does not usually offer.
        present = game.clock.turn_seconds if game else None
        clocks = sorted({*CLOCKS, present or DAY})
        self.fields = {
            "name": NameField(TABLE_NAME_LENGTH, label=_("Table name (optional)"), required=False),
            "preset": _choice(_("Game"), [(each, preset_name(each)) for each in PRESETS]),
            "pace": _choice(_("Pace"), [(each, pace_name(each)) for each in PACES]),
            "turn_seconds": _choice(
                _("Time for each turn"),
                [
                    ("", _("As the pace sets")),
                    *((each, duration(each)) for each in clocks),
                    (NO_CLOCK, _("No clock")),
                ],
                required=False,
            ),
            "on_timeout": _choice(
                _("When time runs out"),
                [
                    (OnTimeout.STAND_IN, _("A stand-in makes the move")),
                    (OnTimeout.FORFEIT, _("The player forfeits")),
                ],
            ),
            "max_players": _choice(
                _("Seats"), [(each, str(each)) for each in range(MIN_PLAYERS, MAX_PLAYERS + 1)]
            ),
            "visibility": _choice(
                _("Who can join"),
                [
                    (Visibility.PRIVATE, _("Only people with the invite")),
                    (Visibility.PUBLIC, _("Anyone, from the public list")),
                ],
            ),
            "rated": _choice(_("Rated"), [("off", _("No")), ("on", _("Yes"))]),
            "hints": _choice(
                _("Odds hint"), [("on", _("Allowed")), ("off", _("Off for everyone"))]
            ),
            **{option: _house_rule(option) for option in OPTIONS},
        }

    @property
    def presets(self) -> list[tuple[str, str, str]]:
        return [(each, preset_name(each), preset_summary(each)) for each in PRESETS]

    @property
    def paces(self) -> list[tuple[str, str, str, str]]:
        return [(each, pace_name(each), *describe_pace(each)) for each in PACES]

    @property
    def more(self) -> list[forms.BoundField]:
        return [
            self[name]
            for name in ("turn_seconds", "on_timeout", "max_players", "rated", "hints", *OPTIONS)
        ]

    @property
    def more_is_open(self) -> bool:
        return any(f.errors for f in self.more) or any(
            self[each].value() for each in ("turn_seconds", *OPTIONS)
        )

    def clean(self) -> None:
        if not self.errors:
            try:
                self.cleaned_data["rules"] = self._house_rules()
            except InvalidRulesError as error:
                self.add_error(error.option, explain_invalid_rules(error))

    def settings(self) -> Settings:
        data = self.cleaned_data
        seconds = data["turn_seconds"] or PACES[data["pace"]].turn_seconds
        return {
            "name": data["name"],
            "preset": data["preset"],
            "rules": data["rules"],
            "clock": {
                "turn_seconds": None if seconds == NO_CLOCK else int(seconds),
                "on_timeout": data["on_timeout"],
            },
            "max_players": int(data["max_players"]),
            "visibility": data["visibility"],
            "rated": data["rated"] == "on",
            "hints": data["hints"] == "on",
        }

    def _house_rules(self) -> dict[str, Any]:
        """Only what differs, so that a preset restated option by option keeps its name."""
        preset = PRESETS[self.cleaned_data["preset"]]
        chosen = {
            option: value
            for option, values in OPTIONS.items()
            for value in values
            if self.cleaned_data[option] == str(value)
        }
        paced = {"dice": PACES[self.cleaned_data["pace"]].dice}
        return _differences(preset, preset.overridden(paced | chosen))


def _choice(label: str, choices: list[tuple[Any, str]], **kwargs: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, **kwargs)


def _house_rule(option: str) -> forms.ChoiceField:
    values = [(str(value), value_label(value)) for value in OPTIONS[option]]
    usual = _("As the pace sets") if option == "dice" else _("As in the chosen game")
    return _choice(option_label(option), [("", usual), *values], required=False)


def _differences(preset: Rules, rules: Rules) -> dict[str, Any]:
    return {key: value for key, value in rules.to_json().items() if getattr(preset, key) != value}


def _initial(game: GameView | None) -> dict[str, Any]:
    if game is None:
        return {
            "preset": DEFAULT_PRESET,
            "pace": DEFAULT_PACE,
            "max_players": MAX_PLAYERS,
        }
    nearest = game.preset or min(PRESETS, key=lambda p: len(_differences(PRESETS[p], game.rules)))
    timing = (game.rules.dice, game.clock.turn_seconds)
    pace = next((name for name, p in PACES.items() if (p.dice, p.turn_seconds) == timing), None)
    differences = _differences(PRESETS[nearest], game.rules)
    if pace:
        differences.pop("dice", None)
    return {
        "name": game.name,
        "preset": nearest,
        "pace": pace or DEFAULT_PACE,
        "turn_seconds": "" if pace else game.clock.turn_seconds or NO_CLOCK,
        "on_timeout": game.clock.on_timeout,
        "max_players": game.max_players,
        "visibility": game.visibility,
        "rated": "on" if game.rated else "off",
        "hints": "on" if game.hints else "off",
        **{option: str(value) for option, value in differences.items()},
    }
