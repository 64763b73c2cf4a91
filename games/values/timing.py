"""The timing of one round's turn, as one value. It is handed the time, and knows no database."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from enum import Enum, auto
from random import Random
from typing import Self

from games.values.presence import FIRST_NUDGE_AFTER, NEXT_NUDGE_AFTER
from games.values.quiet_hours import QuietHours

REMIND_WITH_LEFT, WARN_WITH_LEFT = 1 / 2, 1 / 5
GENTLE_REMINDERS = tuple(timedelta(days=days) for days in (2, 5, 14, 30))
# The least seconds on a clock after a pause, so that resuming does not bring a quick time-out.
LEAST_AFTER_A_PAUSE = 3600
PLAN_DELAY_SECONDS = (4, 40)
LONGEST_PLAN_DELAY = timedelta(seconds=PLAN_DELAY_SECONDS[1])


class Alarm(Enum):
    """What the clock can owe a turn, besides the move of a bot or the stand-in."""

    PLAN = auto()
    TIME_OUT = auto()
    FINAL_WARNING = auto()
    REMINDER = auto()


@dataclass(frozen=True, slots=True)
class Timing:
    """Each field is a column of `OpenRound`, which says what it holds."""

    turn_started_at: datetime | None = None
    deadline: datetime | None = None
    reminder_at: datetime | None = None
    warning_at: datetime | None = None
    plan_at: datetime | None = None
    nudged_at: datetime | None = None
    time_left: int | None = None

    # Questions

    @property
    def is_running(self) -> bool:
        """Whether the turn is waiting for a person or for their plan."""
        return self.turn_started_at is not None

    @property
    def waits_for_nobody(self) -> bool:
        """Whether a bot or the stand-in should move now, unless the game is paused."""
        return not (self.is_running or self.plan_at)

    @property
    def nudge_at(self) -> datetime | None:
        if self.turn_started_at is None:
            return None
        first = self.turn_started_at + FIRST_NUDGE_AFTER
        return max(first, self.nudged_at + NEXT_NUDGE_AFTER) if self.nudged_at else first

    @property
    def next_alarm_at(self) -> datetime | None:
        times = self.plan_at, self.reminder_at, self.warning_at, self.deadline
        return min(filter(None, times), default=None)

    def alarm(self, now: datetime) -> Alarm | None:
        """The alarm that is due, if any. A late clock skips reminders that are out of date."""
        alarms = [
            (self.plan_at, Alarm.PLAN),
            (self.deadline, Alarm.PLAN if self.plan_at else Alarm.TIME_OUT),
            (self.warning_at, Alarm.FINAL_WARNING),
            (self.reminder_at, Alarm.REMINDER),
        ]
        return next((alarm for at, alarm in alarms if at and at <= now), None)

    # A turn

    def started(self, now: datetime, turn_seconds: int | None, quiet: QuietHours) -> Self:
        """Starts the clock, with the time that was left if it had been stopped."""
        running = replace(self, turn_started_at=now)
        if (whole := turn_seconds) is None:
            return running
        left = whole if self.time_left is None else self.time_left
        reminder, warning = (
            quiet.after(now, left - whole * share) if left > whole * share else None
            for share in (REMIND_WITH_LEFT, WARN_WITH_LEFT)
        )
        deadline = quiet.after(now, left)
        return replace(running, deadline=deadline, reminder_at=reminder, warning_at=warning)

    def rounded_up(self, turn_seconds: int) -> Self:
        least = min(LEAST_AFTER_A_PAUSE, turn_seconds)
        return (
            self if self.time_left is None else replace(self, time_left=max(self.time_left, least))
        )

    def stopped(self, now: datetime, quiet: QuietHours) -> Self:
        left = int(quiet.seconds_between(now, self.deadline)) if self.deadline else self.time_left
        return type(self)(nudged_at=self.nudged_at, time_left=left)

    def with_plan_cued(self, now: datetime, turn_seconds: int | None, chance: Random) -> Self:
        # An instant reply would reveal the plan. A short clock cuts the delay to beat the reminder.
        shorter = min(1, (turn_seconds or float("inf")) / 4 / PLAN_DELAY_SECONDS[1])
        delay = timedelta(seconds=chance.uniform(*PLAN_DELAY_SECONDS) * shorter)
        return replace(self, plan_at=self.plan_at or now + delay)

    def without_plan(self) -> Self:
        return replace(self, plan_at=None)

    def reminding_only_at(self, moment: datetime | None) -> Self:
        return replace(self, reminder_at=moment, warning_at=None)

    def reminding_gently(self, now: datetime) -> Self:
        """Sets the next of the reminders that a turn with no clock gets."""
        moments = ((self.turn_started_at or now) + wait for wait in GENTLE_REMINDERS)
        return self.reminding_only_at(next((each for each in moments if each > now), None))

    def nudged(self, now: datetime | None) -> Self:
        return replace(self, nudged_at=now)

    def after(self, alarm: Alarm) -> Self:
        """The timing once this alarm has been dealt with."""
        match alarm:
            case Alarm.PLAN:
                return self.without_plan()
            case Alarm.FINAL_WARNING:
                return self.reminding_only_at(None)
            case Alarm.REMINDER:
                return replace(self, reminder_at=None)
            case Alarm.TIME_OUT:
                return self

    # From outside the turn

    def extended(self, more: timedelta) -> Self:
        return self._shifted(lambda at: at + more)

    def after_an_outage(self, down: datetime, up: datetime, quiet: QuietHours) -> Self:
        """Gives back the waking time that an outage took, counted outside the quiet hours."""
        since = max(down, self.turn_started_at or down)
        return self._shifted(lambda at: max(at, quiet.after(up, quiet.seconds_between(since, at))))

    def set_back(self, now: datetime, by: timedelta, turn_seconds: int | None) -> Self:
        """Follows a system clock that jumped back, leaving at least a whole turn's time."""
        less = time_to_take_back(now, by, self.turn_started_at, self.deadline, turn_seconds)
        return replace(
            self._shifted(lambda at: at - less),
            turn_started_at=not_ahead(self.turn_started_at, now, by),
            nudged_at=not_ahead(self.nudged_at, now, by),
            plan_at=self.plan_at and min(self.plan_at, now + LONGEST_PLAN_DELAY),
        )

    def _shifted(self, later: Callable[[datetime], datetime]) -> Self:
        return replace(
            self,
            deadline=self.deadline and later(self.deadline),
            reminder_at=self.reminder_at and later(self.reminder_at),
            warning_at=self.warning_at and later(self.warning_at),
        )


TIMING_COLUMNS = tuple(each.name for each in fields(Timing))


def time_to_take_back(
    now: datetime,
    jump: timedelta,
    began: datetime | None,
    end: datetime | None,
    seconds: int | None,
) -> timedelta:
    """A clock that may have begun after the jump loses only time beyond its whole length."""
    if began is None or began > now:
        return jump
    whole = began + timedelta(seconds=seconds or 0)
    return min(jump, max(timedelta(0), (end or whole) - whole))


def not_ahead(moment: datetime | None, now: datetime, jump: timedelta) -> datetime | None:
    return min(moment - jump, now) if moment and moment > now else moment
