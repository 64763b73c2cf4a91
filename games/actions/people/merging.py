"""A guest who signs in to an account brings their games along."""

from dataclasses import dataclass

from django.db import transaction

from games.accounts.addresses import address_of
from games.accounts.models import Departure, Player
from games.actions.core import locks
from games.actions.people import departures, holidays, leaving, rows, their_clubs, their_tables
from games.actions.people.players import reset_name
from games.models import Member, PuzzleAnswer
from games.moderation.standing import why_barred, why_silenced
from games.projections.player_rows import APART_FROM_TABLES


@dataclass(frozen=True, slots=True)
class Merged:
    games: int
    given_up: int
    """How many open tables had both. There the account keeps its seat, and the guest leaves."""


def can_be_merged(player: Player, into: Player | None = None) -> bool:
    """Only a guest with no sanction in force and no rated game, as neither may change owner.

    A program merges with nobody, or its games would lose their mark, or a person's gain one.
    """
    if player.is_program or (into and into.is_program):
        return False
    if player.is_staff or address_of(player) or why_silenced(player):
        return False
    return not player.seats.filter(game__rated=True).exists()


def has_something_to_bring(guest: Player) -> bool:
    places = Member.objects.filter(player=guest, left_at=None)
    return (
        guest.seats.exists()
        or places.exists()
        or PuzzleAnswer.objects.filter(player=guest).exists()
    )


def merge(*, guest: Player, into: Player) -> Merged:
    """Moves clubs and open games in one transaction, and the rest in repeatable steps."""
    with transaction.atomic():
        locks.take_all_of(guest, into)
        if leaving.begin_departure(guest, into=into).into != into:
            return Merged(0, 0)
        Departure.objects.filter(into=guest).update(into=into)
        their_clubs.move_places(guest, into)
        holidays.end_holiday(player=guest)
        moved, given_up = departures.move_open_seats(guest, into)
        _apply_any_sanction(into)
    moved += departures.move_the_rest(guest, into)
    rows.move(APART_FROM_TABLES, guest, into)
    holidays.fit_the_allowance(player=into)
    leaving.lock_out(guest)
    # The guest's name would stay on the seats that could not move, with nobody to erase it.
    reset_name(guest)
    into.refresh_from_db()
    if not into.is_active:
        leaving.delete_account(into)
    Departure.objects.filter(player=guest).delete()
    return Merged(moved, given_up)


def _apply_any_sanction(player: Player) -> None:
    if player.is_banned:
        their_tables.withdraw_everywhere(player, removed=True)
    elif why_barred(player):
        their_tables.stand_in_for(player)
