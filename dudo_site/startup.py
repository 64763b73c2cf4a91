"""Checks that run before a process starts. Each error names the setting to change."""

from collections.abc import Iterator

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from dudo_site import environment, soundness

SHORTEST_KEY = 50
UNFINISHED_REDEAL = "dudo_unfinished_redeal"
"""An empty table that exists from the start of `deal_afresh` until its work is committed."""


def migrate() -> None:
    require_usable_data()
    refuse_old_dice(connections[DEFAULT_DB_ALIAS])
    call_command("migrate", interactive=False, verbosity=0)
    connection.close()


def require_usable_data() -> None:
    if fault := soundness.fault():
        raise CommandError(f"DUDO_DATA_DIR: {fault}")
    refuse_newer_data(MigrationExecutor(connection))


def refuse_newer_data(executor: MigrationExecutor) -> None:
    known = executor.loader.disk_migrations
    apps = {app for app, _name in known}
    if any(each[0] in apps and each not in known for each in executor.loader.applied_migrations):
        raise CommandError("This data was written by a newer Dudo. Upgrade to open it.")


def refuse_old_dice(database: BaseDatabaseWrapper) -> None:
    if UNFINISHED_REDEAL in database.introspection.table_names():
        raise CommandError(
            "`deal_afresh` has not finished, so players may know the dice in play. Run it again."
        )


def require_shared_services() -> None:
    """Separate processes need PostgreSQL and Redis, and the same secret key and public address."""
    if faults := list(_missing_settings()):
        raise CommandError("\n  ".join(["To run as separate processes, set:", *faults]))
    refuse_old_dice(connections[DEFAULT_DB_ALIAS])
    executor = MigrationExecutor(connection)
    refuse_newer_data(executor)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError("The database at DATABASE_URL needs `migrate` to be run first.")
    connection.close()


def _missing_settings() -> Iterator[str]:
    if connection.vendor != "postgresql":
        yield "DATABASE_URL, such as postgres://dudo:PASSWORD@localhost/dudo"
    if not settings.REDIS_URL:
        yield "REDIS_URL, such as redis://localhost:6379/0"
    if not settings.BASE_URL:
        yield "DUDO_BASE_URL, such as https://dudo.example.org"
    if not environment.text("EMAIL_URL"):
        yield "EMAIL_URL, such as smtp+tls://user:PASSWORD@host, or consolemail:// to print mail"
    if len(environment.text("DUDO_SECRET_KEY")) < SHORTEST_KEY:
        yield f"DUDO_SECRET_KEY, to {SHORTEST_KEY} random characters or more"
    if settings.BASE_URL.startswith("https://") and not environment.text("DUDO_PROXY_COUNT"):
        yield "DUDO_PROXY_COUNT, to the number of proxies in front, or visitors share one limit"
