"""Group commit: whatever is asked for during one commit shares the next.

One task takes everything that waits and runs it in one transaction:

1. The moves, in the order of their games so that nodes lock alike, as one insert. A move whose
   place in the journal is taken gets `Overtaken`. The others write what goes with them.
2. Any other writes, each inside a savepoint, since refusing is an everyday end for them.

Nobody is answered until it is on disk. If the database fails, all get `Unavailable`. If anything
else undoes the transaction, each job is run again alone, so that only the culprit fails: work may
therefore run twice. A job whose caller has stopped waiting is written all the same.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection

from spinword.errors import Unavailable
from spinword.store import journal
from spinword.store.db.engines import as_reported
from spinword.store.db.prepared import run_sql
from spinword.store.db.transactions import Work

_LARGEST = 500  # jobs in one commit, which keeps a statement within any database's limits
# A commit costs more than a move does, so with several tables busy, commits are this far apart.
GATHER_SECONDS = 0.003


class Overtaken(Exception):
    """Another writer moved this game on first. Read what it wrote, and decide again."""


class Move(Struct, gc=False):
    room: int
    entry: journal.JournalEntry
    wake_at: journal.Wake


class _Job(Struct):
    move: Move | None
    work: Work[Any] | None  # saved with the move, if there is one, or not at all
    done: asyncio.Future[Any]
    result: Any = None
    failure: Exception | None = None


class Committer:
    def __init__(
        self,
        transact: Callable[[Work[Any]], Awaitable[Any]],
        notify: Callable[[Connection, list[int]], None],
    ) -> None:
        """`transact` runs work in a transaction and commits it. `notify` gets the rooms moved."""
        self._transact, self._notify = transact, notify
        self._waiting: list[_Job] = []
        self._task: asyncio.Task[None] | None = None
        self._began, self._moved = 0.0, set[int]()  # of the last commit

    def submit(self, move: Move | None, work: Work[Any] | None) -> asyncio.Future[Any]:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._commit_all())
        self._waiting.append(job := _Job(move, work, self._task.get_loop().create_future()))
        return job.done

    async def finish(self) -> None:
        if self._task and not self._task.done():
            await asyncio.shield(self._task)

    async def _commit_all(self) -> None:
        while self._waiting or len(self._moved) > 1:  # when busy, waiting beats a new task
            early = self._began + GATHER_SECONDS - time.monotonic()
            if early > 0 and len(self._moved | _rooms_of(self._waiting)) > 1:
                await asyncio.sleep(early)
            if not self._waiting:
                return
            jobs, self._waiting = self._waiting[:_LARGEST], self._waiting[_LARGEST:]
            self._began, self._moved = time.monotonic(), _rooms_of(jobs)
            await self._commit(jobs)

    async def _commit(self, jobs: list[_Job]) -> None:
        try:
            await self._transact(lambda connection: self._run(connection, jobs))
        except Exception as error:
            if len(jobs) > 1 and not isinstance(error, Unavailable):
                for job in jobs:
                    await self._commit([_Job(job.move, job.work, job.done)])
                return
            for job in jobs:
                job.failure = error
        for job in jobs:
            if job.done.cancelled():
                continue
            if job.failure:
                job.done.set_exception(job.failure)
            else:
                job.done.set_result(job.result)

    def _run(self, connection: Connection, jobs: list[_Job]) -> None:
        if moves := [(job.move, job) for job in jobs if job.move]:
            self._save(connection, sorted(moves, key=lambda pair: pair[0].entry.game))
        for job in jobs:
            if job.work and not job.move:
                if len(jobs) == 1:  # a savepoint would copy pages for nothing
                    job.result = job.work(connection)
                else:
                    job.result, job.failure = _in_savepoint(connection, job.work)

    def _save(self, connection: Connection, moves: list[tuple[Move, _Job]]) -> None:
        written = journal.append(connection, [(move.entry, move.wake_at) for move, _ in moves])
        rooms = []
        for (move, job), saved in zip(moves, written, strict=True):
            if not saved:
                job.failure = Overtaken()
                continue
            rooms.append(move.room)
            if job.work:
                job.work(connection)
        self._notify(connection, rooms)


def _rooms_of(jobs: list[_Job]) -> set[int]:
    return {job.move.room for job in jobs if job.move}


def _in_savepoint(connection: Connection, work: Work[Any]) -> tuple[Any, Exception | None]:
    # `begin_nested` compiles its statements afresh each time, and takes seven times as long.
    run_sql(connection, "SAVEPOINT job")
    result = failure = None
    try:
        result = work(connection)
    except Exception as error:
        if isinstance(failure := as_reported(error), Unavailable):
            raise
        run_sql(connection, "ROLLBACK TO job")
    run_sql(connection, "RELEASE job")
    return result, failure
