"""Reads a request's body before Django sees it.

A slow sender then holds no web thread, and a chunked body, which Django as WSGI would read as
empty, arrives with its length. Reading stops past the limit, and Django refuses by that length.
"""

from collections.abc import Awaitable, Callable
from typing import Any

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]


def buffering_bodies(inner: Application, *, limit: int) -> Application:
    async def application(scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await inner(scope, receive, send)
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        body = bytearray()
        more = declared <= limit
        while more and len(body) <= limit:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            more = message.get("more_body", False)

        async def replay() -> Message:
            return {"type": "http.request", "body": bytes(body)}

        headers = [
            *(h for h in scope["headers"] if h[0] not in (b"content-length", b"transfer-encoding")),
            (b"content-length", str(max(declared, len(body))).encode()),
        ]
        return await inner(scope | {"headers": headers}, replay, send)

    return application
