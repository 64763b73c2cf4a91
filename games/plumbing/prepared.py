"""SQL that is compiled once, for the few queries that every move, sweep and notice makes.

The ORM takes several times longer to write a simple query than the database takes to answer it.
Everything off that path uses the ORM as usual.
"""

import json
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cache, partial
from inspect import signature
from typing import Any, TypeVar

from django.db import connections
from django.db.models import Expression, Field, JSONField, Model, QuerySet

Row = TypeVar("Row")


def prepared(build: Callable[..., QuerySet[Any, Row]]) -> Callable[..., list[Row]]:
    """`build` runs once, on stand-ins for its arguments, so it may only hand them to lookups."""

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


def insert(row: Model) -> None:
    """As `save` on a new row with an automatic id."""
    connection = connections["default"]
    returning = " RETURNING id" if connection.vendor == "postgresql" else ""
    values = _values(row, _fields(type(row)), connection)
    with connection.cursor() as cursor:
        cursor.execute(_insert_sql(type(row)) + returning, values)
        row.pk = cursor.fetchone()[0] if returning else cursor.lastrowid
    row._state.adding, row._state.db = False, connection.alias


def snapshot(row: Model) -> dict[str, Any]:
    """Its fields as they are now, safe from later edits inside a JSON value."""
    values = vars(row)
    return values | {name: json_copy(values[name]) for name in _json_columns(type(row))}


def json_copy(value: Any) -> Any:
    """Several times quicker than `deepcopy`."""
    return json.loads(json.dumps(value)) if isinstance(value, dict | list) else value


def update(row: Model, *, stored: Mapping[str, Any]) -> None:
    """Saves the fields of a locked row that may differ from `stored`, its earlier `snapshot`."""

    def may_differ(now: Any, then: Any) -> bool:
        # One that is shared with `stored` may have been edited in place.
        return bool(now != then) or (now is then and isinstance(now, dict | list))

    values = vars(row)
    if changed := [
        f for f in _fields(type(row)) if may_differ(values[f.attname], stored[f.attname])
    ]:
        _write(row, changed)


def change(row: Model, **values: Any) -> None:
    """Sets these fields and saves them. A row that has been deleted stays so."""
    vars(row).update(values)
    _write(row, [row._meta.get_field(name) for name in values])


def _write(row: Model, fields: list[Any]) -> None:
    connection = connections["default"]
    assignments = ", ".join(f'"{field.column}" = %s' for field in fields)
    with connection.cursor() as cursor:
        cursor.execute(
            f'UPDATE "{row._meta.db_table}" SET {assignments} WHERE id = %s',
            [*_values(row, fields, connection), row.pk],
        )


class _Slot(Expression):
    def __init__(self, index: int) -> None:
        super().__init__(output_field=Field())
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> Any:
        return "%s", [self]


class _Compiled:
    """Has a queryset's own machinery make the rows, from a compiler that has done its work."""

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
        self.compiler.as_sql = lambda: (self.sql, params)
        return list(self.rows())


@cache
def _fields(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.fields if not field.primary_key]


@cache
def _json_columns(model: type[Model]) -> list[str]:
    return [field.attname for field in _fields(model) if isinstance(field, JSONField)]


def _values(row: Model, fields: list[Any], connection: Any) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


@cache
def _insert_sql(model: type[Model]) -> str:
    columns = [f'"{field.column}"' for field in _fields(model)]
    slots = ", ".join(["%s"] * len(columns))
    return f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)}) VALUES ({slots})'
