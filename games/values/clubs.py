"""A club's limits, and the states of its members and seasons."""

from datetime import timedelta

from django.db.models import TextChoices

CLUB_NAME_LENGTH = 60
MOST_MEMBERS = 200
MOST_CLUBS = 20
"""The most clubs that one player can be in."""
MOST_LEGS = 12
DEFAULT_LEGS = 4
DEFAULT_SEASON_PACE = "one_week"
"""The API's default. The season form has the same default as the new-table page."""
DEFAULT_DEAL_HOUR = 18
LATELY = timedelta(days=7)
"""A new organiser is picked from the members seen within this time of the latest visitor."""


class SitsOut(TextChoices):
    NEXT_LEG = "next_leg"
    UNTIL_BACK = "until_back"


class SeasonStatus(TextChoices):
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Attendance(TextChoices):
    """Whether a member took part at a season's table that was played to its end."""

    PLAYED = "played"
    MISSED = "missed"
    NOT_NEEDED = "not_needed"
    """The member looked at the game, but it was over before their turn."""


class HandoverStatus(TextChoices):
    OPEN = "open"
    PASSED = "passed"
    DECLINED = "declined"


class HandoverAnswer(TextChoices):
    CONFIRM = "confirm"
    AGREE = "agree"
    DECLINE = "decline"
