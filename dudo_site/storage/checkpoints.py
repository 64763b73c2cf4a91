"""Copies SQLite's log into the database, with every writer kept out meanwhile.

Before 3.51.3, a commit that restarts the log just as a checkpoint begins can make a later one skip
pages, which corrupts the database: https://sqlite.org/wal.html#walresetbug. SQLite's own
checkpoints run beside writers, so they are switched off. Its blocking kinds are no cure, since they
go ahead without the write lock when they cannot get it.
"""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from dudo_site.environment import LOG_BYTES

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 0.5


def keep_the_log_short(file: Path) -> None:
    log = file.with_name(f"{file.name}-wal")
    while True:
        time.sleep(LOOK_EVERY_SECONDS)
        try:
            # The first commit after a whole checkpoint cuts the log back to this size.
            if log.exists() and log.stat().st_size > LOG_BYTES:
                checkpoint(file)
        except (OSError, sqlite3.Error) as error:
            logger.warning("The log was not copied into the database", extra={"error": error})


def checkpoint(file: Path, *, seconds: float = 20) -> None:
    """Raises `sqlite3.OperationalError`, having done nothing, if a writer outlasts `seconds`."""
    with _opened(file, seconds) as guard, _opened(file, seconds) as copier:
        copier.execute("PRAGMA fullfsync=ON")
        guard.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _opened(file: Path, seconds: float) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(file, timeout=seconds, isolation_level=None))
