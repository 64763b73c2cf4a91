"""Keeps a Redis that is down from costing every request a time-out."""

import time

RETRY_AFTER_SECONDS = 5


class Backoff:
    _until = 0.0

    def begin(self) -> None:
        self._until = time.monotonic() + RETRY_AFTER_SECONDS

    def is_over(self) -> bool:
        return time.monotonic() >= self._until
