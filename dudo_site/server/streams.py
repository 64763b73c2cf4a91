"""Keeps open the answers that `games.http.streams` marks as streams."""

from dudo_site.server.hub import Hub
from dudo_site.server.outlet import Outlet
from dudo_site.server.protocol import Application, Message, Receive, Send
from dudo_site.server.stopping import until_shutdown
from games.http.streams import TOPICS_HEADER

_TOPICS = TOPICS_HEADER.lower().encode()


def holding_streams(inner: Application) -> Application:
    hub = Hub()

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        if not (topics := await _answer(inner, scope, receive, send)):
            return
        # Thousands of streams may stay open for an hour, so each frees what memory it can.
        scope["headers"].clear()
        hub.add(outlet := Outlet(send), topics)
        try:
            with until_shutdown():
                # This ends when the client leaves, or when the outlet has ended the answer.
                while (await receive())["type"] != "http.disconnect":
                    pass
        finally:
            hub.remove(outlet, topics)
        await outlet.close()

    return application


async def _answer(inner: Application, scope: Message, receive: Receive, send: Send) -> list[str]:
    """Runs the request. For a stream, returns its topics and leaves the response open."""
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
    return topics
