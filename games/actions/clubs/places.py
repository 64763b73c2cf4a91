"""What follows when a place in a club comes, goes or becomes one with another."""

from django.db.models import Exists, OuterRef

from games.actions.clubs.locked import LockedClub
from games.models import Entry, Handover, Member, Seat, Standing
from games.moderation.standing import why_barred
from games.notifications.models import Kind, Post
from games.plumbing.background import run_soon
from games.values.clubs import LATELY, SeasonStatus, SitsOut


def after_an_arrival(locked: LockedClub) -> None:
    """Call when a member joins or can play again, since a season may be waiting for them."""
    ensure_an_organiser(locked)
    playing = locked.club.seasons.filter(status=SeasonStatus.PLAYING)
    for season_id in playing.values_list("pk", flat=True):
        playing.update(is_due=True)
        run_soon("clubs.advance", season_id)


def ensure_an_organiser(locked: LockedClub) -> None:
    """If the club has no organiser, appoints the longest-standing of its recent visitors."""
    members = locked.club.present.select_related("player")
    able = list(members.filter(player__is_banned=False, player__is_active=True)) or list(members)
    if not able or any(member.is_organiser for member in able):
        return
    lately = max(member.player.last_seen for member in able) - LATELY
    heir = min(
        able,
        key=lambda member: (
            member.player.last_seen < lately,
            bool(why_barred(member.player)),
            member.sits_out == SitsOut.UNTIL_BACK,
        ),
    )
    heir.is_organiser = True
    heir.save(update_fields=["is_organiser"])
    locked.notify(Kind.ORGANISING, [heir.player])


def fold(gone: Member, *, into: Member) -> None:
    """Merges two places of one person: `into` takes over the results and seats of `gone`."""
    same_leg = Entry.objects.filter(member=into, season=OuterRef("season"), leg=OuterRef("leg"))
    Entry.objects.filter(Exists(same_leg), member=gone, game=None, parts=None).delete()
    for model in (Entry, Standing, Seat, Handover):
        model._base_manager.filter(member=gone).update(member=into)
    for post in Post.objects.filter(feed__club=gone.club_id, detail__has_key="rows"):
        rows = [[into.pk if pk == gone.pk else pk, *rest] for pk, *rest in post.detail["rows"]]
        Post.objects.filter(pk=post.pk).update(detail=post.detail | {"rows": rows})
    gone.delete()
