"""Writes changes to one open stream. While idle it has no task, since there may be thousands."""

import asyncio
import json
import time

from dudo_site.server.protocol import Send
from games.plumbing.changes import HANG_UP, Announcement

# A comment is sent this often, so that proxies and routers do not drop a quiet connection.
KEEP_ALIVE_SECONDS = 25
# A stream ends after this long. The client reconnects, and its token and seat are checked again.
LIFETIME_SECONDS = 3600


class Outlet:
    """Keeps only the latest change of each kind for each game, so a slow reader costs little."""

    __slots__ = ("_ends", "_pending", "_send", "_timer", "_writer")

    def __init__(self, send: Send) -> None:
        self._send = send
        self._ends = time.monotonic() + LIFETIME_SECONDS
        self._pending: dict[tuple[str, object], Announcement] = {}
        self._writer: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(KEEP_ALIVE_SECONDS, self._keep_alive)

    def put(self, change: Announcement) -> None:
        self._pending[change.event, change.data.get("game")] = change
        self._wake()

    async def close(self) -> None:
        self._timer.cancel()
        if self._writer is None or self._writer.cancel():
            await self._send({"type": "http.response.body"})

    def _keep_alive(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(KEEP_ALIVE_SECONDS, self._keep_alive)
        self._wake()

    def _wake(self) -> None:
        self._writer = self._writer or asyncio.create_task(self._write())

    async def _write(self) -> None:
        """Once the response has ended, `_writer` stays set, so that no other writer starts."""
        while time.monotonic() < self._ends:
            changes, self._pending = self._pending.values(), {}
            if any(change.event == HANG_UP for change in changes):
                break
            text = "".join(
                f"event: {each.event}\ndata: {json.dumps(each.data)}\n\n" for each in changes
            )
            body = (text or ":\n\n").encode()
            await self._send({"type": "http.response.body", "body": body, "more_body": True})
            if not self._pending:
                self._writer = None
                return
        await self._send({"type": "http.response.body"})
