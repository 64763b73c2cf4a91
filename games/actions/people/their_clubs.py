"""What is done in every club of one player, when they leave, merge, return or are sanctioned."""

from django.db import transaction
from django.db.models import Q

from games.accounts.models import Player
from games.actions.clubs import membership
from games.actions.clubs.locked import LockedClub
from games.models import Club, Member
from games.values.clubs import SitsOut


def leave_all(player: Player) -> None:
    for club_id in membership.club_ids_of(player):
        membership.leave(club_id=club_id, player=player)


def hand_places_over(guest: Player, into: Player) -> None:
    """Where both are members the account keeps its own place, and any right to organise."""
    for club_id in membership.club_ids_of(guest):
        with transaction.atomic():
            locked = LockedClub.lock(club_id)
            places = locked.club.present
            if (guests := locked.place_of(guest)) and locked.place_of(into):
                if guests.is_organiser:
                    places.filter(player=into).update(is_organiser=True)
                membership.end_membership(locked, guests)
            else:
                places.filter(player=guest).update(player=into)


def come_back(player: Player) -> None:
    Member.objects.filter(player=player, sits_out=SitsOut.UNTIL_BACK).update(sits_out="")


def replace_as_organiser(player: Player) -> None:
    """Call inside a transaction, before any game is locked."""
    for club_id in membership.club_ids_of(player):
        membership.ensure_an_organiser(LockedClub.lock(club_id))


def rename_clubs_of(player: Player, *, also: str | None) -> list[str]:
    """Of those they named: any that carries their name, and `also`. Gives the names taken back."""
    clubs = Club.objects.filter(Q(name__icontains=player.name) | Q(pk=also), named_by=player)
    names = list(clubs.values_list("name", flat=True))
    clubs.update(name="", named_by=None)
    return names
