"""Reads whose SQL is compiled once, for those that every move, update, sweep and notice makes.

The ORM takes several times longer to write a simple query than the database takes to answer it.
Everything off that path uses the ORM as usual.
"""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from inspect import signature
from typing import Any, TypeVar

from django.db import connections
from django.db.models import Expression, Field, QuerySet

Row = TypeVar("Row")


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """`build` is called once, with placeholders, so it may only pass its arguments to lookups."""

    def run(*values: str | int | datetime) -> list[Row]:
        connection = connections["default"]
        # A compiler belongs to one connection, and so to one thread.
        compiled = vars(connection).setdefault("prepared_queries", {})
        if build not in compiled:
            slots = map(_Slot, range(len(signature(build).parameters)))
            compiled[build] = _Compiled(build(*slots), connection)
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

    def __init__(self, queryset: Any, connection: Any) -> None:
        compiler = queryset.query.get_compiler(connection=connection)
        self.sql, self.params = compiler.as_sql()
        converters = compiler.get_converters([each[0] for each in compiler.select])
        compiler.get_converters = lambda _columns: converters
        queryset.query.get_compiler = lambda *_args, **_kwargs: compiler
        self.compiler, self.rows = compiler, partial(queryset._iterable_class, queryset)

    def fetch(self, values: tuple[Any, ...]) -> list[Any]:
        adapt = self.compiler.connection.ops.adapt_datetimefield_value
        ready = [adapt(each) if isinstance(each, datetime) else each for each in values]
        params = [ready[each.index] if isinstance(each, _Slot) else each for each in self.params]
        with self.compiler.connection.cursor() as cursor:
            cursor.execute(self.sql, params)
            found = cursor.fetchall()
        self.compiler.execute_sql = lambda *_args, **_kwargs: [found]
        return list(self.rows()) if found else []
