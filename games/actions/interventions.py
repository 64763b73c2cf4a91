"""What is done to a table from outside it: by a moderator, or by a sanction."""

from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games import changes
from games.accounts.models import Player
from games.actions import absence, lifecycle, turns
from games.actions.table import Table
from games.choices import Absence, Status, TableEvent
from games.models import Event, Game, Message
from games.moderation import staff
from games.notifications.models import Kind
from games.refusals import Code, RefusedError, invalid


@transaction.atomic
def pause(*, game_id: str, moderator: Player, reason: str) -> None:
    table = _take_charge(game_id, moderator, "pause", reason)
    table.require_status(Status.PLAYING)
    table.require_not_held()
    _hold(table, held=True)


@transaction.atomic
def resume(*, game_id: str, moderator: Player, reason: str) -> None:
    table = _take_charge(game_id, moderator, "resume", reason)
    table.require_status(Status.PLAYING)
    if not table.game.held:
        raise RefusedError(Code.WRONG_STATUS, "No moderator has paused this game.")
    _hold(table, held=False)


@transaction.atomic
def extend(*, game_id: str, moderator: Player, reason: str, hours: int) -> None:
    table = _take_charge(game_id, moderator, "extend", f"{hours} hours. {reason}")
    game, more = table.game, timedelta(hours=hours)
    if game.deadline is None:
        raise RefusedError(Code.WRONG_STATUS, "No clock is running in this game.")
    game.deadline += more
    game.reminder_at = game.reminder_at and game.reminder_at + more
    game.warning_at = game.warning_at and game.warning_at + more
    table.record(TableEvent.EXTENDED, seat=game.turn, seconds=int(more.total_seconds()))
    turns.reschedule(table)
    table.save()


@transaction.atomic
def remove_player(*, game_id: str, moderator: Player, reason: str, player: Player) -> None:
    table = _take_charge(game_id, moderator, "remove_player", reason, player)
    if player.is_staff:
        staff.require_may_sanction(moderator, player)
    table.require_status(Status.WAITING, Status.PLAYING)
    seat = table.seat_of(player)
    if seat is None or (table.game.position and seat not in table.people_in):
        raise invalid("player", "They are no longer in this game.")
    table.notify(Kind.EJECTED, [seat], detail={"reason": reason})
    lifecycle.withdraw(table, seat, removed=True)
    table.save()


@transaction.atomic
def cancel(*, game_id: str, moderator: Player, reason: str) -> None:
    """Ends a game with no winner. The cups of the round in play are never shown."""
    table = _take_charge(game_id, moderator, "cancel", reason)
    table.require_status(Status.WAITING, Status.PLAYING)
    lifecycle.call_off(table, by="moderator")
    table.save()


def hide_message(*, message_id: int, hidden: bool) -> None:
    message = Message.objects.filter(pk=message_id)
    table = Table.lock(message.get().game_id)
    message.update(hidden=hidden)
    redraw(table)


def rename_tables_of(player: Player, *, also: str | None = None) -> None:
    """Of those they made: any that carries their name, and `also`."""
    rename(made_by(player).filter(Q(name__icontains=player.name) | Q(pk=also or "")))


def made_by(player: Player) -> QuerySet[Game]:
    """With their rematches, which inherit the name."""
    series = Event.objects.filter(seq=1, actor=player).values("game__series")
    return Game.objects.filter(series__in=series)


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


def open_tables_of(player: Player) -> Iterator[Table]:
    """Locked in one order, so that two such walks cannot each wait for the other."""
    seats = player.seats.filter(game__ended_at=None).order_by("game_id")
    for game_id in seats.values_list("game_id", flat=True):
        table = Table.lock(game_id)
        if table.game.ended_at is None:
            yield table


def redraw(table: Table) -> None:
    """For when something that open pages already show has been taken back."""
    table.game.edition += 1
    table.save()
    table.announce()
    changes.announce("chat", [changes.chat_topic(table.game.pk)], game=table.game.pk)


def _take_charge(
    game_id: str, moderator: Player, action: str, reason: str, player: Player | None = None
) -> Table:
    """If the action is then refused, its audit entry is rolled back with it."""
    table = Table.lock(game_id, moderator)
    staff.require_may_act_on_game(moderator, game_id)
    staff.audit(moderator, action, player=player, game=game_id, reason=reason)
    return table


def rename(games: QuerySet[Game]) -> None:
    for game_id in games.order_by("pk").values_list("pk", flat=True):
        table = Table.lock(game_id)
        table.game.name = _("Table")
        redraw(table)


def _hold(table: Table, *, held: bool) -> None:
    table.game.held = held
    turns.arrange(table)
    table.save()
