"""Which day an answer to the puzzle belongs to, and which answers make a streak."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from django.core import signing
from django.utils import timezone

from games.bots.puzzles import number_on
from games.wording import voice

SMALL_HOURS = timedelta(hours=4)
"""For this long after midnight, yesterday's puzzle needs no ticket, which a reload would lose."""
A_LONG_DAY = timedelta(hours=30)
"""A change of time zone can skip a date. Answers that are closer than this missed no day."""

_TICKETS = "games.puzzles.opened"


def todays_number() -> int:
    return number_on(_now().date())


def ticket_for(number: int) -> str | None:
    """Returns signed proof that the puzzle was opened on its day, so viewing stores nothing."""
    return _ticket(number) if number == todays_number() else None


def counts_for_its_day(number: int, ticket: str = "") -> bool:
    if number == todays_number() - 1 and ticket == _ticket(number):
        return True
    return number >= number_on((_now() - SMALL_HOURS).date())


def current_streak(answered_at: Mapping[int, datetime]) -> list[int]:
    """Returns the streak's puzzles, newest first, given the answers that counted for their day."""
    streak: list[int] = []
    later, later_at = todays_number(), timezone.now()
    # A day that can still be answered has not been missed.
    if counts_for_its_day(later - 1) and later not in answered_at:
        later -= 1
    for number, at in sorted(answered_at.items(), reverse=True):
        if number < later - 1 and later_at - at >= A_LONG_DAY:
            break
        streak.append(number)
        later, later_at = number, at
    return streak


def _now() -> datetime:
    return timezone.localtime(timezone=voice.current().zone or UTC)


def _ticket(number: int) -> str:
    return signing.Signer(salt=_TICKETS).signature(str(number))
