"""The faults. Each holds for as long as its block, and is then put right as an operator would."""

import resource
import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.conf import settings
from redis import Redis

NO_ANSWER = 0


@dataclass(frozen=True)
class Fault:
    name: str
    during: Callable[[Any], AbstractContextManager[None]]
    must_answer: int = 200
    """The status that some moves must get during the fault. All other moves must succeed."""
    seconds: float = 3
    is_an_outage: bool = False
    """Whether running turns must be given back the time that the fault lasted."""


@contextmanager
def killed(name: str, server: Any) -> Iterator[None]:
    server.stop(signal.SIGKILL, only=[name])
    yield
    server.launch(name, *server.parts[name])


@contextmanager
def redis_stopped(server: Any) -> Iterator[None]:
    server.redis.stop()
    yield
    server.redis.start()


@contextmanager
def redis_flushed(server: Any) -> Iterator[None]:
    with Redis.from_url(server.redis.url) as redis:
        redis.flushall()
    yield


@contextmanager
def postgres_crashed(server: Any) -> Iterator[None]:
    server.postgres.stop()
    yield
    server.postgres.start()


@contextmanager
def doubled(server: Any) -> Iterator[None]:
    extras = {f"second {name}": server.parts[name] for name in ("beat", "clock", "notices")}
    for name, arguments in extras.items():
        server.launch(name, *arguments)
    yield
    server.stop(signal.SIGTERM, only=extras)


@contextmanager
def smtp_hanging(server: Any) -> Iterator[None]:
    server.mailbox.hanging = True
    yield
    server.mailbox.hanging = False


@contextmanager
def disk_full(server: Any) -> Iterator[None]:
    """Imitates a full disk by having Linux refuse the server every write to a file."""
    pid = server.processes["serve"].pid
    before = resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    yield
    resource.prlimit(pid, resource.RLIMIT_FSIZE, before)


_SMTP = Fault("SMTP hanging", smtp_hanging, seconds=settings.EMAIL_TIMEOUT + 2)
_outage = partial(Fault, seconds=20, is_an_outage=True)

# Faults that leave a lease or a retry to wait for are run first.
FAULTS = {
    "postgres": (
        _SMTP,
        Fault("kill -9 of the notices worker", partial(killed, "notices")),
        Fault("PostgreSQL crashed and restarted", postgres_crashed, must_answer=503),
        Fault("two beats, and two of each worker", doubled, seconds=8),
        Fault("kill -9 of web", partial(killed, "web"), must_answer=NO_ANSWER),
        _outage("kill -9 of the clock worker", partial(killed, "clock")),
        Fault("kill -9 of beat", partial(killed, "beat")),
        Fault("Redis stopped", redis_stopped),
        Fault("Redis flushed", redis_flushed),
    ),
    "sqlite": (
        _SMTP,
        _outage("kill -9 of the server", partial(killed, "serve"), must_answer=NO_ANSWER),
        Fault("disk full", disk_full, must_answer=503),
    ),
}
