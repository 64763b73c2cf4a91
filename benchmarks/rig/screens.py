"""Open table pages that ask for updates as live.js does, at little cost in CPU."""

import asyncio
import gzip
import re
import time
from typing import Any
from urllib.parse import urlencode

from benchmarks.rig.load import FORM


class Screen:
    def __init__(self, port: int, path: str, cookies: str = "") -> None:
        self.port, self.path, self.cookies = port, path, cookies
        self.stamp = self.hand = ""
        self.reached: list[tuple[int, float]] = []
        """Each event's number that the screen came to show, and when."""
        self._wanted, self._one_at_a_time = asyncio.Event(), asyncio.Lock()

    async def open(self) -> None:
        self._line = await asyncio.open_connection("127.0.0.1", self.port)
        page = await self._ask("GET", self.path, {})
        self._take(page)
        stream = _found(r'data-stream="(.*?)"', page)
        self._stream = await asyncio.open_connection("127.0.0.1", self.port)
        self._stream[1].write(self._request("GET", stream, {}))

    async def follow(self) -> None:
        await asyncio.gather(self._listen(), self._refresh())

    async def move(self, *, doubts: bool) -> None:
        fields = ("round", "version", "csrfmiddlewaretoken")
        form = {name: _found(rf'name="{name}" value="(.*?)"', self.hand) for name in fields}
        least = _found(r'name="move" value="(\d+x[2-6])"', self.hand)
        body = urlencode(form | {"move": "dudo" if doubts else least})
        await self._update("POST", _found(r'hx-post="(.*?)"', self.hand), body)

    def has(self, seq: int) -> float | None:
        return next((when for shown, when in self.reached if shown >= seq), None)

    async def _listen(self) -> None:
        while heard := await self._stream[0].read(4096):
            if b"event:" in heard:
                self._wanted.set()
        raise RuntimeError("A stream ended")

    async def _refresh(self) -> None:
        while await self._wanted.wait():
            self._wanted.clear()
            await self._update("GET", self.path)

    async def _update(self, method: str, path: str, body: str = "") -> None:
        async with self._one_at_a_time:
            headers = {"HX-Request": "true", "Dudo-Stamp": self.stamp, "Content-Type": FORM}
            if not (parts := await self._ask(method, path, headers, body)):
                return
            self._take(parts)
            if 'class="reveal fresh' in parts and "data-seen" in parts:
                seen, shown = (_found(rf'data-{x}="(.*?)"', parts) for x in ("seen", "shows"))
                await self._ask("GET", f"{seen}?shown={shown}", {})

    def _take(self, html: str) -> None:
        self.stamp = _found(r'data-stamp="(.*?)"', html)
        self.reached.append((int(self.stamp.split("-")[1]), time.monotonic()))
        if 'id="hand"' in html:
            self.hand = html[html.index('id="hand"') :]

    async def _ask(self, method: str, path: str, headers: dict[str, str], body: str = "") -> str:
        reader, writer = self._line
        writer.write(self._request(method, path, headers, body))
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        if not head.startswith("http/1.1 20") or "hx-redirect" in head:
            raise RuntimeError(f"{method} {path} was answered with {head}")
        content = await reader.readexactly(int(_found(r"content-length: (\d+)", head)))
        return (gzip.decompress(content) if "encoding: gzip" in head else content).decode()

    def _request(self, method: str, path: str, more: dict[str, str], body: str = "") -> bytes:
        usual: dict[str, Any] = {"Host": "localhost", "Cookie": self.cookies}
        usual |= {"Accept-Encoding": "gzip", "Content-Length": len(body)}
        headers = "".join(f"{name}: {value}\r\n" for name, value in (usual | more).items())
        return f"{method} {path} HTTP/1.1\r\n{headers}\r\n{body}".encode()


def _found(pattern: str, text: str) -> str:
    if not (match := re.search(pattern, text)):
        raise RuntimeError(f"No {pattern} in {text[:200]}")
    return match[1]
