"""A place in a club passes to a new phone, or an empty chair to someone else.

A handover has no lock of its own: it is guarded by its club's, or by its table's.
"""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.clubs import membership
from games.actions.clubs.locked import LockedClub
from games.actions.core import succession, turns
from games.actions.play import absence
from games.actions.rooms import seating
from games.actions.table import Table
from games.models import Handover, Seat
from games.moderation.standing import is_blocked, require_may_play, why_barred
from games.notifications import outbox
from games.notifications.models import Feed, Kind
from games.plumbing import changes, limits
from games.projections.handovers import answers_open_to, concerning, no_such_handover, offer_id
from games.values.clubs import HandoverAnswer, HandoverStatus
from games.values.presence import Absence
from games.values.refusals import Code, RefusedError, invalid
from games.values.tables import Status

OPEN = HandoverStatus.OPEN


@transaction.atomic
def claim(*, club_id: str, taker: Player, invite: str, player: str) -> str:
    """Says "That's me" of a member. Gives the handover's id."""
    locked = LockedClub.lock(club_id, taker, invite)
    member = locked.member_called(player)
    membership.require_welcome(locked, taker)
    if member.player == taker:
        raise invalid("player", _("That is you."))
    mine = Handover.objects.filter(member__club=club_id, taker=taker, status=OPEN)
    if again := mine.filter(member=member).first():
        return again.pk
    if is_blocked(taker, by=[member.player]):
        raise RefusedError(Code.FORBIDDEN, _("You cannot join this club."))
    limits.CLAIMS.spend(taker.pk)
    mine.update(status=HandoverStatus.DECLINED)
    handover = Handover.objects.create(member=member, former=member.player, taker=taker)
    _tell(handover, Kind.CLAIMED, member.player)
    locked.notify(Kind.CLAIM, [each for each in locked.organisers if each != member.player])
    return handover.pk


@transaction.atomic
def offer_seat(*, game_id: str, host: Player, seat: int) -> str:
    """Gives the handover's id. Whoever is sent its link can take the seat."""
    table = Table.lock(game_id, host)
    table.require_host()
    table.require_status(Status.PLAYING)
    empty = next((each for each in table.people_in if each.number == seat), None)
    if not (empty and empty.player and table.is_absent(empty)) or empty.is_host or empty.passing_id:
        raise invalid("seat", _("Only the seat of another player who is away can be offered."))
    if again := Handover.objects.filter(seat=empty, status=OPEN).first():
        return again.pk
    limits.CLAIMS.spend(host.pk)
    handover = Handover.objects.create(seat=empty, former=empty.player, is_confirmed=True)
    _tell(handover, Kind.CLAIMED, empty.player)
    return handover.pk


@transaction.atomic
def accept_offer(*, invite: str, taker: Player) -> str:
    """Gives the handover's id."""
    handover = _locked(offer_id(invite))
    if handover.taker == taker:
        return handover.pk
    assert handover.seat is not None
    table = Table.lock(handover.seat.game_id, taker)
    require_may_play(taker)
    if handover.taker or handover.status != OPEN or _is_overtaken(handover):
        raise RefusedError(Code.WRONG_STATUS, _("This seat is no longer on offer."))
    if table.actors_seat or is_blocked(taker, by=[seat.player for seat in table.seats]):
        raise RefusedError(Code.FORBIDDEN, _("You cannot join this table."))
    seating.require_room_for_a_table(taker)
    handover.taker = taker
    _pass_if_allowed(handover)
    return handover.pk


@transaction.atomic
def answer(*, handover_id: str, player: Player, reply: str) -> None:
    if not concerning(player).filter(pk=handover_id).exists():
        raise no_such_handover()
    handover = _locked(handover_id)
    require_may_play(player)
    if reply not in answers_open_to(player, handover):
        if not _is_so_already(handover, reply):
            raise RefusedError(Code.WRONG_STATUS, _("That is not yours to decide now."))
        return
    match HandoverAnswer(reply):
        case HandoverAnswer.CONFIRM:
            handover.is_confirmed = True
            _pass_if_allowed(handover)
        case HandoverAnswer.AGREE:
            handover.is_agreed = True
            # An organiser's own word is enough for their own place.
            handover.is_confirmed |= bool(handover.member and handover.member.is_organiser)
            _pass_if_allowed(handover)
        case HandoverAnswer.DECLINE:
            _decline(handover, by=player)
        case HandoverAnswer.TAKE_BACK:
            _take_back(handover)


def pass_those_whose_day_is_up() -> None:
    """Confirmed, but kept waiting because the holder had only just been here."""
    waiting = Handover.objects.filter(status=OPEN, is_confirmed=True, taker__isnull=False)
    for handover_id in waiting.values_list("pk", flat=True):
        with transaction.atomic():
            if (handover := _locked(handover_id)).status == OPEN:
                _pass_if_allowed(handover)


def _locked(handover_id: str) -> Handover:
    found = Handover.objects.filter(pk=handover_id)
    club_id, game_id = found.values_list("member__club", "seat__game").get()
    if club_id:
        LockedClub.lock(club_id)
    else:
        Table.lock(game_id)
    return found.get()


def _is_so_already(handover: Handover, reply: str) -> bool:
    """For the second of two taps."""
    stands = handover.status in (OPEN, HandoverStatus.PASSED)
    done: dict[str, bool] = {
        HandoverAnswer.CONFIRM: stands and handover.is_confirmed,
        HandoverAnswer.AGREE: stands and handover.is_agreed,
        HandoverAnswer.DECLINE: handover.status == HandoverStatus.DECLINED,
        HandoverAnswer.TAKE_BACK: handover.status == HandoverStatus.TAKEN_BACK,
    }
    return done.get(reply, False)


def _is_overtaken(handover: Handover) -> bool:
    if member := handover.member:
        return member.left_at is not None or member.player != handover.former
    seat = handover.seat
    assert seat is not None
    is_empty = seat.is_absent(seat.game, timezone.now()) or handover.is_agreed
    return not (seat.game.is_in_play and seat.player == handover.former and is_empty)


def _pass_if_allowed(handover: Handover) -> None:
    taker = handover.taker
    may_pass = handover.is_agreed or timezone.now() >= handover.protected_until
    if _is_overtaken(handover) or (taker and (not taker.is_active or why_barred(taker))):
        _decline(handover, by=None)
        return
    if taker and handover.is_confirmed and may_pass:
        _pass(handover, taker)
        _tell(handover, Kind.PASSED_ON, handover.former)
    handover.save(update_fields=["taker", "status", "is_confirmed", "is_agreed"])


def _pass(handover: Handover, taker: Player) -> None:
    """The place passes now, and each seat at its next deal."""
    handover.status = HandoverStatus.PASSED
    if member := handover.member:
        locked = LockedClub(member.club)
        # Someone with a new phone has often joined afresh before they think of this.
        if afresh := locked.place_of(taker):
            member.is_organiser |= afresh.is_organiser
            member.save()
            membership.end_membership(locked, afresh)
            member.refresh_from_db()
        member.player, member.sits_out = taker, ""
        member.save()
        Feed.objects.filter(club=member.club, added_by=handover.former).delete()
        changes.hang_up_on(handover.former.public_id)
        _tell(handover, Kind.PASSED_TO_YOU, taker)
    for table, seat in _seats_held(handover, by=handover.former):
        seat.passing = handover
        seat.save(update_fields=["passing"])
        if not table.game.has_started:
            succession.pass_seats(table)
        elif seat in table.people_in and not seat.away and not handover.undoes:
            # Nobody is there to finish this round.
            absence.mark_away(table, seat, Absence.HANDED_OVER)
            turns.arrange(table)
        table.save()


def _seats_held(handover: Handover, *, by: Player) -> Iterator[tuple[Table, Seat]]:
    which = Q(game__club=handover.member.club_id) if handover.member else Q(pk=handover.seat_id)
    seats = by.seats.filter(which, game__ended_at=None).order_by("game_id")
    for game_id in seats.values_list("game_id", flat=True):
        table = Table.lock(game_id)
        if (seat := table.seat_of(by)) and table.game.ended_at is None:
            yield table, seat


def _take_back(handover: Handover) -> None:
    """From whoever has it by now, and with nobody's leave."""
    former, held = handover.former, handover.member or handover.seat
    assert held is not None
    assert held.player is not None
    if handover.member:
        membership.require_welcome(LockedClub(handover.member.club), former)
    for table, seat in _seats_held(handover, by=former):
        seat.passing = None
        seat.save(update_fields=["passing"])
        if seat in table.people_in:
            absence.note_presence(table, seat)
            turns.arrange(table)
        table.save()
    if (holder := held.player) != former:
        way_back = Handover.objects.create(
            member=handover.member,
            seat=handover.seat,
            former=holder,
            taker=former,
            status=HandoverStatus.PASSED,
            is_agreed=True,
            undoes=handover,
        )
        _pass(way_back, former)
    if loser := handover.taker if holder == former else holder:
        _tell(handover, Kind.TAKEN_BACK, loser)
    handover.status = HandoverStatus.TAKEN_BACK
    handover.save(update_fields=["status"])


def _decline(handover: Handover, *, by: Player | None) -> None:
    handover.status = HandoverStatus.DECLINED
    handover.save(update_fields=["status", "taker"])
    if handover.taker and handover.taker != by:
        _tell(handover, Kind.CLAIM_DECLINED, handover.taker)


def _tell(handover: Handover, kind: Kind, player: Player) -> None:
    club_id = handover.member.club_id if handover.member else None
    game_id = handover.seat.game_id if handover.seat else None
    outbox.notify([player], kind=kind, club_id=club_id, game_id=game_id)
