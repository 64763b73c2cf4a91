"""Celery's workers and beat, as threads of the web process."""

from collections.abc import Callable
from threading import Thread
from typing import Any

from celery.beat import Service

from dudo_site.celery import make_app
from games.notifications.delivery import LANE_THREADS

_threads: list[Thread] = []


def start() -> None:
    """One worker for each queue, so that slow mail never delays the clock."""
    # Two threads more than the lanes can fill, for the sweep and for housekeeping.
    pools = {"clock": ("solo", 1), "notices": ("threads", sum(LANE_THREADS.values()) + 2)}
    for queue, (pool, threads) in pools.items():
        # Celery keeps the choice of queues on the app, so workers cannot share one.
        app: Any = make_app()
        worker = app.WorkController(
            hostname=f"{queue}@dudo",
            queues=[queue],
            pool_cls=pool,
            concurrency=threads,
            # With no event loop, a worker at its prefetch limit would stall for two seconds.
            prefetch_multiplier=0,
            # The event loop is a global of the process, and there are two workers.
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        _run(f"{queue}_worker", worker.start)
    _run("beat", Service(make_app(), max_interval=1).start)


def liveness() -> dict[str, bool]:
    return {thread.name: thread.is_alive() for thread in _threads}


def _run(name: str, target: Callable[[], object]) -> None:
    # Daemons end with the process at once. A task cut short rolls back and is swept up later.
    thread = Thread(name=name, target=target, daemon=True)
    thread.start()
    _threads.append(thread)
