"""The values that a table's settings and status can take, shared by every layer."""

from django.db.models import TextChoices

MIN_TURN_SECONDS = 20
MAX_TURN_SECONDS = 14 * 24 * 3600
DEFAULT_TURN_SECONDS = 24 * 3600

TERMS_OF_PLAY = frozenset({"rules", "clock", "hints"})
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


class Taunt(TextChoices):
    DOUBT_ME = "doubt_me"
    BLUFF = "bluff"
    NEVER_LIE = "never_lie"
    OUCH = "ouch"
    WELL_PLAYED = "well_played"


class TableEvent(TextChoices):
    """What can happen to a table besides the engine's own events."""

    JOINED = "joined"
    RETURNED = "returned"
    LEFT = "left"
    REMOVED = "removed"
    HOST_CHANGED = "host_changed"
    SEATS_ORDERED = "seats_ordered"
    SETTINGS_CHANGED = "settings_changed"
    CANCELLED = "cancelled"
