"""Sets up each PostgreSQL connection. It uses SET, because PgBouncer refuses start-up options."""

from typing import Any

IDLE_TRANSACTION_MILLISECONDS = 30_000


def set_up(connection: Any, **_signal: Any) -> None:
    if connection.vendor != "postgresql":
        return
    run = connection.connection.execute
    # Without this, a process that froze or lost its machine would hold a game's lock for ever.
    run(f"SET idle_in_transaction_session_timeout = {IDLE_TRANSACTION_MILLISECONDS}")
    # With merge joins, PostgreSQL may read every player to join one row, such as a token.
    run("SET enable_mergejoin = off")
