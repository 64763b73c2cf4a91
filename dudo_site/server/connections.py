"""The limits on one connection that uvicorn's fast parser lacks."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

MOST_HEAD_BYTES = 64 * 1024
SECONDS_TO_ASK = 30.0
SECONDS_TO_READ = 60.0


class LimitedProtocol(HttpToolsProtocol):
    _head_bytes: int | None = 0
    """The size of the request's address and headers so far. It is None while a body arrives."""
    _asking: asyncio.TimerHandle | None = None
    _reading: asyncio.TimerHandle | None = None
    _answering: RequestResponseCycle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._await_a_request()

    def data_received(self, data: bytes) -> None:
        # The parser buffers an unfinished header without limit, so it is fed in counted pieces.
        for start in range(0, len(data), piece := MOST_HEAD_BYTES // 4):
            if self.transport.is_closing():
                return
            if self._head_bytes is not None:
                self._await_a_request()
                self._head_bytes += min(piece, len(data) - start)
            super().data_received(data[start : start + piece])
            if (self._head_bytes or 0) > MOST_HEAD_BYTES:
                self.send_400_response("A request's address and headers can be 64 KB at most.")

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._await_a_request()
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        _cancel(self._asking)
        self._asking = None
        super().on_message_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._reading = self.loop.call_later(SECONDS_TO_READ, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        _cancel(self._reading)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        _cancel(self._asking)
        _cancel(self._reading)
        # With pipelined requests, uvicorn tells only the newest one that the client has gone.
        if self._answering and not self._answering.response_complete:
            self._answering.disconnected = True
            self._answering.message_event.set()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)

    def _await_a_request(self) -> None:
        self._asking = self._asking or self.loop.call_later(SECONDS_TO_ASK, self.transport.abort)


def _cancel(timer: asyncio.TimerHandle | None) -> None:
    if timer:
        timer.cancel()
