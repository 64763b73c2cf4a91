"""The handovers that concern a player, and what they may say to each."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, Q, QuerySet, When
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.identifiers import invite_in
from games.models import Handover, Member, Seat
from games.projections.claims import witnesses_to
from games.values.claims import Needs, Witnesses
from games.values.clubs import HandoverAnswer, HandoverStatus
from games.values.refusals import Code, RefusedError
from games.values.tables import Status

MOST_SHOWN, MOST_ANNOUNCED = 50, 5


@dataclass(frozen=True, slots=True)
class HandoverView:
    id: str
    status: str
    club: str | None
    game: str | None
    where: str
    """The name of the club or the table."""
    former: str
    former_name: str
    taker: str | None
    taker_name: str | None
    created_at: datetime
    confirmed: bool
    agreed: bool
    objected: bool
    needs: Needs | None
    """Who has yet to confirm an open claim. It is None for any other handover."""
    has_too_few_witnesses: bool
    has_rivals: bool
    """Another claim on the same place is open."""
    you_confirmed: bool
    protected_until: datetime | None
    """The earliest time at which the place can change hands, as things stand."""
    former_is_on_holiday: bool
    former_has_left: bool
    former_may_be_removed: bool
    you_organise: bool
    code: str | None
    """The code that confirms an open claim. Only the claimant is shown it."""
    invite: str | None
    """The invite to a seat that is on offer. Only the host is shown it."""
    answers: list[str]


@dataclass(frozen=True, slots=True)
class Announcement:
    """A short note of an open handover, for pages that link to it."""

    where: str
    former_name: str
    is_a_claim: bool
    is_from_you: bool
    is_to_you: bool


@dataclass(frozen=True, slots=True)
class Offer:
    game: str
    game_invite: str
    former_name: str
    is_open: bool
    taker: str | None


def no_such_handover() -> RefusedError:
    return RefusedError(Code.NOT_FOUND, _("This link leads to no seat."))


def offer_id(invite: str) -> str:
    offers = Handover.objects.filter(invite=invite_in(invite), seat__isnull=False)
    if (found := offers.values_list("pk", flat=True).first()) is None:
        raise no_such_handover()
    return found


def view_offer(invite: str) -> Offer:
    offer = Handover.objects.get(pk=offer_id(invite))
    assert offer.seat is not None
    game = offer.seat.game
    is_open = offer.status == HandoverStatus.OPEN and offer.taker is None and game.is_in_play
    taker = offer.taker.public_id if offer.taker else None
    return Offer(game.pk, game.invite, offer.former.shown_name, is_open, taker)


def concerning(player: Player) -> QuerySet[Handover]:
    """Returns the handovers that the player is party to, and all claims in their clubs."""
    clubs = Member.objects.filter(player=player, left_at=None).values("club")
    return Handover.objects.filter(_party_to(player) | Q(member__club__in=clubs))


def announced_to(player: Player, *, club_id: str | None = None) -> list[Announcement]:
    """Announces a club's open claims or, with no club, what the player is party to or organises."""
    if club_id:
        found = concerning(player).filter(member__club=club_id)
    else:
        organised = Member.objects.filter(player=player, is_organiser=True).values("club")
        found = Handover.objects.filter(_party_to(player) | Q(member__club__in=organised))
    found = found.filter(status=HandoverStatus.OPEN).exclude(
        former=player, member__left_at__isnull=False
    )
    announcements = (
        Announcement(
            _where(each),
            each.former.shown_name,
            each.member_id is not None,
            is_from_you=each.former == player,
            is_to_you=each.taker == player,
        )
        for each in _most_pressing_first(found, player)[:MOST_ANNOUNCED]
    )
    return list(dict.fromkeys(announcements))


def seats_on_their_way(player: Player) -> list[tuple[str, str, bool]]:
    """The id and name of each table that has a seat of this player's place, but not the player.

    The third part says whether the seat will pass: a game dealt all at once has no next deal.
    """
    # Told that a seat must have a place, PostgreSQL sees how few do. Otherwise it plans for all.
    in_a_place = Seat.objects.filter(member__isnull=False, member__player=player)
    seats = in_a_place.filter(game__status=Status.PLAYING, game__rated=False)
    awaited = seats.exclude(game__seats__player=player).select_related("game__club", "game__season")
    return [(seat.game_id, seat.game.title, not seat.game.rules.at_once) for seat in awaited]


def handovers_of(player: Player, *, only: str = "") -> list[HandoverView]:
    found = concerning(player).filter(pk=only) if only else concerning(player)
    places = {each.club_id: each for each in Member.objects.filter(player=player, left_at=None)}
    return [
        _view(each, player, places.get(each.member.club_id) if each.member else None)
        for each in _most_pressing_first(found, player)[:MOST_SHOWN]
    ]


def answers_open_to(player: Player, handover: Handover, place: Member | None) -> list[str]:
    """Lists the answers that the player may give. `place` is theirs in the claim's club."""
    return _answers(player, handover, place, _witnesses(handover))


def _party_to(player: Player) -> Q:
    hosted = player.seats.filter(is_host=True).values("game")
    return Q(former=player) | Q(taker=player) | Q(seat__game__in=hosted)


def _most_pressing_first(found: QuerySet[Handover], player: Player) -> QuerySet[Handover]:
    """Sorts by urgency, so that a flood of claims cannot hide one that is about to take a place."""
    rank = Case(
        When(~Q(status=HandoverStatus.OPEN), then=3),
        When(Q(taker=player) | Q(former=player, confirmed_at__isnull=False), then=0),
        When(Q(former=player) | Q(confirmed_at__isnull=False), then=1),
        default=2,
    )
    related = found.select_related("former", "taker", "member__club", "seat__game")
    return related.order_by(rank, "-created_at", "pk")


def _witnesses(handover: Handover) -> Witnesses | None:
    is_unconfirmed = handover.status == HandoverStatus.OPEN and handover.confirmed_at is None
    return witnesses_to(handover) if is_unconfirmed else None


def _answers(
    player: Player, handover: Handover, place: Member | None, witnesses: Witnesses | None
) -> list[str]:
    if handover.status != HandoverStatus.OPEN:
        return []
    is_holder = player == handover.former and (handover.member is None or place is not None)
    is_in_charge = place.is_organiser if place else handover.member is None
    is_asked = bool(place and witnesses and witnesses.waits_for(place.pk, handover.confirmed_by))
    open_to_them = {
        HandoverAnswer.CONFIRM: is_asked,
        HandoverAnswer.AGREE: is_holder and not (handover.is_agreed or is_asked),
        HandoverAnswer.DECLINE: is_holder or is_in_charge or player == handover.taker,
    }
    return [answer for answer, is_open in open_to_them.items() if is_open]


def _where(handover: Handover) -> str:
    return str(handover.member.club if handover.member else handover.seat and handover.seat.game)


def _view(handover: Handover, viewer: Player, place: Member | None) -> HandoverView:
    member, seat, taker, now = handover.member, handover.seat, handover.taker, timezone.now()
    is_open, witnesses = handover.status == HandoverStatus.OPEN, _witnesses(handover)
    needs = witnesses.needs(handover.confirmed_by) if witnesses else Needs(False, 0)
    claims_on_it = Handover.objects.filter(member=member, status=HandoverStatus.OPEN)
    is_on_offer = is_open and taker is None and viewer != handover.former
    return HandoverView(
        id=handover.pk,
        status=handover.status,
        club=member.club_id if member else None,
        game=seat.game_id if seat else None,
        where=_where(handover),
        former=handover.former.public_id,
        former_name=handover.former.shown_name,
        taker=taker.public_id if taker else None,
        taker_name=taker.shown_name if taker else None,
        created_at=handover.created_at,
        confirmed=handover.confirmed_at is not None,
        agreed=handover.is_agreed,
        objected=handover.is_objected,
        needs=needs if is_open and member else None,
        has_too_few_witnesses=bool(witnesses and witnesses.are_too_few),
        has_rivals=bool(is_open and member and claims_on_it.count() > 1),
        you_confirmed=bool(place and place.pk in handover.confirmed_by),
        protected_until=handover.passes_at if is_open and not handover.may_pass(now) else None,
        former_is_on_holiday=handover.former.holiday_end(now) is not None,
        former_has_left=bool(member and member.left_at),
        former_may_be_removed=bool(
            member and member.player == handover.former and not member.was_removed
        ),
        you_organise=bool(place and place.is_organiser),
        code=handover.code if is_open and member and viewer == taker else None,
        invite=handover.invite if is_on_offer else None,
        answers=_answers(viewer, handover, place, witnesses),
    )
