"""Moves that the clock makes for a seat: a bot's, a plan's and the stand-in's."""

from games.actions.play import absence
from games.actions.play.plans import say_what_was_planned
from games.actions.table import Table
from games.bots.levels import STRATEGIES
from games.bots.stand_in import move_for_the_absent
from games.engine import plans, play
from games.engine.moves import Move
from games.models import OpenRound


def play_as_the_bot(table: Table, current: OpenRound) -> None:
    seat = table.mover(current)
    _move(table, current, STRATEGIES[seat.bot](table.seat_view(seat, current), table.chance))


def stand_in(table: Table, current: OpenRound) -> None:
    view = table.seat_view(table.mover(current), current)
    _move(table, current, move_for_the_absent(view, table.chance), by_the_clock=True)


def follow_plan(table: Table, current: OpenRound) -> bool:
    """Plays the plan's move as the player's own. Returns False if the plan has none."""
    seat = table.mover(current)
    plan = seat.plan_for(current.number)
    move = plan and plans.answer(plan, table.seat_view(seat, current))
    if move:
        table.actor = seat.player
        absence.note_presence(table, seat)
        say_what_was_planned(table, seat, current.number)
        table.take(play.play(table.state(current), seat.number, move, table.dealer), by_plan=True)
        table.actor = None
    return bool(move)


def _move(table: Table, current: OpenRound, move: Move, *, by_the_clock: bool = False) -> None:
    step = play.play(table.state(current), current.turn, move, table.dealer)
    table.take(step, by_the_clock=by_the_clock)
