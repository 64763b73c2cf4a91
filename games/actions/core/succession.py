"""Seats change hands at a deal, so that no cup is ever seen by two people."""

from games.actions.core.locked import LockedGame
from games.models import Handover, Seat
from games.moderation.standing import why_barred
from games.notifications.models import Kind
from games.plumbing import changes
from games.values.clubs import HandoverStatus
from games.values.events import SeatPassed

_FRESH = {
    **dict.fromkeys(("plan", "plan_round", "missed_round", "looked_at")),
    **dict.fromkeys(("away", "on_holiday", "is_muted"), False),
    **dict.fromkeys(("missed", "seen_message"), 0),
}


def pass_seats(table: LockedGame) -> None:
    """Call when new cups have just been dealt, or before there are any."""
    for seat in table.seats:
        if handover := seat.passing:
            seat.passing = None
            if _still_holds(table, seat, handover):
                _pass(table, seat, handover)
            elif handover.seat_id:
                Handover.objects.filter(pk=handover.pk).update(status=HandoverStatus.DECLINED)
            seat.save()


def _still_holds(table: LockedGame, seat: Seat, handover: Handover) -> bool:
    """A seat that was offered for being empty stays with a player who has come back to it."""
    taker = handover.taker
    if taker is None or not taker.is_active or why_barred(taker) or table.seat_of(taker):
        return False
    return bool(handover.member_id or handover.is_agreed or table.is_absent(seat))


def _pass(table: LockedGame, seat: Seat, handover: Handover) -> None:
    game, former, taker = table.game, seat.player, handover.taker
    assert former is not None
    assert taker is not None
    if seat.notes:
        handover.notes[game.pk] = seat.notes
        handover.save(update_fields=["notes"])
    seat.notes = handover.undoes.notes.get(game.pk, "") if handover.undoes else ""
    seat.player, seat.seen_seq = taker, game.last_seq
    vars(seat).update(_FRESH)
    game.rated = False
    game.edition += 1
    table.tell(SeatPassed(seat.number, taker.public_id, former.public_id))
    table.notify(Kind.PASSED_TO_YOU, [seat])
    for player in (former, taker):
        changes.hang_up_on(player.public_id)
