"""How each kind of database is connected to, and what its failures are called."""

import sqlite3
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError, IntegrityError

from spinword.errors import Problem, Unavailable

LOCK_SECONDS = 10
FAILURES = (DBAPIError, sqlite3.Error)

# A frozen node must let go of its locks soon, or it would hold up the others.
_POSTGRES_SETTINGS = (
    f"SET idle_in_transaction_session_timeout = '3s'; SET lock_timeout = '{LOCK_SECONDS}s'"
)
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
    "temp_store=MEMORY",  # or an insert of many rows keeps its undo log in a file of its own
    "cache_size=-6000",  # kilobytes: the last index page of each of 1,000 live games, and more
)
_SQLITE_MISTAKES = (
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_TOOBIG,
)
# Classes of SQLSTATE: unsupported, too many rows, bad value, constraint, bad SQL, over a limit.
_POSTGRES_MISTAKES = ("0A", "21", "22", "23", "42", "54")
_NO_PERMISSION = "42501"


def as_reported(error: Exception) -> Exception:
    """`Unavailable` if the database is in trouble. A statement's own fault is for its caller."""
    if not isinstance(error, FAILURES):
        return error
    cause = error.orig if isinstance(error, DBAPIError) else error
    if _is_mistake(cause):
        if isinstance(error, sqlite3.IntegrityError):  # from a `Prepared`
            error = IntegrityError(None, None, error)
        error.args, error.__cause__ = (_first_line(cause),), None
        return error
    return unavailable(cause)


def unavailable(cause: BaseException | None) -> Unavailable:
    return Unavailable(
        f"The database cannot be used ({_first_line(cause)}): "
        "check the disk and the `database` setting."
    )


def _first_line(cause: BaseException | None) -> str:
    """The rest can quote the rows, and rows hold answers and seeds."""
    return str(cause).partition("\n")[0].rstrip(".")


def _is_mistake(cause: BaseException | None) -> bool:
    """By the database's own code, since the drivers' classes lump bad SQL with a full disk."""
    if code := sqlite_code(cause):
        return code in _SQLITE_MISTAKES
    if state := getattr(cause, "sqlstate", None):
        return state[:2] in _POSTGRES_MISTAKES and state != _NO_PERMISSION
    return type(cause).__name__ in ("ProgrammingError", "DataError")  # the driver refused it


def sqlite_code(cause: BaseException | None) -> int:
    """The primary result code, or 0 if the error is not SQLite's."""
    return getattr(cause, "sqlite_errorcode", 0) & 0xFF


def postgres(url: URL) -> Engine:
    # Without the encoding, a database made in the C locale answers in bytes.
    arguments = {"client_encoding": "utf8", "connect_timeout": 5, "tcp_user_timeout": 15_000}
    try:
        engine = create_engine(url, hide_parameters=True, pool_size=8, connect_args=arguments)
    except ImportError:
        raise Problem("PostgreSQL needs the `postgres` extra: install spinword with it.") from None

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: Any) -> None:
        """As statements, since PgBouncer refuses settings among the start-up options."""
        connection.execute(_POSTGRES_SETTINGS)
        connection.commit()

    @event.listens_for(engine, "do_executemany")
    def one_by_one(cursor: Any, statement: str, rows: list[Any], _: Any) -> bool:
        """A node frozen in the driver's pipeline never counts as idle, and keeps its locks."""
        for row in rows:
            cursor.execute(statement, row)
        return True

    return engine


def sqlite(url: URL, lock_seconds: float = LOCK_SECONDS) -> Engine:
    # Whoever uses it says BEGIN. Left to itself, the driver would do so late, and never IMMEDIATE.
    arguments = {"timeout": lock_seconds, "isolation_level": None}
    engine = create_engine(url, hide_parameters=True, pool_use_lifo=True, connect_args=arguments)

    @event.listens_for(engine, "connect")
    def prepare(connection: sqlite3.Connection, _: Any) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine
