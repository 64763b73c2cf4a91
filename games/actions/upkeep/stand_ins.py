"""Moves that the clock makes for a seat: a bot's, a plan's and the stand-in's."""

from games.actions.play import absence
from games.actions.table import Table
from games.bots.levels import STAND_IN, STRATEGIES
from games.engine import plans, play
from games.engine.moves import Move
from games.models import Seat


def play_as_the_bot(table: Table, seat: Seat) -> None:
    _move(table, seat, STRATEGIES[seat.bot](table.seat_view(seat), table.chance))


def stand_in(table: Table, seat: Seat) -> None:
    _move(table, seat, STRATEGIES[STAND_IN](table.seat_view(seat), table.chance), by_the_clock=True)


def follow_plan(table: Table, seat: Seat) -> bool:
    """Plays the plan's move as the player's own. Returns False if the plan has none."""
    plan = table.plan_of(seat)
    move = plan and plans.answer(plan, table.seat_view(seat))
    if move:
        table.actor = seat.player
        absence.note_presence(table, seat)
        _move(table, seat, move)
        table.actor = None
    return bool(move)


def _move(table: Table, seat: Seat, move: Move, *, by_the_clock: bool = False) -> None:
    table.take(play.play(table.state(), seat.number, move, table.dealer), by_the_clock=by_the_clock)
