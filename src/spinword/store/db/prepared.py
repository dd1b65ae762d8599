"""The statements that every game runs, built once and handed straight to SQLite's driver.

SQLAlchemy takes several times as long to run a short statement as SQLite does, and on SQLite every
table waits for that. On PostgreSQL the round trip costs more, so there it is left to SQLAlchemy.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from typing import Any, cast

from sqlalchemy import Boolean, Connection, Table
from sqlalchemy.dialects import postgresql, sqlite

Row = Sequence[Any]

_SQLITE = sqlite.dialect(paramstyle="named")


class Prepared:
    """For columns of text, integers and booleans, and with no expanding IN: see `one_of`."""

    def __init__(self, statement: Any, for_postgres: Any = None) -> None:
        self._statement = statement
        self._for_postgres = statement if for_postgres is None else for_postgres
        flags = [isinstance(each.type, Boolean) for each in statement.exported_columns]
        self._flags = flags if any(flags) else []
        self._compiled: dict[tuple[str, ...], tuple[str, dict[str, object]]] = {}

    @classmethod
    def upsert(cls, build: Callable[[Callable[[Table], Any]], Any]) -> "Prepared":
        """`build` is given each dialect's own `insert`."""
        return cls(build(sqlite.insert), build(postgresql.insert))

    def rows(self, connection: Connection, /, **values: object) -> Sequence[Row]:
        if connection.dialect.name != "sqlite":
            result = connection.execute(self._for_postgres, values)
            return result.all() if result.returns_rows else []
        sql, constants = self._sql(values)
        rows = driver_of(connection).execute(sql, constants | values).fetchall()
        return list(map(self._with_booleans, rows)) if self._flags else rows

    run = rows

    def column(self, connection: Connection, /, **values: object) -> list[Any]:
        return [row[0] for row in self.rows(connection, **values)]

    def scalar(self, connection: Connection, /, **values: object) -> Any:
        rows = self.rows(connection, **values)
        return rows[0][0] if rows else None

    def run_each(self, connection: Connection, rows: Sequence[Mapping[str, object]]) -> None:
        if rows and connection.dialect.name != "sqlite":
            connection.execute(self._for_postgres, rows)
        elif rows:
            sql, constants = self._sql(rows[0])
            driver_of(connection).executemany(sql, [{**constants, **row} for row in rows])

    def _sql(self, values: Mapping[str, object]) -> tuple[str, dict[str, object]]:
        if (names := tuple(values)) not in self._compiled:
            compiled = self._statement.compile(dialect=_SQLITE, column_keys=list(names))
            # It refuses a statement that is short of a value, which would otherwise be NULL.
            given = compiled.construct_params(dict.fromkeys(names))
            constants = {name: value for name, value in given.items() if name not in names}
            self._compiled[names] = str(compiled), constants
        return self._compiled[names]

    def _with_booleans(self, row: Row) -> Row:
        pairs = zip(row, self._flags, strict=True)
        return [bool(value) if flag and value is not None else value for value, flag in pairs]


def run_sql(connection: Connection, sql: str, values: Sequence[object] = ()) -> Sequence[Row]:
    """For the little that Core cannot say, or not quickly."""
    if connection.dialect.name == "sqlite":
        return driver_of(connection).execute(sql, values).fetchall()
    result = connection.exec_driver_sql(sql, tuple(values))
    return result.all() if result.returns_rows else []


def driver_of(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.dbapi_connection)
