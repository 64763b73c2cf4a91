import itertools
import os
import socket
import time
from contextlib import suppress

# Each process of a test run has a stretch of its own.
_first_port = 12_000 + os.getpid() % 100 * 200
_ports = itertools.cycle(range(_first_port, _first_port + 200))


def eventually(check, *, seconds=30):
    """Polls until `check` gives something true. The limit only keeps a failure from hanging."""
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, f"Still not true after {seconds} s"
        time.sleep(0.05)
    return result


def free_port():
    """From below the range that the system hands out, or a client could take it first."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", next(_ports))) as probe:
            return probe.getsockname()[1]
