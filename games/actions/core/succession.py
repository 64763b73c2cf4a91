"""Passes seats to new players, only at a deal, so that no cup is ever seen by two people."""

from games.accounts.models import Player
from games.actions.core import handovers
from games.actions.core.locked import LockedGame
from games.models import Seat, ShelvedNotes
from games.moderation.standing import may_play, why_barred
from games.notifications.models import Feed, Kind
from games.plumbing import changes
from games.values.clubs import HandoverStatus
from games.values.events import SeatPassed

_FRESH = {
    **dict.fromkeys(("plans", "missed_at", "missed_round", "looked_at")),
    **dict.fromkeys(("on_holiday", "is_muted"), False),
    **dict.fromkeys(("missed", "seen_message"), 0),
}


def heir_of(table: LockedGame, seat: Seat) -> Player | None:
    """Whoever now holds the seat's place in its club, if they can sit down at the next deal."""
    if seat.member is None or not seat.has_passed_on(table.game):
        return None
    holder = seat.member.player
    return holder if holder.is_active and not (holder.is_banned or table.seat_of(holder)) else None


def pass_seats(table: LockedGame) -> None:
    """Call when new cups have just been dealt, or before there are any."""
    for seat in table.people:
        if heir := heir_of(table, seat):
            Feed.objects.filter(series=table.game.series, added_by=seat.player).update(
                added_by=heir
            )
            _pass(table, seat, heir)
        elif table.game.has_started and table.is_absent(seat):
            _pass_if_offered(table, seat)


def withdraw_offer(seat: Seat) -> None:
    """Ends any offer of the seat. Call when its player returns, goes out or loses it."""
    handovers.decline(handovers.still_open(seat=seat))


def _pass_if_offered(table: LockedGame, seat: Seat) -> None:
    if (offer := handovers.still_open(seat=seat).first()) is None:
        return
    taker = offer.taker
    if seat not in table.people_in or (taker and (not may_play(taker) or table.seat_of(taker))):
        withdraw_offer(seat)
    elif taker and offer.may_pass(table.now):
        offer.status = HandoverStatus.PASSED
        offer.save(update_fields=["status"])
        handovers.tell(offer, Kind.PASSED_ON, [offer.former])
        seat.member = None
        _pass(table, seat, taker)


def _pass(table: LockedGame, seat: Seat, taker: Player) -> None:
    game, former = table.game, seat.player
    assert former is not None
    if seat.notes:
        ShelvedNotes.objects.update_or_create({"notes": seat.notes}, game=game, player=former)
    shelved = ShelvedNotes.objects.filter(game=game, player=taker)
    seat.notes = shelved.values_list("notes", flat=True).first() or ""
    shelved.delete()
    seat.player, seat.seen_seq = taker, game.last_seq
    vars(seat).update(_FRESH)
    is_barred = game.has_started and bool(why_barred(taker)) and game.has_stand_in
    seat.away = is_barred or bool(game.score and seat.number in game.score.resigned)
    seat.save()
    game.edition += 1
    table.tell(SeatPassed(seat.number, taker.public_id, former.public_id))
    table.notify(Kind.PASSED_TO_YOU, [seat])
    for player in (former, taker):
        changes.hang_up_on(player.public_id)
