"""A player's allowance of holiday, and what a holiday does at each of their tables."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Prefetch, Sum
from django.utils import timezone

from games.accounts.models import Holiday, Player
from games.models import Game, Seat
from games.values.presence import HOLIDAY_DAYS, HolidayEffect
from games.values.tables import Origin

DAY, YEAR = timedelta(days=1), timedelta(days=365)
# This grace keeps a form sent twice, or corrected at once, from costing one more day.
SAME_SITTING = timedelta(minutes=10)


@dataclass(frozen=True, slots=True)
class Allowance:
    """Every count of a holiday's days that is shown, charged or refused comes from here."""

    until: datetime | None
    taken: int
    """The days of holiday in the past year, including all of the current holiday."""
    booked: int = 0
    """The whole length of the holiday that is on."""
    gone: timedelta = timedelta(0)

    @property
    def days_left(self) -> int:
        return max(0, HOLIDAY_DAYS - self.taken)

    @property
    def overdrawn(self) -> int:
        """The days taken beyond a year's allowance, which only merging two players can cause."""
        return max(0, self.taken - HOLIDAY_DAYS)

    @property
    def spent(self) -> int:
        """What the holiday would cost if it ended now."""
        return max(1, math.ceil(self.gone / DAY))

    def counted_from(self, *, now: bool) -> int:
        """The days already used that a new length is added to, if it counts from now."""
        return max(0, math.ceil((self.gone - SAME_SITTING) / DAY)) if now else 0

    def most(self, *, from_now: bool) -> int:
        return self.days_left + self.booked - self.counted_from(now=from_now)


@dataclass(frozen=True, slots=True)
class AtATable:
    game: str
    name: str
    effect: HolidayEffect


def allowance(player: Player) -> Allowance:
    """A holiday's days come back a year after it began."""
    now = timezone.now()
    recent = player.holidays.filter(starts_at__gt=now - YEAR)
    taken = int(recent.aggregate(taken=Sum("days", default=0))["taken"])
    if (holiday := current_holiday(player)) is None:
        return Allowance(None, taken)
    return Allowance(player.holiday_until, taken, holiday.days, now - holiday.starts_at)


def current_holiday(player: Player) -> Holiday | None:
    """Finds the holiday by its end. The newest row could be one that came from a merged guest."""
    if (end := player.holiday_end(timezone.now())) is None:
        return None
    return min(player.holidays.order_by("-pk"), key=lambda h: abs(h.starts_at + h.days * DAY - end))


def at_my_tables(player: Player) -> list[AtATable]:
    """Returns a holiday's effect at each of the player's open tables, the most serious first."""
    seats = Seat.objects.select_related("player", "member__player").defer("notes")
    games = Game.objects.filter(seats__player=player, ended_at=None).order_by("created_at", "pk")
    found = [
        AtATable(game.pk, game.title, _effect(game, player))
        for game in games.prefetch_related(Prefetch("seats", seats))
    ]
    return sorted(found, key=lambda each: list(HolidayEffect).index(each.effect))


def _effect(game: Game, player: Player) -> HolidayEffect:
    if game.origin == Origin.SEEK and not game.has_started:
        return HolidayEffect.WAIT_ENDS
    if not game.has_started:
        return HolidayEffect.NOT_STARTED if game.has_stand_in else HolidayEffect.FORFEIT_IF_STARTED
    seats, out = game.seats.all(), game.seats_gone
    people = [seat for seat in seats if seat.player_id and seat.number not in out]
    mine = next((seat for seat in people if seat.player_id == player.pk), None)
    if mine is None or mine.has_passed_on(game):
        return HolidayEffect.OUT
    if not game.has_stand_in:
        return HolidayEffect.FORFEIT
    if game.is_solitary:
        return HolidayEffect.WAITS
    now = timezone.now()
    present = sum(seat != mine and not seat.is_absent(game, now) for seat in people)
    if game.pauses_for_a_holiday(people=len(people), present=present):
        return HolidayEffect.PAUSES
    return HolidayEffect.SEASON if game.season_id else HolidayEffect.STAND_IN
