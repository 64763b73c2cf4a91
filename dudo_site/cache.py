"""The cache that holds rate limits when Redis is set."""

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

    def add(self, *args: Any, **kwargs: Any) -> Any:
        return self._either("add", *args, **kwargs)

    def get(self, *args: Any, **kwargs: Any) -> Any:
        return self._either("get", *args, **kwargs)

    def set(self, *args: Any, **kwargs: Any) -> Any:
        return self._either("set", *args, **kwargs)

    def incr(self, *args: Any, **kwargs: Any) -> Any:
        return self._either("incr", *args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        return self._either("delete", *args, **kwargs)
