"""The ways in to SQLite or PostgreSQL. Each gives its work a transaction, all or nothing.

Plain code uses `read` and `write`. The event loop awaits `reading`, `writing` and `saving`.
"""

import asyncio
import secrets
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from sqlalchemy import URL, ColumnElement, Connection, Table, bindparam, false, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError

from spinword.errors import Problem
from spinword.store.db import engines, notify, schema
from spinword.store.db.group_commit import Committer, Move
from spinword.store.db.transactions import OnLoop, Work, on_thread, transaction
from spinword.store.journal import JournalEntry, Wake

P = ParamSpec("P")
T = TypeVar("T")

FILE_NAME = "spinword.sqlite3"


class _Brief(partial[T]):
    pass


def brief(work: Callable[P, T]) -> Callable[P, T]:
    """Marks work for `reading` as a few rows found by key. SQLite then answers it on the loop, for
    a quarter of the CPU time of a thread, which would also wait 5 ms for a busy loop's GIL."""
    return _Brief(work)


class Database:
    def __init__(self, where: str | Path) -> None:
        """`where` is a SQLite file or a database URL. It is made, or migrated, as needed."""
        self.url = _url(where)
        self.shared = self.url.get_backend_name() == "postgresql"
        self.node = secrets.token_hex(6)  # what this process is called among those that share it
        if not self.shared:
            schema.check_file(Path(str(self.url.database)))
        self.engine = engines.postgres(self.url) if self.shared else engines.sqlite(self.url)
        if self.shared:
            from spinword.store.db import poolers  # it needs the `postgres` extra

            poolers.check(self.url)
        self._readers = ThreadPoolExecutor(4 if self.shared else 2, "database-reader")
        self._writers = ThreadPoolExecutor(4, "database-writer")
        self._on_loop = None if self.shared else OnLoop(self.engine)
        self._committer = Committer(
            self._on_loop.write if self._on_loop else partial(on_thread, self._writers, self.write),
            lambda connection, rooms: notify.tell(connection, self.node, rooms),
        )
        with self.read() as connection:
            behind = schema.is_behind(connection)
        if behind:
            with self.write() as connection:
                schema.upgrade(connection)

    def read(self) -> AbstractContextManager[Connection]:
        return transaction(self.engine, write=False)

    def write(self) -> AbstractContextManager[Connection]:
        return transaction(self.engine, write=True)

    async def reading(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Sees only what is committed. Unless it is `brief`, it may take as long as it needs."""
        if self._on_loop and isinstance(work, _Brief):
            return self._on_loop.read(lambda c: cast(T, work(c, *args, **kwargs)))
        return await on_thread(self._readers, self.read, lambda c: work(c, *args, **kwargs))

    async def writing(
        self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Returns once it is on disk. The work may be undone and run again."""
        if self._on_loop:
            return cast(T, await self._committer.submit(None, lambda c: work(c, *args, **kwargs)))
        # PostgreSQL groups commits by itself. Sharing a transaction there would take locks in no
        # fixed order, and make every table wait for one write's lock.
        return await on_thread(self._writers, self.write, lambda c: work(c, *args, **kwargs))

    def saving(
        self, room: int, entry: JournalEntry, wake_at: Wake, also: Work[object] | None = None
    ) -> asyncio.Future[None]:
        """Writes a move, with `also` or not at all. Fails with `Overtaken` or `Unavailable`."""
        return self._committer.submit(Move(room, entry, wake_at), also)

    async def drop_old_pages(self) -> None:
        """SQLite's log still holds what was deleted, until something happens to overwrite it."""
        if self._on_loop:
            self._on_loop.wipe_log = True
            await self.writing(lambda _: None)

    async def finish(self) -> None:
        """Waits for the moves that are being saved."""
        await self._committer.finish()

    def disconnect(self) -> None:
        """Until it is next used."""
        self.engine.dispose()

    def close(self) -> None:
        self._writers.shutdown()
        self._readers.shutdown()
        if self._on_loop:
            self._on_loop.close()
        self.disconnect()


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert with `on_conflict_do_update` and `on_conflict_do_nothing`."""
    return (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(table)  # type: ignore[no-any-return]


def _url(where: str | Path) -> URL:
    if isinstance(where, Path):
        return URL.create("sqlite", database=str(where))
    try:
        url = make_url(where)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise Problem("`database` must look like postgresql://user@host/name or sqlite:///path.")


def one_of(column: ColumnElement[Any], count: int, name: str = "n") -> ColumnElement[bool]:
    """Takes its values from `numbered`. An expanding IN is worked out afresh at every call, which
    costs more than a short query does."""
    return column.in_([bindparam(f"{name}{place}") for place in range(count)]) if count else false()


def numbered(values: Iterable[object], name: str = "n") -> dict[str, object]:
    return {f"{name}{place}": value for place, value in enumerate(values)}
