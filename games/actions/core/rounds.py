"""The notices that a round may send, and setting its bell at a table that has one."""

from collections.abc import Sequence

from games.actions.core.locked import LockedGame
from games.engine.events import Eliminated, PlayEvent, Resigned
from games.notifications.models import Kind


def begin(table: LockedGame, events: Sequence[PlayEvent]) -> None:
    """Sets the bell, if any, and sends a new round's notices. `events` led to its deal."""
    game = table.game
    news = {"round": table.round_number, "reveal": game.reveal_seq}
    if game.has_bell:
        game.timing = game.timing.for_a_new_round(table.now)
        table.notify(Kind.ROUND, table.people_present, news)
    # A player who resigned, forfeited or was removed needs no notice that they are out.
    if not any(isinstance(each, Resigned) for each in events):
        gone_out = [table.seats[each.seat] for each in events if isinstance(each, Eliminated)]
        table.notify(Kind.OUT, gone_out, news)


def remind(table: LockedGame) -> None:
    position = table.state().position
    idle = [seat for seat in table.people_present if not seat.took_part_in(position)]
    table.notify(Kind.REMINDER, idle, {"round": position.round})
