"""Players who are not there: nudging them, standing in for them, and their coming back."""

import math

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import succession, turns
from games.actions.table import Table
from games.models import OpenRound, Seat
from games.moderation.standing import is_blocked, require_may_speak
from games.notifications.models import Kind
from games.plumbing import limits
from games.projections.game import GameView
from games.values.events import Returned, WentAway
from games.values.presence import Absence
from games.values.refusals import Code, RefusedError
from games.values.tables import Status
from games.wording.times import moment


def mark_away(table: Table, seat: Seat, reason: Absence, *, tell_them: bool = True) -> None:
    seat.away = True
    seat.save(update_fields=["away"])
    table.tell(WentAway(seat.number, reason))
    if tell_them:
        table.notify(Kind.AWAY, [seat])


def note_presence(table: Table, seat: Seat) -> None:
    if seat.away:
        table.tell(Returned(seat.number))
        succession.withdraw_offer(seat)
    if seat.away or seat.missed:
        seat.away, seat.missed = False, 0
        seat.save(update_fields=["away", "missed"])


@transaction.atomic
def come_back(*, game_id: str, player: Player) -> GameView:
    table = Table.lock(game_id, player)
    seat = table.require_seat()
    table.require_status(Status.PLAYING)
    if seat.number not in table.score.resigned:
        note_presence(table, seat)
    turns.arrange(table)
    return table.saved_view()


@transaction.atomic
def nudge(*, game_id: str, player: Player, round_number: int | None = None) -> GameView:
    table = Table.lock(game_id, player)
    table.require_seat()
    require_may_speak(player)
    current = _waiting_for_another(table, round_number)
    slow = table.mover(current)
    if is_blocked(player, by=[slow.player]):
        raise RefusedError(Code.FORBIDDEN, _("You cannot nudge this player."))
    allowed_at = current.timing.nudge_at
    assert allowed_at is not None
    if table.now < allowed_at:
        detail = _("You can nudge from %(when)s.") % {"when": moment(allowed_at)}
        wait = math.ceil((allowed_at - table.now).total_seconds())
        raise RefusedError(Code.RATE_LIMITED, detail, retry_after=wait)
    limits.NUDGES.spend(player.pk)
    for each in table.rounds_on(slow):
        each.timing = each.timing.nudged(table.now)
    table.notify(Kind.NUDGE, [slow])
    table.announce()
    return table.saved_view()


@transaction.atomic
def call_the_stand_in(
    *, game_id: str, player: Player, version: int, round_number: int | None = None
) -> GameView:
    """Hands a long-silent player's seat to the stand-in, at a table with no clock to do it."""
    table = Table.lock(game_id, player)
    table.require_seat()
    if round_number is None:
        table.require_version(version)
    else:
        table.require_round(round_number, version)
    current = _waiting_for_another(table, round_number)
    allowed_at = table.game.stand_in_from(current)
    if allowed_at is None:
        raise RefusedError(Code.WRONG_STATUS, _("At this table the clock sees to that."))
    if table.now < allowed_at:
        detail = _("You can hand this seat over from %(when)s.") % {"when": moment(allowed_at)}
        raise RefusedError(Code.WRONG_STATUS, detail)
    mark_away(table, table.mover(current), Absence.HANDED_OVER)
    turns.arrange(table)
    return table.saved_view()


def _waiting_for_another(table: Table, number: int | None) -> OpenRound:
    """The round of this number, or with none the first that waits for another player."""
    mine = table.require_seat()
    table.require_status(Status.PLAYING)
    for each in table.rounds:
        if number in (None, each.number) and each.timing.is_running and each.turn != mine.number:
            return each
    raise RefusedError(Code.WRONG_STATUS, _("The table is not waiting for anyone else."))
