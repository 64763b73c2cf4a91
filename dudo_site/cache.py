"""The cache that holds rate limits when Redis is set."""

from functools import partialmethod
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from games.plumbing.backoff import Backoff


class RedisWithFallback(RedisCache):
    """Counts in this process while Redis is down, so that limits hold and moves still succeed."""

    _backoff = Backoff()
    _local = LocMemCache("redis-fallback", {"OPTIONS": {"MAX_ENTRIES": 50_000}})

    def _either(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if self._backoff.is_over():
            try:
                return getattr(super(), method)(*args, **kwargs)
            except RedisError:
                self._backoff.begin()
        return getattr(self._local, method)(*args, **kwargs)

    add: Any = partialmethod(_either, "add")
    get: Any = partialmethod(_either, "get")
    set: Any = partialmethod(_either, "set")
    incr: Any = partialmethod(_either, "incr")
    delete: Any = partialmethod(_either, "delete")
