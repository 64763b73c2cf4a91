"""What is done in every club of one player, when they leave, merge, return or are sanctioned."""

from django.db.models import Exists, OuterRef

from games.accounts.models import Player
from games.actions.clubs import membership, places
from games.actions.clubs.locked import LockedClub
from games.actions.core import handovers
from games.models import Club, Member
from games.notifications.models import Feed
from games.plumbing import batches
from games.values.clubs import SitsOut


def leave_all(player: Player) -> None:
    """Leaves every club. A name that the player gave a club is erased if no member is left."""
    for club_id in membership.club_ids_of(player):
        membership.leave(club_id=club_id, player=player)
    members = Member.objects.filter(club=OuterRef("pk"), left_at=None)
    batches.update(Club.objects.filter(~Exists(members), named_by=player), name="")


def move_places(guest: Player, into: Player) -> None:
    """Moves the guest's places, merging any in the same club. Call after `take_all_of` both."""
    for theirs in Member.objects.filter(player=guest).select_related("club"):
        locked, club = LockedClub(theirs.club), theirs.club
        mine = club.members.filter(player=into).first()
        claims = handovers.still_open(member__club=club)
        is_present = theirs.left_at is None
        handovers.decline(
            claims.filter(taker=into, **({} if is_present else {"member": theirs})), by=into
        )
        if mine:
            _unite(locked, mine, theirs)
        else:
            club.members.filter(player=guest).update(player=into)
        claims.filter(former=guest).update(former=into)
        Feed.objects.filter(club=club, added_by=guest).update(added_by=into)
        if is_present:
            places.after_an_arrival(locked)


def _unite(locked: LockedClub, mine: Member, theirs: Member) -> None:
    """Merges two places in one club. If either was removed, the merged place is too."""
    was_removed = mine.was_removed or theirs.was_removed
    for place in (mine, theirs):
        if was_removed and place.left_at is None:
            membership.end_membership(locked, place, removed=True)
    if theirs.left_at is None and (mine.left_at or mine.sits_out == SitsOut.UNTIL_BACK):
        mine.left_at, mine.sits_out = None, theirs.sits_out
    mine.was_removed = was_removed
    mine.is_organiser |= theirs.is_organiser
    mine.save()
    places.fold(theirs, into=mine)


def come_back(player: Player) -> None:
    """Ends the sitting out that follows a missed game. Call after `locks.take_all_of`."""
    Member.objects.filter(player=player, sits_out=SitsOut.UNTIL_BACK).update(sits_out="")
    after_a_change_of_standing(player)


def after_a_change_of_standing(player: Player) -> None:
    """Rechecks each club's organiser and waiting season. Call after `locks.take_all_of`."""
    for club_id in membership.club_ids_of(player):
        places.after_an_arrival(LockedClub.lock(club_id))
