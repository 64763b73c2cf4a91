"""A guest who signs in to an account brings their games along."""

from dataclasses import dataclass

from django.db import transaction

from games.accounts import leaving
from games.accounts.addresses import address_of
from games.accounts.models import Player
from games.actions import lifecycle
from games.actions.table import Table
from games.choices import Status
from games.models import Event, Message
from games.moderation.models import Block, Report
from games.moderation.standing import gag_on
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
    moved, given_up = [], 0
    for game_id in guest.seats.order_by("game_id").values_list("game_id", flat=True):
        table = Table.lock(game_id)
        if (seat := table.seat_of(guest)) is None:
            continue
        if table.seat_of(into) is None:
            seat.player = into
            seat.save(update_fields=["player"])
            moved.append(game_id)
        elif table.game.status == Status.WAITING or (
            table.game.turn is not None and seat in table.people_in
        ):
            lifecycle.withdraw(table, seat)
            given_up += 1
        table.save()
        table.announce()
    _hand_over_the_rest(guest, into, moved)
    leaving.lock_out(guest)
    return Merged(len(moved), given_up)


def _hand_over_the_rest(guest: Player, into: Player, games: list[str]) -> None:
    Event.objects.filter(actor=guest, game__seats__player=into).update(actor=into)
    Message.objects.filter(player=guest).update(player=into)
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
