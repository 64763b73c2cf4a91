"""Fans changes out to this process's open streams."""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import Sequence

from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis

from dudo_site.server.outlet import Outlet
from games.plumbing import changes
from games.plumbing.backoff import RETRY_AFTER_SECONDS
from games.plumbing.changes import Announcement

logger = logging.getLogger(__name__)

READY = Announcement("ready", {}, [])
"""Tells a client to read the current state, because it may have missed earlier changes."""

REDIS_PING_SECONDS = 15
MOST_STREAMS_FOR_A_VIEWER = 40


class Hub:
    def __init__(self) -> None:
        self._outlets: defaultdict[str, dict[Outlet, None]] = defaultdict(dict)
        self._started = False

    def add(self, outlet: Outlet, topics: Sequence[str]) -> None:
        if not self._started:
            self._start()
        outlet.put(READY)
        for topic in topics:
            self._outlets[topic][outlet] = None
        if settings.RATE_LIMITS:
            for oldest in list(self._outlets[topics[0]])[:-MOST_STREAMS_FOR_A_VIEWER]:
                oldest.put(Announcement(changes.HANG_UP, {}, []))

    def remove(self, outlet: Outlet, topics: Sequence[str]) -> None:
        for topic in topics:
            self._outlets[topic].pop(outlet, None)
            if not self._outlets[topic]:
                del self._outlets[topic]

    def _start(self) -> None:
        loop = asyncio.get_running_loop()

        def from_any_thread(change: Announcement) -> None:
            if not loop.is_closed() and any(topic in self._outlets for topic in change.topics):
                loop.call_soon_threadsafe(self._deliver, change, change.topics)

        self._started = True
        changes.listeners.append(from_any_thread)
        if settings.REDIS_URL:
            self._relay = loop.create_task(self._hear_other_processes())

    def _deliver(self, change: Announcement, topics: Sequence[str]) -> None:
        for topic in topics:
            for outlet in self._outlets.get(topic, ()):
                outlet.put(change)

    async def _hear_other_processes(self) -> None:
        while True:
            try:
                await self._listen_to_redis()
            except (RedisError, OSError) as error:
                logger.warning("Streams cannot hear other processes", extra={"error": error})
                await asyncio.sleep(RETRY_AFTER_SECONDS)

    async def _listen_to_redis(self) -> None:
        redis = Redis.from_url(
            settings.REDIS_URL, socket_connect_timeout=1, health_check_interval=REDIS_PING_SECONDS
        )
        async with redis, redis.pubsub() as subscription:
            await subscription.subscribe(changes.CHANNEL)
            while True:
                message = await subscription.get_message(timeout=REDIS_PING_SECONDS)
                if message and message["type"] == "subscribe":
                    self._deliver(READY, list(self._outlets))
                elif message and message["type"] == "message":
                    sender, fields = json.loads(message["data"])
                    if sender != changes.THIS_PROCESS:
                        self._deliver(Announcement(**fields), fields["topics"])
