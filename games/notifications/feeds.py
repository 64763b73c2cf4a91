"""Queues posts for feeds, and notices for those who run them, in the caller's transaction."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from games.models import Game, Seat
from games.notifications import outbox
from games.notifications.models import Feed, Kind, Post

GATHER = timedelta(minutes=1)


def tell_of_play(game: Game, people: Iterable[Seat], *, after_seq: int) -> None:
    """A table's feed follows its rematches only while whoever added it has a seat."""
    followers = Q(series=game.series, added_by__in=[seat.player_id for seat in people])
    if game.club_id:
        followers |= Q(club=game.club_id)
    _owe(followers, Post.About.PLAY, game, {"after": after_seq, "through": game.last_seq})


def tell_of_club(club_id: str, about: Post.About, game: Game | None = None, **detail: Any) -> None:
    _owe(Q(club=club_id), about, game, detail)


def tell_whoever_is_in_charge(feed: Feed, kind: Kind, cause: str) -> None:
    """Notifies a club's organisers, or the host of the latest table that the feed follows."""
    detail = {"service": feed.get_service_display(), "cause": cause}
    if feed.club:
        organisers = feed.club.present.filter(is_organiser=True).select_related("player")
        players = [each.player for each in organisers]
        outbox.notify(players, kind=kind, club_id=feed.club_id, detail=detail)
        return
    hosts = Seat.objects.filter(
        game__series=feed.series, game__seats__player=feed.added_by, is_host=True
    )
    if (host := hosts.order_by("game__created_at", "pk").last()) and host.player:
        outbox.notify([host.player], kind=kind, game_id=host.game_id, detail=detail)


def _owe(followers: Q, about: Post.About, game: Game | None, detail: dict[str, Any]) -> None:
    feeds = Feed.objects.filter(followers, is_off=False).values_list("pk", flat=True)
    due_at = timezone.now() + GATHER
    Post.objects.bulk_create(
        Post(feed_id=each, about=about, game=game, detail=detail, due_at=due_at) for each in feeds
    )
