"""Keeps a process that froze, or whose machine vanished, from holding a game's lock for good."""

from typing import Any

IDLE_TRANSACTION_MILLISECONDS = 30_000


def end_idle_transactions(connection: Any, **_signal: Any) -> None:
    """A statement rather than a connection option, which PgBouncer would refuse."""
    if connection.vendor == "postgresql":
        connection.connection.execute(
            f"SET idle_in_transaction_session_timeout = {IDLE_TRANSACTION_MILLISECONDS}"
        )
