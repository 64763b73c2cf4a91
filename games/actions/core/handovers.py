"""What claims and offers share: telling people of one, and ending one that has not passed."""

from collections.abc import Iterable

from django.db.models import QuerySet

from games.accounts.models import Player
from games.models import Handover
from games.notifications import outbox
from games.notifications.models import Kind
from games.values.clubs import HandoverStatus


def still_open(**which: object) -> QuerySet[Handover]:
    return Handover.objects.filter(status=HandoverStatus.OPEN, **which)


def tell(handover: Handover, kind: Kind, players: Iterable[Player]) -> None:
    club_id = handover.member.club_id if handover.member else None
    game_id = handover.seat.game_id if handover.seat else None
    outbox.notify(list(players), kind=kind, club_id=club_id, game_id=game_id)


def decline(handovers: Iterable[Handover], *, by: Player | None = None) -> None:
    """Ends handovers without passing them. Call with their club or their table locked."""
    for handover in handovers:
        handover.status = HandoverStatus.DECLINED
        handover.is_objected = by == handover.former
        handover.save(update_fields=["status", "is_objected"])
        if handover.taker and handover.taker != by:
            tell(handover, Kind.CLAIM_DECLINED, [handover.taker])
