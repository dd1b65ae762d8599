"""Where a transaction runs: in its caller, on a thread, or on the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection, Engine

from spinword.store.db import engines
from spinword.store.db.disk import Disk
from spinword.store.db.prepared import driver_of, run_sql

T = TypeVar("T")
Work = Callable[[Connection], T]

ROWS_PER_CHECKPOINT = 8000
_MOST_LOG_PAGES = 25_000  # at which SQLite does not wait to be asked
_RETRY_SECONDS = 0.01


@contextmanager
def transaction(engine: Engine, *, write: bool) -> Iterator[Connection]:
    try:
        with engine.begin() as connection:
            if engine.dialect.name == "sqlite":
                connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
    except engines.FAILURES as error:
        raise engines.as_reported(error) from None


async def on_thread(
    threads: Executor, begin: Callable[[], AbstractContextManager[Connection]], work: Work[T]
) -> T:
    def run() -> T:
        with begin() as connection:
            return work(connection)

    return await asyncio.get_running_loop().run_in_executor(threads, run)


class OnLoop:
    """SQLite, one write at a time, on connections kept open. Only waits are left to `Disk`.

    On a thread, the driver gives up the GIL for every statement and row, and a busy loop keeps it
    waiting each time. The writes then queue up, and with them every table.
    """

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._reader: Connection | None = None
        self._impatient = engines.sqlite(engine.url, lock_seconds=0)
        self._writer: Connection | None = None
        self._disk = Disk()
        self._checkpoint: asyncio.Future[object] | None = None
        self._checkpointed = 0  # rows changed, as of the last checkpoint
        self.wipe_log = False  # after the next write, or the first that no reader is in the way of

    async def write(self, work: Work[T]) -> T:
        await self._finish_checkpoint()
        try:
            connection = await self._begin()
            before = (driver := driver_of(connection)).total_changes
            try:
                result = work(connection)
                await self._disk.commit(driver.commit, abs(driver.total_changes - before))
            except asyncio.CancelledError:
                raise  # the commit goes on, on its thread
            except BaseException:
                driver.rollback()  # SQLite may keep even a failed commit's transaction open
                raise
        except engines.FAILURES as error:
            raise engines.as_reported(error) from None
        if self.wipe_log:
            with suppress(sqlite3.Error):  # the next commit will report a bad disk
                await self._disk.run(partial(self._wipe, driver))
        self._start_checkpoint(driver)
        return result

    def read(self, work: Work[T]) -> T:
        """By the writer if it is free, since each of its commits empties any other's cache."""
        try:
            connection = self._writer
            if not connection or self._disk.at_work or driver_of(connection).in_transaction:
                connection = self._reader = self._reader or self._engine.connect()
            (driver := driver_of(connection)).execute("BEGIN")
            try:
                return work(connection)
            finally:
                driver.rollback()
        except engines.FAILURES as error:
            raise engines.as_reported(error) from None

    def close(self) -> None:
        self._disk.close()
        if self._checkpoint:
            self._checkpoint.cancel()
        for connection in filter(None, (self._reader, self._writer)):
            connection.close()
        self._impatient.dispose()

    async def _begin(self) -> Connection:
        """Another process may be writing, such as an import, and the loop must not wait for it."""
        loop = asyncio.get_running_loop()
        give_up_at = loop.time() + engines.LOCK_SECONDS
        while True:
            try:
                if self._writer is None:
                    self._writer = self._impatient.connect()
                    run_sql(self._writer, f"PRAGMA wal_autocheckpoint={_MOST_LOG_PAGES}")
                driver_of(self._writer).execute("BEGIN IMMEDIATE")
                return self._writer
            except engines.FAILURES as error:
                busy = engines.sqlite_code(getattr(error, "orig", error)) == sqlite3.SQLITE_BUSY
                if not busy or loop.time() > give_up_at:
                    raise
            await asyncio.sleep(_RETRY_SECONDS)

    def _wipe(self, driver: sqlite3.Connection) -> None:
        (busy, *_), *_ = driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        self.wipe_log = bool(busy)

    def _start_checkpoint(self, driver: sqlite3.Connection) -> None:
        """On the thread, while the tables are being told. Under load it is put off: the same pages
        are written again and again, so a late one takes little longer than an early one."""
        due = ROWS_PER_CHECKPOINT if self._disk.in_demand else ROWS_PER_CHECKPOINT / 32
        if abs(driver.total_changes - self._checkpointed) >= due:
            self._checkpointed = driver.total_changes
            # As a script, it gives up the GIL only once.
            checkpoint = "PRAGMA wal_checkpoint(PASSIVE)"
            self._checkpoint = self._disk.run(partial(driver.executescript, checkpoint))

    async def _finish_checkpoint(self) -> None:
        """Before 3.51.3, SQLite can lose a commit made alongside one (the WAL-reset bug)."""
        checkpoint, self._checkpoint = self._checkpoint, None
        if checkpoint:
            with suppress(sqlite3.Error):  # the next commit will report a bad disk
                await asyncio.shield(checkpoint)
