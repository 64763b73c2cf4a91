"""A bad line: a real proxy between a browser and the server, which a test can make misbehave."""

import re
import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from random import Random

SLOW = (0.3, 1.5)
# A browser sends a request again by itself if not one byte comes back, but not after this.
CUT_SHORT = b"HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n"
BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


@dataclass
class Exchange:
    request: str
    """As in "POST /new/"."""
    is_background: bool
    browser: socket.socket
    status: int = 0
    """Set once the server has answered, whatever becomes of the answer."""

    def cut(self, last_words=b""):
        with suppress(OSError):
            self.browser.sendall(last_words)
            self.browser.shutdown(socket.SHUT_RDWR)


class Line(socketserver.ThreadingTCPServer):
    """Each fault lasts for a `with` block, and hits the requests that begin with its pattern."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server_port):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.server_port, self.port = server_port, self.server_address[1]
        self.delay, self.chance = (0, 0), Random(0)
        self.exchanges, self.faults = [], []

    def dropping(self, pattern=""):
        """The server acts, and its answer never comes."""
        return self._with("drop", pattern)

    def losing(self, pattern=""):
        """The request never reaches the server."""
        return self._with("lose", pattern)

    def stalling(self, pattern=""):
        """The server acts, and its answer waits."""
        return self._with("stall", pattern)

    def holding(self, pattern=""):
        """The request waits."""
        return self._with("hold", pattern)

    def failing(self, pattern=""):
        """As a front proxy does when the server behind it is down."""
        return self._with("fail", pattern)

    @contextmanager
    def offline(self):
        with self.losing():
            self.cut()
            yield

    def cut(self):
        for exchange in list(self.exchanges):
            exchange.cut()

    def asked(self, pattern):
        return [each for each in self.exchanges if re.match(pattern, each.request)]

    def answered(self, pattern):
        return [each for each in self.asked(pattern) if each.status]

    def has(self, fault, exchange):
        return any(re.match(at, exchange.request) for kind, at in [*self.faults] if kind == fault)

    @contextmanager
    def _with(self, *fault):
        self.faults.append(fault)
        try:
            yield
        finally:
            self.faults.remove(fault)


class _Connection(socketserver.StreamRequestHandler):
    """One request to a connection, so that the end of an answer needs no parsing."""

    def handle(self):
        with suppress(OSError):
            head = list(iter(lambda: self.rfile.readline().rstrip(), b""))
            if head:
                self._pass_on(head[0], head[1:])

    def _pass_on(self, first, headers):
        line, named = (
            self.server,
            dict(each.lower().split(b": ", 1) for each in headers if b": " in each),
        )
        body = self.rfile.read(int(named.get(b"content-length", 0)))
        exchange = Exchange(first.decode().rpartition(" ")[0], b"hx-request" in named, self.request)
        line.exchanges.append(exchange)
        each_way = line.chance.uniform(*line.delay) / 2
        self._wait(each_way, "hold", exchange)
        if line.has("lose", exchange):
            return
        if line.has("fail", exchange):
            exchange.cut(BAD_GATEWAY)
            return
        kept = [each for each in headers if not each.lower().startswith(b"connection:")]
        with socket.create_connection(("127.0.0.1", line.server_port)) as server:
            server.sendall(b"\r\n".join([first, *kept, b"Connection: close", b"", body]))
            while part := server.recv(1 << 20):
                # Decided before a test can hear of the answer, and end the fault.
                is_dropped = line.has("drop", exchange)
                is_stream = "/stream/" in exchange.request
                pause = each_way if is_stream or not exchange.status else 0
                exchange.status = exchange.status or int(part.split()[1])
                self._wait(pause, "stall", exchange)
                if is_dropped:
                    return
                self.request.sendall(part)

    def _wait(self, seconds, fault, exchange):
        time.sleep(seconds)
        while self.server.has(fault, exchange):
            time.sleep(0.01)


@contextmanager
def running_line(server_port):
    with Line(server_port) as line:
        threading.Thread(target=line.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield line
        finally:
            line.shutdown()
            line.cut()
