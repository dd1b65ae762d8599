"""The rooms that this node has in memory, and keeping them up with the other nodes' moves."""

import asyncio
from collections.abc import Callable, Iterator, Sequence

from spinword.clock import Clock
from spinword.errors import Problem, Unavailable
from spinword.host.api import metrics
from spinword.host.lobby.owned_lines import reworded
from spinword.host.room.room import Room
from spinword.host.tasks import Tasks
from spinword.store import games, journal, rooms
from spinword.store.db.database import Database, brief
from spinword.store.rooms import StoredRoom

IDLE_MS = 30_000  # before a room with no game and no audience leaves memory
_ASIDE_SECONDS = 0.1
_CLAIM_MS = 30_000
_RESUMED_AT_ONCE = 10  # in one turn of the loop, since a new socket needs many turns
_SKEW_MS = 8000  # that another machine's clock could be ahead by


class Rooms:
    def __init__(
        self, database: Database, tasks: Tasks, now: Clock, build: Callable[[StoredRoom], Room]
    ) -> None:
        self._database, self._tasks, self._now, self._build = database, tasks, now, build
        self._started_at = now()
        self._by_id: dict[int, Room] = {}
        self._by_code: dict[str, Room] = {}
        self._used_at: dict[Room, int] = {}
        self._loading: dict[int, asyncio.Task[Room]] = {}
        self._behind: set[int] = set()
        self._refreshing: set[int] = set()

    def __iter__(self) -> Iterator[Room]:
        return iter(list(self._by_id.values()))

    def in_memory(self, room_id: int) -> Room | None:
        return self._by_id.get(room_id)

    async def find(self, **by: str | int) -> Room | None:
        if room := self._by_code.get(str(by.get("code"))):
            self._used_at[room] = self._now()
            return room
        stored = await self._database.reading(brief(rooms.find), **by)
        return await self.get(stored) if stored else None

    async def with_code(self, code: str) -> Room:
        """One that is known to exist."""
        room = await self.find(code=code)
        assert room
        return room

    async def get(self, stored: StoredRoom) -> Room:
        if stored.id not in self._by_id and stored.id not in self._loading:
            self._loading[stored.id] = asyncio.create_task(self._load(stored))
        room = self._by_id.get(stored.id) or await asyncio.shield(self._loading[stored.id])
        self._used_at[room] = self._now()
        return room

    async def _load(self, stored: StoredRoom) -> Room:
        try:
            room = self._build(stored)
            if room.spec.owner:
                room.announcer.catalogue = reworded(room.announcer.catalogue)
            await room.log.load()
            if (table := room.log.live) and not room.spec.chat:
                # A move that is in the future was made before the clock was put back.
                restarted = not self._started_at <= table.moved_at <= self._now() + _SKEW_MS
                if restarted or room.overdue:  # before its clock can run out
                    await room.call_roll()
            await room.roster.refresh()
            await room.scoreboard.refresh()
            await room.lobby.resume(room)
        finally:
            del self._loading[stored.id]
        self._by_id[room.id] = self._by_code[room.code] = room
        self._used_at[room] = self._now()
        if self._database.shared:
            self.sync([room.id])  # for what was saved while it was being read
        return room

    def close_idle(self, needed: Callable[[Room], bool]) -> None:
        now = self._now()
        stale = [room for room, at in self._used_at.items() if abs(now - at) > IDLE_MS // 6]
        for room in stale:
            ticking = room.log.live and not room.spec.hosted
            if room.announcer.heard or ticking or room.log.busy or needed(room):
                self._used_at[room] = now
            elif abs(now - self._used_at[room]) > IDLE_MS:
                room.close()
                del self._by_id[room.id], self._by_code[room.code], self._used_at[room]
        metrics.ROOMS.set(len(self._by_id))

    # Games that no node is running

    async def resume_all(self) -> None:
        """A node with no others will be asked for every game, and reads them quicker together."""
        waiting = await self._database.reading(brief(games.rooms_on_the_clock))
        for count, room_id in enumerate(waiting, 1):
            self._tasks.spawn(self.find(id=room_id))
            if count % _RESUMED_AT_ONCE == 0:
                await asyncio.sleep(0)  # whoever is asking already gets a turn

    async def claim_overdue(self) -> None:
        """Games whose node has died, or that nobody has come back to since a restart."""
        database, now = self._database, self._now()
        if await database.reading(brief(games.any_overdue), now):
            for room_id in await database.writing(games.claim_overdue, now, now + _CLAIM_MS, 200):
                self._tasks.spawn(self._adopt(room_id))

    async def _adopt(self, room_id: int) -> None:
        if room := await self.find(id=room_id):
            await room.log.catch_up()
            if room.overdue:
                await room.call_roll()

    # Other nodes' moves

    def sync(self, changed: Sequence[int] | None) -> None:
        """None means that any room may have changed. One query serves all of them."""
        aside = set(self._by_id) if changed is None else {-each for each in changed}
        for room_id in (aside & self._by_id.keys()) - self._refreshing:
            self._refreshing.add(room_id)
            self._tasks.spawn(self._refresh(self._by_id[room_id]))
        self._behind.update(self._by_id if changed is None else self._by_id.keys() & changed)
        if self._behind:
            self._tasks.coalesce(self._sync)

    async def _refresh(self, room: Room) -> None:
        """A crowd's votes bring many notices, which share one reading."""
        try:
            await asyncio.sleep(_ASIDE_SECONDS)
        finally:
            self._refreshing.discard(room.id)
        await room.refresh()

    async def _sync(self) -> None:
        behind = [self._by_id[each] for each in self._behind if each in self._by_id]
        self._behind = set()  # from here on, another change needs another read
        tables = {room: table for room in behind if (table := room.log.live)}
        cursors = {table.game.number: table.sequence for table in tables.values()}
        try:
            found = await self._database.reading(journal.read_each, cursors)
        except Problem:
            found = {}  # each room finds out by itself, so one damaged game holds up no other
        for room in behind:
            entries = found.get(tables[room].game.number) if room in tables else None
            if entries != []:
                self._tasks.spawn(_catch_up(room, entries or ()))


async def _catch_up(room: Room, entries: Sequence[journal.JournalEntry]) -> None:
    try:
        await room.log.catch_up(entries)
    except Unavailable as error:
        room.log.hold(error)
