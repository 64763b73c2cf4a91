"""Moments in the player's zone, and spans short enough for a phone's header."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.wording import voice


def moment(when: datetime) -> str:
    zone = voice.current().zone
    # Translators: a Django date format, as in "Tue 5 Jan, 18:00".
    words = date_format(when.astimezone(zone or UTC), _("D j M, H:i"))
    return words if zone else f"{words} UTC"


def day(when: datetime) -> str:
    """As in "5 Jan", or the whole moment if it is within a day."""
    if when - timezone.now() < timedelta(days=1):
        return moment(when)
    # Translators: a Django date format, as in "5 Jan".
    return date_format(when.astimezone(voice.current().zone or UTC), _("j M"))


def time_left(deadline: datetime) -> str:
    seconds = (deadline - timezone.now()).total_seconds()
    return _("%(time)s left") % {"time": _rough(seconds)} if seconds > 0 else _("time is up")


def move_within(deadline: datetime, *, forfeits: bool = False) -> str:
    left = {"time": _rough(max(0, (deadline - timezone.now()).total_seconds()))}
    if forfeits:
        return _("Move within %(time)s, or you forfeit the game.") % left
    return _("Move within %(time)s.") % left


def time_ago(when: datetime) -> str:
    seconds = (timezone.now() - when).total_seconds()
    return _("%(time)s ago") % {"time": _rough(seconds)} if seconds >= 120 else _("just now")


def _rough(seconds: float) -> str:
    """Rounds down, so that it never promises time that is not there. Mirrored in times.js."""
    for unit, size, from_seconds in (("d", 86400, 172800), ("h", 3600, 7200), ("min", 60, 120)):
        if seconds >= from_seconds:
            return f"{int(seconds // size)} {unit}"
    return f"{int(seconds)} s"
