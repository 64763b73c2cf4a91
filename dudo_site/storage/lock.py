"""Keeps servers, and commands that replace their data, out of each other's way.

The lock is an empty SQLite file, since its locks work on every system and die with their process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext

from django.conf import settings
from django.core.management import CommandError
from django.db import connection


def serving() -> AbstractContextManager[None]:
    if connection.vendor != "sqlite":
        return nullcontext()
    return _held(
        "BEGIN IMMEDIATE",
        f"DUDO_DATA_DIR: another server is using {settings.DATA_DIR}, or its data is being "
        "restored or moved. Stop that first, or choose another folder.",
    )


def server_stopped() -> AbstractContextManager[None]:
    return _held("BEGIN EXCLUSIVE", f"A server is using {settings.DATA_DIR}. Stop it first.")


@contextmanager
def _held(begin: str, if_taken: str) -> Iterator[None]:
    try:
        file = sqlite3.connect(settings.DATA_DIR / "in-use.lock", timeout=0, isolation_level=None)
    except sqlite3.OperationalError:
        raise CommandError(f"DUDO_DATA_DIR: cannot write in {settings.DATA_DIR}.") from None
    with closing(file):
        try:
            file.execute(begin)
            file.execute("SELECT * FROM sqlite_master").fetchall()
        except sqlite3.OperationalError as error:
            busy = error.sqlite_errorcode == sqlite3.SQLITE_BUSY
            raise CommandError(if_taken if busy else f"DUDO_DATA_DIR: {error}.") from None
        yield
