"""A player's allowance of holiday."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Sum
from django.utils import timezone

from games.accounts.models import Player
from games.values.presence import HOLIDAY_DAYS

YEAR = timedelta(days=365)


@dataclass(frozen=True, slots=True)
class Allowance:
    until: datetime | None
    days_left: int


def allowance(player: Player) -> Allowance:
    return Allowance(player.holiday_end(timezone.now()), days_left(player))


def days_left(player: Player) -> int:
    """A holiday's days come back a year after it began."""
    recent = player.holidays.filter(starts_at__gt=timezone.now() - YEAR)
    return max(0, HOLIDAY_DAYS - int(recent.aggregate(taken=Sum("days", default=0))["taken"]))
