"""Tokens that a chat service gave us."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, update

from spinword.store import counters
from spinword.store.tables import facts

_PREFIX = "credential/"


def read(connection: Connection, name: str) -> str:
    return counters.noted(connection, _PREFIX + name) or ""


def save(connection: Connection, name: str, value: str, replacing: str | None) -> None:
    if replacing is None:
        counters.note(connection, _PREFIX + name, value)
    else:
        unchanged = update(facts).filter_by(name=_PREFIX + name, value=replacing)
        connection.execute(unchanged.values(value=value))


def wipe_from(backup: Path) -> None:
    """A copy would be of use only to a thief: the server replaces each token within hours."""
    with closing(sqlite3.connect(backup, isolation_level=None)) as file:
        file.execute("PRAGMA secure_delete=ON")
        file.execute("DELETE FROM facts WHERE name LIKE ?", (f"{_PREFIX}%",))
