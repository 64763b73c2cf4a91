"""At shutdown, requests that are only waiting end at once, and those inside Django finish."""

import asyncio
import multiprocessing
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import uvicorn

_waiting: set[asyncio.Task[Any]] = set()


@contextmanager
def until_shutdown() -> Iterator[None]:
    """Leaves the block early when the server stops."""
    task = asyncio.current_task()
    assert task is not None
    _waiting.add(task)
    try:
        with suppress(asyncio.CancelledError):
            yield
    finally:
        _waiting.discard(task)


async def stop_if_orphaned() -> None:
    """Stops a child of a killed `web` process, which would otherwise keep the port in use."""
    if (parent := multiprocessing.parent_process()) and not parent.is_alive():
        signal.raise_signal(signal.SIGTERM)


class PromptServer(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in _waiting:
            task.cancel()
        await super().shutdown(sockets)
