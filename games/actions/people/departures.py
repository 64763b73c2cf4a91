"""What happens at the tables when an account is deleted, or merged into another."""

from games.accounts.models import Player
from games.actions.core import turns
from games.actions.people import rows
from games.actions.people.their_tables import redraw_all, seat_to_give_up
from games.actions.rooms import lifecycle
from games.actions.table import Table
from games.models import Game, Message
from games.plumbing import batches
from games.projections.names import tables_named_by
from games.projections.player_rows import AT_TABLES


def erase_from_tables(player: Player) -> None:
    """Withdraws the player and erases their talk, notes and table names. Their moves stay."""
    for game_id in _open_tables(player):
        with batches.short_transaction():
            _leave(Table.lock(game_id), player)
    for named in batches.keys_in_batches(tables_named_by(player)):
        with batches.short_transaction():
            redraw_all(named, name="")
    talk = Message.objects.filter(player=player)
    for said in batches.keys_in_batches(talk):
        with batches.short_transaction():
            redraw_all(list(talk.filter(pk__in=said).values_list("game", flat=True)))
            talk.filter(pk__in=said).delete()
    rows.erase_for_deletion(AT_TABLES, player)


def redraw_their_tables(player: Player) -> None:
    """Makes the player's tables reload. Call once the player's name has been erased."""
    for sat_at in batches.keys_in_batches(Game.objects.filter(seats__player=player)):
        with batches.short_transaction():
            redraw_all(sat_at)


def move_open_seats(guest: Player, into: Player) -> tuple[int, int]:
    """Returns how many seats moved, and how many were given up as both players sat there."""
    moved = given_up = 0
    for game_id in _open_tables(guest):
        table = Table.lock(game_id)
        if (seat := table.seat_of(guest)) and table.seat_of(into) is None:
            seat.player = into
            seat.save(update_fields=["player"])
            moved += 1
            if table.game.is_in_play:
                turns.arrange(table)
            table.save()
        else:
            if seat and seat.member and seat.member.player == into:
                # The seat's place went to `into` in this merge. Unlink it, or it looks passed on.
                seat.member = None
            given_up += _leave(table, guest)
        table.announce()
    return moved, given_up


def move_the_rest(guest: Player, into: Player) -> int:
    """Moves the guest's ended games and other rows at tables. Returns how many games moved."""
    ended = guest.seats.exclude(game__seats__player=into)
    moved = ended.count()
    batches.update(ended, player=into)
    rows.move(AT_TABLES, guest, into)
    return moved


def _open_tables(player: Player) -> list[str]:
    return list(player.seats.filter(game__ended_at=None).values_list("game", flat=True))


def _leave(table: Table, player: Player) -> bool:
    if seat := seat_to_give_up(table, player):
        lifecycle.withdraw(table, seat)
        table.save()
        return True
    return False
