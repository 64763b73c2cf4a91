"""What state a table is in, and who may see it."""

from django.db.models import TextChoices

TERMS_OF_PLAY = frozenset({"rules", "clock", "hints", "rated"})
"""The settings whose change is told to those who have already sat down."""


class Status(TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Visibility(TextChoices):
    PRIVATE = "private"
    PUBLIC = "public"


class Origin(TextChoices):
    """How a game came about."""

    TABLE = "table"
    SEEK = "seek"
    CHALLENGE = "challenge"
