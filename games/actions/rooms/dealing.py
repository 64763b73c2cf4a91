"""The first deal, which the host starts or which happens when the table is full."""

from games.actions.play import absence
from games.actions.table import Table
from games.engine import play
from games.moderation.standing import why_barred
from games.values.presence import Absence
from games.values.tables import Status


def deal(table: Table, opener: int | None = None) -> None:
    players = len(table.seats)
    table.game.status, table.game.started_at = Status.PLAYING, table.now
    table.game.is_solitary = len(table.people) == 1 and table.game.clock_seconds is None
    for seat in table.people:
        if seat.player and why_barred(seat.player) and table.game.has_stand_in:
            absence.mark_away(table, seat, Absence.HANDED_OVER)
    if opener is None:
        opener = table.chance.randrange(players)
    table.take(play.start(table.game.rules, players=players, opener=opener, dealer=table.dealer))


def deal_if_full(table: Table) -> None:
    game = table.game
    if game.starts_when_full and len(table.seats) == game.max_players and not table.yet_to_accept:
        deal(table)
