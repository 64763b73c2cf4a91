"""Sets up each PostgreSQL connection, in ways that hold behind PgBouncer too."""

from typing import Any

SETTINGS = {
    # Without this, a process that froze or lost its machine would hold a game's lock for ever.
    "idle_in_transaction_session_timeout": "30s",
    # With merge joins, PostgreSQL may read every player to join one row, such as a token.
    "enable_mergejoin": "off",
}
ONE_AT_A_TIME = 0


def set_up(connection: Any, **_signal: Any) -> None:
    if connection.vendor != "postgresql":
        return
    link = connection.connection
    asked = "SELECT pg_backend_pid(), current_setting(%s), current_setting(%s)"
    backend, *values = link.execute(asked, list(SETTINGS), prepare=False).fetchone()
    # A pooler makes up a process id of its own. Most would lose a prepared statement.
    if backend != link.info.backend_pid:
        link.prepare_threshold = None
    if values != list(SETTINGS.values()):
        _make_them_the_defaults(link)


def _make_them_the_defaults(link: Any) -> None:
    """A pooler lends another session for each transaction, so every session must start with them.

    They become the defaults of our user in our database, which any user may set.
    """
    # A site on SQLite need not load the driver.
    from psycopg import sql

    with link.transaction():
        link.execute("SELECT pg_advisory_xact_lock(%s)", [ONE_AT_A_TIME])
        [database] = link.execute("SELECT current_database()").fetchone()
        for name, value in SETTINGS.items():
            assign = sql.SQL("SET {} = {}").format(sql.Identifier(name), sql.Literal(value))
            whose = sql.SQL("ALTER ROLE SESSION_USER IN DATABASE {} ")
            link.execute(whose.format(sql.Identifier(database)) + assign)
            # This session began before they were the defaults.
            link.execute(assign)
