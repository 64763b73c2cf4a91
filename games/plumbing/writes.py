"""Saves the rows that every move writes, without compiling their SQL each time.

Fields prepare their values as usual, but no signal is sent and `save` is not called.
"""

from collections.abc import Iterable
from typing import Any

from django.db import connections
from django.db.models import Field, Model


def insert(row: Model) -> None:
    """Gives the row its id."""
    connection, table = connections["default"], row._meta.db_table
    fields = [each for each in row._meta.concrete_fields if not each.primary_key]
    columns = ", ".join(f'"{each.column}"' for each in fields)
    sql = f'INSERT INTO "{table}" ({columns}) VALUES ({", ".join(["%s"] * len(fields))})'
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute(sql, _values(row, fields, connection))
            row.pk = cursor.lastrowid
        else:
            cursor.execute(f"{sql} RETURNING id", _values(row, fields, connection))
            [row.pk] = cursor.fetchone()
    row._state.adding, row._state.db = False, connection.alias


def update(row: Model, names: Iterable[str]) -> None:
    connection, meta = connections["default"], row._meta
    fields: list[Any] = [meta.get_field(each) for each in names]
    if not fields:
        return
    changes = ", ".join(f'"{each.column}" = %s' for each in fields)
    sql = f'UPDATE "{meta.db_table}" SET {changes} WHERE id = %s'
    with connection.cursor() as cursor:
        cursor.execute(sql, [*_values(row, fields, connection), row.pk])


def _values(row: Model, fields: Iterable[Field[Any, Any]], connection: Any) -> list[Any]:
    return [each.get_db_prep_save(getattr(row, each.attname), connection) for each in fields]
