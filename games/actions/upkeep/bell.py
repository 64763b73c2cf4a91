"""Ringing the bell: the rest of the round is played out, all in the one transaction."""

from games.actions.play import absence
from games.actions.table import Table
from games.actions.upkeep import stand_ins
from games.models import Seat
from games.values.presence import Absence


def ring(table: Table) -> None:
    """Plays out the round. The loop ends because bids must rise and there is a highest bid."""
    position = table.state().position
    idle = [
        seat
        for seat in table.people_present
        if not seat.took_part_in(position) and seat.looked_round != position.round
    ]
    while table.game.is_in_play and table.round_number == position.round:
        seat = table.seat_in_turn
        if seat.bot:
            stand_ins.play_as_the_bot(table, seat)
        elif seat.away or not stand_ins.follow_plan(table, seat):
            if seat in idle:
                idle.remove(seat)
                _count_the_miss(table, seat, position.round)
            stand_ins.stand_in(table, seat)


def _count_the_miss(table: Table, seat: Seat, round_number: int) -> None:
    is_the_second = seat.missed_round == round_number - 1
    # The second miss clears the count, so a player who comes back starts with none.
    seat.missed_round = None if is_the_second else round_number
    seat.save(update_fields=["missed_round"])
    if is_the_second:
        absence.mark_away(table, seat, Absence.MISSED_TURNS)
