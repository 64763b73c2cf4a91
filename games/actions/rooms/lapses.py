"""A seek or a challenge ends by itself when nobody answers it."""

from datetime import datetime

from games.actions.rooms import lifecycle
from games.actions.table import Table
from games.notifications.models import Kind
from games.values import pairing
from games.values.presence import STILL_LOOKING
from games.values.tables import Origin


def keep_time(table: Table) -> None:
    """Closes a waiting table whose time is up, or else says when the clock should look again."""
    table.game.due_at = _lapses_at(table)
    if table.game.due_at and table.game.due_at <= table.now:
        close(table)


def close(table: Table) -> None:
    lifecycle.call_off(table, by="clock")
    # Whoever waited for a live game has either left or is looking at the page.
    if not table.game.is_a_live_seek:
        table.notify(Kind.UNANSWERED, [seat for seat in table.seats if seat.is_host])


def _lapses_at(table: Table) -> datetime | None:
    game = table.game
    if game.is_a_live_seek:
        if (looked_at := table.seats[0].looked_at) is None:
            return table.now
        return min(looked_at + STILL_LOOKING, game.created_at + pairing.LIVE_SEEK_LASTS)
    lasts = {Origin.SEEK: pairing.SLOW_SEEK_LASTS, Origin.CHALLENGE: pairing.CHALLENGE_LASTS}
    return game.created_at + lasts[Origin(game.origin)] if game.origin in lasts else None
