"""The bell: a clock for the whole round instead of the turn. A move does not reset it."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Self

from games.values.quiet_hours import QuietHours
from games.values.timing import REMIND_WITH_LEFT, Alarm, Timing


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
        """Stores the time left in the round. If already paused, the stored time is kept."""
        left = self.time_left
        if self.deadline:
            left = max(0, int((self.deadline - now).total_seconds()))
        return replace(
            self,
            paused=pause,
            pause_ends_at=None,
            time_left=left,
            deadline=None,
            reminder_at=None,
            bell_set_at=None,
        )

    def resumed(self, now: datetime, *, may_round_up: bool) -> Self:
        given = self.rounded_up(self.round_seconds) if may_round_up else self
        left = self.round_seconds if given.time_left is None else given.time_left
        running = replace(self, paused="", pause_ends_at=None)._ringing_in(left, now)
        # A round has one reminder, even if it is given more than half its time back.
        is_owed = (self.time_left or 0) > self.round_seconds * REMIND_WITH_LEFT
        return running if is_owed else running.reminding_at(None)

    def _ringing_in(self, seconds: int, now: datetime) -> Self:
        bell = now + timedelta(seconds=seconds)
        reminder = bell - timedelta(seconds=self.round_seconds * REMIND_WITH_LEFT)
        return replace(self, bell_set_at=now, deadline=bell, reminder_at=reminder, time_left=None)
