"""The handovers that concern a player, and what they may say to each."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.identifiers import invite_in
from games.models import Handover, Member
from games.values.clubs import HandoverAnswer, HandoverStatus
from games.values.refusals import Code, RefusedError

MOST_SHOWN = 50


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
    confirmed: bool
    protected_until: datetime | None
    """Until when it needs the former holder's agreement."""
    awaits_a_deal: bool
    invite: str | None
    """For the host, while a seat is on offer."""
    answers: list[str]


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
    organised = Member.objects.filter(player=player, is_organiser=True).values("club")
    hosted = player.seats.filter(is_host=True).values("game")
    in_charge = Q(member__club__in=organised) | Q(seat__game__in=hosted)
    return Handover.objects.filter(Q(former=player) | Q(taker=player) | in_charge)


def open_count(player: Player) -> int:
    """Those that wait for somebody, or that took something of this player's."""
    lost = Q(status=HandoverStatus.PASSED, former=player, undoes=None, is_agreed=False)
    return concerning(player).filter(Q(status=HandoverStatus.OPEN) | lost).count()


def handovers_of(player: Player, *, only: str = "") -> list[HandoverView]:
    """Newest first."""
    found = concerning(player).select_related("former", "taker", "member__club", "seat__game")
    found = found.filter(pk=only) if only else found.order_by("-created_at")[:MOST_SHOWN]
    return [_view(each, player) for each in found]


def answers_open_to(player: Player, handover: Handover) -> list[str]:
    is_former, is_taker = player == handover.former, player == handover.taker
    if handover.status == HandoverStatus.PASSED:
        may_undo = is_former and not handover.undoes_id and _is_still_there(handover)
        return [HandoverAnswer.TAKE_BACK] if may_undo else []
    if handover.status != HandoverStatus.OPEN:
        return []
    if is_former:
        return [*([] if handover.is_agreed else [HandoverAnswer.AGREE]), HandoverAnswer.DECLINE]
    if is_taker or handover.is_confirmed:
        return [HandoverAnswer.DECLINE]
    return [HandoverAnswer.CONFIRM, HandoverAnswer.DECLINE]


def _is_still_there(handover: Handover) -> bool:
    if handover.member:
        return handover.member.left_at is None
    return bool(handover.seat and handover.seat.game.is_in_play)


def _view(handover: Handover, viewer: Player) -> HandoverView:
    member, seat, taker = handover.member, handover.seat, handover.taker
    is_open = handover.status == HandoverStatus.OPEN
    is_protected = is_open and not handover.is_agreed and handover.protected_until > timezone.now()
    is_on_offer = is_open and taker is None and viewer != handover.former
    return HandoverView(
        id=handover.pk,
        status=handover.status,
        club=member.club_id if member else None,
        game=seat.game_id if seat else None,
        where=str(member.club if member else seat and seat.game),
        former=handover.former.public_id,
        former_name=handover.former.shown_name,
        taker=taker.public_id if taker else None,
        taker_name=taker.shown_name if taker else None,
        confirmed=handover.is_confirmed,
        protected_until=handover.protected_until if is_protected else None,
        awaits_a_deal=bool(seat and seat.passing_id == handover.pk and seat.game.is_in_play),
        invite=handover.invite if is_on_offer else None,
        answers=answers_open_to(viewer, handover),
    )
