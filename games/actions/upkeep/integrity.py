"""Checking a stored game against a replay of its events and deals, and repairing it."""

from django.db import transaction

from games.actions.core import turns
from games.actions.table import Table
from games.engine.score import Score
from games.engine.state import Position
from games.models import Game
from games.notifications.models import Kind
from games.values.timing import Timing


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
        board = table.replayed()
    except Exception as error:  # noqa: BLE001 - damaged rows can fail in any way
        return f"its story cannot be replayed ({type(error).__name__})"
    told = [board.state(number).position for number in board.rounds if game.is_in_play]
    score, stored = _as_stored(table)
    if [each.turn for each in told] != [each.turn for each in table.rounds]:
        return "the wrong seat is in turn"
    if (board.score, told) != (score, stored) or (game.is_in_play and board.score.is_over):
        return "its position is not the one that its story gives"
    if not game.is_in_play:
        return ""
    if _has_lost_its_bell(game):
        return "its bell is not set"
    # Only a moderator's pause, or people with no clock, may keep a game waiting for ever.
    all_wait = all(each.timing.is_running for each in table.rounds)
    may_wait = game.held or (all_wait and not (game.turn_limit or game.has_bell))
    return "" if game.due_at or may_wait else "the clock has lost track of it"


@transaction.atomic
def repair(game_id: str) -> None:
    """Rebuilds the score and the open rounds from the events, which are what the players saw."""
    table = Table.lock(game_id)
    if table.game.events.count() != table.game.last_seq:
        return
    game, board = table.game, table.replayed()
    game.state = board.score.to_json()
    table.rounds = [
        each for each in table.rounds if each.number in board.rounds and game.is_in_play
    ]
    if game.is_in_play and not board.score.is_over:
        for state in board.rounds.values():
            table.set_round(state.position, version=game.version)
        table.rounds.sort(key=lambda each: each.number)
        for current in table.rounds:
            current.timing = Timing()
        if game.bell_seconds and _has_lost_its_bell(game):
            game.timing = game.timing.with_bell_set(table.now, game.bell_seconds)
        turns.arrange(table, notice=Kind.TURN)
    table.save()
    table.announce()


def _has_lost_its_bell(game: Game) -> bool:
    return game.has_bell and (game.bell_seconds_left if game.paused else game.bell_at) is None


def _as_stored(table: Table) -> tuple[Score | None, list[Position]]:
    """Parses the rows as play does, so that an old one that lacks a newer key is sound."""
    try:
        return table.score, [each.position(table.score) for each in table.rounds]
    except (LookupError, TypeError, ValueError):
        return None, []
