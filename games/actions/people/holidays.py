"""A holiday covers all of a player's stand-in tables at once."""

import math
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import ngettext

from games.accounts.models import Holiday, Player
from games.actions.core import locks, turns
from games.actions.people.their_tables import open_tables_of
from games.moderation.standing import require_may_play
from games.projections.holidays import days_left
from games.values.refusals import invalid

DAY = timedelta(days=1)
# So that a form sent twice, or corrected at once, is not charged for a day that has barely begun.
SAME_SITTING = timedelta(minutes=10)


@transaction.atomic
def take_holiday(*, player: Player, days: int, from_now: bool = False) -> None:
    """During a holiday it moves the end, so a repeated request spends nothing more.

    `days` is then its whole length, or with `from_now` the least that is still to come.
    """
    locks.take_all_of(player)
    require_may_play(player)
    now = timezone.now()
    current = _current(player)
    holiday = current or Holiday(player=player, starts_at=now)
    gone = now - holiday.starts_at
    begun = max(0, math.ceil((gone - SAME_SITTING) / DAY)) if from_now else 0
    spare = days_left(player) + (holiday.days if current else 0) - begun
    if days > spare:
        detail = ngettext(
            "You have %(count)d day of holiday left.",
            "You have %(count)d days of holiday left.",
            spare,
        )
        raise invalid("days", detail % {"count": spare})
    holiday.days = max(begun + days, math.ceil(gone / DAY))
    holiday.save()
    player.holiday_until = holiday.starts_at + holiday.days * DAY
    player.save(update_fields=["holiday_until"])
    _tell_tables(player)


@transaction.atomic
def end_holiday(*, player: Player) -> None:
    """Whole days that were not begun are given back."""
    locks.take_all_of(player)
    if holiday := _current(player):
        holiday.days = max(1, math.ceil((timezone.now() - holiday.starts_at) / DAY))
        holiday.save()
        # Its end is kept, since a claim on their place waits for a day after it.
        player.holiday_until = timezone.now()
        player.save(update_fields=["holiday_until"])
        _tell_tables(player)


def _current(player: Player) -> Holiday | None:
    """Known by its end, since a merged guest's holidays may be newer."""
    if (end := player.holiday_end(timezone.now())) is None:
        return None
    return min(player.holidays.order_by("-pk"), key=lambda h: abs(h.starts_at + h.days * DAY - end))


def _tell_tables(player: Player) -> None:
    for table in open_tables_of(player):
        seat = table.seat_of(player)
        if seat and table.game.has_stand_in and seat in table.people_in:
            turns.arrange(table, may_round_up=False)
            table.announce()
            table.save()
