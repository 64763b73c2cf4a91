"""Tells open streams that something changed, and never what: listeners read it for themselves."""

import json
import logging
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.conf import settings
from django.db import transaction
from redis import Redis, RedisError

from games.identifiers import new_id
from games.plumbing.backoff import Backoff

logger = logging.getLogger(__name__)

CHANNEL = "dudo:changes"
THIS_PROCESS = new_id()

HANG_UP = "hang_up"
"""Ends a stream, so that its client connects again and is checked again."""


@dataclass(frozen=True, slots=True)
class Announcement:
    event: str
    data: dict[str, Any]
    topics: list[str]


listeners: list[Callable[[Announcement], None]] = []

_backoff = Backoff()


def game_topic(game_id: str) -> str:
    return f"game:{game_id}"


def chat_topic(game_id: str) -> str:
    return f"chat:{game_id}"


def player_topic(public_id: str) -> str:
    """The topic for a change at any of a player's tables."""
    return f"player:{public_id}"


def viewer_topic(public_id: str) -> str:
    """The topic of every stream that a player has open, whatever the stream is about."""
    return f"viewer:{public_id}"


def announce(event: str, topics: Iterable[str], **data: Any) -> None:
    change = Announcement(event, data, list(topics))

    def send() -> None:
        for listener in listeners:
            listener(change)
        if settings.REDIS_URL:
            _tell_other_processes(change)

    transaction.on_commit(send, robust=True)


def hang_up_on(public_id: str) -> None:
    announce(HANG_UP, [viewer_topic(public_id)])


def _tell_other_processes(change: Announcement) -> None:
    if not _backoff.is_over():
        return
    fields = {"event": change.event, "data": change.data, "topics": change.topics}
    try:
        shared_redis().publish(CHANNEL, json.dumps([THIS_PROCESS, fields]))
    except RedisError as error:
        _backoff.begin()
        logger.warning("Other processes were not told of a change", extra={"error": error})


@cache
def shared_redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)
