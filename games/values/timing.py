"""The timing of the turn in play, as one value. It is handed the time, and knows no database."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from enum import Enum, auto
from random import Random
from typing import Self

from games.values.clocks import Pause
from games.values.presence import FIRST_NUDGE_AFTER, NEXT_NUDGE_AFTER
from games.values.quiet_hours import QuietHours

REMIND_WITH_LEFT, WARN_WITH_LEFT = 1 / 2, 1 / 5
GENTLE_REMINDERS = tuple(timedelta(days=days) for days in (2, 5, 14, 30))
SLEEP, SLEEP_WARNING = timedelta(days=90), timedelta(days=7)
# The least seconds on a clock after a pause, so that resuming does not bring a quick time-out.
LEAST_AFTER_A_PAUSE = 3600
PLAN_DELAY_SECONDS = (4, 40)
LONGEST_PLAN_DELAY = timedelta(seconds=PLAN_DELAY_SECONDS[1])


class Alarm(Enum):
    """What the clock can owe a game, besides the move of a bot or the stand-in."""

    PLAN = auto()
    TIME_OUT = auto()
    BELL = auto()
    BELL_REMINDER = auto()
    FINAL_WARNING = auto()
    REMINDER = auto()
    GENTLE_REMINDER = auto()
    CLOSING_WARNING = auto()
    CLOSING = auto()


@dataclass(frozen=True, slots=True)
class Timing:
    """Each field is a column of `Game`, which says what it holds."""

    turn_started_at: datetime | None = None
    deadline: datetime | None = None
    reminder_at: datetime | None = None
    warning_at: datetime | None = None
    plan_at: datetime | None = None
    nudged_at: datetime | None = None
    time_left: int | None = None
    paused: str = ""
    pause_ends_at: datetime | None = None
    bell_set_at: datetime | None = None

    # Questions

    @property
    def is_running(self) -> bool:
        """Whether the turn is waiting for a person or for their plan."""
        return self.turn_started_at is not None

    @property
    def is_answered_at_once(self) -> bool:
        """Whether a bot or the stand-in should move now."""
        return not (self.paused or self.is_running or self.plan_at)

    @property
    def nudge_at(self) -> datetime | None:
        if self.turn_started_at is None:
            return None
        first = self.turn_started_at + FIRST_NUDGE_AFTER
        return max(first, self.nudged_at + NEXT_NUDGE_AFTER) if self.nudged_at else first

    def next_due(self, now: datetime) -> datetime | None:
        """When the clock next has work."""
        if self.is_answered_at_once:
            return now
        times = self.plan_at, self.reminder_at, self.warning_at, self.deadline, self.pause_ends_at
        return min(filter(None, times), default=None)

    def alarm(self, now: datetime) -> Alarm | None:
        """The alarm that is due, if any. A late clock skips reminders that are out of date."""
        if self.paused == Pause.ASLEEP:
            alarms = [(self.warning_at, Alarm.CLOSING_WARNING), (self.pause_ends_at, Alarm.CLOSING)]
        else:
            alarms = [
                (self.plan_at, Alarm.PLAN),
                (self.deadline, Alarm.PLAN if self.plan_at else Alarm.TIME_OUT),
                (self.warning_at, Alarm.FINAL_WARNING),
                (self.reminder_at, Alarm.REMINDER if self.deadline else Alarm.GENTLE_REMINDER),
            ]
        return next((alarm for at, alarm in alarms if at and at <= now), None)

    def next_gentle_reminder(self, now: datetime) -> datetime | None:
        if (started := self.turn_started_at) is None:
            return None
        return next((started + wait for wait in GENTLE_REMINDERS if started + wait > now), None)

    # A turn

    def for_a_new_round(self, now: datetime) -> Self:
        return self

    def for_a_new_turn(self) -> Self:
        return replace(self._cleared(), time_left=None, nudged_at=None)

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
        return replace(self._cleared(), time_left=left)

    def with_plan_cued(self, now: datetime, turn_seconds: int | None, chance: Random) -> Self:
        # An instant reply would reveal the plan. A short clock cuts the delay to beat the reminder.
        shorter = min(1, (turn_seconds or float("inf")) / 4 / PLAN_DELAY_SECONDS[1])
        delay = timedelta(seconds=chance.uniform(*PLAN_DELAY_SECONDS) * shorter)
        return replace(self, plan_at=self.plan_at or now + delay)

    def without_plan(self) -> Self:
        return replace(self, plan_at=None)

    def reminding_at(self, moment: datetime | None) -> Self:
        return replace(self, reminder_at=moment)

    def nudged(self, now: datetime) -> Self:
        return replace(self, nudged_at=now)

    def after(self, alarm: Alarm, now: datetime) -> Self:
        """The timing once this alarm has been dealt with."""
        match alarm:
            case Alarm.PLAN:
                return self.without_plan()
            case Alarm.FINAL_WARNING:
                return replace(self, reminder_at=None, warning_at=None)
            case Alarm.REMINDER | Alarm.BELL_REMINDER:
                return replace(self, reminder_at=None)
            case Alarm.GENTLE_REMINDER:
                return replace(self, reminder_at=self.next_gentle_reminder(now))
            case Alarm.CLOSING_WARNING:
                # Counted from now, so that even a late warning gives its whole week.
                return replace(self, warning_at=None, pause_ends_at=now + SLEEP_WARNING)
            case Alarm.TIME_OUT | Alarm.BELL | Alarm.CLOSING:
                return self

    # From outside the turn

    def with_pause(self, pause: str, now: datetime) -> Self:
        if pause != Pause.ASLEEP:
            return replace(self, paused=pause, pause_ends_at=None, warning_at=None)
        closing = now + SLEEP
        return replace(
            self, paused=pause, pause_ends_at=closing, warning_at=closing - SLEEP_WARNING
        )

    def resumed(self, now: datetime, *, may_round_up: bool) -> Self:
        """Ends the pause. A turn's clock is restarted separately, so nothing is rounded up."""
        return replace(self, paused="", pause_ends_at=None, warning_at=None)

    def paused_until(self, end: datetime) -> Self:
        return replace(self, pause_ends_at=end)

    def extended(self, more: timedelta) -> Self:
        return self._shifted(lambda at: at + more)

    def after_an_outage(self, down: datetime, up: datetime, quiet: QuietHours) -> Self:
        """Gives back the waking time that an outage took, counted outside the quiet hours."""
        since = max(down, self.turn_started_at or down)
        return self._shifted(lambda at: max(at, quiet.after(up, quiet.seconds_between(since, at))))

    def set_back(self, now: datetime, by: timedelta, clock_seconds: int | None) -> Self:
        """Follows a system clock that jumped back, leaving at least a whole turn's time."""
        began, less = self.bell_set_at or self.turn_started_at, by
        if began and began <= now:
            # The turn may have begun after the jump, so only time beyond a whole turn is taken.
            whole = began + timedelta(seconds=clock_seconds or 0)
            less = min(by, max(timedelta(0), (self.deadline or whole) - whole))

        def if_ahead(at: datetime | None) -> datetime | None:
            return min(at - by, now) if at and at > now else at

        is_asleep = self.paused == Pause.ASLEEP
        is_too_far = is_asleep and self.pause_ends_at and self.pause_ends_at > now + SLEEP
        timing = self._shifted(lambda at: at if is_asleep else at - less)
        return replace(
            timing.with_pause(Pause.ASLEEP, now) if is_too_far else timing,
            turn_started_at=if_ahead(self.turn_started_at),
            bell_set_at=if_ahead(self.bell_set_at),
            nudged_at=if_ahead(self.nudged_at),
            plan_at=self.plan_at and min(self.plan_at, now + LONGEST_PLAN_DELAY),
        )

    def _shifted(self, later: Callable[[datetime], datetime]) -> Self:
        return replace(
            self,
            deadline=self.deadline and later(self.deadline),
            reminder_at=self.reminder_at and later(self.reminder_at),
            warning_at=self.warning_at and later(self.warning_at),
        )

    def _cleared(self) -> Self:
        return replace(
            self,
            turn_started_at=None,
            deadline=None,
            reminder_at=None,
            plan_at=None,
            # During a pause, `warning_at` warns that the game will close, so it is kept.
            warning_at=self.warning_at if self.paused else None,
        )


TIMING_COLUMNS = tuple(each.name for each in fields(Timing))
