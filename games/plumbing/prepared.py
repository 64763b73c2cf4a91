"""Reads whose SQL is compiled once, for those that every move, update, sweep and notice makes.

The ORM takes several times longer to write a simple query than the database takes to answer it.
Everything off that path uses the ORM as usual.
"""

from collections.abc import Callable
from datetime import datetime
from functools import lru_cache, partial
from inspect import signature
from typing import Any, TypeVar

from django.db import connections
from django.db.models import Expression, Field, QuerySet

Row = TypeVar("Row")


def prepared(
    build: Callable[..., QuerySet[Any, Row]], *, rows_kept: int = 0
) -> Callable[..., list[Row]]:
    """`build` is called once, with placeholders, so it may only pass its arguments to lookups.

    With `rows_kept`, a row that is read again with every column the same gives the same object as
    before. Callers must then neither change it nor follow a relation that the query left out.
    """

    def run(*values: str | int | datetime) -> list[Row]:
        connection = connections["default"]
        # A compiler belongs to one connection, and so to one thread.
        compiled = vars(connection).setdefault("prepared_queries", {})
        if build not in compiled:
            slots = map(_Slot, range(len(signature(build).parameters)))
            compiled[build] = _Compiled(build(*slots), connection, rows_kept)
        rows: list[Row] = compiled[build].fetch(values)
        return rows

    return run


class _Slot(Expression):
    def __init__(self, index: int) -> None:
        super().__init__(output_field=Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class _Compiled:
    """Keeps a query's SQL. Django still turns the rows into models or values, as it would have."""

    def __init__(self, queryset: Any, connection: Any, rows_kept: int) -> None:
        compiler = queryset.query.get_compiler(connection=connection)
        sql, params = compiler.as_sql()
        # On SQLite, Django rewrites named placeholders many times faster than positional ones.
        self.params = {f"p{number}": each for number, each in enumerate(params)}
        self.sql = sql.replace("%%", "%%%%") % tuple(f"%({name})s" for name in self.params)
        converters = compiler.get_converters([each[0] for each in compiler.select])
        compiler.get_converters = lambda _columns: converters
        queryset.query.get_compiler = lambda *_args, **_kwargs: compiler
        self.compiler, self.rows = compiler, partial(queryset._iterable_class, queryset)
        self.kept = lru_cache(rows_kept)(lambda row: self._built([row])[0]) if rows_kept else None

    def fetch(self, values: tuple[Any, ...]) -> list[Any]:
        adapt = self.compiler.connection.ops.adapt_datetimefield_value
        ready = [adapt(each) if isinstance(each, datetime) else each for each in values]
        params = {
            name: ready[each.index] if isinstance(each, _Slot) else each
            for name, each in self.params.items()
        }
        with self.compiler.connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            found = cursor.fetchall()
        return list(map(self.kept, found)) if self.kept else self._built(found)

    def _built(self, found: list[Any]) -> list[Any]:
        self.compiler.execute_sql = lambda *_args, **_kwargs: [found]
        return list(self.rows()) if found else []
