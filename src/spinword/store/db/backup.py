"""Backups, and moving a whole installation from one database to another."""

import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import cast

from sqlalchemy import Connection, MetaData, Table, delete, func, insert, select, text

from spinword.errors import Problem
from spinword.store import credentials, tables
from spinword.store.db import schema
from spinword.store.db.database import Database
from spinword.store.db.drafts import draft_in
from spinword.store.money import restores

_ROWS_AT_A_TIME = 5000
# An installation that was only started still counts as empty.
_MADE_BY_STARTING = ("facts", "leases")

Afterwards = Callable[[Connection], object]


def back_up(database: Database, file: Path) -> int:
    """The file appears only once it is whole and has been checked. Returns its number of games."""
    if file.exists():
        raise Problem(f"{file} exists already: give the backup a new name.")
    try:
        with draft_in(file.parent) as draft:
            if database.shared:
                with closing(Database(draft)) as target:
                    copy(database, target)
            else:
                _snapshot(Path(str(database.url.database)), draft)
            with closing(sqlite3.connect(draft)) as copied:
                copied.execute("PRAGMA journal_mode=DELETE")  # one file, with nothing beside it
                copied.execute(f"PRAGMA application_id={schema.BACKUP_MARK}")
                (games,) = copied.execute("SELECT count(*) FROM games").fetchone()
            credentials.wipe_from(draft)
            schema.check_file(draft, backup=True)
            draft.rename(file)
    except (OSError, sqlite3.Error) as error:
        raise Problem(f"Cannot write {file}: {getattr(error, 'strerror', error)}.") from None
    return int(games)


def _snapshot(source: Path, target: Path) -> None:
    target.touch(0o600)
    reading = sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)
    with closing(reading), closing(sqlite3.connect(target)) as writing:
        reading.backup(writing)
        writing.execute("PRAGMA application_id=0")  # the copy may be opened


def restore(file: Path, database: Database, afterwards: Afterwards | None = None) -> int:
    """Fills an empty database, with paying on hold. Returns the number of games.

    `afterwards` runs in the same transaction, once the rows are in.
    """
    if not file.is_file() or not file.stat().st_size:
        raise Problem(f"There is no backup at {file}.")
    schema.check_file(file, backup=True, remedy="give another file that `spinword backup` made")

    def finish(connection: Connection) -> None:
        restores.hold_payments(connection, time.time_ns() // 1_000_000)
        if afterwards:
            afterwards(connection)

    # From a copy, since an older backup is migrated and the backup must not change.
    with draft_in(Path(tempfile.gettempdir())) as draft:
        _snapshot(file, draft)
        with closing(Database(draft)) as source:
            return copy(source, database, finish)


def move(source: Database, target: Database) -> int:
    """Refused while a server runs, since what it went on to save would be left behind."""
    if not source.shared:
        source.disconnect()
        with closing(sqlite3.connect(str(source.url.database), timeout=1)) as alone:
            try:
                alone.execute("PRAGMA locking_mode=EXCLUSIVE")
                alone.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise Problem(
                    "Another program has the database open: stop the server and the payer first."
                ) from None
    return copy(source, target)


def copy(source: Database, target: Database, afterwards: Afterwards | None = None) -> int:
    """One snapshot into one transaction, so all arrives or none. Returns the number of games."""
    with source.read() as reading, target.write() as writing:
        if source.shared:
            reading.execute(text("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"))
        for connection in (reading, writing):
            if connection.dialect.name == "postgresql":
                connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
        found = MetaData()
        found.reflect(writing, only=lambda name, _: name != "alembic_version")
        for table in found.sorted_tables:
            if table.name in _MADE_BY_STARTING:
                writing.execute(delete(table))
            elif writing.execute(select(table).limit(1)).first():
                raise Problem(
                    "The database to be filled is in use already: move the data folder aside, "
                    "or name an empty PostgreSQL database."
                )
        for table in found.sorted_tables:
            _copy_table(table, reading, writing)
        if afterwards:
            afterwards(writing)
        return writing.execute(select(func.count()).select_from(tables.games)).scalar_one()


def _copy_table(table: Table, reading: Connection, writing: Connection) -> None:
    everything = select(table).order_by(*table.primary_key)
    rows = reading.execute(everything, execution_options={"yield_per": _ROWS_AT_A_TIME})
    if writing.dialect.name == "sqlite":
        for part in rows.mappings().partitions(_ROWS_AT_A_TIME):
            writing.execute(insert(table), [dict(row) for row in part])
        return
    _stream(table, rows, writing)
    if (serial := table.autoincrement_column) is not None:
        sequence = func.pg_get_serial_sequence(table.name, serial.name)
        writing.execute(select(func.setval(sequence, func.max(serial))))


def _stream(table: Table, rows: Iterable[Sequence[object]], writing: Connection) -> None:
    """COPY, since a round trip for each row would take hours over years of games."""
    import psycopg

    statement = f"COPY {writing.dialect.identifier_preparer.format_table(table)} FROM STDIN"
    driver = cast(psycopg.Connection, writing.connection.driver_connection)
    try:
        with driver.cursor() as cursor, cursor.copy(statement.encode()) as stream:
            for row in rows:
                stream.write_row(row)
    except psycopg.Error as error:
        cause = str(error).partition("\n")[0]  # the rest can quote a row
        raise Problem(
            f"Table {table.name} could not be copied ({cause}), so nothing was: "
            "check the new database and try again."
        ) from None
