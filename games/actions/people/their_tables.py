"""What is done at every table of one player, when they leave or are sanctioned."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Q, QuerySet

from games.accounts.models import Player
from games.actions.core import locks, turns
from games.actions.people import their_clubs
from games.actions.play import absence
from games.actions.rooms import lifecycle
from games.actions.table import Table
from games.models import Event, Game, Seat
from games.moderation.standing import require_may_play
from games.plumbing import changes
from games.values.events import TableEvent
from games.values.presence import Absence
from games.values.tables import Status


def open_tables_of(player: Player) -> Iterator[Table]:
    """Call with all of theirs locked."""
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
    """Not one that is on its way to the new holder of their place, who would lose the game."""
    if (seat := table.seat_of(player)) is None or seat.has_passed_on(table.game):
        return None
    is_in = table.game.is_in_play and seat in table.people_in
    return seat if is_in or table.game.status == Status.WAITING else None


def withdraw_everywhere(player: Player, *, removed: bool = False) -> None:
    for table in open_tables_of(player):
        if seat := seat_to_give_up(table, player):
            lifecycle.withdraw(table, seat, removed=removed)
            table.save()


def named_by(player: Player) -> QuerySet[Game]:
    """Those whose present name is this player's words. A rematch inherits its name's author."""
    wrote = Q(seq=1) | Q(type=TableEvent.SETTINGS_CHANGED)
    series = Event.objects.filter(wrote, actor=player).values("game__series")
    # In the order of writing, since the clock can tie or go back.
    events = Event.objects.filter(wrote, game__series__in=series).order_by("pk")
    columns = ("game", "game__series", "game__status", "seq", "actor", "details")
    author: dict[str, int | None] = {}
    latest_finished: dict[str, str] = {}
    for game, its_series, status, seq, actor, details in events.values_list(*columns):
        if seq == 1:
            before = latest_finished.get(its_series)
            author[game] = author[before] if before else actor
            if status == Status.FINISHED:
                latest_finished[its_series] = game
        elif "name" in details["changed"]:
            author[game] = actor
    return Game.objects.filter(pk__in=[game for game, who in author.items() if who == player.pk])


def rename_tables_of(player: Player, *, also: str | None = None) -> list[str]:
    """Of those they named: any that carries their name, and `also`. Gives the names taken back."""
    games = named_by(player).filter(Q(name__icontains=player.name) | Q(pk=also or ""))
    names = sorted(set(games.values_list("name", flat=True)) - {""})
    rename(games)
    return names


def rename(games: QuerySet[Game]) -> None:
    for game_id in games.order_by("pk").values_list("pk", flat=True):
        table = Table.lock(game_id)
        table.game.name = ""
        redraw(table)


@transaction.atomic
def come_back_everywhere(player: Player) -> int:
    """Gives the number of seats taken back from the stand-in."""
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
    """For when something that open pages already show has been taken back."""
    table.game.edition += 1
    table.save()
    table.announce()
    changes.announce("chat", [changes.chat_topic(table.game.pk)], game=table.game.pk)
