import socket
import time


def eventually(check, *, seconds=30):
    """Polls until `check` gives something true. The limit only keeps a failure from hanging."""
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, f"Still not true after {seconds} s"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
