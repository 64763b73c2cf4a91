"""Which places in a club can be claimed, and who can vouch for a claimant."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.models import Entry, Handover, Member, Seat
from games.moderation.standing import may_play
from games.projections.numbered_names import names_of_members
from games.values.claims import Witnesses
from games.values.clubs import MOST_MEMBERS
from games.values.tables import Status


def claimable(club_id: str) -> QuerySet[Member]:
    """A place with results stays claimable after its holder leaves, so no impostor can erase it."""
    has_results = Exists(Entry.objects.filter(member=OuterRef("pk")))
    found = Member.objects.filter(Q(left_at=None) | has_results, club=club_id)
    return found.select_related("player")


def places_to_claim(club_id: str) -> list[tuple[str, str, bool]]:
    """Each holder's id and name, and whether they have left. Members come first."""
    found = claimable(club_id)
    gone = found.exclude(left_at=None).order_by("-left_at")[:MOST_MEMBERS]
    places = [*found.filter(left_at=None).order_by("pk"), *gone]
    names = names_of_members(places)
    return [(each.player.public_id, names[each], each.left_at is not None) for each in places]


def witnesses_to(claim: Handover) -> Witnesses:
    assert claim.member is not None
    finished = {"game__club": claim.member.club_id, "game__status": Status.FINISHED}
    others = claim.member.club.present.exclude(pk=claim.member.pk).annotate(
        has_sat=Exists(Seat.objects.filter(player=OuterRef("player"), **finished)),
        has_scored=Exists(Entry.objects.filter(member=OuterRef("pk"), **finished)),
    )
    able = [each for each in others.select_related("player") if may_play(each.player)]
    return Witnesses(
        claim.member.pk,
        everyone=frozenset(each.pk for each in able),
        organisers=frozenset(each.pk for each in able if each.is_organiser),
        veterans=frozenset(each.pk for each in able if each.has_sat or each.has_scored),
        holder_has_a_say=claim.member.left_at is None,
    )
