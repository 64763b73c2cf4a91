"""Whether a stored game is what its story and its deals make it, and putting it right if not."""

import json

from django.db import transaction

from games.actions import turns
from games.actions.table import Table
from games.choices import Status


@transaction.atomic
def fault_in(game_id: str) -> str:
    """Empty for a sound game. The words never quote a die."""
    table = Table.lock(game_id)
    game = table.game
    if game.events.count() != game.last_seq:
        return "events are missing from its story"
    if game.started_at is None:
        return ""
    try:
        position = table.replayed().position
    except Exception as error:  # noqa: BLE001 - damaged rows can fail in any way
        return f"its story cannot be replayed ({type(error).__name__})"
    if json.loads(json.dumps(position.to_json())) != game.state:
        return "its position is not the one that its story gives"
    if game.status != Status.PLAYING:
        return ""
    if position.turn is None or game.turn != position.turn:
        return "the wrong seat is in turn"
    # Only a moderator's pause, or a person with no clock, may keep a game waiting for ever.
    may_wait = game.held or (game.turn_seconds is None and game.turn_started_at)
    return "" if game.due_at or may_wait else "the clock has lost track of it"


@transaction.atomic
def repair(game_id: str) -> None:
    """The story is what the players saw, so the position and the turn are made to follow it."""
    table = Table.lock(game_id)
    if table.game.events.count() != table.game.last_seq:
        return
    position = table.replayed().position
    table.game.state = position.to_json()
    if table.game.status == Status.PLAYING and position.turn is not None:
        turns.begin(table, position.turn)
    table.save()
    table.announce()
