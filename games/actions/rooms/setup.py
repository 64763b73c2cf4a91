"""Making a table, and changing its settings while it waits."""

from collections.abc import Mapping
from typing import Any, TypedDict

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import locks, receipts
from games.actions.rooms import dealing, seating
from games.actions.table import Table
from games.engine.rules import DEFAULT_PRESET, PRESETS, InvalidRulesError
from games.models import Game
from games.moderation.standing import (
    is_ruled_out,
    require_may_play,
    require_may_speak,
    require_not_reset,
)
from games.notifications import feeds
from games.notifications.models import Kind, Post
from games.plumbing import limits
from games.projections.game import GameView, seats_of
from games.values.clocks import DEFAULT_TURN_SECONDS, OnTimeout
from games.values.events import SettingsChanged
from games.values.names import TABLE_NAME_LENGTH
from games.values.paces import PACES
from games.values.refusals import Code, RefusedError, invalid, quotable
from games.values.tables import TERMS_OF_PLAY, Status
from games.wording.faults import explain_invalid_rules


class ClockSettings(TypedDict, total=False):
    turn_seconds: int | None
    round_seconds: int | None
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


@transaction.atomic
def create_game(
    *, host: Player, settings: Settings, key: str = "", name: str = "", club_id: str | None = None
) -> GameView:
    """`name` is a default that we supply, for when the settings have no name."""
    # There is no game to lock yet, so the host's lock makes a repeated request wait.
    locks.hold(host)
    request = receipts.Request(host, "create", key, settings)
    if receipt := request.receipt():
        assert receipt.game is not None
        # The game is read without its lock, which may not be taken after a player's.
        return Table(receipt.game, seats_of(receipt.game), host).view()
    game = Game(
        name=name or (_("%(name)s's table") % {"name": host.name})[:TABLE_NAME_LENGTH],
        preset=DEFAULT_PRESET,
        options=PRESETS[DEFAULT_PRESET].to_json(),
        version=0,
        club_id=club_id,
    )
    apply_settings(game, settings)
    require_may_play(host)
    if settings.get("name"):
        require_may_speak(host)
        require_not_reset(host, game.name)
    elif is_ruled_out(game.name, host):
        game.name = ""
    seating.require_fit_to_rate(game, [host])
    seating.require_room_for_a_table(host)
    limits.NEW_TABLES.spend(host.pk)
    game.save(force_insert=True)
    table = Table(game, [], host)
    seating.add_seat(table, player=host, is_host=True)
    request.mark_done(game.pk)
    if club_id:
        feeds.tell_of_club(club_id, Post.About.OPENED, game)
    return table.saved_view()


@transaction.atomic
def change_settings(*, game_id: str, host: Player, settings: Settings) -> GameView:
    table = Table.lock(game_id, host)
    game = table.game
    before = _snapshot(game)
    apply_settings(game, settings)
    table.require_host()
    if game.name != before["name"]:
        require_may_speak(host)
        require_not_reset(host, game.name, game)
    table.require_status(Status.WAITING)
    seating.require_fit_to_rate(game, [seat.player for seat in table.seats])
    if game.max_players < len(table.seats):
        detail = _("%(count)d players are seated. Remove one before making the table smaller.")
        raise RefusedError(Code.TABLE_FULL, detail % {"count": len(table.seats)})
    changed = [name for name, value in _snapshot(game).items() if value != before[name]]
    if "rules" in changed:
        game.version += 1
    if TERMS_OF_PLAY.intersection(changed):
        table.notify_others(Kind.RULES_CHANGED)
    if changed:
        table.tell(SettingsChanged(tuple(changed)))
    dealing.deal_if_full(table)
    return table.saved_view()


def apply_settings(game: Game, settings: Settings) -> None:
    pace = PACES[settings["pace"]] if "pace" in settings else None
    if preset := settings.get("preset") or (pace and pace.preset):
        game.preset, game.options = preset, PRESETS[preset].to_json()
        game.chosen_preset = preset
    overrides = dict(settings.get("rules") or {})
    if pace:
        game.chosen_pace = settings["pace"]
        _set_clock(game, {"turn_seconds": pace.turn_seconds, "round_seconds": pace.round_seconds})
        if pace.dice != game.rules.dice:
            overrides.setdefault("dice", pace.dice)
    if overrides:
        try:
            game.preset, game.options = "", game.rules.overridden(overrides).to_json()
        except InvalidRulesError as error:
            message = f"{quotable(error.option)}: {explain_invalid_rules(error)}"
            raise invalid("rules", message) from None
    _set_clock(game, settings.get("clock", {}))
    game.starts_when_full = settings.get("starts_when_full", game.starts_when_full)
    if settings.get("name", "") not in ("", game.title):
        game.name = settings["name"]
    game.max_players = settings.get("max_players", game.max_players)
    game.visibility = settings.get("visibility", game.visibility)
    game.rated = settings.get("rated", game.rated)
    game.hints = settings.get("hints", game.hints)


def _set_clock(game: Game, clock: ClockSettings) -> None:
    """Setting a turn clock turns the bell off, and setting a bell turns the turn clock off."""
    if clock.get("turn_seconds") and clock.get("round_seconds"):
        raise invalid("clock", _("Choose a clock for the turn or a bell for the round, not both."))
    bell = None if clock.get("turn_seconds") else clock.get("round_seconds", game.round_seconds)
    if bell and clock.get("on_timeout") == OnTimeout.FORFEIT:
        raise invalid("clock", _("Nobody forfeits at a table with a bell: the stand-in plays."))
    if bell:
        game.turn_seconds, game.on_timeout = None, OnTimeout.STAND_IN
    else:
        as_before = DEFAULT_TURN_SECONDS if game.has_bell else game.turn_seconds
        game.turn_seconds = clock.get("turn_seconds", as_before)
        game.on_timeout = clock.get("on_timeout", game.on_timeout)
    game.round_seconds = bell


def _snapshot(game: Game) -> dict[str, object]:
    return {
        "name": game.name,
        "preset": game.preset,
        "rules": game.rules,
        "clock": (game.turn_seconds, game.round_seconds, game.on_timeout),
        "starts_when_full": game.starts_when_full,
        "max_players": game.max_players,
        "visibility": game.visibility,
        "hints": game.hints,
        "rated": game.rated,
    }
