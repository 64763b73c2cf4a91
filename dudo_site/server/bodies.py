"""Reads a request's body before Django sees it.

A slow sender then holds no web thread, and a chunked body, which Django as WSGI would read as
empty, arrives with its length. Reading stops past the limit, and Django refuses by that length.
"""

from dudo_site.server.protocol import Application, Message, Receive, Send
from dudo_site.server.stopping import until_shutdown


def buffering_bodies(inner: Application, *, limit: int) -> Application:
    async def application(scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await inner(scope, receive, send)
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        body = await _read(receive, limit) if declared <= limit else b""
        if body is None:
            await send({"type": "http.response.start", "status": 503})
            return await send({"type": "http.response.body"})
        unread = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        headers = [
            *(h for h in scope["headers"] if h[0] not in (b"content-length", b"transfer-encoding")),
            (b"content-length", str(max(declared, len(body))).encode()),
        ]
        return await inner(scope | {"headers": headers}, replay, send)

    return application


async def _read(receive: Receive, limit: int) -> bytes | None:
    """Returns the body, or None if the sender leaves or the server stops before it has arrived."""
    body = bytearray()
    with until_shutdown():
        while (message := await receive())["type"] == "http.request":
            body += message.get("body", b"")
            if len(body) > limit or not message.get("more_body"):
                return bytes(body)
    return None
