"""A guest who signs in to an account brings their games along."""

from dataclasses import dataclass

from django.db import transaction

from games.accounts.addresses import address_of
from games.accounts.models import Player
from games.actions.people import departures, holidays, leaving, rows, their_tables
from games.actions.people.players import reset_name
from games.moderation.standing import why_barred, why_silenced
from games.projections.player_rows import APART_FROM_TABLES


@dataclass(frozen=True, slots=True)
class Merged:
    games: int
    given_up: int
    """Open tables at which both sat. The account keeps its own seat, and the guest's leaves."""


def can_be_merged(player: Player) -> bool:
    """A plain guest. A sanction in force or a rated game stays with whoever earned it."""
    if player.is_staff or address_of(player) or why_silenced(player):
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
    rows.move(APART_FROM_TABLES, guest, into)
    leaving.lock_out(guest)
    # It stays on the seats that could not move, where nobody could erase it later.
    reset_name(guest)
    if into.is_banned:
        their_tables.withdraw_everywhere(into, removed=True)
    elif why_barred(into):
        their_tables.stand_in_for(into)
    return Merged(len(moved), given_up)
