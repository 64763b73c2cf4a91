"""Adding, testing and removing the feeds of a club or a table."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.clubs.locked import LockedClub
from games.actions.core import locks
from games.actions.table import Table
from games.delivery.channels.services import addresses
from games.models import Game
from games.notifications.models import Feed, Post
from games.plumbing import limits
from games.plumbing.background import run_soon
from games.projections.access import check_visible
from games.values.refusals import Code, RefusedError, invalid

MOST_FEEDS = 3


class Feeds:
    """The feeds of one club or table. Each method checks that the player is in charge."""

    def __init__(self, player: Player, *, club_id: str | None = None, game_id: str = "") -> None:
        self._player, self._club_id, self._game_id = player, club_id, game_id
        self._series = ""

    @transaction.atomic
    def listed(self) -> list[Feed]:
        return list(self._take_charge().order_by("created_at"))

    @transaction.atomic
    def add(self, *, service: str, address: str) -> Feed:
        """The same address again gives the same feed."""
        feeds = self._take_charge()
        endpoint = addresses.checked(service, address)
        if again := feeds.filter(endpoint=endpoint, service=service).first():
            return again
        if feeds.count() >= MOST_FEEDS:
            detail = _("There can be %(most)d at most. Remove one first.") % {"most": MOST_FEEDS}
            raise invalid("address", detail)
        limits.NEW_HOOKS.spend(self._player.pk)
        if self._series:
            Game.objects.filter(series=self._series).update(has_feed=True)
        return Feed.objects.create(
            club_id=self._club_id,
            series=self._series,
            added_by=self._player,
            service=service,
            endpoint=endpoint,
            secret=addresses.new_secret(service),
        )

    @transaction.atomic
    def remove(self, feed_id: str) -> None:
        self._take_charge().filter(pk=feed_id).delete()

    @transaction.atomic
    def test(self, feed_id: str) -> None:
        """Sends a test post, switches the feed back on and retries its pending posts now."""
        feed, now = self._take_charge().filter(pk=feed_id), timezone.now()
        if not feed.exists():
            raise RefusedError(Code.NOT_FOUND, _("There is no such feed."))
        limits.TEST_NOTICES.spend(self._player.pk)
        Post.objects.update_or_create({"due_at": now}, feed_id=feed_id, about=Post.About.TEST)
        feed.update(is_off=False)
        feed.filter(is_sending=False).update(not_before=now)
        run_soon("feeds.send", feed_id)

    def _take_charge(self) -> QuerySet[Feed]:
        if self._club_id is not None:
            LockedClub.lock(self._club_id, self._player).require_organiser()
            return Feed.objects.filter(club=self._club_id)
        check_visible(self._game_id, self._player)
        series = Game.objects.filter(
            series__in=Game.objects.filter(pk=self._game_id).values("series")
        )
        locks.take(lambda: locks.Wanted(games=set(series.values_list("pk", flat=True))))
        table = Table.lock(self._game_id, self._player)
        table.require_host()
        self._series = table.game.series
        return Feed.objects.filter(series=self._series)
