"""Celery's workers and beat: threads of the web process, or each a process of its own."""

import time
import warnings
from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import Any

from celery.beat import Scheduler, Service
from celery.exceptions import SecurityWarning

from dudo_site import soundness
from dudo_site.celery import make_app
from dudo_site.storage import checkpoints
from games.delivery import feeds
from games.delivery.sending import COURIER_THREADS
from games.plumbing.background import run_soon

POOLS = {
    "clock": ("solo", 1),
    # Senders can never fill the last three threads, which do sweeps, seasons and housekeeping.
    "notices": ("threads", sum(COURIER_THREADS.values()) + feeds.THREADS + 3),
}
"""Each queue has its own worker, so that slow mail never delays the clock."""

_threads: list[Thread] = []


JUMP_SECONDS = 5


class PunctualScheduler(Scheduler):
    _offset: float | None = None

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        """Restarts the schedule if the system clock jumps, or Celery would wait out a jump back.

        It also keeps housekeeping from running by a date that is briefly wrong.
        """
        before, self._offset = self._offset, time.time() - time.monotonic()
        if before is not None and abs(self._offset - before) > JUMP_SECONDS:
            for entry in self.schedule.values():
                entry.last_run_at = entry.default_now()
            self._heap = None
        return super().tick(*args, **kwargs)

    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Turns off Celery's early waking, which starts 10 ms early and spins until the time."""
        return n


def run_worker(queue: str) -> None:
    app: Any = make_app()
    # The warning about root is for brokers that carry pickles. Ours takes only JSON.
    warnings.simplefilter("ignore", SecurityWarning)
    app.Worker(quiet=True, **_options(queue)).start()


def run_beat() -> None:
    """Beat needs no file or lock here, because a second beat only makes sweeps more frequent."""
    Service(make_app(), max_interval=1, scheduler_cls=PunctualScheduler).start()


def start_threads() -> None:
    for queue in POOLS:
        # Celery keeps the choice of queues on the app, so workers cannot share one.
        app: Any = make_app()
        _start(f"{queue}_worker", app.WorkController(**_options(queue)).start)
    _start("beat", run_beat)
    if file := soundness.sqlite_file():
        _start("checkpoints", partial(checkpoints.keep_the_log_short, file))
    run_soon("clock.sweep")


def threads_are_alive() -> bool:
    return all(thread.is_alive() for thread in _threads)


def _options(queue: str) -> dict[str, Any]:
    pool, threads = POOLS[queue]
    return {
        "hostname": f"{queue}@dudo",
        "queues": [queue],
        "pool_cls": pool,
        "concurrency": threads,
        # With no event loop, a worker at its prefetch limit would stall for two seconds.
        "prefetch_multiplier": 0,
        # The event loop is a global of the process, which may hold two workers.
        "use_eventloop": False,
        "without_heartbeat": True,
        "without_mingle": True,
        "without_gossip": True,
    }


def _start(name: str, target: Callable[[], object]) -> None:
    # Daemons end with the process at once. A task cut short rolls back and is swept up later.
    thread = Thread(name=name, target=target, daemon=True)
    thread.start()
    _threads.append(thread)
