"""Sends what feeds are owed: in order, gathered, and one message at a time."""

import logging
from datetime import datetime, timedelta
from threading import BoundedSemaphore

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.voices import voice_of
from games.delivery.channels.services import formats
from games.delivery.channels.transport import DeadChannelError, NotSentError, cause_of
from games.delivery.leases import LEASE
from games.delivery.sending import WAITS
from games.identifiers import digest
from games.notifications.feeds import tell_whoever_is_in_charge
from games.notifications.models import Feed, Kind, Post
from games.plumbing.background import run_soon
from games.plumbing.prepared import prepared
from games.projections.news import Item, items_in, title_of
from games.wording.voice import speaking

logger = logging.getLogger(__name__)

THREADS = 2
REST = timedelta(minutes=5)
# Telegram takes 20 messages a minute in a group, which is the least of the services.
BETWEEN_PARTS = timedelta(seconds=5)
MOST_POSTS = 100
# The waits between that many tries add up to most of a day, and news is dropped after two.
TELL_AFTER_FAILURES = len(WAITS) + 1
_threads = BoundedSemaphore(THREADS)


def sweep() -> None:
    for feed_id in due(timezone.now())[:THREADS]:
        run_soon("feeds.send", feed_id)


@prepared
def due(now: datetime) -> QuerySet[Feed, str]:
    owed = Post.objects.filter(due_at__lte=now).values("feed")
    feeds = Feed.objects.filter(pk__in=owed, not_before__lte=now, is_off=False)
    return feeds.order_by("not_before").values_list("pk", flat=True)


def send(feed_id: str) -> None:
    """Sends this feed's next message, and then one for each other feed that is due."""
    if not _threads.acquire(blocking=False):
        return
    try:
        for each in dict.fromkeys([feed_id, *due(timezone.now())]):
            _send_one(each)
    finally:
        _threads.release()


def _send_one(feed_id: str) -> None:
    row, now = Feed.objects.filter(pk=feed_id), timezone.now()
    free = row.filter(not_before__lte=now, is_off=False)
    if not free.update(not_before=now + LEASE, is_sending=True) or not (feed := row.first()):
        return
    try:
        with speaking(voice_of(feed.added_by)):
            posts, items, is_all = _next_batch(feed)
            if items:
                row.update(batch_ends=posts[-1].pk)
                name = f"msg_{digest(f'{feed.pk} {posts[-1].pk}')[:24]}"
                message = formats.Message(name, "feed", title_of(feed, posts), items)
                formats.send(feed, message)
    except Exception as error:  # noqa: BLE001 - one feed must not hold up the rest
        _note_the_failure(feed, error)
        return
    feed.posts.filter(pk__in=[post.pk for post in posts]).delete()
    if items:
        row.update(tried_at=now, cause="", failures=0)
    is_quiet = all(item.type == Post.About.TEST for item in items)
    rest = REST if is_all and not is_quiet else BETWEEN_PARTS
    row.update(not_before=timezone.now() + rest, is_sending=False, batch_ends=None)


def _next_batch(feed: Feed) -> tuple[list[Post], list[Item], bool]:
    """Returns the posts that fit in one message, their items, and whether no post is left over."""
    owed = list(feed.posts.select_related("game").order_by("pk")[:MOST_POSTS])
    posts: list[Post] = []
    items: list[Item] = []
    for post in owed:
        more = [*items, *items_in(feed, post)]
        is_past_a_retry = feed.batch_ends is not None and post.pk > feed.batch_ends
        if items and (is_past_a_retry or not formats.fits(feed, more)):
            break
        posts, items = [*posts, post], more
    return posts, items, len(posts) == len(owed) < MOST_POSTS


@transaction.atomic
def _note_the_failure(feed: Feed, error: Exception) -> None:
    cause, now = cause_of(error), timezone.now()
    logger.warning("A feed was not posted", extra={"feed": feed.pk, "error": error, "cause": cause})
    asked = error.wait if isinstance(error, NotSentError) else None
    wait = max(WAITS[min(feed.failures, len(WAITS) - 1)], min(asked or timedelta(0), WAITS[-1]))
    if is_gone := isinstance(error, DeadChannelError):
        feed.posts.all().delete()
    is_still_there = Feed.objects.filter(pk=feed.pk).update(
        is_off=is_gone,
        is_sending=False,
        not_before=now + wait,
        tried_at=now,
        cause=cause,
        failures=feed.failures + 1,
    )
    if is_still_there and (is_gone or feed.failures + 1 == TELL_AFTER_FAILURES):
        tell_whoever_is_in_charge(feed, Kind.FEED_OFF if is_gone else Kind.FEED_FAILING, cause)
