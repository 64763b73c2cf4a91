"""Founding a club, joining it, sitting out and leaving."""

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.clubs import places
from games.actions.clubs.locked import LockedClub
from games.actions.core import handovers, locks
from games.actions.table import Table
from games.identifiers import new_id, new_invite, text_from
from games.models import Club, Member
from games.moderation.standing import (
    is_blocked,
    may_play,
    require_may_play,
    require_may_speak,
    require_not_reset,
)
from games.notifications.models import Feed, Post
from games.plumbing import changes, limits
from games.values.clubs import MOST_CLUBS, MOST_MEMBERS, SeasonStatus, SitsOut
from games.values.refusals import Code, RefusedError
from games.values.tables import Status


@transaction.atomic
def found_club(*, founder: Player, name: str, key: str = "") -> str:
    """Returns the club's id. Repeating the same `key` and name returns the same club."""
    locks.hold(founder)
    seed = salted_hmac(__name__, f"{founder.pk} {key} {name}", algorithm="sha256").digest()
    club_id = text_from(seed, len(new_id())) if key else new_id()
    if not Club.objects.filter(pk=club_id).exists():
        require_may_play(founder)
        require_may_speak(founder)
        require_not_reset(founder, name)
        _require_room_for_a_club(founder)
        limits.NEW_CLUBS.spend(founder.pk)
        club = Club.objects.create(
            id=club_id, name=name, named_by=founder, time_zone=founder.time_zone or "UTC"
        )
        Member.objects.create(club=club, player=founder, is_organiser=True)
    return club_id


@transaction.atomic
def join(*, club_id: str, player: Player, invite: str) -> None:
    """Someone who left gets their old place back, with its points."""
    locked = LockedClub.lock(club_id, player, invite)
    if locked.place_of(player):
        return
    locks.hold(player)
    require_welcome(locked, player)
    limits.JOINS.spend(player.pk)
    member = locked.club.members.get_or_create(player=player)[0]
    member.left_at, member.sits_out = None, ""
    member.save()
    handovers.decline(handovers.still_open(member__club=club_id, taker=player), by=player)
    places.after_an_arrival(locked)


def require_welcome(locked: LockedClub, player: Player, claimed: Member | None = None) -> None:
    """Refuses a player who may not join. A block by the holder of `claimed` does not count."""
    require_may_play(player)
    was_removed = locked.club.members.filter(player=player, was_removed=True).exists()
    wardens = [each for each in locked.organisers if not claimed or each != claimed.player]
    if was_removed or is_blocked(player, by=wardens):
        raise RefusedError(Code.FORBIDDEN, _("You cannot join this club."))
    _require_room_for_a_club(player)
    if locked.club.present.exclude(pk=claimed.pk if claimed else 0).count() >= MOST_MEMBERS:
        detail = _("This club is full, with %(most)d members.") % {"most": MOST_MEMBERS}
        raise RefusedError(Code.TABLE_FULL, detail)


@transaction.atomic
def sit_out(*, club_id: str, player: Player, sitting_out: bool) -> None:
    """Leaves the member out of the next leg. False also brings back one who missed a game."""
    locked = LockedClub.lock(club_id, player)
    member = locked.require_member()
    member.sits_out = SitsOut.NEXT_LEG if sitting_out else ""
    member.save(update_fields=["sits_out"])
    if not sitting_out:
        places.after_an_arrival(locked)


@transaction.atomic
def leave(*, club_id: str, player: Player) -> None:
    """Leaves the club, and is safe to repeat. The player keeps their seats in running games."""
    if not Member.objects.filter(club=club_id, player=player).exists():
        LockedClub.lock(club_id, player)
    locked = LockedClub.lock(club_id)
    if member := locked.place_of(player):
        end_membership(locked, member)


def end_membership(locked: LockedClub, member: Member, *, removed: bool = False) -> None:
    club, was_present = locked.club, member.left_at is None
    member.left_at = member.left_at or timezone.now()
    member.is_organiser, member.was_removed = False, removed
    member.save()
    # Claims on this place are declined: they may have needed fewer confirmations only because its
    # holder was here to object.
    if was_present:
        handovers.decline(handovers.still_open(member=member))
    changes.hang_up_on(member.player.public_id)
    _take_their_waiting_rooms_out(member)
    places.ensure_an_organiser(locked)
    feeds = Feed.objects.filter(club=club, added_by=member.player)
    heirs = sorted(locked.organisers, key=lambda each: not may_play(each))
    # A removed member's feeds are deleted, or they could go on reading the club's news.
    if heirs and not removed:
        feeds.update(added_by=heirs[0])
    else:
        feeds.delete()
    if not heirs:
        playing = club.seasons.filter(status=SeasonStatus.PLAYING)
        playing.update(status=SeasonStatus.CANCELLED, ended_at=timezone.now())
        handovers.decline(handovers.still_open(member__club=club))
        club.invite = new_invite()
        club.save(update_fields=["invite"])


def _take_their_waiting_rooms_out(member: Member) -> None:
    """Detaches the member's waiting rooms from the club, since only members host there."""
    hosted = member.player.seats.filter(
        is_host=True, game__club=member.club_id, game__status=Status.WAITING
    )
    for game_id in hosted.order_by("game_id").values_list("game", flat=True):
        table = Table.lock(game_id)
        if table.game.status == Status.WAITING:
            table.game.club = None
            Post.objects.filter(game=game_id, feed__club=member.club_id).delete()
            table.save()
            changes.announce(changes.HANG_UP, [changes.game_topic(game_id)])


def club_ids_of(player: Player) -> list[str]:
    held = Member.objects.filter(player=player, left_at=None).order_by("club")
    return list(held.values_list("club", flat=True))


def _require_room_for_a_club(player: Player) -> None:
    if len(club_ids_of(player)) >= MOST_CLUBS:
        detail = _("You are in %(most)d clubs, which is the most. Leave one first.")
        raise RefusedError(Code.FORBIDDEN, detail % {"most": MOST_CLUBS})
