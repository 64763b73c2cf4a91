"""The bell: a clock for the round instead of the turn. Its `deadline` outlives every move."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Self

from games.values.quiet_hours import QuietHours
from games.values.timing import LEAST_AFTER_A_PAUSE, REMIND_WITH_LEFT, Alarm, Timing


@dataclass(frozen=True, slots=True)
class BellTiming(Timing):
    round_seconds: int = field(kw_only=True)

    def alarm(self, now: datetime) -> Alarm | None:
        alarms = [
            (self.deadline, Alarm.BELL),
            (self.plan_at, Alarm.PLAN),
            (self.reminder_at, Alarm.BELL_REMINDER),
        ]
        return next((alarm for at, alarm in alarms if at and at <= now), None)

    def for_a_new_round(self, now: datetime) -> Self:
        if self.paused:
            return replace(self, time_left=self.round_seconds)
        return self._ringing_in(self.round_seconds, now)

    def for_a_new_turn(self) -> Self:
        return replace(self, turn_started_at=None, plan_at=None, nudged_at=None)

    def started(self, now: datetime, turn_seconds: int | None, quiet: QuietHours) -> Self:
        return replace(self, turn_started_at=now)

    def stopped(self, now: datetime, quiet: QuietHours) -> Self:
        return replace(self, turn_started_at=None, plan_at=None)

    def with_pause(self, pause: str, now: datetime) -> Self:
        """Only a moderator pauses such a table."""
        if not pause:
            left = max(self.time_left or 0, min(LEAST_AFTER_A_PAUSE, self.round_seconds))
            # A round has one reminder, even if it is given more than half its time back.
            is_owed = (self.time_left or 0) > self.round_seconds * REMIND_WITH_LEFT
            resumed = replace(self, paused="")._ringing_in(left, now)
            return resumed if is_owed else resumed.reminding_at(None)
        left = max(0, int((self.deadline - now).total_seconds())) if self.deadline else 0
        return replace(
            self, paused=pause, time_left=left, deadline=None, reminder_at=None, bell_set_at=None
        )

    def _ringing_in(self, seconds: int, now: datetime) -> Self:
        bell = now + timedelta(seconds=seconds)
        reminder = bell - timedelta(seconds=self.round_seconds * REMIND_WITH_LEFT)
        return replace(self, bell_set_at=now, deadline=bell, reminder_at=reminder, time_left=None)
