"""Claims, which pass a place in a club to another account. The club's lock guards a claim."""

import logging
from datetime import datetime
from string import digits

from django.db import InterfaceError, OperationalError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.clubs import membership, places
from games.actions.clubs.locked import LockedClub
from games.actions.core import handovers, locks, succession, turns
from games.actions.play import absence
from games.actions.rooms import lifecycle
from games.actions.table import Table
from games.identifiers import is_id
from games.models import Handover, Member, Pulse, Seat
from games.notifications.models import Feed, Kind
from games.plumbing import changes, limits
from games.plumbing.prepared import prepared
from games.projections.claims import claimable, witnesses_to
from games.values.claims import CODE_LENGTH, LAPSES_AFTER, code_in
from games.values.clubs import HandoverStatus
from games.values.presence import Absence
from games.values.refusals import Code, RefusedError, invalid

logger = logging.getLogger(__name__)

MOST_ASKED = 12
"""The most members who are asked to confirm a claim, since anyone with the link can make one."""


@transaction.atomic
def claim(*, club_id: str, taker: Player, invite: str, player: str) -> str:
    """Opens a claim by `taker` on the place that `player` holds, and returns its id."""
    locked = LockedClub.lock(club_id, taker, invite)
    member = claimable(club_id).filter(player__public_id=player if is_id(player) else "").first()
    if member is None:
        raise RefusedError(Code.NOT_FOUND, _("They are not in this club."))
    if member.player == taker:
        raise invalid("player", _("That is you."))
    if locked.place_of(taker):
        detail = _("You have a place in this club. Leave it first, and its points will follow you.")
        raise RefusedError(Code.FORBIDDEN, detail)
    locks.hold(taker)
    membership.require_welcome(locked, taker, member)
    mine = handovers.still_open(member__club=club_id, taker=taker)
    if again := mine.filter(member=member).first():
        return again.pk
    limits.CLAIMS.spend(taker.pk)
    handovers.decline(mine, by=taker)
    made = Handover.objects.create(
        member=member, former=member.player, taker=taker, code=_new_code(member)
    )
    if member.left_at is None:
        handovers.tell(made, Kind.CLAIMED, [member.player])
    witnesses = witnesses_to(made)
    asked = locked.club.present.filter(pk__in=witnesses.organisers or witnesses.asked - {member.pk})
    locked.notify(Kind.CLAIM, [each.player for each in asked.select_related("player")[:MOST_ASKED]])
    return made.pk


def with_the_code(shown: Handover, typed: str, *, typist: Player) -> Handover:
    """Finds the claim that has the typed code, since claims on one place all look alike."""
    limits.WRONG_CLAIM_CODES.refuse_if_spent(typist.pk)
    if len(code := code_in(typed)) != CODE_LENGTH:
        raise invalid("code", _("Type the six digits that the new phone shows."))
    meant = Q(status=HandoverStatus.OPEN) | Q(pk=shown.pk)
    if (found := Handover.objects.filter(meant, member=shown.member, code=code).first()) is None:
        limits.WRONG_CLAIM_CODES.spend(typist.pk)
        raise invalid("code", _("No claim on this place has that code."))
    return found


def lock(claimed: Handover) -> Handover:
    """Locks every row that passing the claim would change, and returns the claim reloaded."""
    assert claimed.taker is not None
    locks.take_all_of(claimed.former, claimed.taker)
    return Handover.objects.select_related("former", "taker", "member__club").get(pk=claimed.pk)


def confirm(claimed: Handover, *, by: Member) -> None:
    claimed.confirmed_by = sorted({*claimed.confirmed_by, by.pk})
    claimed.is_agreed |= by == claimed.member
    if not witnesses_to(claimed).needs(claimed.confirmed_by):
        claimed.confirmed_at = timezone.now()
    claimed.save(update_fields=["confirmed_by", "confirmed_at", "is_agreed"])


def tell_of_the_objection(claimed: Handover) -> None:
    """Notifies the organisers, who can act on it, and the members who confirmed the claim."""
    assert claimed.member is not None
    concerned = Q(is_organiser=True) | Q(pk__in=claimed.confirmed_by)
    members = claimed.member.club.present.filter(concerned).exclude(pk=claimed.member.pk)
    handovers.tell(
        claimed, Kind.CLAIM_OBJECTED, (m.player for m in members.select_related("player"))
    )


def sweep() -> None:
    """Passes the claims that are due.

    Time is read from the clock's last beat, so that after an outage a holder gets the lost time
    back before their place can pass.
    """
    for claimed in _confirmed():
        beat = Pulse.objects.values_list("at", flat=True).first()
        if beat is None or not claimed.may_pass(beat):
            continue
        try:
            with transaction.atomic():
                pass_if_due(lock(claimed), beat)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            logger.exception("A claim failed, and will try again", extra={"claim": claimed.pk})


def lapsed() -> QuerySet[Handover]:
    return handovers.still_open(confirmed_at=None, created_at__lt=timezone.now() - LAPSES_AFTER)


def pass_if_due(claimed: Handover, now: datetime) -> None:
    member, taker = claimed.member, claimed.taker
    if not (member and taker and claimed.status == HandoverStatus.OPEN and claimed.may_pass(now)):
        return
    locked = LockedClub(member.club)
    try:
        membership.require_welcome(locked, taker, member)
    except RefusedError:
        handovers.decline([claimed])
        return
    claimed.status = HandoverStatus.PASSED
    claimed.save(update_fields=["status"])
    handovers.decline(handovers.still_open(member=member))
    _pass_the_place(locked, member, taker)
    _point_seats_at(member, claimed.former)
    places.after_an_arrival(locked)
    handovers.tell(claimed, Kind.PASSED_TO_YOU, [taker])
    handovers.tell(claimed, Kind.PASSED_ON, [claimed.former])


@prepared
def _confirmed() -> QuerySet[Handover]:
    return handovers.still_open(seat=None, confirmed_at__isnull=False).select_related("former")


def _new_code(member: Member) -> str:
    taken = set(handovers.still_open(member=member).values_list("code", flat=True))
    while (code := get_random_string(CODE_LENGTH, digits)) in taken:
        pass
    return code


def _pass_the_place(locked: LockedClub, member: Member, taker: Player) -> None:
    former, club = member.player, locked.club
    # Someone with a new phone has often joined afresh before they think of claiming.
    if afresh := club.members.filter(player=taker).first():
        handovers.decline(handovers.still_open(member=afresh))
        places.fold(afresh, into=member)
    removed_at = member.left_at if member.was_removed else None
    member.player, member.sits_out, member.left_at, member.was_removed = taker, "", None, False
    member.save()
    if removed_at:
        # A removal applies to the person, not the place, so record it on a row of their own.
        club.members.create(player=former, left_at=removed_at, was_removed=True)
    Feed.objects.filter(club=club, added_by=former).update(added_by=taker)
    changes.hang_up_on(former.public_id)


def _point_seats_at(member: Member, former: Player) -> None:
    """Links the place to its unrated seats, so that each deal seats whoever holds it.

    Rated games are left alone, because a rating belongs to an account.
    """
    seats = Seat.objects.filter(game__club=member.club_id, game__ended_at=None, game__rated=False)
    seats.filter(player=former, member=None).update(member=member)
    for game_id in seats.filter(member=member).values_list("game", flat=True).distinct():
        table = Table.lock(game_id)
        if table.game.has_started:
            for seat in table.people_in:
                if seat.member_id == member.pk:
                    _until_the_deal(table, seat, holder=member.player)
            turns.arrange(table)
        else:
            succession.pass_seats(table)
            # A seat cannot pass to a holder who already has one here, so it is freed.
            for seat in [each for each in table.people if each.has_passed_on(table.game)]:
                lifecycle.withdraw(table, seat)
        table.save()


def _until_the_deal(table: Table, seat: Seat, *, holder: Player) -> None:
    if seat.player == holder:
        absence.note_presence(table, seat)
    elif seat.has_passed_on(table.game):
        succession.withdraw_offer(seat)
        if not seat.away:
            absence.mark_away(table, seat, Absence.HANDED_OVER, tell_them=False)
