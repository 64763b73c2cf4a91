"""A table's settings as they are asked for, and what they make of its rules and clock."""

from collections.abc import Mapping
from typing import Any, TypedDict

from django.utils.translation import gettext as _

from games.engine.rules import DEFAULT_PRESET, PRESETS, InvalidRulesError, Rules
from games.models import Game
from games.values.clocks import DEFAULT_TURN_SECONDS, OnTimeout
from games.values.house_rules import HouseRules
from games.values.paces import PACES, Pace
from games.values.refusals import invalid, quotable
from games.wording.faults import explain_invalid_rules


class ClockSettings(TypedDict, total=False):
    turn_seconds: int | None
    round_seconds: int | None
    game_seconds: int | None
    on_timeout: str


class Settings(TypedDict, total=False):
    """A table's settings. Any that is left out keeps its current value."""

    name: str
    preset: str | None
    pace: str
    rules: Mapping[str, Any]
    clock: ClockSettings
    max_players: int
    starts_when_full: bool
    visibility: str
    hints: bool
    rated: bool


def game_on(settings: Settings, house: HouseRules | None = None) -> Game:
    """Builds an unsaved game, and refuses invalid settings. A preset replaces the house rules."""
    game = Game(preset=DEFAULT_PRESET, options=Rules().to_json(), version=0)
    house = house or HouseRules()
    if not (house.are_usual or settings.get("preset")):
        rules = (
            PACES[settings["pace"]].rules(house.in_full) if "pace" in settings else house.in_full
        )
        changed = rules.differences_from(PRESETS[house.preset])
        asked = overridden(rules, settings.get("rules") or {}).differences_from(rules)
        settings = {**settings, "preset": house.preset, "rules": changed | asked}
    apply_settings(game, settings)
    return game


def apply_settings(game: Game, settings: Settings) -> None:
    pace = PACES[settings["pace"]] if "pace" in settings else None
    if pace:
        _undo_the_pace(game, pace)
    if preset := settings.get("preset") or (pace and pace.preset):
        game.preset, game.options = preset, PRESETS[preset].to_json()
        game.chosen_preset = preset
    overrides = dict(settings.get("rules") or {})
    if pace:
        game.chosen_pace = settings["pace"]
        game.turn_seconds, game.round_seconds = pace.turn_seconds, pace.round_seconds
        game.game_seconds = pace.game_seconds
        if game.has_bell:
            game.on_timeout = OnTimeout.STAND_IN
        overrides = {**pace.options, **overrides}
        if pace.dice != game.rules.dice:
            overrides.setdefault("dice", pace.dice)
    if overrides:
        game.preset, game.options = "", overridden(game.rules, overrides).to_json()
    _set_clock(game, settings.get("clock", {}))
    game.starts_when_full = settings.get("starts_when_full", game.starts_when_full)
    if settings.get("name", "") not in ("", game.title):
        game.name = settings["name"]
    game.max_players = settings.get("max_players", game.max_players)
    game.visibility = settings.get("visibility", game.visibility)
    game.rated = settings.get("rated", game.rated)
    game.hints = settings.get("hints", game.hints)


def overridden(rules: Rules, overrides: Mapping[str, Any]) -> Rules:
    try:
        return rules.overridden(overrides)
    except InvalidRulesError as error:
        message = f"{quotable(error.option)}: {explain_invalid_rules(error)}"
        raise invalid("rules", message) from None


def _undo_the_pace(game: Game, following: Pace) -> None:
    """Takes back the options that the present pace brought, and its preset if it is in the way."""
    if (pace := PACES.get(game.chosen_pace)) is None:
        return
    house = game.club.house if game.club else HouseRules()
    preset = game.chosen_preset or DEFAULT_PRESET
    if following.options and pace.preset == preset:
        game.chosen_preset, game.options = house.preset, following.rules(house.in_full).to_json()
    elif pace.options:
        usual = house.in_full if preset == house.preset else PRESETS[preset]
        undone = {key: getattr(usual, key) for key in pace.options}
        game.options = overridden(game.rules, undone).to_json()


def _set_clock(game: Game, clock: ClockSettings) -> None:
    """Setting a turn clock turns the round's bell off, and setting that bell turns it off."""
    if clock.get("turn_seconds") and clock.get("round_seconds"):
        raise invalid("clock", _("Choose a clock for the turn or a bell for the round, not both."))
    bell = None if clock.get("turn_seconds") else clock.get("round_seconds", game.round_seconds)
    if bell and clock.get("on_timeout") == OnTimeout.FORFEIT:
        raise invalid("clock", _("Nobody forfeits at a table with a bell: the stand-in plays."))
    if bell:
        game.turn_seconds, game.on_timeout = None, OnTimeout.STAND_IN
    else:
        as_before = DEFAULT_TURN_SECONDS if game.has_round_bell else game.turn_seconds
        game.turn_seconds = clock.get("turn_seconds", as_before)
        game.on_timeout = clock.get("on_timeout", game.on_timeout)
    game.round_seconds = bell
    game.game_seconds = clock.get("game_seconds", game.game_seconds if game.rules.at_once else None)
    _require_a_clock_that_fits(game)


def _require_a_clock_that_fits(game: Game) -> None:
    if not game.rules.at_once:
        if game.game_seconds:
            raise invalid("clock", _("A bell for the whole game needs all rounds dealt at once."))
    elif game.round_seconds:
        detail = _("Rounds that are dealt at once have no bell each. Choose a clock for the turn.")
        raise invalid("clock", detail)
    elif game.on_timeout == OnTimeout.FORFEIT:
        detail = _("Nobody forfeits where all rounds are dealt at once: the stand-in plays.")
        raise invalid("clock", detail)
