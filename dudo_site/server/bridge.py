"""Runs Django as WSGI in a lane's threads, and sends its answer from the event loop.

a2wsgi's own middleware sends from the thread, which a client that stops reading then holds, and
crosses to the loop three times for each answer. Here a whole answer crosses once, and a long one
is fetched a part at a time, as the client takes it.
"""

import asyncio
import contextvars
import io
import json
from collections.abc import Callable, Iterator
from typing import Any, TypeVar, cast

from a2wsgi.wsgi import build_environ

from dudo_site.server.pools import POOLS, Pool, lane_for
from dudo_site.server.protocol import Application, Message, Receive, Send

Result = TypeVar("Result")
Wsgi = Callable[[dict[str, Any], Any], Any]

PART_BYTES = 64 * 1024
BUSY = {
    "type": "about:blank",
    "title": "Service Unavailable",
    "status": 503,
    "code": "unavailable",
    "detail": "Too many requests like this one are waiting. It is safe to try again.",
}


class _Answer:
    def __init__(self) -> None:
        self.start: Message = {}
        self.is_whole = False
        self._response: Any = None
        self._chunks: Iterator[bytes] = iter(())

    def first_part(self, django: Wsgi, environ: dict[str, Any]) -> bytes:
        self._response = django(environ, self._start_response)
        self._chunks = iter(self._response)
        return self.next_part()

    def next_part(self) -> bytes:
        part = bytearray()
        for chunk in self._chunks:
            part += chunk
            # A view yields an empty chunk to let other requests use the thread.
            if len(part) >= PART_BYTES or not chunk:
                return bytes(part)
        self.close()
        return bytes(part)

    def close(self) -> None:
        self.is_whole = True
        if self._response is not None:
            self._response.close()

    def _start_response(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.start = {
            "type": "http.response.start",
            "status": int(status[:3]),
            "headers": [(k.lower().encode(), v.strip().encode("latin1")) for k, v in headers],
        }


def in_lanes(django: Wsgi) -> Application:
    """Wraps Django as an ASGI application. `buffering_bodies` must have read the body already."""

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return None
        pool = POOLS[lane_for(scope["method"], scope["path"])]
        if pool.waiting >= pool.most_waiting:
            return await _refuse_as_busy(send)
        body = io.BytesIO((await receive())["body"])
        environ = dict(build_environ(cast(Any, scope), cast(Any, body)))
        answer, context = _Answer(), contextvars.Context()
        gone: asyncio.Future[Message] | None = None
        try:
            part = await _run(pool, context, answer.first_part, django, environ)
            await send(answer.start)
            while not answer.is_whole:
                gone = gone or asyncio.ensure_future(receive())
                await send({"type": "http.response.body", "body": part, "more_body": True})
                if gone.done():
                    return None
                part = await _run(pool, context, answer.next_part)
            await send({"type": "http.response.body", "body": part})
        finally:
            if gone:
                gone.cancel()
            if not answer.is_whole:
                pool.executor.submit(answer.close)

    return application


async def _run(
    pool: Pool, context: contextvars.Context, work: Callable[..., Result], *args: Any
) -> Result:
    pool.waiting += 1
    try:
        return await asyncio.get_running_loop().run_in_executor(
            pool.executor, context.run, work, *args
        )
    finally:
        pool.waiting -= 1


async def _refuse_as_busy(send: Send) -> None:
    headers = [(b"content-type", b"application/problem+json"), (b"retry-after", b"5")]
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": json.dumps(BUSY).encode()})
