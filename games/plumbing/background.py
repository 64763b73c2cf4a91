"""Hands work to Celery by name, once the rows that describe it are committed."""

import logging

from celery import current_app
from celery.worker import state
from django.db import transaction

from games.plumbing.backoff import Backoff

logger = logging.getLogger(__name__)

_backoff = Backoff()


def run_soon(task: str, *args: object) -> None:
    """Queues a task after the commit. If the task is lost, a sweep finds the same work."""

    def send() -> None:
        if not _backoff.is_over():
            return
        try:
            current_app.send_task(task, args, retry=False)
        except Exception as error:  # noqa: BLE001 - the commit stands, so nothing may escape
            _backoff.begin()
            logger.warning("A task was left for the sweep", extra={"task": task, "error": error})

    transaction.on_commit(send)


def is_stopping() -> bool:
    """Whether the worker was asked to stop. It waits for its tasks, so long ones must check."""
    return state.should_stop is not None
