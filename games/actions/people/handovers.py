"""Answering a claim on a place, or the offer of a chair."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.clubs import claims
from games.actions.core import handovers
from games.actions.table import Table
from games.identifiers import is_id
from games.models import Handover, Member
from games.moderation.standing import require_may_play
from games.projections.handovers import answers_open_to, concerning, no_such_handover
from games.values.clubs import HandoverAnswer, HandoverStatus
from games.values.refusals import Code, RefusedError


@transaction.atomic
def answer(*, handover_id: str, player: Player, reply: str, code: str = "") -> str:
    """Returns the id of the handover answered. To confirm, the code picks the claim."""
    found = concerning(player).filter(pk=handover_id).first() if is_id(handover_id) else None
    if found is None:
        raise no_such_handover()
    require_may_play(player)
    if reply == HandoverAnswer.CONFIRM and found.member and found.taker != player:
        found = claims.with_the_code(found, code, typist=player)
    handover = _locked(found)
    club_id = handover.member.club_id if handover.member else ""
    mine = Member.objects.filter(club=club_id, player=player, left_at=None).first()
    if reply not in answers_open_to(player, handover, mine):
        if not _is_so_already(handover, reply, mine):
            raise RefusedError(Code.WRONG_STATUS, _("That is not yours to decide now."))
        return handover.pk
    match HandoverAnswer(reply):
        case HandoverAnswer.CONFIRM:
            assert mine is not None
            claims.confirm(handover, by=mine)
        case HandoverAnswer.AGREE:
            handover.is_agreed = True
            handover.save(update_fields=["is_agreed"])
        case HandoverAnswer.DECLINE:
            handovers.decline([handover], by=player)
            if handover.member and handover.is_objected:
                claims.tell_of_the_objection(handover)
    claims.pass_if_due(handover, timezone.now())
    return handover.pk


def _locked(handover: Handover) -> Handover:
    if handover.seat is None:
        return claims.lock(handover)
    Table.lock(handover.seat.game_id)
    return Handover.objects.get(pk=handover.pk)


def _is_so_already(handover: Handover, reply: str, mine: Member | None) -> bool:
    """Whether the reply is already in effect, after a double tap or others' confirmations."""
    stands = handover.status != HandoverStatus.DECLINED
    is_confirmed = mine and (mine.pk in handover.confirmed_by or handover.confirmed_at)
    done: dict[str, bool] = {
        HandoverAnswer.CONFIRM: stands and bool(is_confirmed),
        HandoverAnswer.AGREE: stands and handover.is_agreed,
        HandoverAnswer.DECLINE: not stands,
    }
    return done.get(reply, False)
