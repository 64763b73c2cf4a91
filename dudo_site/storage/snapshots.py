"""A SQLite database at one instant, taken without stopping its writers."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

ALIAS = "snapshot"


def take(source: Path, target: Path) -> None:
    if not source.is_file():
        raise CommandError(f"There is no database at {source}. Check DUDO_DATA_DIR.")
    try:
        with closing(sqlite3.connect(source, timeout=20)) as live:
            live.execute("VACUUM INTO ?", [str(target)])
    except sqlite3.Error as error:
        raise CommandError(f"Cannot copy {source}: {error}.") from None


@contextmanager
def opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """Opens a SQLite file as a second Django database for the length of the block."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    connections.settings[ALIAS] = connections.configure_settings({"default": config})["default"]
    try:
        yield connections[ALIAS]
    finally:
        connections[ALIAS].close()
        del connections[ALIAS], connections.settings[ALIAS]
