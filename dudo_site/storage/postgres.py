"""What each connection to PostgreSQL is told. As statements, since PgBouncer refuses options."""

from typing import Any

IDLE_TRANSACTION_MILLISECONDS = 30_000


def set_up(connection: Any, **_signal: Any) -> None:
    if connection.vendor != "postgresql":
        return
    run = connection.connection.execute
    # Or a process that froze, or whose machine vanished, would hold a game's lock for good.
    run(f"SET idle_in_transaction_session_timeout = {IDLE_TRANSACTION_MILLISECONDS}")
    # Or one row of a small table, such as a token, can be joined by reading every player.
    run("SET enable_mergejoin = off")
