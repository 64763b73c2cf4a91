"""What is done at every table of one player, when they leave or are sanctioned."""

from collections.abc import Iterable, Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.accounts.models import Player
from games.actions.core import locks, turns
from games.actions.people import their_clubs
from games.actions.play import absence
from games.actions.rooms import lifecycle
from games.actions.table import Table
from games.models import Game, Message, Seat
from games.moderation.standing import require_may_play
from games.plumbing import batches, changes
from games.values.presence import Absence
from games.values.tables import Status

STILL_WATCHED = timedelta(hours=1)


def open_tables_of(player: Player) -> Iterator[Table]:
    """Yields the player's games that have not ended. Call after `locks.take_all_of`."""
    seats = player.seats.filter(game__ended_at=None).order_by("game_id")
    for game_id in seats.values_list("game_id", flat=True):
        table = Table.lock(game_id)
        if table.game.ended_at is None:
            yield table


def stand_in_for(player: Player) -> None:
    for table in open_tables_of(player):
        seat = table.seat_of(player)
        if seat and seat in table.people_in and table.game.has_stand_in and not seat.away:
            absence.mark_away(table, seat, Absence.HANDED_OVER)
            turns.arrange(table)
            table.save()


def seat_to_give_up(table: Table, player: Player) -> Seat | None:
    """The player's live seat, unless it is passing to a new holder, who would lose the game."""
    if (seat := table.seat_of(player)) is None or seat.has_passed_on(table.game):
        return None
    is_in = table.game.is_in_play and seat in table.people_in
    return seat if is_in or table.game.status == Status.WAITING else None


def withdraw_everywhere(player: Player, *, removed: bool = False) -> list[Table]:
    """Takes the player out of every open game, and returns the tables that they left."""
    left = []
    for table in open_tables_of(player):
        if seat := seat_to_give_up(table, player):
            lifecycle.withdraw(table, seat, removed=removed)
            table.save()
            left.append(table)
    return left


def ever_at(player: Player) -> set[str]:
    """The games whose pages can show the player's name: where they sit or have ever talked."""
    spoke_at = Message.objects.filter(player=player).values_list("game", flat=True).distinct()
    return {*player.seats.values_list("game", flat=True), *spoke_at}


@transaction.atomic
def come_back_everywhere(player: Player) -> int:
    """Takes the player's seats back from the stand-in, and returns how many there were."""
    locks.take_all_of(player)
    require_may_play(player)
    their_clubs.come_back(player)
    away = player.seats.filter(away=True, game__status=Status.PLAYING).order_by("game_id")
    taken_back = 0
    for game_id in away.values_list("game_id", flat=True):
        table = Table.lock(game_id, player)
        seat = table.actors_seat
        if seat and seat in table.people_in and not seat.has_passed_on(table.game):
            absence.note_presence(table, seat)
            turns.arrange(table)
            table.save()
            taken_back += 1
    return taken_back


def redraw(table: Table) -> None:
    """Makes open pages reload. Call when a name or a message that they show is taken back."""
    table.game.edition += 1
    table.save()
    table.announce()
    changes.announce("chat", [changes.chat_topic(table.game.pk)], game=table.game.pk)


def redraw_all(game_ids: Iterable[str], **new: str) -> None:
    """Makes the games' pages reload: at once, or on their next request if long ended."""
    games = Game.objects.filter(pk__in=list(game_ids))
    batches.lock(games)
    games.update(edition=F("edition") + 1, **new)
    lately = games.exclude(ended_at__lt=timezone.now() - STILL_WATCHED)
    for game_id in lately.order_by("pk").values_list("pk", flat=True):
        redraw(Table.lock(game_id))
