"""What players may write at a table."""

from django.db.models import TextChoices

MESSAGE_LENGTH = 300
NOTES_LENGTH = 2000


class Taunt(TextChoices):
    DOUBT_ME = "doubt_me"
    BLUFF = "bluff"
    NEVER_LIE = "never_lie"
    OUCH = "ouch"
    WELL_PLAYED = "well_played"
