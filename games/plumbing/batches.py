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
    """SQLite's writers do not queue but try again, so the lock is then left free for as long."""
    began = time.monotonic()
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - began)


def lock(rows: QuerySet[Any]) -> None:
    """In the order of their ids. On SQLite the transaction is the only lock."""
    if connection.features.has_select_for_update:
        list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def update(rows: QuerySet[Any], **values: Any) -> None:
    for batch in keys_in_batches(rows, 5 * BATCH):
        with short_transaction():
            # An update locks its rows in no fixed order.
            lock(rows.model._base_manager.filter(pk__in=batch))
            rows.filter(pk__in=batch).update(**values)


def delete(rows: QuerySet[Any]) -> None:
    for batch in keys_in_batches(rows):
        with short_transaction():
            rows.filter(pk__in=batch).delete()
