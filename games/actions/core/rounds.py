"""The notices that a deal may send, and setting the bell at a table that has one."""

from collections.abc import Sequence

from games.actions.core.locked import LockedGame
from games.engine.events import Eliminated, PlayEvent, Resigned
from games.notifications.models import Kind


def begin(table: LockedGame, events: Sequence[PlayEvent], *, is_the_first: bool) -> None:
    """Call after each deal. `events` are those that led to it."""
    game = table.game
    news = {"round": table.latest_round, "reveal": game.reveal_seq}
    if game.bell_seconds and (is_the_first or game.has_round_bell):
        game.timing = game.timing.with_bell_set(table.now, game.bell_seconds)
    if game.has_round_bell:
        table.notify(Kind.ROUND, table.people_present, news)
    # A player who resigned, forfeited or was removed needs no notice that they are out.
    if not any(isinstance(each, Resigned) for each in events):
        gone_out = [table.seats[each.seat] for each in events if isinstance(each, Eliminated)]
        table.notify(Kind.OUT, gone_out, news)


def remind(table: LockedGame) -> None:
    """Reminds those who have yet to take part in a round. A game's bell leaves it to the turns."""
    if table.game.has_round_bell:
        position = table.rounds[0].position(table.score)
        idle = [seat for seat in table.people_present if not seat.took_part_in(position)]
        table.notify(Kind.REMINDER, idle, {"round": position.round})
