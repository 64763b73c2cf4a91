"""Joining a game, starting it, leaving it, and calling it off."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import locks, succession
from games.actions.rooms import dealing, seating
from games.actions.table import Table
from games.engine import play
from games.engine.rules import MIN_PLAYERS
from games.models import Seat
from games.moderation.standing import is_blocked, require_may_play
from games.notifications.models import Kind
from games.plumbing import limits
from games.projections.access import check_visible, has_left, no_seat
from games.projections.game import GameView
from games.values.events import Cancelled, Left, Removed, Returned
from games.values.refusals import Code, RefusedError
from games.values.tables import Origin, Status


@transaction.atomic
def join(*, game_id: str, player: Player, invite: str = "") -> GameView:
    table = Table.lock(game_id, player)
    if table.actors_seat is None:
        check_visible(game_id, player, invite)
    sit_down(table)
    return table.saved_view()


def sit_down(table: Table) -> None:
    """Takes a new seat, or the one that a rematch or a challenge has been keeping."""
    seat, player = table.actors_seat, table.actor
    assert player is not None
    locks.hold(player)
    require_may_play(player)
    if seat is None:
        if is_blocked(player, by=[each.player for each in table.seats]):
            raise RefusedError(Code.FORBIDDEN, _("You cannot join this table."))
        seating.require_fit_to_rate(table.game, [player, *(each.player for each in table.people)])
        seating.require_room_for_a_table(player)
        table.require_status(Status.WAITING)
        limits.JOINS.spend(player.pk)
        seating.add_seat(table, player=player)
        _tell_the_host(table)
        dealing.deal_if_full(table)
    elif seat.yet_to_accept and table.game.status == Status.WAITING:
        seating.require_fit_to_rate(table.game, [player])
        seat.yet_to_accept = False
        seat.save(update_fields=["yet_to_accept"])
        table.tell(Returned(seat.number))
        if table.game.origin == Origin.CHALLENGE:
            _tell_the_host(table)
        deal_if_everyone_came(table)


def _tell_the_host(table: Table) -> None:
    kind = Kind.JOINED if table.game.origin == Origin.TABLE else Kind.BEGUN
    table.notify(kind, [each for each in table.seats if each.is_host])


def deal_if_everyone_came(table: Table) -> None:
    if len(table.seats) >= MIN_PLAYERS and not table.yet_to_accept:
        dealing.deal(table)


@transaction.atomic
def start(*, game_id: str, host: Player, opener: int | None = None) -> GameView:
    """Starts without anyone yet to accept a rematch, since a clock would run against them."""
    table = seating.lock_waiting_room(game_id, host)
    absent = table.yet_to_accept
    if len(table.seats) - len(absent) < MIN_PLAYERS:
        detail = _("A game needs two players. Invite a friend or add a bot.")
        raise RefusedError(Code.NOT_ENOUGH_PLAYERS, detail)
    for seat in absent:
        seating.free_seat(table, seat, Removed)
    table.notify(Kind.REMOVED, absent)
    seating.require_fit_to_rate(table.game, [seat.player for seat in table.seats])
    dealing.deal(table, opener)
    return table.saved_view()


@transaction.atomic
def resign(*, game_id: str, player: Player, only_while: Status | None = None) -> GameView:
    """`only_while` keeps a "Leave" tapped in the waiting room from resigning a started game."""
    table = Table.lock(game_id, player)
    if table.actors_seat is None and has_left(game_id, player):
        return table.view()
    # Not `require_seat`: someone who is suspended may still leave.
    if (seat := table.actors_seat) is None:
        raise no_seat()
    if seat.number in table.game.seats_gone:
        return table.view()
    table.require_still_theirs(seat)
    table.require_status(*([only_while] if only_while else [Status.WAITING, Status.PLAYING]))
    withdraw(table, seat)
    return table.saved_view()


def withdraw(
    table: Table, seat: Seat, *, removed: bool = False, by_the_clock: bool = False
) -> None:
    """Takes a seat out of a game that is waiting or in play."""
    if table.game.status == Status.PLAYING:
        step = play.resign(table.state(table.rounds[-1]), seat.number, table.dealer)
        if seat.number in step.score.resigned:
            # The seat keeps its dice, and the stand-in plays it to the end.
            seat.away, seat.plans = True, None
            seat.save(update_fields=["away", "plans"])
            succession.withdraw_offer(seat)
        table.take(step, removed=removed, by_the_clock=by_the_clock)
        return
    is_declining = seat.yet_to_accept
    seating.free_seat(table, seat, Removed if removed else Left)
    hosts = [each for each in table.seats if each.is_host]
    if not hosts:
        call_off(table, by="host")
    elif is_declining and len(table.people) >= MIN_PLAYERS:
        deal_if_everyone_came(table)
    elif is_declining:
        table.notify(Kind.DECLINED, hosts)
        if table.game.origin == Origin.CHALLENGE:
            call_off(table, by="rival")


@transaction.atomic
def cancel(*, game_id: str, host: Player) -> GameView:
    table = seating.lock_waiting_room(game_id, host)
    call_off(table, by="host")
    return table.saved_view()


def call_off(table: Table, *, by: str) -> None:
    table.tell(Cancelled(by))
    table.end(Status.CANCELLED)
