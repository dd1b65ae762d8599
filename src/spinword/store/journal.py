"""The events of every game: one row for each move, written once and never changed."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from itertools import chain, compress
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType
from sqlalchemy import ARRAY, Connection, Integer, bindparam, func, select, true

from spinword.errors import Problem
from spinword.game.events import STORED, VERSION, Event
from spinword.store.db.prepared import Prepared, Row, driver_of, run_sql
from spinword.store.tables import journal

# Its events are always in today's form, whichever version they were stored in.
AnyEvent: Any = reduce(operator.or_, STORED)

_encode = msgspec.json.Encoder().encode
_DECODERS: dict[int, Callable[[str], list[Event]]] = {
    VERSION: msgspec.json.Decoder(list[AnyEvent]).decode,
}

_STORED = select(journal.c.sequence, journal.c.at, journal.c.version, journal.c.events)
_AFTER = Prepared(
    _STORED.where(
        journal.c.game == bindparam("game"), journal.c.sequence > bindparam("after")
    ).order_by(journal.c.sequence)
)

_known = (
    func.unnest(*(bindparam(name, type_=ARRAY(Integer)) for name in ("games", "sequences")))
    .table_valued("game", "sequence")
    .render_derived()
)
# Its ORDER BY holds the planner to the key, however small it believes the journal to be.
_later = (
    _STORED.where(journal.c.game == _known.c.game, journal.c.sequence > _known.c.sequence)
    .order_by(journal.c.sequence)
    .lateral()
)
_EACH_AFTER = (
    select(_known.c.game, _later).join_from(_known, _later, true()).order_by(_later.c.sequence)
)

# Moves run these. In Core they take twice the CPU time for ten moves, and `_WAKE`
# would be a round trip to PostgreSQL for each.
_APPEND = (
    "INSERT INTO journal (game, sequence, at, version, events) VALUES {} ON CONFLICT DO NOTHING"
)
_APPEND_ONE, _APPEND_ALL = _APPEND.format("(?,?,?,?,?)"), f"{_APPEND} RETURNING game, sequence"
_WAKE = """
    UPDATE live_games SET wake_at = CAST(due.column2 AS BIGINT)
    FROM (VALUES {}) AS due WHERE game = due.column1
"""
_PLACEHOLDERS = {"sqlite": "?", "postgresql": "%s"}


class JournalEntry(Struct, frozen=True, gc=False):
    game: int
    sequence: int  # from 1
    at: int
    events: list[Event]


Wake = int | UnsetType | None  # when a game next needs looking at; unset if that has not changed


def append(connection: Connection, entries: Sequence[tuple[JournalEntry, Wake]]) -> list[bool]:
    """Tells which were written. For the others, another writer got to the game first."""
    rows = [(e.game, e.sequence, e.at, VERSION, _encode(e.events).decode()) for e, _ in entries]
    if connection.dialect.name == "sqlite":  # where RETURNING costs more than the rows do
        driver = driver_of(connection)
        written = [driver.execute(_APPEND_ONE, row).rowcount > 0 for row in rows]
    else:
        keys = set(map(tuple, _for_rows(connection, _APPEND_ALL, rows)))
        written = []
        for row in rows:
            written.append(row[:2] in keys)
            keys.discard(row[:2])  # of two for the same place, the first has it
    saved = compress(entries, written)
    if due := [(entry.game, wake_at) for entry, wake_at in saved if wake_at is not UNSET]:
        _for_rows(connection, _WAKE, due)
    return written


def _for_rows(connection: Connection, statement: str, rows: Sequence[Row]) -> Sequence[Row]:
    row = f"({','.join([_PLACEHOLDERS[connection.dialect.name]] * len(rows[0]))})"
    return run_sql(connection, statement.format(",".join([row] * len(rows))), [*chain(*rows)])


def read(connection: Connection, game: int, after: int = 0) -> list[JournalEntry]:
    rows = _AFTER.rows(connection, game=game, after=after)
    return [_entry(game, *row) for row in rows]


def read_each(connection: Connection, cursors: Mapping[int, int]) -> dict[int, list[JournalEntry]]:
    """On PostgreSQL only: each of these games' entries past its own sequence number."""
    found: dict[int, list[JournalEntry]] = {game: [] for game in cursors}
    known = {"games": list(cursors), "sequences": list(cursors.values())}
    for row in connection.execute(_EACH_AFTER, known):
        found[row.game].append(_entry(*row))
    return found


def _entry(game: int, sequence: int, at: int, version: int, events: str) -> JournalEntry:
    try:
        return JournalEntry(game, sequence, at, _DECODERS[version](events))
    except (KeyError, msgspec.DecodeError):
        raise Problem(f"Game {game} is damaged in the database: restore a backup.") from None


def as_recorded(connection: Connection, game: int) -> list[dict[str, Any]]:
    """As stored and never upgraded, since the hash that was posted is over this form."""
    rows = _AFTER.rows(connection, game=game, after=0)
    return numbered((at, msgspec.json.decode(events)) for _, at, _, events in rows)


def numbered(moves: Iterable[tuple[int, list[dict[str, Any]]]]) -> list[dict[str, Any]]:
    """The `events` of a record: each with its number `n`, from 1, and its time `at`."""
    timed = ((at, event) for at, events in moves for event in events)
    return [{"n": n, "at": at, **event} for n, (at, event) in enumerate(timed, 1)]
