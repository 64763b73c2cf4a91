"""The values that a table's settings and status can take, shared by every layer."""

from datetime import timedelta

from django.db.models import TextChoices

MIN_TURN_SECONDS = 20
MAX_TURN_SECONDS = 14 * 24 * 3600
DEFAULT_TURN_SECONDS = 24 * 3600

HOLIDAY_DAYS = 30
FIRST_NUDGE_AFTER, NEXT_NUDGE_AFTER = timedelta(hours=1), timedelta(days=1)
HAND_OVER_AFTER = timedelta(days=7)
STILL_LOOKING = timedelta(seconds=60)
"""An open table asks for news every 30 seconds, so a minute's silence means it has been left."""

TERMS_OF_PLAY = frozenset({"rules", "clock", "hints", "rated"})
"""The settings whose change is told to those who have already sat down."""

MESSAGE_LENGTH = 300
NOTES_LENGTH = 2000


class Status(TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Visibility(TextChoices):
    PRIVATE = "private"
    PUBLIC = "public"


class OnTimeout(TextChoices):
    STAND_IN = "stand_in"
    FORFEIT = "forfeit"


class Pause(TextChoices):
    HOLIDAY = "holiday"
    ASLEEP = "asleep"
    MODERATOR = "moderator"


class Absence(TextChoices):
    MISSED_TURNS = "missed_turns"
    HANDED_OVER = "handed_over"
    HOLIDAY = "holiday"


class Taunt(TextChoices):
    DOUBT_ME = "doubt_me"
    BLUFF = "bluff"
    NEVER_LIE = "never_lie"
    OUCH = "ouch"
    WELL_PLAYED = "well_played"


class TableEvent(TextChoices):
    """What can happen to a table besides the engine's own events."""

    JOINED = "joined"
    AWAY = "away"
    PAUSED = "paused"
    RESUMED = "resumed"
    EXTENDED = "extended"
    RETURNED = "returned"
    LEFT = "left"
    REMOVED = "removed"
    HOST_CHANGED = "host_changed"
    SEATS_ORDERED = "seats_ordered"
    SETTINGS_CHANGED = "settings_changed"
    CANCELLED = "cancelled"
