"""When a season that deals a leg each week may deal its next."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

WEEK = timedelta(days=7)
GRACE = timedelta(days=1)
"""A week's game ends just after the hour of its deal, and the next must not wait a week for it."""


def next_deal(
    weekday: int, hour: int, zone: ZoneInfo, *, last_deal: datetime, now: datetime
) -> datetime:
    """The first weekly hour since the last deal that is still to come, or only just gone."""
    since = max(last_deal, now - GRACE)
    today = since.astimezone(zone).date()
    day = today + timedelta(days=(weekday - today.weekday()) % 7)
    moments = (
        datetime.combine(each, time(hour), zone).astimezone(UTC) for each in (day, day + WEEK)
    )
    return next(moment for moment in moments if moment > since)
