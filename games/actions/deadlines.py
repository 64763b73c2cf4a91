"""When a turn ends, and when its player is reminded on the way."""

from datetime import datetime, timedelta

from games.notifications.models import Kind

ALARMS = ((1 / 2, Kind.REMINDER), (4 / 5, Kind.FINAL_WARNING), (1, Kind.TIMEOUT))


def deadline(started: datetime, turn_seconds: int | None) -> datetime | None:
    return None if turn_seconds is None else started + timedelta(seconds=turn_seconds)


def next_alarm(started: datetime, ends: datetime | None, *, after: datetime) -> datetime | None:
    return next((at for at, _ in _alarms(started, ends) if at > after), None)


def latest_alarm(started: datetime, ends: datetime | None, *, now: datetime) -> Kind | None:
    """Only the latest: a clock that is running late skips reminders that have been overtaken."""
    return next((kind for at, kind in reversed(_alarms(started, ends)) if at <= now), None)


def _alarms(started: datetime, ends: datetime | None) -> list[tuple[datetime, Kind]]:
    if ends is None:
        return []
    return [(started + (ends - started) * share, kind) for share, kind in ALARMS]
