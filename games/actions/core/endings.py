"""What follows from the end of a game, whether it was won or called off."""

from collections.abc import Callable

from games.actions.core import results
from games.actions.core.locked import LockedGame
from games.notifications.models import Kind
from games.values.tables import Status


def _keep_records_and_ratings(table: LockedGame) -> None:
    if table.game.status == Status.FINISHED:
        results.record(table, table.story())


def _tell_the_players(table: LockedGame) -> None:
    if table.game.status == Status.FINISHED:
        table.notify(Kind.FINISHED, table.people)
    else:
        table.notify_others(Kind.CANCELLED)


AT_THE_END: tuple[Callable[[LockedGame], None], ...] = (
    _keep_records_and_ratings,
    _tell_the_players,
)
"""They run in order, in the transaction that ends the game. Leave long work to a task."""
