"""What happens with nobody looking: bots, plans, reminders, time-outs, bells and pauses."""

import logging
import time
from datetime import datetime, timedelta

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.actions.core import rounds, turns
from games.actions.play import absence
from games.actions.rooms import lapses, lifecycle
from games.actions.table import Table
from games.actions.upkeep import bell, outages, stand_ins
from games.models import Game, OpenRound, Seat
from games.notifications.models import Kind
from games.plumbing.prepared import prepared
from games.values.presence import Absence
from games.values.table_timing import TableAlarm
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
        if game.ended_at or game.due_at is None or game.due_at > table.now:
            return
        if game.is_in_play:
            turns.arrange(table)
            _act(table)
        else:
            lapses.keep_time(table)
        if game.is_in_play:
            turns.reschedule(table)
        table.save()


def _act(table: Table) -> None:
    """Does one thing only, so that a person's move never waits behind many rounds' work."""
    game = table.game
    if table_alarm := game.timing.alarm(table.now):
        game.timing = game.timing.after(table_alarm, table.now)
        _answer_for_the_table(table, table_alarm)
        return
    for current in table.rounds:
        if turns.is_answered_at_once(table, current):
            is_a_bots = table.mover(current).bot
            (stand_ins.play_as_the_bot if is_a_bots else stand_ins.stand_in)(table, current)
            return
        if alarm := current.timing.alarm(table.now):
            current.timing = current.timing.after(alarm)
            _answer(table, current, alarm)
            return


def _answer_for_the_table(table: Table, alarm: TableAlarm) -> None:
    match alarm:
        case TableAlarm.BELL:
            bell.ring(table)
        case TableAlarm.BELL_REMINDER:
            rounds.remind(table)
        case TableAlarm.CLOSING_WARNING:
            table.notify(Kind.CLOSING, table.people_in)
        case TableAlarm.CLOSING:
            lifecycle.call_off(table, by="clock")


def _answer(table: Table, current: OpenRound, alarm: Alarm) -> None:
    match alarm:
        case Alarm.PLAN:
            if not stand_ins.follow_plan(table, current):
                turns.call_to_the_turn(table, current)
        case Alarm.TIME_OUT:
            _time_out(table, current)
        case Alarm.FINAL_WARNING:
            table.notify(Kind.FINAL_WARNING, [table.mover(current)])
        case Alarm.REMINDER:
            _remind(table, table.mover(current))


def _remind(table: Table, seat: Seat) -> None:
    """Sends one reminder, which stands for every cup that waits for the player."""
    is_timed = table.game.turn_limit or table.game.has_bell
    waiting = table.rounds_on(seat)
    for each in waiting:
        each.reminder_at = None
    if not is_timed:
        longest = min(waiting, key=lambda each: each.turn_started_at or table.now)
        longest.timing = longest.timing.reminding_gently(table.now)
    table.notify(Kind.REMINDER if is_timed else Kind.GENTLE_REMINDER, [seat])


def _time_out(table: Table, current: OpenRound) -> None:
    game, seat = table.game, table.mover(current)
    if not game.has_stand_in:
        table.notify(Kind.TIMEOUT, [seat], {"forfeit": True})
        lifecycle.withdraw(table, seat, by_the_clock=True)
        return
    # One missed day runs out the clocks of many rounds together, and that is one miss.
    a_turn_ago = table.now - timedelta(seconds=game.turn_limit or 0)
    if not (seat.missed and seat.missed_at and seat.missed_at > a_turn_ago):
        table.notify(Kind.TIMEOUT, [seat])
        seat.missed, seat.missed_at = seat.missed + 1, table.now
        seat.save(update_fields=["missed", "missed_at"])
    # A time-out with no clock takes a week, so one is enough to mark the player away.
    if seat.missed >= MISSED_TURNS_UNTIL_AWAY or game.turn_seconds is None:
        absence.mark_away(table, seat, Absence.MISSED_TURNS)
    stand_ins.stand_in(table, current)
