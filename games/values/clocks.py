"""The clock that a table plays by."""

import math
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import TextChoices

MIN_TURN_SECONDS = 20
MAX_TURN_SECONDS = 14 * 24 * 3600
DEFAULT_TURN_SECONDS = 24 * 3600
LONGEST_LIVE_TURN = 10 * 60
REVEAL_TAKES = timedelta(seconds=10)
"""The longest staging in reveal.css, and time to read it. A live table's clock waits this long."""
MIN_ROUND_SECONDS = 60
MAX_ROUND_SECONDS = MAX_TURN_SECONDS
MIN_GAME_SECONDS = 60
MAX_GAME_SECONDS = 28 * 24 * 3600

OUTAGE = timedelta(seconds=15)
"""A clock that is silent for longer than this has been down."""


class OnTimeout(TextChoices):
    STAND_IN = "stand_in"
    FORFEIT = "forfeit"


class Pause(TextChoices):
    HOLIDAY = "holiday"
    ASLEEP = "asleep"
    MODERATOR = "moderator"


@dataclass(frozen=True, slots=True)
class Clock:
    turn_seconds: int | None
    on_timeout: str
    round_seconds: int | None = None
    game_seconds: int | None = None

    @property
    def is_live(self) -> bool:
        """Whether turns are so short that everyone stays at the table."""
        return self.turn_seconds is not None and self.turn_seconds <= LONGEST_LIVE_TURN

    @property
    def is_brief(self) -> bool:
        """Whether deadlines are so near that they are told as time left, and never as dates."""
        return self.is_live or (self.round_seconds or math.inf) <= LONGEST_LIVE_TURN

    @property
    def forfeits(self) -> bool:
        """With no clock nobody can forfeit on time, whatever `on_timeout` says."""
        return self.on_timeout == OnTimeout.FORFEIT and self.turn_seconds is not None
