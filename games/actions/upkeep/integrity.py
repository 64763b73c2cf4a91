"""Checking a stored game against a replay of its events and deals, and repairing it."""

from django.db import transaction

from games.actions.core import turns
from games.actions.table import Table
from games.engine.state import Position
from games.models import Game


@transaction.atomic
def fault_in(game_id: str) -> str:
    """Describes what is wrong with the game, or returns "". The text never reveals a die."""
    table = Table.lock(game_id)
    game = table.game
    if game.events.count() != game.last_seq:
        return "events are missing from its story"
    if not game.has_started:
        return ""
    try:
        position = table.replayed().position
    except Exception as error:  # noqa: BLE001 - damaged rows can fail in any way
        return f"its story cannot be replayed ({type(error).__name__})"
    if position != _stored_position(game):
        return "its position is not the one that its story gives"
    if not game.is_in_play:
        return ""
    if position.is_over or game.turn != position.mover:
        return "the wrong seat is in turn"
    if _has_lost_its_bell(game):
        return "its bell is not set"
    # Only a moderator's pause, or a person with no clock, may keep a game waiting for ever.
    may_wait = game.held or (not (game.turn_limit or game.has_bell) and game.turn_started_at)
    return "" if game.due_at or may_wait else "the clock has lost track of it"


@transaction.atomic
def repair(game_id: str) -> None:
    """Rebuilds the position and the turn from the events, which are what the players saw."""
    table = Table.lock(game_id)
    if table.game.events.count() != table.game.last_seq:
        return
    position = table.replayed().position
    table.game.state = position.to_json()
    if table.game.is_in_play and not position.is_over:
        if _has_lost_its_bell(table.game):
            table.game.timing = table.game.timing.for_a_new_round(table.now)
        turns.begin(table, position.mover)
    table.save()
    table.announce()


def _has_lost_its_bell(game: Game) -> bool:
    """Whether a table with a bell has no deadline or, while paused, no `time_left`."""
    return game.has_bell and (game.time_left if game.paused else game.deadline) is None


def _stored_position(game: Game) -> Position | None:
    """Parses the position as play does, so that an old one that lacks a newer key is sound."""
    try:
        return game.position
    except (LookupError, TypeError, ValueError):
        return None
