"""Who sits where in a waiting room."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from games.accounts.addresses import address_of
from games.accounts.models import Player
from games.actions.core import receipts
from games.actions.rooms import dealing
from games.actions.table import Table
from games.bots.levels import NAMES
from games.engine.rules import MAX_PLAYERS
from games.identifiers import new_invite
from games.models import Game, Seat
from games.notifications.models import Kind
from games.plumbing import changes
from games.plumbing.limits import MOST_OPEN_TABLES
from games.projections.game import GameView
from games.projections.lists import open_table_count
from games.values.events import HostChanged, Joined, Left, Removed, SeatsOrdered, SettingsChanged
from games.values.refusals import Code, RefusedError, invalid
from games.values.tables import Origin, Status


@transaction.atomic
def add_bot(*, game_id: str, host: Player, level: str, key: str = "") -> GameView:
    table = Table.lock(game_id, host)
    request = receipts.Request(host, f"add bot to {game_id}", key, level)
    if request.receipt():
        return table.view()
    table.require_host()
    table.require_status(Status.WAITING)
    if table.game.rated:
        raise RefusedError(Code.WRONG_STATUS, _("A rated table has no bots."))
    taken = {seat.name for seat in table.seats}
    add_seat(
        table,
        bot=level,
        bot_name=next((n for n in NAMES[level] if n not in taken), NAMES[level][0]),
    )
    request.mark_done(game_id)
    dealing.deal_if_full(table)
    return table.saved_view()


@transaction.atomic
def remove_player(*, game_id: str, host: Player, version: int, seat: int) -> GameView:
    table = lock_waiting_room(game_id, host, version)
    require_an_ordinary_table(table.game)
    if seat >= len(table.seats):
        raise invalid("seat", _("Nobody sits in seat %(seat)d.") % {"seat": seat})
    removed = table.seats[seat]
    if removed.is_host:
        raise invalid("seat", _("That is your own seat. Leave the table instead."))
    free_seat(table, removed, Removed)
    table.notify(Kind.REMOVED, [removed])
    return table.saved_view()


@transaction.atomic
def order_seats(*, game_id: str, host: Player, version: int, order: Sequence[int]) -> GameView:
    """`order` lists the present seat numbers in their new order."""
    table = lock_waiting_room(game_id, host, version)
    if sorted(order) != list(range(len(table.seats))):
        message = _("List each seat from 0 to %(last)d once.") % {"last": len(table.seats) - 1}
        raise invalid("order", message)
    return _reordered(table, order)


@transaction.atomic
def shuffle_seats(*, game_id: str, host: Player) -> GameView:
    table = lock_waiting_room(game_id, host)
    return _reordered(table, table.chance.sample(range(len(table.seats)), len(table.seats)))


@transaction.atomic
def replace_invite(*, game_id: str, host: Player) -> GameView:
    table = Table.lock(game_id, host)
    table.require_host()
    table.tell(SettingsChanged(("invite",)))
    table.game.invite, table.game.invite_seq = new_invite(), table.game.last_seq
    table.game.code = table.game.code_expires_at = None
    # Streams are closed, so that anyone watching by the old invite is checked again.
    changes.announce(changes.HANG_UP, [changes.game_topic(game_id)])
    return table.saved_view()


def require_fit_to_rate(game: Game, players: Sequence[Player | None]) -> None:
    if game.rated and not all(player and address_of(player) for player in players):
        detail = _("A rated table is only for people who have added an email address.")
        raise RefusedError(Code.FORBIDDEN, detail)
    if game.rated and len({player.is_program for player in players if player}) > 1:
        detail = _("People and programs are rated apart, so a rated table cannot seat both.")
        raise RefusedError(Code.FORBIDDEN, detail)


def require_an_ordinary_table(game: Game) -> None:
    """Somebody may be about to accept a seek or a challenge, on the terms that they were shown."""
    if game.origin != Origin.TABLE:
        detail = _("This game cannot be changed. Cancel it, and ask for another.")
        raise RefusedError(Code.WRONG_STATUS, detail)


def require_room_for_a_table(player: Player) -> None:
    if settings.RATE_LIMITS and open_table_count(player) >= MOST_OPEN_TABLES:
        detail = _("You are at %(most)d open tables, which is the most. Finish or leave one first.")
        raise RefusedError(Code.FORBIDDEN, detail % {"most": MOST_OPEN_TABLES})


def add_seat(table: Table, **occupant: Any) -> None:
    if len(table.seats) >= table.game.max_players:
        raise RefusedError(Code.TABLE_FULL, _("Every seat at this table is taken."))
    seat = Seat.objects.create(game=table.game, number=len(table.seats), **occupant)
    table.seats.append(seat)
    table.game.version += 1
    table.tell(Joined(*_occupant(seat)))


def free_seat(table: Table, seat: Seat, how: type[Left | Removed]) -> None:
    """Removes a seat and renumbers the rest. If it was the host's, the next person hosts."""
    table.game.version += 1
    table.tell(how(*_occupant(seat)))
    following = table.seats[seat.number + 1 :] + table.seats[: seat.number]
    heir = next((other for other in following if other.player and not other.yet_to_accept), None)
    remaining = [other for other in table.seats if other is not seat]
    seat.delete()
    if seat.player:
        changes.hang_up_on(seat.player.public_id)
    _renumber(table, remaining)
    if heir and seat.is_host:
        heir.is_host = True
        heir.save(update_fields=["is_host"])
        table.tell(HostChanged(heir.number))
        table.notify(Kind.HOSTING, [heir])


def lock_waiting_room(game_id: str, host: Player, version: int | None = None) -> Table:
    table = Table.lock(game_id, host)
    table.require_host()
    if version is not None:
        # Seat numbers shift in a waiting room, so they mean something only with a version.
        table.require_version(version)
    table.require_status(Status.WAITING)
    return table


def _reordered(table: Table, order: Sequence[int]) -> GameView:
    if list(order) == sorted(order):
        return table.view()
    _renumber(table, [table.seats[number] for number in order])
    table.game.version += 1
    table.tell(SeatsOrdered(tuple(order)))
    return table.saved_view()


def _renumber(table: Table, seats: list[Seat]) -> None:
    # Uniqueness is checked after each row, so all the numbers are first moved out of range.
    Seat.objects.filter(game=table.game).update(number=F("number") + MAX_PLAYERS)
    for number, seat in enumerate(seats):
        seat.number = number
    Seat.objects.bulk_update(seats, ["number"])
    table.seats = seats


def _occupant(seat: Seat) -> tuple[int, str | None, str | None]:
    return seat.number, seat.player.public_id if seat.player else None, seat.bot or None
