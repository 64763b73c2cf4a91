"""No checkpoint of SQLite's log runs beside a writer."""

import sqlite3
from contextlib import closing

import pytest

from dudo_site import environment
from dudo_site.storage import checkpoints
from tests.support.server import running_server
from tests.support.waiting import eventually

pytestmark = pytest.mark.once
FILL = f"CREATE TABLE filler AS SELECT randomblob({2 * environment.LOG_BYTES})"


def as_dudo_opens_it(folder):
    config = environment.database(folder)
    database = sqlite3.connect(config["NAME"], timeout=20, isolation_level=None)
    database.executescript(config["OPTIONS"]["init_command"])
    return closing(database)


def test_only_a_checkpoint_that_holds_the_write_lock_copies_the_log(tmp_path):
    file = tmp_path / environment.DATABASE_FILE
    with as_dudo_opens_it(tmp_path) as writer:
        writer.execute(FILL)
        writer.execute("BEGIN IMMEDIATE")
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            checkpoints.checkpoint(file, seconds=0)
        assert file.stat().st_size < environment.LOG_BYTES
        writer.execute("COMMIT")
        checkpoints.checkpoint(file)
        assert file.stat().st_size > 2 * environment.LOG_BYTES


def test_a_running_server_keeps_its_log_short(tmp_path):
    log = tmp_path / "data/dudo.sqlite3-wal"
    with running_server(tmp_path, postgres_url=None), as_dudo_opens_it(log.parent) as writer:
        writer.execute(FILL)
        eventually(lambda: log.stat().st_size <= environment.LOG_BYTES)
