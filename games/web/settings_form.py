"""The form for a new table, and for changing one that waits.

Every control shows its real value. A pace or a game that is newly chosen brings its own values,
except where a control was changed along with it.
"""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.actions.rooms.table_settings import Settings
from games.engine.rules import (
    DEFAULT_PRESET,
    MAX_PLAYERS,
    MIN_PLAYERS,
    OPTIONS,
    PRESETS,
    USUAL_PLAYERS,
    InvalidRulesError,
    Rules,
)
from games.http.forms import NameField
from games.projections.game import GameView
from games.values.clocks import OnTimeout
from games.values.house_rules import HouseRules
from games.values.names import TABLE_NAME_LENGTH
from games.values.paces import PACES, Habit
from games.values.tables import Visibility
from games.web.terms import NO_CLOCK, Terms, read_clock, spelt_clock
from games.wording.faults import explain_invalid_rules
from games.wording.options import option_label, value_label
from games.wording.paces import length_of, pace_name, pace_summary, terms_in_words
from games.wording.rules import duration, preset_name, preset_summary

MINUTE, HOUR, DAY = 60, 3600, 86400
CLOCKS = (30, 2 * MINUTE, 10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY)
BELLS = (5 * MINUTE, HOUR, 12 * HOUR, DAY, 2 * DAY, 3 * DAY, 7 * DAY)
PEOPLE = range(MIN_PLAYERS, MAX_PLAYERS + 1)
GAME_BELLS = (HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY, 28 * DAY)
PLAIN_PACES = ("all_at_once", "evening", "classic")
OTHER_PACES = ("one_week", "daily", "two_weeks", "no_hurry")


class SettingsForm(forms.Form):
    def __init__(
        self,
        data: Any = None,
        *,
        game: GameView | None = None,
        house: HouseRules | None = None,
        of_two: bool = False,
    ) -> None:
        self.house, self.of_two = house or HouseRules(), of_two
        self.terms = Terms.of(game, self.house) if game else Terms.usual(self.house)
        super().__init__(data, initial=_initial(game) | self.terms.as_fields())
        self.fields = {
            "name": NameField(TABLE_NAME_LENGTH, label=_("Table name (optional)"), required=False),
            "preset": _term(_("Game"), [(each, preset_name(each)) for each in PRESETS]),
            "pace": _term(_("What shall we play?"), [(each, pace_name(each)) for each in PACES]),
            "turn_seconds": _term(_("Clock"), _clocks(game), required=False),
            "game_seconds": _term(_("A bell for the whole game"), _bells(game), required=False),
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
                label=_("Start by itself when every seat is taken (a public table always does)"),
                required=False,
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
        if of_two:
            self.initial["max_players"], self.fields["max_players"].disabled = 2, True

    @property
    def presets(self) -> list[tuple[str, str, str]]:
        return [(each, preset_name(each), preset_summary(each)) for each in PRESETS]

    @property
    def plain_paces(self) -> list[tuple[str, str, str, dict[int, str]]]:
        """Lists the paces, each with a line and its length for every number of players."""
        return [(each, pace_name(each), *self._if_chosen(each)) for each in PLAIN_PACES]

    @property
    def other_paces(self) -> list[tuple[str, str, str, dict[int, str]]]:
        return [(each, pace_name(each), *self._if_chosen(each)) for each in OTHER_PACES]

    @property
    def more(self) -> list[forms.BoundField]:
        names = ("turn_seconds", "game_seconds", "on_timeout", "rated", "hints", *OPTIONS)
        return [self[name] for name in names]

    @property
    def more_is_open(self) -> bool:
        is_usual = self.terms.pace in PLAIN_PACES and self._is_plain(self.terms)
        is_public = self["visibility"].value() == Visibility.PUBLIC
        hidden = (*self.more, self["preset"], self["name"])
        return not is_usual or is_public or any(field.errors for field in hidden)

    def redrawn(self, game: GameView | None) -> "SettingsForm":
        """Returns an unbound copy of this valid form, with dependent fields updated."""
        form = SettingsForm(game=game, house=self.house, of_two=self.of_two)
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
        pace, clock = PACES[terms.pace], terms.clock
        rules = terms.rules.differences_from(PRESETS[terms.preset])
        if terms.rules.dice != pace.dice:
            rules["dice"] = terms.rules.dice
        if pace.options or terms.rules.rounds:
            rules |= {key: getattr(terms.rules, key) for key in (*pace.options, "palifico")}
        return {
            "name": data["name"],
            "pace": terms.pace,
            "preset": terms.preset,
            "rules": rules,
            "clock": {
                "turn_seconds": clock.turn_seconds,
                "round_seconds": clock.round_seconds,
                "game_seconds": clock.game_seconds,
                "on_timeout": data["on_timeout"],
            },
            "max_players": int(data["max_players"]),
            "starts_when_full": data["starts_when_full"] or data["visibility"] == Visibility.PUBLIC,
            "visibility": data["visibility"],
            "rated": data["rated"] == "on",
            "hints": data["hints"] == "on",
        }

    def _terms_sent(self) -> Terms:
        """Applies the player's changes to the terms that the page showed."""
        data, terms = self.cleaned_data, self._terms_shown()
        # A scripted post has no initial values, and its empty fields take the defaults.
        shown = terms.as_fields() if terms else {}
        terms = terms or Terms.usual(self.house)
        changed = {
            name: data[name]
            for name in terms.as_fields()
            if data[name] not in ("", shown.get(name))
        }
        if "pace" in changed:
            terms = terms.with_pace(data["pace"])
        if "preset" in changed:
            terms = terms.with_preset(data["preset"])
        rules = terms.rules.overridden(options_in(changed))
        # The game's bell goes when the rounds are no longer dealt at once, unless it was just set.
        fields = terms.as_fields() | ({} if rules.at_once else {"game_seconds": NO_CLOCK}) | changed
        clock = read_clock(fields["turn_seconds"], fields["game_seconds"])
        return replace(terms, clock=clock, rules=rules)

    def _terms_shown(self) -> Terms | None:
        sent = {
            name: self.data.get(self[name].html_initial_name) for name in self.terms.as_fields()
        }
        known = {name: value for name, value in sent.items() if self._offers(name, value)}
        if known.keys() != sent.keys():
            return None
        clock = read_clock(str(known["turn_seconds"]), str(known["game_seconds"]))
        rules = Rules(**options_in(known))
        return Terms(str(known["pace"]), str(known["preset"]), clock, rules, self.house)

    def _offers(self, name: str, value: object) -> bool:
        field = self.fields[name]
        return isinstance(field, forms.ChoiceField) and field.valid_value(value)

    def _if_chosen(self, pace: str) -> tuple[str, dict[int, str]]:
        terms = self.terms if pace == self.terms.pace else self.terms.with_pace(pace)
        habit = Habit.at(terms.clock)
        lengths = {n: length_of(terms.rules, habit, n) for n in PEOPLE} if habit else {}
        if self._is_plain(terms) and (summary := pace_summary(pace)):
            return summary, lengths
        game = None if terms.preset == DEFAULT_PRESET else terms.preset
        return terms_in_words(terms.rules, terms.clock, game), lengths

    def _is_plain(self, terms: Terms) -> bool:
        """Whether nothing but the pace has been chosen."""
        return terms == Terms.usual(self.house).with_pace(terms.pace)


def _choice(label: str, choices: list[tuple[Any, Any]], **kwargs: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, **kwargs)


def _term(label: str, choices: list[tuple[Any, Any]], **kwargs: Any) -> forms.ChoiceField:
    return _choice(label, choices, show_hidden_initial=True, **kwargs)


def _house_rule(option: str) -> forms.ChoiceField:
    values = [(str(value), value_label(value)) for value in OPTIONS[option]]
    return _term(option_label(option), values, required=False)


def options_in(fields: dict[str, Any]) -> dict[str, Any]:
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


def _bells(game: GameView | None) -> list[tuple[str, str]]:
    own = game.clock.game_seconds if game else None
    lengths = [(str(each), duration(each)) for each in sorted({*GAME_BELLS, own or DAY})]
    return [(NO_CLOCK, _("No bell")), *lengths]


def _initial(game: GameView | None) -> dict[str, Any]:
    if game is None:
        return {"max_players": USUAL_PLAYERS}
    return {
        "name": game.name,
        "on_timeout": game.clock.on_timeout,
        "max_players": game.max_players,
        "starts_when_full": game.starts_when_full,
        "visibility": game.visibility,
        "rated": "on" if game.rated else "off",
        "hints": "on" if game.hints else "off",
    }
