"""A club's limits, and the states of its members and seasons."""

from django.db.models import TextChoices

CLUB_NAME_LENGTH = 60
MOST_MEMBERS = 200
MOST_CLUBS = 20
"""For one player."""
MOST_LEGS = 12
DEFAULT_LEGS = 4
DEFAULT_SEASON_PACE = "one_week"


class SitsOut(TextChoices):
    NEXT_LEG = "next_leg"
    UNTIL_BACK = "until_back"


class SeasonStatus(TextChoices):
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class HandoverStatus(TextChoices):
    OPEN = "open"
    PASSED = "passed"
    DECLINED = "declined"
    TAKEN_BACK = "taken_back"


class HandoverAnswer(TextChoices):
    CONFIRM = "confirm"
    AGREE = "agree"
    DECLINE = "decline"
    TAKE_BACK = "take_back"
