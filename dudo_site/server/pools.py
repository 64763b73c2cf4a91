"""The threads of each lane of requests, and which lane a request belongs to."""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any

from django.urls import Resolver404, resolve

from games.http.lanes import Lane


class Pool:
    def __init__(self, *, threads: int, most_waiting: int) -> None:
        """A request that finds `most_waiting` others ahead of it is turned away at once."""
        self.threads, self.executor = threads, ThreadPoolExecutor(threads)
        self.most_waiting, self.waiting = most_waiting, 0


POOLS = {
    Lane.MOVES: Pool(threads=2, most_waiting=2000),
    # One move makes every screen at its table ask at once. More threads would only fight over the
    # interpreter's lock, which each row that is read lets go of.
    Lane.TABLES: Pool(threads=1, most_waiting=2000),
    Lane.PASSWORDS: Pool(threads=1, most_waiting=30),
    # This lane has one thread, so that a response sent in parts keeps its database connection.
    Lane.HEAVY: Pool(threads=1, most_waiting=30),
    Lane.PAGES: Pool(threads=4, most_waiting=2000),
}


@lru_cache(maxsize=2048)
def lane_for(method: str, path: str) -> Lane:
    try:
        view = resolve(path).func
    except Resolver404:
        return Lane.PAGES
    owner: Any = getattr(view, "view_class", None)
    handler: Any = getattr(owner, "get" if method == "HEAD" else method.lower(), None)
    return next((each.lane for each in (handler, owner, view) if hasattr(each, "lane")), Lane.PAGES)
