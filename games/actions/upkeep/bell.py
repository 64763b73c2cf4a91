"""Ringing the bell: each open round is played out, in a transaction of its own."""

from games.actions.play import absence
from games.actions.table import Table
from games.actions.upkeep import stand_ins
from games.models import Seat
from games.values.presence import Absence


def ring(table: Table) -> None:
    """Plays out the first open round. A game's bell stays due until the last has been played.

    The loop ends because bids must rise and there is a highest bid.
    """
    position = table.rounds[0].position(table.score)
    idle = [
        seat
        for seat in table.people_present
        if not seat.took_part_in(position) and seat.looked_round != position.round
    ]
    while current := table.open_round(position.round):
        seat = table.mover(current)
        if seat.bot:
            stand_ins.play_as_the_bot(table, current)
        elif seat.away or not stand_ins.follow_plan(table, current):
            if not (seat.missed_at or table.is_absent(seat)):
                seat.missed_at = table.now
                seat.save(update_fields=["missed_at"])
            if seat in idle and table.game.has_round_bell:
                idle.remove(seat)
                _count_the_miss(table, seat, position.round)
            stand_ins.stand_in(table, current)


def _count_the_miss(table: Table, seat: Seat, round_number: int) -> None:
    is_the_second = seat.missed_round == round_number - 1
    # The second miss clears the count, so a player who comes back starts with none.
    seat.missed_round = None if is_the_second else round_number
    seat.save(update_fields=["missed_round"])
    if is_the_second:
        absence.mark_away(table, seat, Absence.MISSED_TURNS)
