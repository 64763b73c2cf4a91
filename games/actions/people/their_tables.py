"""What is done at every table of one player, when they leave or are sanctioned."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import turns
from games.actions.play import absence
from games.actions.rooms import lifecycle
from games.actions.table import Table
from games.models import Event, Game
from games.plumbing import changes
from games.values.presence import Absence
from games.values.tables import Status


def open_tables_of(player: Player) -> Iterator[Table]:
    """Locked in one order, so that two such walks cannot each wait for the other."""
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


def withdraw_everywhere(player: Player, *, removed: bool = False) -> None:
    for table in open_tables_of(player):
        seat = table.seat_of(player)
        if seat and (table.game.status == Status.WAITING or seat in table.people_in):
            lifecycle.withdraw(table, seat, removed=removed)
            table.save()


def made_by(player: Player) -> QuerySet[Game]:
    """With their rematches, which inherit the name."""
    series = Event.objects.filter(seq=1, actor=player).values("game__series")
    return Game.objects.filter(series__in=series)


def rename_tables_of(player: Player, *, also: str | None = None) -> None:
    """Of those they made: any that carries their name, and `also`."""
    rename(made_by(player).filter(Q(name__icontains=player.name) | Q(pk=also or "")))


def rename(games: QuerySet[Game]) -> None:
    for game_id in games.order_by("pk").values_list("pk", flat=True):
        table = Table.lock(game_id)
        table.game.name = _("Table")
        redraw(table)


def redraw(table: Table) -> None:
    """For when something that open pages already show has been taken back."""
    table.game.edition += 1
    table.save()
    table.announce()
    changes.announce("chat", [changes.chat_topic(table.game.pk)], game=table.game.pk)
