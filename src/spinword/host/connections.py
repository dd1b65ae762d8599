"""Keeps each chat connection's state, in the database too when other nodes need to see it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import msgspec
from sqlalchemy import Connection

from spinword.clock import Clock
from spinword.errors import Problem, Unavailable
from spinword.host.api.operating.connections import GaveUp, Report, State, Status
from spinword.host.tasks import Tasks
from spinword.store import counters, leases
from spinword.store.db.database import Database

_FACT = "connection/"
_SAVES = 8  # a longer outage costs the lease, and its next holder reports afresh


class Connections:
    def __init__(self, database: Database, tasks: Tasks, now: Clock) -> None:
        self._database, self._tasks, self._now = database, tasks, now
        self._here: dict[str, Status] = {}
        self._saving = asyncio.Lock()

    def expect(self, name: str) -> None:
        self._here.setdefault(name, Status(name, "waiting", "", self._now()))

    def reporter(self, name: str) -> Report:
        return partial(self._report, name)

    def _report(self, name: str, state: State, detail: str) -> None:
        last = self._here.get(name)
        since = last.since if last and last.state == state else self._now()
        self._here[name] = Status(name, state, detail, since)
        if self._database.shared:
            self._tasks.spawn(self._save(name))

    async def _save(self, name: str) -> None:
        async with self._saving:
            status = msgspec.json.encode(self._here[name]).decode()
            for _ in range(_SAVES):
                with suppress(Unavailable):
                    await self._database.writing(counters.note, _FACT + name, status)
                    return
                await asyncio.sleep(1)

    async def watch(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        """Runs `work`, and reports its start and whatever ends it."""
        self._report(name, "connecting", "")
        try:
            await work()
        except Unavailable as outage:
            self._report(name, "waiting", str(outage))
            raise
        except Problem as problem:
            state: State = "stopped" if isinstance(problem, GaveUp) else "refused"
            self._report(name, state, str(problem))
            raise
        except Exception:
            self._report(name, "waiting", "An unexpected error, which is in the log.")
            raise

    async def statuses(self) -> list[Status]:
        here = dict(self._here)
        found = await self._database.reading(self._read, here) if self._database.shared else here
        return [found[name] for name in sorted(found)]

    def _read(self, connection: Connection, here: dict[str, Status]) -> dict[str, Status]:
        found = dict(here)
        for saved in counters.noted_under(connection, _FACT):
            status = msgspec.json.decode(saved, type=Status)
            name = status.name
            if leases.is_held(connection, name, self._now()):
                found[name] = status
            elif name in here:  # or else it is no longer in the settings
                orphaned = Status(name, "waiting", "No node holds it just now.", status.since)
                found[name] = status if status.state in ("refused", "stopped") else orphaned
        return found
