"""Making and migrating the database, and refusing one that we could only harm."""

import sqlite3
from collections.abc import Callable, Collection
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from spinword.errors import Problem

_MIGRATIONS = Path(__file__).parent.with_name("migrations")
# A migration's file is named after its revision, so the usual start needs no Alembic import.
REVISIONS = sorted(path.name.partition("_")[0] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
_VERSION = "SELECT version_num FROM alembic_version"
BACKUP_MARK = int.from_bytes(b"SpWb")  # in the header of a backup's file
_OLDEST_SQLITE = (3, 35)  # the first with RETURNING

# Checking every page of a larger file would hold up a restart; `spinword backup` checks any size.
_FULL_CHECK_BYTES = 200_000_000


def check_file(path: Path, *, backup: bool = False, remedy: str = "restore a backup") -> None:
    """Read-only, before anything such as the journal mode is set."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        found, oldest = sqlite3.sqlite_version, ".".join(map(str, _OLDEST_SQLITE))
        raise Problem(
            f"This Python has SQLite {found}, and Spinword needs SQLite {oldest} or later: "
            "upgrade the system's SQLite, or use a Python that brings its own, as uv's does."
        )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # it holds live seeds and answers
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as file:
            tables = [name for (name,) in file.execute("SELECT name FROM sqlite_master")]
            _revision(tables, lambda: (file.execute(_VERSION).fetchone() or [None])[0])
            if not backup and file.execute("PRAGMA application_id").fetchone() == (BACKUP_MARK,):
                raise Problem(
                    f"{path} is a backup, which could pay prizes twice if it were used as it is: "
                    "move it out of the way, and give it to `spinword restore`."
                )
            if backup or path.stat().st_size < _FULL_CHECK_BYTES:
                (verdict,) = file.execute("PRAGMA quick_check(1)").fetchone()
                if verdict != "ok":
                    raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    except (OSError, sqlite3.OperationalError) as error:
        raise Problem(f"Cannot open {path} ({error}): check SPINWORD_DATA and the disk.") from None
    except sqlite3.DatabaseError as error:
        raise Problem(f"{path} is damaged ({error}) and was left as it is: {remedy}.") from None


def is_behind(connection: Connection) -> bool:
    tables = inspect(connection).get_table_names()
    return _revision(tables, lambda: connection.scalar(text(_VERSION))) != REVISIONS[-1]


def _revision(tables: Collection[str], read: Callable[[], str | None]) -> str | None:
    if not tables:
        return None
    if "alembic_version" not in tables or "journal" not in tables:
        raise Problem("That database holds another program's tables: give Spinword its own.")
    if (revision := read()) not in REVISIONS:
        raise Problem(
            "The database is from a newer release and was left as it is: upgrade Spinword."
        )
    return revision


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    if connection.dialect.name == "postgresql":
        if connection.scalar(text("SHOW server_encoding")) not in ("UTF8", "SQL_ASCII"):
            raise Problem("That database cannot hold every name: make one with `createdb -E UTF8`.")
        # Nodes that start together take turns, and the later ones find nothing left to do.
        connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
        connection.execute(text("SET LOCAL lock_timeout = 0"))
        connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('spinword'))"))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
