"""Taking and ending a holiday, which covers all of a player's tables that have a stand-in."""

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Holiday, Player
from games.actions.core import locks, turns
from games.actions.people.their_tables import open_tables_of
from games.actions.rooms import lifecycle
from games.moderation.standing import require_may_play
from games.projections.holidays import DAY, allowance, current_holiday
from games.values.refusals import invalid
from games.values.tables import Origin
from games.wording.holidays import longest_holiday


@transaction.atomic
def take_holiday(*, player: Player, days: int, from_now: bool = False) -> None:
    """Starts a holiday, or moves the end of the current one, so a repeat spends no more days.

    During a holiday, `days` is its whole length, or with `from_now` the least that is still to
    come.
    """
    locks.take_all_of(player)
    require_may_play(player)
    mine = allowance(player)
    if days > (most := mine.most(from_now=from_now)):
        is_on = mine.until is not None
        raise invalid("days", longest_holiday(most, is_on=is_on, from_now=from_now))
    _book(player, max(mine.counted_from(now=from_now) + days, mine.spent))


@transaction.atomic
def end_holiday(*, player: Player) -> None:
    """Whole days that were not begun are given back."""
    locks.take_all_of(player)
    if holiday := current_holiday(player):
        holiday.days = allowance(player).spent
        holiday.save()
        # The end time is kept, because a claim on the player's place waits a day beyond it.
        player.holiday_until = timezone.now()
        player.save(update_fields=["holiday_until"])
        _tell_tables(player)


@transaction.atomic
def fit_the_allowance(*, player: Player) -> None:
    """Shortens a holiday that overdraws the allowance once a merged guest's days count too.

    Otherwise a player could get more days by merging in new guests.
    """
    locks.take_all_of(player)
    mine = allowance(player)
    if mine.until is None or not mine.overdrawn:
        return
    if (days := mine.booked - mine.overdrawn) < mine.spent:
        end_holiday(player=player)
    else:
        _book(player, days)


def _book(player: Player, days: int) -> None:
    holiday = current_holiday(player) or Holiday(player=player, starts_at=timezone.now())
    holiday.days = days
    holiday.save()
    player.holiday_until = holiday.starts_at + days * DAY
    player.save(update_fields=["holiday_until"])
    _tell_tables(player)


def _tell_tables(player: Player) -> None:
    for table in open_tables_of(player):
        seat = table.seat_of(player)
        is_a_wait = table.game.origin == Origin.SEEK and not table.game.has_started
        if is_a_wait and player.holiday_end(table.now):
            lifecycle.call_off(table, by="host")
            table.save()
        elif seat and table.game.has_stand_in and seat in table.people_in:
            turns.arrange(table, may_round_up=False)
            table.announce()
            table.save()
