"""The form for a new table, and for changing one that waits.

Every control shows its real value. A pace or a game that is newly chosen brings its own values,
except where a control was changed along with it.
"""

from dataclasses import replace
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
from games.values.paces import PACES, Habit
from games.values.tables import Visibility
from games.web.terms import NO_CLOCK, Terms, differences, read_clock, spelt_clock
from games.wording.faults import explain_invalid_rules
from games.wording.options import option_label, value_label
from games.wording.paces import length_of, pace_name, terms_in_words
from games.wording.rules import duration, preset_name, preset_summary

MINUTE, HOUR, DAY = 60, 3600, 86400
CLOCKS = (30, 2 * MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY)
BELLS = (5 * MINUTE, HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY)
PEOPLE = range(MIN_PLAYERS, MAX_PLAYERS + 1)
SHORTEST_FIRST = ("evening", "one_week", "daily", "two_weeks", "classic", "no_hurry")


class SettingsForm(forms.Form):
    def __init__(self, data: Any = None, *, game: GameView | None = None) -> None:
        self.terms = Terms.of(game)
        super().__init__(data, initial=_initial(game) | self.terms.as_fields())
        self.fields = {
            "name": NameField(TABLE_NAME_LENGTH, label=_("Table name (optional)"), required=False),
            "preset": _term(_("Game"), [(each, preset_name(each)) for each in PRESETS]),
            "pace": _term(
                _("How long should it take?"), [(each, pace_name(each)) for each in PACES]
            ),
            "turn_seconds": _term(_("Clock"), _clocks(game), required=False),
            "on_timeout": _choice(
                _("When a turn's time runs out"),
                [
                    (OnTimeout.STAND_IN, _("A stand-in makes the move")),
                    (OnTimeout.FORFEIT, _("The player forfeits")),
                ],
            ),
            "max_players": _choice(
                _("For how many people?"), [(each, str(each)) for each in PEOPLE]
            ),
            "starts_when_full": forms.BooleanField(
                label=_("Start by itself when every seat is taken"), required=False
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
    def paces(self) -> list[tuple[str, str, str, dict[int, str]]]:
        """Lists the paces, each with its estimated length for every number of players."""
        return [(each, pace_name(each), *self._if_chosen(each)) for each in SHORTEST_FIRST]

    @property
    def more(self) -> list[forms.BoundField]:
        return [self[name] for name in ("turn_seconds", "on_timeout", "rated", "hints", *OPTIONS)]

    @property
    def more_is_open(self) -> bool:
        terms = self.terms
        usual = terms.with_pace(terms.pace).with_preset(terms.preset)
        return terms != usual or any(field.errors for field in self.more)

    def redrawn(self, game: GameView | None) -> "SettingsForm":
        """Returns an unbound copy of this valid form, with dependent fields updated."""
        form = SettingsForm(game=game)
        form.terms, form.initial = self.terms, self.cleaned_data | self.terms.as_fields()
        return form

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.terms = self._terms_sent()
        except InvalidRulesError as error:
            self.add_error(error.option, explain_invalid_rules(error))

    def settings(self) -> Settings:
        data, terms = self.cleaned_data, self.terms
        # Send only the rules that differ, so that an unchanged preset keeps its name.
        rules = differences(PRESETS[terms.preset], terms.rules)
        if terms.rules.dice != PACES[terms.pace].dice:
            rules["dice"] = terms.rules.dice
        return {
            "name": data["name"],
            "pace": terms.pace,
            "preset": terms.preset,
            "rules": rules,
            "clock": read_clock(terms.clock) | {"on_timeout": data["on_timeout"]},
            "max_players": int(data["max_players"]),
            "starts_when_full": data["starts_when_full"],
            "visibility": data["visibility"],
            "rated": data["rated"] == "on",
            "hints": data["hints"] == "on",
        }

    def _terms_sent(self) -> Terms:
        """Applies the player's changes to the terms that the page showed."""
        data, terms = self.cleaned_data, self._terms_shown()
        # A scripted post has no initial values, and its empty fields take the defaults.
        shown = terms.as_fields() if terms else {}
        terms = terms or Terms.of(None)
        changed = {
            name: data[name]
            for name in terms.as_fields()
            if data[name] not in ("", shown.get(name))
        }
        if "pace" in changed:
            terms = terms.with_pace(data["pace"])
        if "preset" in changed:
            terms = terms.with_preset(data["preset"])
        rules = terms.rules.overridden(_options_in(changed))
        return replace(terms, clock=changed.get("turn_seconds", terms.clock), rules=rules)

    def _terms_shown(self) -> Terms | None:
        sent = {
            name: self.data.get(self[name].html_initial_name) for name in self.terms.as_fields()
        }
        known = {name: value for name, value in sent.items() if self._offers(name, value)}
        if known.keys() != sent.keys():
            return None
        shown = [str(known[name]) for name in ("pace", "preset", "turn_seconds")]
        return Terms(shown[0], shown[1], shown[2], Rules(**_options_in(known)))

    def _offers(self, name: str, value: object) -> bool:
        field = self.fields[name]
        return isinstance(field, forms.ChoiceField) and field.valid_value(value)

    def _if_chosen(self, pace: str) -> tuple[str, dict[int, str]]:
        terms = self.terms if pace == self.terms.pace else self.terms.with_pace(pace)
        clock = read_clock(terms.clock)
        turn, bell = clock.get("turn_seconds"), clock.get("round_seconds")
        habit = Habit.at(turn, bell)
        lengths = {n: length_of(terms.rules, habit, n) for n in PEOPLE} if habit else {}
        game = None if terms.preset == DEFAULT_PRESET else terms.preset
        return terms_in_words(terms.rules.dice, turn, bell, game), lengths


def _choice(label: str, choices: list[tuple[Any, Any]], **kwargs: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, **kwargs)


def _term(label: str, choices: list[tuple[Any, Any]], **kwargs: Any) -> forms.ChoiceField:
    return _choice(label, choices, show_hidden_initial=True, **kwargs)


def _house_rule(option: str) -> forms.ChoiceField:
    values = [(str(value), value_label(value)) for value in OPTIONS[option]]
    return _term(option_label(option), values, required=False)


def _options_in(fields: dict[str, Any]) -> dict[str, Any]:
    return {
        option: value
        for option, values in OPTIONS.items()
        for value in values
        if fields.get(option) == str(value)
    }


def _clocks(game: GameView | None) -> list[tuple[str, str]]:
    # Include the game's own clock, since the API allows ones that the form lacks.
    turn, bell = (game.clock.turn_seconds, game.clock.round_seconds) if game else (None, None)
    a_round, a_turn = _("A bell: %(time)s a round"), _("%(time)s a turn")
    return [
        *(
            (spelt_clock(None, each), a_round % {"time": duration(each)})
            for each in sorted({*BELLS, bell or DAY})
        ),
        *(
            (spelt_clock(each, None), a_turn % {"time": duration(each)})
            for each in sorted({*CLOCKS, turn or DAY})
        ),
        (NO_CLOCK, _("No clock")),
    ]


def _initial(game: GameView | None) -> dict[str, Any]:
    if game is None:
        return {"max_players": MAX_PLAYERS}
    return {
        "name": game.name,
        "on_timeout": game.clock.on_timeout,
        "max_players": game.max_players,
        "starts_when_full": game.starts_when_full,
        "visibility": game.visibility,
        "rated": "on" if game.rated else "off",
        "hints": "on" if game.hints else "off",
    }
