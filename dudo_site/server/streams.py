"""Keeps open the answers that Django marks as streams. See `games.streams` for the other half."""

import asyncio
import json
import time
from contextlib import suppress

from dudo_site.server.hub import Hub, Inbox
from dudo_site.server.protocol import Application, Message, Receive, Send
from dudo_site.server.stopping import until_shutdown
from games.changes import HANG_UP
from games.streams import TOPICS_HEADER

# Often enough that proxies and routers do not drop a quiet connection.
KEEP_ALIVE_SECONDS = 25
# After this the client connects again, which checks its token and its seat again.
LIFETIME_SECONDS = 3600

_TOPICS = TOPICS_HEADER.lower().encode()


def holding_streams(inner: Application) -> Application:
    hub = Hub()

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        topics: list[str] = []

        async def watch(message: Message) -> None:
            if named := dict(message.get("headers", ())).get(_TOPICS):
                kept = [h for h in message["headers"] if h[0] not in (_TOPICS, b"content-length")]
                message = message | {"headers": kept}
                if scope["method"] == "GET":
                    topics.extend(named.decode().split())
            elif topics:
                message = message | {"more_body": True}
            await send(message)

        await inner(scope, receive, watch)
        if topics:
            with hub.inbox(topics) as inbox:
                await _hold(inbox, receive, send)

    return application


async def _hold(inbox: Inbox, receive: Receive, send: Send) -> None:
    writer = asyncio.create_task(_write(inbox, send))
    with until_shutdown():
        # This returns when the client leaves, or when the writer has ended the answer.
        while (await receive())["type"] != "http.disconnect":
            pass
    if writer.cancel():
        await send({"type": "http.response.body"})


async def _write(inbox: Inbox, send: Send) -> None:
    ends = time.monotonic() + LIFETIME_SECONDS
    while time.monotonic() < ends:
        with suppress(TimeoutError):
            async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                await inbox.filled.wait()
        changes = inbox.empty()
        if any(change.event == HANG_UP for change in changes):
            break
        text = "".join(
            f"event: {each.event}\ndata: {json.dumps(each.data)}\n\n" for each in changes
        )
        body = (text or ":\n\n").encode()
        await send({"type": "http.response.body", "body": body, "more_body": True})
    await send({"type": "http.response.body"})
