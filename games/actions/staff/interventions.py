"""What a moderator does to a table."""

from datetime import timedelta

from django.db import transaction

from games.accounts.models import Player
from games.actions.core import turns
from games.actions.rooms import lifecycle
from games.actions.table import Table
from games.moderation import staff
from games.notifications.models import Kind
from games.values.events import Extended
from games.values.refusals import Code, RefusedError, invalid
from games.values.tables import Status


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
    running = [each for each in table.rounds if each.deadline]
    if not (running or game.bell_at):
        raise RefusedError(Code.WRONG_STATUS, "No clock is running in this game.")
    seconds = int(more.total_seconds())
    if game.bell_at:
        game.timing = game.timing.extended(more)
        table.tell(Extended(table.rounds[0].turn, seconds=seconds, bell=True))
    for current in running:
        current.timing = current.timing.extended(more)
    for seat in sorted({each.turn for each in running}):
        table.tell(Extended(seat, seconds=seconds))
    turns.reschedule(table)
    table.save()


@transaction.atomic
def remove_player(*, game_id: str, moderator: Player, reason: str, player: Player) -> None:
    table = _take_charge(game_id, moderator, "remove_player", reason, player)
    if player.is_staff:
        staff.require_may_sanction(moderator, player)
    table.require_status(Status.WAITING, Status.PLAYING)
    seat = table.seat_of(player)
    if seat is None or (table.game.has_started and seat not in table.people_in):
        raise invalid("player", "They are no longer in this game.")
    table.notify(Kind.EJECTED, [seat], detail={"reason": reason})
    lifecycle.withdraw(table, seat, removed=True)
    table.save()


@transaction.atomic
def cancel(*, game_id: str, moderator: Player, reason: str) -> None:
    """Ends a game with no winner. The cups of the rounds in play are never shown."""
    table = _take_charge(game_id, moderator, "cancel", reason)
    table.require_status(Status.WAITING, Status.PLAYING)
    lifecycle.call_off(table, by="moderator")
    table.save()


def _take_charge(
    game_id: str, moderator: Player, action: str, reason: str, player: Player | None = None
) -> Table:
    """Locks the game, checks the moderator and logs the action. A refusal rolls the log back."""
    table = Table.lock(game_id, moderator)
    staff.require_may_act_on_game(moderator, game_id)
    staff.audit(moderator, action, player=player, game=game_id, reason=reason)
    return table


def _hold(table: Table, *, held: bool) -> None:
    table.game.held = held
    turns.arrange(table)
    table.save()
