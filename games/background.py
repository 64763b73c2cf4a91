"""Hands work to Celery by name, once the rows that describe it are committed."""

import logging
import time

from celery import current_app
from celery.worker import state
from django.db import transaction

logger = logging.getLogger(__name__)

RETRY_AFTER_SECONDS = 5

_broker_down_until = 0.0


def run_soon(task: str, *args: object) -> None:
    """Only for speed: a sweep finds the same work in the database if this is lost."""

    def send() -> None:
        global _broker_down_until
        if time.monotonic() < _broker_down_until:
            return
        try:
            current_app.send_task(task, args, retry=False)
        except Exception as error:  # noqa: BLE001 - the commit stands, so nothing may escape
            _broker_down_until = time.monotonic() + RETRY_AFTER_SECONDS
            logger.warning("A task was left for the sweep", extra={"task": task, "error": error})

    transaction.on_commit(send)


def is_stopping() -> bool:
    """A worker that is asked to stop waits for its tasks, so a long one must give way."""
    return state.should_stop is not None
