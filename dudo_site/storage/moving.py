"""Copies every row from SQLite to PostgreSQL.

`dumpdata` would not do: it rounds times to the millisecond, and holds whole tables in memory.
"""

import tempfile
from pathlib import Path

from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from dudo_site import startup
from dudo_site.storage import lock, snapshots
from games.accounts.models import Player


def move_to_postgres(source: Path) -> int:
    """Returns the number of rows copied. The SQLite file is not changed."""
    if connection.vendor != "postgresql":
        raise CommandError("Set DATABASE_URL to the PostgreSQL database to move into.")
    with lock.server_stopped(), tempfile.TemporaryDirectory(dir=source.parent) as folder:
        snapshots.take(source, snapshot := Path(folder, source.name))
        startup.migrate()
        if Player.objects.exists():
            raise CommandError("The database at DATABASE_URL has players. Use an empty one.")
        with snapshots.opened(snapshot) as copy:
            startup.refuse_newer_data(MigrationExecutor(copy))
            startup.refuse_old_dice(copy)
            call_command("migrate", database=copy.alias, interactive=False, verbosity=0)
            try:
                return _copy_everything(copy.alias)
            except DatabaseError as error:
                raise CommandError(f"Nothing was moved. PostgreSQL refused: {error}") from None


@transaction.atomic
def _copy_everything(alias: str) -> int:
    """Foreign keys are checked at the commit, so the order does not matter."""
    models = [each for each in apps.get_models(include_auto_created=True) if not each._meta.proxy]
    tables = [model._meta.db_table for model in models]
    with connection.cursor() as cursor:
        # This transaction is idle for as long as SQLite takes over a large table.
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        # `migrate` has made permissions and content types whose ids clash, so empty every table.
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        rows = sum(_copy(model, alias) for model in models)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return rows


def _copy(model: type[Model], alias: str) -> int:
    fields, quoted = model._meta.local_concrete_fields, connection.ops.quote_name
    columns = ", ".join(quoted(str(field.column)) for field in fields)
    rows = model._base_manager.using(alias).values_list(*(field.attname for field in fields))
    with (
        connection.wrap_database_errors,
        connection.connection.cursor() as cursor,
        cursor.copy(f"COPY {quoted(model._meta.db_table)} ({columns}) FROM STDIN") as copy,
    ):
        for row in rows.iterator():
            values = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(value, connection) for field, value in values])
    return rows.count()
