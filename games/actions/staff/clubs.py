"""What a moderator does to a club."""

from django.db import transaction

from games.accounts.models import Player
from games.actions.clubs.locked import LockedClub
from games.actions.clubs.membership import end_membership
from games.moderation import staff
from games.notifications.models import Kind
from games.values.refusals import invalid


@transaction.atomic
def remove_member(*, club_id: str, moderator: Player, reason: str, player: Player) -> None:
    locked = _take_charge(club_id, moderator, "remove_member", reason, player)
    if (member := locked.place_of(player)) is None:
        raise invalid("player", "They are no longer in this club.")
    end_membership(locked, member, removed=True)
    locked.notify(Kind.EJECTED, [player], reason=reason)


@transaction.atomic
def appoint(*, club_id: str, moderator: Player, reason: str, player: Player) -> None:
    """Adds an organiser, as is needed when a club's only organiser can no longer sign in."""
    locked = _take_charge(club_id, moderator, "add_organiser", reason, player)
    if not locked.club.present.filter(player=player).update(is_organiser=True):
        raise invalid("player", "They are no longer in this club.")
    locked.notify(Kind.ORGANISING, [player])


def _take_charge(
    club_id: str, moderator: Player, action: str, reason: str, player: Player
) -> LockedClub:
    locked = LockedClub.lock(club_id)
    staff.require_may_act_on_club(moderator, club_id)
    staff.audit(moderator, action, player=player, club=club_id, reason=reason)
    return locked
