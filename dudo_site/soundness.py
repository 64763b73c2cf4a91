"""Checks the SQLite file before a start, and leaves it complete in one file after a stop."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection


def fault() -> str:
    """Says what is wrong with the SQLite file and what to do, or "" if it is fine or unused."""
    if (file := sqlite_file()) is None:
        return ""
    if file.stat().st_size == 0:
        return f"{file} is empty. Use `restore`, or delete it to start with no games."
    try:
        with closing(sqlite3.connect(file, timeout=20, isolation_level=None)) as database:
            if database.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                return f"{file} is damaged. Use `restore` with a backup."
            database.executescript("BEGIN IMMEDIATE; PRAGMA user_version = 0; ROLLBACK")
    except sqlite3.OperationalError as error:
        return f"{file} cannot be written ({error}). Check its owner, its mode and the disk."
    except sqlite3.DatabaseError:
        return f"{file} is damaged or cut short. Use `restore` with a backup."
    return ""


def fold_the_log_in() -> None:
    """Writes SQLite's log into the main file, so that a plain copy of it holds every game."""
    if file := sqlite_file():
        # This takes the write lock, and the process ends before any later checkpoint can run.
        with suppress(sqlite3.Error), closing(sqlite3.connect(file, timeout=5)) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def sqlite_file() -> Path | None:
    file = Path(connection.settings_dict["NAME"])
    return file if connection.vendor == "sqlite" and file.exists() else None
