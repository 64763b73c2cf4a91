"""Founding a club, joining it, sitting out and leaving."""

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.clubs.locked import LockedClub
from games.identifiers import new_id, new_invite, text_from
from games.models import Club, Handover, Member
from games.moderation.standing import (
    is_blocked,
    require_may_play,
    require_may_speak,
    require_not_reset,
)
from games.notifications.models import Feed, Kind
from games.plumbing import changes, limits
from games.values.clubs import MOST_CLUBS, MOST_MEMBERS, HandoverStatus, SeasonStatus, SitsOut
from games.values.refusals import Code, RefusedError


@transaction.atomic
def found_club(*, founder: Player, name: str, key: str = "") -> str:
    """Gives its id. The same `key` and name give the same club."""
    Player.objects.select_for_update(no_key=True).get(pk=founder.pk)
    seed = salted_hmac(__name__, f"{founder.pk} {key} {name}", algorithm="sha256").digest()
    club_id = text_from(seed, len(new_id())) if key else new_id()
    if not Club.objects.filter(pk=club_id).exists():
        require_may_speak(founder)
        require_not_reset(founder, name)
        _require_room_for_a_club(founder)
        limits.NEW_CLUBS.spend(founder.pk)
        club = Club.objects.create(id=club_id, name=name, named_by=founder)
        Member.objects.create(club=club, player=founder, is_organiser=True)
    return club_id


@transaction.atomic
def join(*, club_id: str, player: Player, invite: str) -> None:
    """Someone who left gets their old place back, with its points."""
    locked = LockedClub.lock(club_id, player, invite)
    if locked.place_of(player):
        return
    require_welcome(locked, player)
    if locked.club.present.count() >= MOST_MEMBERS:
        detail = _("This club is full, with %(most)d members.") % {"most": MOST_MEMBERS}
        raise RefusedError(Code.TABLE_FULL, detail)
    limits.JOINS.spend(player.pk)
    before = locked.club.members.filter(player=player).order_by("left_at").last()
    member = before or Member(club=locked.club, player=player)
    member.left_at, member.sits_out = None, ""
    member.save()


def require_welcome(locked: LockedClub, player: Player) -> None:
    require_may_play(player)
    was_removed = locked.club.members.filter(player=player, was_removed=True).exists()
    if was_removed or is_blocked(player, by=locked.organisers):
        raise RefusedError(Code.FORBIDDEN, _("You cannot join this club."))
    if locked.place_of(player) is None:
        _require_room_for_a_club(player)


@transaction.atomic
def sit_out(*, club_id: str, player: Player, sitting_out: bool) -> None:
    """Of the next leg that is dealt. False also ends sitting out for having been away."""
    member = LockedClub.lock(club_id, player).require_member()
    member.sits_out = SitsOut.NEXT_LEG if sitting_out else ""
    member.save(update_fields=["sits_out"])


@transaction.atomic
def leave(*, club_id: str, player: Player) -> None:
    """Safe to repeat. A seat at a table in play stays theirs."""
    if not Member.objects.filter(club=club_id, player=player).exists():
        LockedClub.lock(club_id, player)
    locked = LockedClub.lock(club_id)
    if member := locked.place_of(player):
        end_membership(locked, member)


def end_membership(locked: LockedClub, member: Member, *, removed: bool = False) -> None:
    club = locked.club
    member.left_at, member.is_organiser, member.was_removed = timezone.now(), False, removed
    member.save()
    Feed.objects.filter(club=club, added_by=member.player).delete()
    claims = Handover.objects.filter(member=member, status=HandoverStatus.OPEN)
    claims.update(status=HandoverStatus.DECLINED)
    changes.hang_up_on(member.player.public_id)
    if club.present.exists():
        ensure_an_organiser(locked)
    else:
        playing = club.seasons.filter(status=SeasonStatus.PLAYING)
        playing.update(status=SeasonStatus.CANCELLED, ended_at=timezone.now())
        club.invite = new_invite()
        club.save(update_fields=["invite"])


def ensure_an_organiser(locked: LockedClub) -> None:
    """If none is left, it falls to the longest-standing member, of those who are not away."""
    members = locked.club.present.select_related("player")
    able = list(members.filter(player__is_banned=False, player__is_active=True)) or list(members)
    if able and not any(member.is_organiser for member in able):
        heir = min(able, key=lambda member: member.sits_out == SitsOut.UNTIL_BACK)
        heir.is_organiser = True
        heir.save(update_fields=["is_organiser"])
        locked.notify(Kind.ORGANISING, [heir.player])


def club_ids_of(player: Player) -> list[str]:
    places = Member.objects.filter(player=player, left_at=None).order_by("club")
    return list(places.values_list("club", flat=True))


def _require_room_for_a_club(player: Player) -> None:
    if len(club_ids_of(player)) >= MOST_CLUBS:
        detail = _("You are in %(most)d clubs, which is the most. Leave one first.")
        raise RefusedError(Code.FORBIDDEN, detail % {"most": MOST_CLUBS})
