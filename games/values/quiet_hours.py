"""The hours of each night in which a player's clock and notices wait."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

LONGEST = timedelta(hours=10)
SHORTEST_CLOCK = 4 * 3600
"""Games with a clock shorter than this ignore quiet hours, and so do their notices."""

DAY = timedelta(days=1)


def apply_to(turn_seconds: int | None) -> bool:
    return turn_seconds is None or turn_seconds >= SHORTEST_CLOCK


def length(begin: time, end: time) -> timedelta:
    return (datetime.combine(date.min, end) - datetime.combine(date.min, begin)) % DAY


@dataclass(frozen=True, slots=True)
class QuietHours:
    """Quiet hours in local time, so a night is an hour shorter or longer when clocks change."""

    zone: ZoneInfo | None = None
    begin: time = time(0)
    end: time = time(0)

    def over_at(self, moment: datetime) -> datetime:
        """When the quiet hours around this moment end, or the moment itself if it is not quiet."""
        return next(
            (end if begin <= moment else moment for begin, end in self._from(moment)), moment
        )

    def after(self, start: datetime, seconds: float) -> datetime:
        """When so many seconds will have passed outside the quiet hours."""
        left = timedelta(seconds=seconds)
        for begin, end in self._from(start):
            if start + left <= begin:
                break
            left -= max(begin - start, timedelta(0))
            start = end
        return start + left

    def seconds_between(self, start: datetime, stop: datetime) -> float:
        """The seconds from `start` to `stop`, not counting the quiet hours."""
        counted = stop - start
        for begin, end in self._from(start):
            if begin >= stop:
                break
            counted -= min(end, stop) - max(begin, start)
        return max(counted.total_seconds(), 0)

    def _from(self, moment: datetime) -> Iterator[tuple[datetime, datetime]]:
        """Yields each night that is not yet over, in UTC so that subtraction gives real time."""
        if self.zone is None or self.begin == self.end:
            return
        day = moment.astimezone(self.zone).date() - DAY
        while True:
            begin = datetime.combine(day, self.begin, self.zone)
            end = begin + length(self.begin, self.end)
            if end.astimezone(UTC) > max(moment, begin.astimezone(UTC)):
                yield begin.astimezone(UTC), end.astimezone(UTC)
            day += DAY
