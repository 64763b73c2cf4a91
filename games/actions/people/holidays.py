"""A holiday covers all of a player's stand-in tables at once."""

import math
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import ngettext

from games.accounts.models import Holiday, Player
from games.actions.core import turns
from games.actions.people.their_tables import open_tables_of
from games.moderation.standing import require_may_play
from games.projections.holidays import days_left
from games.values.events import Returned, StoryEvent, WentAway
from games.values.presence import Absence
from games.values.refusals import invalid

DAY = timedelta(days=1)


@transaction.atomic
def take_holiday(*, player: Player, days: int) -> None:
    """From now. During a holiday it changes the end, so a repeated request spends nothing more."""
    require_may_play(player)
    now = timezone.now()
    current = _current(player)
    holiday = current or Holiday(player=player, starts_at=now)
    spare = days_left(player) + (holiday.days if current else 0)
    if days > spare:
        detail = ngettext(
            "You have %(count)d day of holiday left.",
            "You have %(count)d days of holiday left.",
            spare,
        )
        raise invalid("days", detail % {"count": spare})
    holiday.days = max(days, math.ceil((now - holiday.starts_at) / DAY))
    holiday.save()
    player.holiday_until = holiday.starts_at + holiday.days * DAY
    player.save(update_fields=["holiday_until"])
    _tell_tables(player, None if current else partial(WentAway, reason=Absence.HOLIDAY))


@transaction.atomic
def end_holiday(*, player: Player) -> None:
    """Whole days that were not begun are given back."""
    if holiday := _current(player):
        holiday.days = max(1, math.ceil((timezone.now() - holiday.starts_at) / DAY))
        holiday.save()
        player.holiday_until = None
        player.save(update_fields=["holiday_until"])
        _tell_tables(player, Returned)


def _current(player: Player) -> Holiday | None:
    locked = Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    on_holiday = locked.holiday_until is not None and locked.holiday_until > timezone.now()
    return player.holidays.latest("pk") if on_holiday else None


def _tell_tables(player: Player, event_for: Callable[[int], StoryEvent] | None) -> None:
    for table in open_tables_of(player):
        seat = table.seat_of(player)
        if seat and table.game.has_stand_in and seat in table.people_in:
            if event_for and not seat.away:
                table.tell(event_for(seat.number))
            turns.arrange(table)
            table.announce()
            table.save()
