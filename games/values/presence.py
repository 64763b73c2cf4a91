"""Being at a table or away from it, and what the others may do about a slow player."""

from datetime import timedelta

from django.db.models import TextChoices

HOLIDAY_DAYS = 30
FIRST_NUDGE_AFTER, NEXT_NUDGE_AFTER = timedelta(hours=1), timedelta(days=1)
STAND_IN_AFTER = timedelta(days=7)
STILL_LOOKING = timedelta(seconds=60)
"""An open table asks for news every 30 seconds, so a minute's silence means it has been left."""


class Absence(TextChoices):
    MISSED_TURNS = "missed_turns"
    HANDED_OVER = "handed_over"
    HOLIDAY = "holiday"


class HolidayEffect(TextChoices):
    """What a player's holiday does at one of their tables, the gravest first."""

    FORFEIT = "forfeit"
    FORFEIT_IF_STARTED = "forfeit_if_started"
    SEASON = "season"
    STAND_IN = "stand_in"
    WAIT_ENDS = "wait_ends"
    PAUSES = "pauses"
    NOT_STARTED = "not_started"
    WAITS = "waits"
    OUT = "out"
