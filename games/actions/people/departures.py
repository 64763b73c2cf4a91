"""What happens at the tables when an account is deleted, or merged into another."""

from games.accounts.models import Player
from games.actions.core import turns
from games.actions.people import rows
from games.actions.people.their_tables import named_by, redraw, rename, withdraw_everywhere
from games.actions.rooms import lifecycle
from games.actions.table import Table
from games.models import Message
from games.projections.player_rows import AT_TABLES
from games.values.tables import Status


def erase_from_tables(player: Player) -> None:
    """Their moves stay, and nothing that they wrote does."""
    withdraw_everywhere(player)
    rename(named_by(player))
    talk = Message.objects.filter(player=player)
    for game_id in sorted(set(talk.values_list("game", flat=True))):
        redraw(Table.lock(game_id))
    rows.erase_for_deletion(AT_TABLES, player)


def hand_seats_over(guest: Player, into: Player) -> tuple[list[str], int]:
    """Gives the games that moved, and the number of open ones left because both sat there."""
    moved, given_up = [], 0
    for game_id in guest.seats.order_by("game_id").values_list("game_id", flat=True):
        table = Table.lock(game_id)
        if (seat := table.seat_of(guest)) is None:
            continue
        in_play = table.game.is_in_play
        if table.seat_of(into) is None:
            seat.player = into
            seat.save(update_fields=["player"])
            moved.append(game_id)
            if in_play:
                turns.arrange(table)
        elif table.game.status == Status.WAITING or (in_play and seat in table.people_in):
            lifecycle.withdraw(table, seat)
            given_up += 1
        table.save()
        table.announce()
    rows.move(AT_TABLES, guest, into)
    return moved, given_up
