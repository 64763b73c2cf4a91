"""Long work on the database, in pieces short enough that a move never waits for it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction
from django.db.models import QuerySet

BATCH = 200


def keys_in_batches(rows: QuerySet[Any], size: int = BATCH) -> Iterator[list[Any]]:
    """Each batch is read afresh, so the rows may be changed or deleted on the way."""
    keys = rows.order_by("pk").values_list("pk", flat=True)
    batch = list(keys[:size])
    while batch:
        yield batch
        batch = list(keys.filter(pk__gt=batch[-1])[:size]) if len(batch) == size else []


@contextmanager
def short_transaction() -> Iterator[None]:
    """A transaction that, on SQLite, then sleeps for as long as it took.

    SQLite's waiting writers retry instead of queueing, so without the gap they might never get in.
    """
    began = time.monotonic()
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - began)


def lock(rows: QuerySet[Any]) -> None:
    """Locks the rows in order of id. On SQLite it does nothing: the transaction is the lock."""
    if connection.features.has_select_for_update:
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def update(rows: QuerySet[Any], **values: Any) -> None:
    for batch in keys_in_batches(rows, 5 * BATCH):
        with short_transaction():
            # An UPDATE locks rows in no fixed order, which could deadlock, so lock them first.
            lock(rows.model._base_manager.filter(pk__in=batch))
            rows.filter(pk__in=batch).update(**values)


def delete(rows: QuerySet[Any]) -> None:
    for batch in keys_in_batches(rows):
        with short_transaction():
            rows.filter(pk__in=batch).delete()
