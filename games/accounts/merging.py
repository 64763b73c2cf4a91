"""A guest who signs in to an account brings their games along."""

from dataclasses import dataclass

from django.db import transaction

from games.accounts import leaving
from games.accounts.addresses import address_of
from games.accounts.models import Player
from games.accounts.players import reset_name
from games.actions import departures, holidays, interventions
from games.moderation.models import Block, Report
from games.moderation.standing import bar_on, gag_on
from games.notifications.models import ONCE_A_VERSION, Notification


@dataclass(frozen=True, slots=True)
class Merged:
    games: int
    given_up: int
    """Open tables at which both sat. The account keeps its own seat, and the guest's leaves."""


def can_be_merged(player: Player) -> bool:
    """A plain guest. A sanction in force or a rated game stays with whoever earned it."""
    if player.is_staff or address_of(player) or gag_on(player):
        return False
    return not player.seats.filter(game__rated=True).exists()


@transaction.atomic
def merge(*, guest: Player, into: Player) -> Merged:
    list(
        Player.objects.select_for_update(no_key=True)
        .filter(pk__in=[guest.pk, into.pk])
        .order_by("pk")
    )
    holidays.end_holiday(player=guest)
    moved, given_up = departures.hand_seats_over(guest, into)
    _hand_over_the_rest(guest, into, moved)
    leaving.lock_out(guest)
    # It stays on the seats that could not move, where nobody could erase it later.
    reset_name(guest)
    if into.is_banned:
        interventions.withdraw_everywhere(into, removed=True)
    elif bar_on(into):
        interventions.stand_in_for(into)
    return Merged(len(moved), given_up)


def _hand_over_the_rest(guest: Player, into: Player, games: list[str]) -> None:
    mine = Notification.objects.filter(player=guest)
    mine.filter(game__in=games).update(player=into)
    mine.exclude(kind__in=ONCE_A_VERSION).update(player=into)
    guest.devices.update(player=into)
    # Otherwise a merge would shake off a record, a report or a block, or renew a holiday.
    guest.holidays.update(player=into)
    guest.sanctions.update(player=into)
    Report.objects.filter(subject=guest).update(subject=into)
    Report.objects.filter(reporter=guest).update(reporter=into)
    blocks = [
        *(Block(blocker=into, blocked=each.blocked) for each in guest.blocks.all()),
        *(
            Block(blocker=each.blocker, blocked=into)
            for each in Block.objects.filter(blocked=guest)
        ),
    ]
    Block.objects.bulk_create((b for b in blocks if b.blocker != b.blocked), ignore_conflicts=True)
