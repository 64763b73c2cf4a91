"""What happens with nobody looking: bots, plans, reminders, time-outs, bells and pauses."""

import logging
import time
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.actions.core import rounds, turns
from games.actions.play import absence
from games.actions.rooms import lifecycle
from games.actions.table import Table
from games.actions.upkeep import bell, outages, stand_ins
from games.engine import play
from games.models import Game, Seat
from games.notifications.models import Kind
from games.plumbing.prepared import prepared
from games.values.presence import Absence
from games.values.timing import Alarm

logger = logging.getLogger(__name__)

# Beat sends a sweep each second. Ending before the next lets queued bot moves run in between.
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
    # Every tick takes the pulse, so that a busy clock does not look like an outage, and so that the
    # time lost in a real outage is given back before anyone is timed out.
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
    if timing.is_answered_at_once:
        (stand_ins.play_as_the_bot if seat.bot else stand_ins.stand_in)(table, seat)
    elif alarm := timing.alarm(table.now):
        table.game.timing = timing.after(alarm, table.now)
        _answer(table, seat, alarm)


def _answer(table: Table, seat: Seat, alarm: Alarm) -> None:
    match alarm:
        case Alarm.PLAN:
            if not stand_ins.follow_plan(table, seat):
                turns.call_to_the_turn(table, seat)
        case Alarm.TIME_OUT:
            _time_out(table, seat)
        case Alarm.BELL:
            bell.ring(table)
        case Alarm.BELL_REMINDER:
            rounds.remind(table)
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


def _time_out(table: Table, seat: Seat) -> None:
    forfeits = not table.game.has_stand_in
    table.notify(Kind.TIMEOUT, [seat], {"forfeit": True} if forfeits else None)
    if forfeits:
        table.take(play.resign(table.state(), seat.number, table.dealer), by_the_clock=True)
        return
    seat.missed += 1
    seat.save(update_fields=["missed"])
    # A time-out with no clock takes a week, so one is enough to mark the player away.
    if seat.missed >= MISSED_TURNS_UNTIL_AWAY or table.game.turn_seconds is None:
        absence.mark_away(table, seat, Absence.MISSED_TURNS)
    stand_ins.stand_in(table, seat)
