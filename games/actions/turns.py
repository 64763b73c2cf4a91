"""Who or what is to answer the turn in play, and when the clock next has work to do."""

from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from games import quiet_hours
from games.bots import plans
from games.choices import Pause, TableEvent
from games.models import Seat
from games.notifications.models import Kind
from games.quiet_hours import QuietHours

if TYPE_CHECKING:
    from games.actions.table import Table

REMIND_WITH_LEFT, WARN_WITH_LEFT = 1 / 2, 1 / 5
GENTLE_REMINDERS = tuple(timedelta(days=days) for days in (2, 5, 14, 30))
SLEEP, SLEEP_WARNING = timedelta(days=90), timedelta(days=7)
# So that a pause that began in a turn's last minute does not end in a time-out.
LEAST_AFTER_A_PAUSE = 3600
PLAN_DELAY_SECONDS = (4, 40)


def begin(table: "Table", seat: int) -> None:
    game = table.game
    _clear_clock(table)
    game.turn, game.time_left, game.nudged_at = seat, None, None
    arrange(table, notice=Kind.TURN)


def arrange(table: "Table", *, notice: Kind = Kind.RESUMED) -> None:
    """Call whenever someone may have come or gone. A clock that should run on is left alone."""
    game = table.game
    assert game.turn is not None
    seat = table.seats[game.turn]
    pause = _pause_called_for(table)
    is_a_persons = not pause and not seat.bot and not table.is_absent(seat)
    if game.turn_started_at and not is_a_persons:
        _stop_clock(table, seat)
    if pause != game.paused:
        _change_pause(table, pause)
    if pause == Pause.HOLIDAY:
        game.pause_ends_at = min(_holiday_ends(table))
    if is_a_persons and not game.turn_started_at:
        _start_clock(table, seat, notice)
    reschedule(table)


def reschedule(table: "Table") -> None:
    game = table.game
    times = (game.plan_at, game.reminder_at, game.warning_at, game.deadline, game.pause_ends_at)
    is_automatic = not game.paused and not game.turn_started_at
    game.due_at = table.now if is_automatic else min(filter(None, times), default=None)


def halt(table: "Table") -> None:
    game = table.game
    _clear_clock(table)
    game.paused = ""
    game.turn = game.warning_at = game.pause_ends_at = game.due_at = None


def next_gentle_reminder(table: "Table") -> datetime | None:
    started = table.game.turn_started_at
    if started is None or len(table.people) < 2:
        return None
    return next((started + wait for wait in GENTLE_REMINDERS if started + wait > table.now), None)


def _pause_called_for(table: "Table") -> str:
    if table.game.held:
        return Pause.MODERATOR
    people = table.people_in
    if not people:
        return ""
    nobody_is_here = all(map(table.is_absent, people))
    if _holiday_ends(table) and (len(people) <= 2 or nobody_is_here):
        return Pause.HOLIDAY
    return Pause.ASLEEP if nobody_is_here else ""


def _holiday_ends(table: "Table") -> list[datetime]:
    return [end for seat in table.people_in if (end := seat.holiday_end(table.game, table.now))]


def _change_pause(table: "Table", pause: str) -> None:
    game = table.game
    game.paused, game.pause_ends_at, game.warning_at = pause, None, None
    if not pause:
        table.record(TableEvent.RESUMED)
        return
    table.record(TableEvent.PAUSED, reason=pause)
    if pause == Pause.ASLEEP:
        game.pause_ends_at = table.now + SLEEP
        game.warning_at = game.pause_ends_at - SLEEP_WARNING
    else:
        table.notify(Kind.PAUSED, [seat for seat in table.people_in if not table.is_absent(seat)])


def _start_clock(table: "Table", seat: Seat, notice: Kind) -> None:
    game, now = table.game, table.now
    game.turn_started_at = now
    if (whole := game.turn_seconds) is None:
        game.reminder_at = next_gentle_reminder(table)
    else:
        quiet = _quiet_hours(table, seat)
        least = min(LEAST_AFTER_A_PAUSE, whole)
        left = whole if game.time_left is None else max(game.time_left, least)
        game.deadline = quiet.after(now, left)
        game.reminder_at, game.warning_at = (
            quiet.after(now, left - whole * share) if left > whole * share else None
            for share in (REMIND_WITH_LEFT, WARN_WITH_LEFT)
        )
    if not cue_plan(table, seat):
        table.notify(notice, [seat])


def cue_plan(table: "Table", seat: Seat) -> bool:
    """Whether the plan has an answer, which it will then give after a delay."""
    game, plan = table.game, table.plan_of(seat)
    if plan is None or not plans.answer(plan, table.seat_view(seat)):
        return False
    # An instant reply would give the plan away. On a short clock it beats the reminder.
    shorter = min(1, (game.turn_seconds or float("inf")) / 4 / PLAN_DELAY_SECONDS[1])
    delay = timedelta(seconds=table.chance.uniform(*PLAN_DELAY_SECONDS) * shorter)
    game.plan_at = game.plan_at or table.now + delay
    return True


def _stop_clock(table: "Table", seat: Seat) -> None:
    if deadline := table.game.deadline:
        table.game.time_left = int(_quiet_hours(table, seat).seconds_between(table.now, deadline))
    _clear_clock(table)


def _clear_clock(table: "Table") -> None:
    game = table.game
    game.turn_started_at = game.deadline = game.reminder_at = game.plan_at = None
    if not game.paused:
        game.warning_at = None


def _quiet_hours(table: "Table", seat: Seat) -> QuietHours:
    if seat.player and quiet_hours.apply_to(table.game.turn_seconds):
        return seat.player.quiet_hours
    return QuietHours()
