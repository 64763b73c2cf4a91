"""What happens with nobody looking: bots, plans, reminders, time-outs and the ends of pauses."""

import logging
import time
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.actions.core import turns
from games.actions.play import absence
from games.actions.rooms import lifecycle
from games.actions.table import Table
from games.actions.upkeep import outages
from games.bots.levels import STAND_IN, STRATEGIES
from games.engine import plans, play
from games.engine.moves import Move
from games.models import Game, Seat
from games.notifications.models import Kind
from games.plumbing.prepared import prepared
from games.values.clocks import OnTimeout
from games.values.presence import Absence
from games.values.timing import Alarm

logger = logging.getLogger(__name__)

# Beat sends a sweep each second. Ending before the next lets bots' replies through a backlog.
SWEEP_SECONDS = 0.95
SWEEP_BATCH = 1000
RETRY_BROKEN_GAME = timedelta(minutes=1)
MISSED_TURNS_UNTIL_AWAY = 2


def sweep() -> None:
    """Does the work that is due, longest overdue first."""
    outages.take_pulse()
    give_way = time.monotonic() + SWEEP_SECONDS
    for game_id in _due(timezone.now()):
        try:
            tick(game_id=game_id)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("The clock failed, and will try again", extra={"game": game_id})
            broken = Game.objects.filter(pk=game_id, due_at__lte=timezone.now())
            broken.update(due_at=timezone.now() + RETRY_BROKEN_GAME)
        if time.monotonic() > give_way:
            return


@prepared
def _due(now: datetime) -> QuerySet[Game, str]:
    due = Game.objects.filter(due_at__lte=now).order_by("due_at")
    return due.values_list("pk", flat=True)[:SWEEP_BATCH]


def tick(*, game_id: str) -> None:
    """Does what is due in one game, if anything still is once its lock is held."""
    # Here too, so that a busy clock is not taken for a dead one, and no time-out beats its credit.
    outages.take_pulse()
    with transaction.atomic():
        table = Table.lock(game_id)
        game = table.game
        if not game.is_in_play or game.due_at is None or game.due_at > table.now:
            return
        turns.arrange(table)
        _act(table, table.seat_in_turn)
        if game.is_in_play:
            turns.reschedule(table)
        table.save()


def _act(table: Table, seat: Seat) -> None:
    timing = table.game.timing
    if not timing.paused and seat.bot:
        _move(table, seat, _choice(table, seat, seat.bot))
    elif not timing.paused and table.is_absent(seat):
        _move(table, seat, _choice(table, seat, STAND_IN), by_the_clock=True)
    elif alarm := timing.alarm(table.now):
        table.game.timing = timing.after(alarm, table.now)
        _answer(table, seat, alarm)


def _answer(table: Table, seat: Seat, alarm: Alarm) -> None:
    match alarm:
        case Alarm.PLAN:
            _follow_plan(table, seat)
        case Alarm.TIME_OUT:
            _time_out(table, seat)
        case Alarm.FINAL_WARNING:
            table.notify(Kind.FINAL_WARNING, [seat])
        case Alarm.REMINDER:
            table.notify(Kind.REMINDER, [seat])
        case Alarm.GENTLE_REMINDER:
            table.notify(Kind.GENTLE_REMINDER, [seat])
        case Alarm.CLOSING_WARNING:
            table.notify(Kind.CLOSING, table.people_in)
        case Alarm.CLOSING:
            lifecycle.call_off(table, by="clock")


def _follow_plan(table: Table, seat: Seat) -> None:
    """Read again now, since its owner may have changed it during the delay."""
    plan = table.plan_of(seat)
    if move := plan and plans.answer(plan, table.seat_view(seat)):
        table.actor = seat.player
        absence.note_presence(table, seat)
        _move(table, seat, move)
    else:
        table.notify(Kind.TURN, [seat])


def _time_out(table: Table, seat: Seat) -> None:
    table.notify(Kind.TIMEOUT, [seat])
    if table.game.on_timeout == OnTimeout.FORFEIT:
        table.take(play.resign(table.state(), seat.number, table.dealer), by_the_clock=True)
        return
    seat.missed += 1
    seat.save(update_fields=["missed"])
    if seat.missed >= MISSED_TURNS_UNTIL_AWAY:
        absence.mark_away(table, seat, Absence.MISSED_TURNS)
    _move(table, seat, _choice(table, seat, STAND_IN), by_the_clock=True)


def _choice(table: Table, seat: Seat, level: str) -> Move:
    return STRATEGIES[level](table.seat_view(seat), table.chance)


def _move(table: Table, seat: Seat, move: Move, *, by_the_clock: bool = False) -> None:
    table.take(play.play(table.state(), seat.number, move, table.dealer), by_the_clock=by_the_clock)
