"""A client that asks for a large file, and never takes it."""

import socket
from contextlib import contextmanager

LARGE_FILE = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"


@contextmanager
def stops_reading(port):
    with socket.socket() as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        link.connect(("127.0.0.1", port))
        # Several times over, to be more than the system's own buffers hold.
        link.sendall(f"GET {LARGE_FILE} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode() * 8)
        yield link
