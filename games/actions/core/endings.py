"""What follows from the end of a game, whether it was won or called off."""

from collections.abc import Callable

from games.actions.core import handovers, results
from games.actions.core.locked import LockedGame
from games.models import Season
from games.notifications.models import Kind
from games.plumbing.background import run_soon
from games.values.tables import Origin, Status


def _keep_records_and_ratings(table: LockedGame) -> None:
    if table.game.status == Status.FINISHED:
        results.record(table)


def _tell_the_players(table: LockedGame) -> None:
    if table.game.status == Status.FINISHED:
        table.notify(Kind.FINISHED, table.people)
    elif table.game.has_started or table.game.origin == Origin.TABLE:
        table.notify_others(Kind.CANCELLED)


def _withdraw_offers(table: LockedGame) -> None:
    handovers.decline(handovers.still_open(seat__game=table.game))


def _wake_the_season(table: LockedGame) -> None:
    if season_id := table.game.season_id:
        Season.objects.filter(pk=season_id).update(is_due=True)
        run_soon("clubs.advance", season_id)


AT_THE_END: tuple[Callable[[LockedGame], None], ...] = (
    _keep_records_and_ratings,
    _tell_the_players,
    _withdraw_offers,
    _wake_the_season,
)
"""These run in order, in the transaction that ends the game. Leave long work to a task."""
