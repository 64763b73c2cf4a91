"""The timing of a whole table, as one value: its pause, and its bell if it has one.

A bell is set at each deal, or once for a game that is dealt all at once. No move shifts it.
"""

from dataclasses import dataclass, fields, replace
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Self

from games.values.clocks import Pause
from games.values.timing import LEAST_AFTER_A_PAUSE, REMIND_WITH_LEFT, not_ahead, time_to_take_back

SLEEP, SLEEP_WARNING = timedelta(days=90), timedelta(days=7)


class TableAlarm(Enum):
    BELL = auto()
    BELL_REMINDER = auto()
    CLOSING_WARNING = auto()
    CLOSING = auto()


@dataclass(frozen=True, slots=True)
class TableTiming:
    """Each field is a column of `Game`, which says what it holds."""

    bell_at: datetime | None = None
    bell_set_at: datetime | None = None
    bell_reminder_at: datetime | None = None
    bell_seconds_left: int | None = None
    paused: str = ""
    pause_ends_at: datetime | None = None
    closing_warning_at: datetime | None = None

    @property
    def next_alarm_at(self) -> datetime | None:
        times = self.bell_at, self.bell_reminder_at, self.closing_warning_at, self.pause_ends_at
        return min(filter(None, times), default=None)

    def is_ringing(self, now: datetime) -> bool:
        return self.bell_at is not None and self.bell_at <= now

    def alarm(self, now: datetime) -> TableAlarm | None:
        alarms = [
            (self.bell_at, TableAlarm.BELL),
            (self.bell_reminder_at, TableAlarm.BELL_REMINDER),
            (self.closing_warning_at, TableAlarm.CLOSING_WARNING),
            (self.pause_ends_at if self.paused == Pause.ASLEEP else None, TableAlarm.CLOSING),
        ]
        return next((alarm for at, alarm in alarms if at and at <= now), None)

    def after(self, alarm: TableAlarm, now: datetime) -> Self:
        """The timing once this alarm has been dealt with."""
        match alarm:
            case TableAlarm.BELL_REMINDER:
                return replace(self, bell_reminder_at=None)
            case TableAlarm.CLOSING_WARNING:
                # Counted from now, so that even a late warning gives its whole week.
                return replace(self, closing_warning_at=None, pause_ends_at=now + SLEEP_WARNING)
            case TableAlarm.BELL | TableAlarm.CLOSING:
                return self

    def with_bell_set(self, now: datetime, bell_seconds: int) -> Self:
        if self.paused:
            return replace(self, bell_seconds_left=bell_seconds)
        return self._ringing_in(bell_seconds, bell_seconds, now)

    def with_pause(self, pause: str, now: datetime) -> Self:
        """Stores the bell's time. If the table is already paused, the stored time is kept."""
        left = self.bell_seconds_left
        if self.bell_at:
            left = max(0, int((self.bell_at - now).total_seconds()))
        closing = now + SLEEP if pause == Pause.ASLEEP else None
        return type(self)(
            bell_seconds_left=left,
            paused=pause,
            pause_ends_at=closing,
            closing_warning_at=closing and closing - SLEEP_WARNING,
        )

    def paused_until(self, end: datetime) -> Self:
        return replace(self, pause_ends_at=end)

    def resumed(self, now: datetime, bell_seconds: int | None, *, may_round_up: bool) -> Self:
        if bell_seconds is None:
            return type(self)()
        left = bell_seconds if self.bell_seconds_left is None else self.bell_seconds_left
        given = max(left, min(LEAST_AFTER_A_PAUSE, bell_seconds)) if may_round_up else left
        running = type(self)()._ringing_in(given, bell_seconds, now)
        # A bell has one reminder, even if it is given more than half its time back.
        is_owed = left > bell_seconds * REMIND_WITH_LEFT
        return running if is_owed else replace(running, bell_reminder_at=None)

    def extended(self, more: timedelta) -> Self:
        return replace(
            self,
            bell_at=self.bell_at and self.bell_at + more,
            bell_reminder_at=self.bell_reminder_at and self.bell_reminder_at + more,
        )

    def set_back(self, now: datetime, by: timedelta, bell_seconds: int | None) -> Self:
        """Follows a system clock that jumped back, leaving at least the bell's whole time."""
        if self.paused == Pause.ASLEEP and self.pause_ends_at and self.pause_ends_at > now + SLEEP:
            return self.with_pause(Pause.ASLEEP, now)
        less = time_to_take_back(now, by, self.bell_set_at, self.bell_at, bell_seconds)
        return replace(self.extended(-less), bell_set_at=not_ahead(self.bell_set_at, now, by))

    def _ringing_in(self, seconds: int, whole: int, now: datetime) -> Self:
        bell = now + timedelta(seconds=seconds)
        reminder = bell - timedelta(seconds=whole * REMIND_WITH_LEFT)
        return replace(
            self, bell_set_at=now, bell_at=bell, bell_reminder_at=reminder, bell_seconds_left=None
        )


TABLE_TIMING_COLUMNS = tuple(each.name for each in fields(TableTiming))
