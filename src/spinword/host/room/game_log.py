"""A room's game: the only owner of its lock, its commits and its catching up.

A move takes the lock, is decided, is committed, and only then is applied and reported. What is held
here is a cache. The journal's key settles any race with another node, and the loser reads what it
missed and decides again. The log is in one of three states:

- idle: the room has had no game, or `table` is its last. `open` leads to playing.
- playing: `live` is the game, and `play` moves it on until it ends.
- troubled: the database failed. Every second, and at each move, the log reads what it missed, since
  a write whose reply was lost may have gone through, and tries the `resume` move. Once that is
  saved, it is idle or playing again.
"""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from msgspec import UNSET, Struct
from msgspec.structs import replace
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from spinword.clock import Clock
from spinword.errors import Unavailable
from spinword.game import events as e
from spinword.game import moves as m
from spinword.game.refusal import Reason, Refusal
from spinword.game.rules.schema import RuleSet
from spinword.game.state import Game
from spinword.host.api import metrics
from spinword.host.api.guarding import guarded
from spinword.host.api.options import RoomSpec
from spinword.host.people import names_of, newcomers
from spinword.host.room import recovery, settlement
from spinword.host.room.pace import only_computers, paced
from spinword.host.room.settlement import Settlement
from spinword.host.room.steady_time import SteadyTime
from spinword.host.room.table import Chance, Table
from spinword.host.tasks import Tasks
from spinword.store import counters, games, journal
from spinword.store.db import notify
from spinword.store.db.database import Database, brief
from spinword.store.db.group_commit import Overtaken
from spinword.store.journal import JournalEntry

log = logging.getLogger(__name__)

Choice = Callable[[Table], Sequence[m.Move]]  # asked again if the game has moved on meanwhile
Also = Callable[[Connection], object]  # saved with the move, or neither is

_ANY_NODE_AFTER_MS = 2000
# A lone node takes over from nobody, so it stores that time coarsely, and so seldom.
_ALONE_MS = 600_000
_RETRY_SECONDS = 1
# These bring a name or a hash, which is not in the journal.
_NEED_MORE = frozenset((e.Joined, e.Substituted, e.Finished, e.Abandoned))


class Opening(Struct, frozen=True):
    rules: RuleSet
    seed: bytes
    joins: Sequence[m.Move]
    reserve: int
    practice: bool = False  # even in a prize room
    also: Callable[[Connection, int], object] | None = None  # given the number, once it is stored


class Observer(Protocol):
    def moved(self, table: Table, entry: JournalEntry, *, ours: bool) -> None: ...
    def caught_up(self, *, ours: bool) -> None: ...
    def troubled(self) -> None: ...
    async def about_to_end(self) -> None: ...
    def resume(self, table: Table) -> Sequence[m.Move]: ...


class GameLog:
    def __init__(
        self,
        room: int,
        spec: RoomSpec,
        observer: Observer,
        database: Database,
        settlement: Settlement,
        tasks: Tasks,
        clock: Clock,
        chance: Chance,
    ) -> None:
        self.room, self.spec, self._observer = room, spec, observer
        self._database, self._settlement, self._tasks = database, settlement, tasks
        self._time, self._lock = SteadyTime(clock), asyncio.Lock()
        self._chance = chance
        self._table: Table | None = None
        self._names: dict[str, str] = {}
        self._troubled = False
        self._hurried = False
        self._last: JournalEntry | None = None

    @property
    def table(self) -> Table | None:
        return self._table

    @property
    def live(self) -> Table | None:
        return table if (table := self._table) and not table.game.ended else None

    @property
    def names(self) -> Mapping[str, str]:
        """Of everyone whom this game has named, by player id."""
        return self._names

    @property
    def troubled(self) -> bool:
        return self._troubled

    @property
    def ending(self) -> JournalEntry | None:
        """The move that ended the last game, until another is announced."""
        return None if self.live else self._last

    @property
    def hurried(self) -> bool:
        return self._hurried

    def hurry(self) -> bool:
        """Leaves out the waits until a human is needed. Tells whether there was any call to."""
        if self._hurried or not self.live or not only_computers(self.live.game):
            return False
        self._hurried = True
        return True

    @property
    def busy(self) -> bool:
        return self._lock.locked()

    def now(self) -> int:
        return self._time.now(self._table.moved_at if self._table else 0)

    def configure(self, spec: RoomSpec) -> None:
        self.spec = spec

    def rename(self, player: str, name: str) -> None:
        self._names[player] = name

    def wake_at(self, game: Game) -> int | None:
        """When any node should look in. A chat's clocks run only where its connection is, and a
        terminal's in its terminal."""
        if self.spec.chat or self.spec.waits_for_ever or game.clock.deadline is None:
            return None
        return game.clock.deadline + _ANY_NODE_AFTER_MS

    def _stored_wake(self, game: Game) -> int | None:
        wake_at = self.wake_at(game)
        return (
            wake_at if wake_at is None or self._database.shared else wake_at - wake_at % -_ALONE_MS
        )

    def _new_wake(self, before: Game, after: Game) -> journal.Wake:
        wake_at = self._stored_wake(after)
        return wake_at if self._database.shared or wake_at != self._stored_wake(before) else UNSET

    # Committing

    async def open(self, prepare: Callable[[Connection, int], Opening]) -> None:
        """Announces a game, unless someone just has. `prepare` runs in its transaction."""
        hosted = self.spec.hosted

        def write(
            connection: Connection, at: int
        ) -> tuple[Table, JournalEntry, str, dict[str, str]]:
            number = counters.count_up(connection, "game")  # its lock makes nodes share one budget
            new, terms = prepare(connection, at), self.spec.terms
            terms = replace(terms, prize_ppm=0) if new.practice else terms
            table, entry = Table.announce(
                number, new.seed, new.rules, terms, new.joins, at, self._chance, hosted=hosted
            )
            stored = games.StoredGame(number, self.room, new.rules.name, new.seed.hex(), at)
            games.begin(connection, stored, new.reserve)
            if new.also:
                new.also(connection, number)
            journal.append(connection, [(entry, self._stored_wake(table.game))])
            notify.tell(connection, self._database.node, [self.room])
            return table, entry, *self._settle(connection, entry, table.game)

        async with self._lock:
            if self.live:
                return
            self._time.reset()
            try:
                table, entry, _, names = await self._database.writing(write, self._time.now(0))
            except IntegrityError:
                if not await self._read_missed():
                    raise
                return
            log.info(
                "Game %d (%s) is announced in %s", entry.game, table.game.rules.name, self.spec.key
            )
            self._table, self._names = table, names
            self._observer.moved(table, entry, ours=True)

    async def play(self, choose: Choice, also: Also | None = None) -> None:
        """Returns once the moves are on disk and reported. Raises `Refusal`."""
        await self._lock.acquire()  # `async with` would make two more coroutines for each move
        try:
            if self._troubled:
                await self._recover()
            await self._play(choose, also)
        except Unavailable as error:
            self.hold(error)
            raise Refusal(Reason.NOT_SAVED) from None
        finally:
            self._lock.release()

    async def _play(self, choose: Choice, also: Also | None) -> None:
        while True:
            try:
                if (table := self.live) is None:
                    raise Refusal(Reason.NO_GAME)
                return await self._commit(table, choose(table), also)
            except Overtaken:
                if not await self._read_missed():
                    raise
            except Refusal:
                if not self._database.shared or not await self._read_missed():
                    raise

    async def _commit(self, table: Table, moves: Sequence[m.Move], also: Also | None) -> None:
        at = self.now()
        events, game = table.decide(moves, at)
        if not events:
            return
        if not self.spec.chat:
            events, game = paced(table, (events, game), at, hurried=self._hurried)
        if game.ended:
            await self._observer.about_to_end()
        entry = JournalEntry(game.number, table.sequence + 1, at, events)
        settled: tuple[str, dict[str, str]] = ("", {})

        def settle(connection: Connection) -> None:
            nonlocal settled
            if also:
                also(connection)
            settled = self._settle(connection, entry, game)

        try:
            work = settle if settlement.wanted(events) else also
            await self._database.saving(self.room, entry, self._new_wake(table.game, game), work)
        except asyncio.CancelledError:
            self._tasks.spawn(self._catch_up_soon())  # the write goes ahead without us
            raise
        metrics.MOVES.saved += 1
        table.apply(entry, game)
        table.events_hash = settled[0]
        self._names.update(settled[1])
        if game.ended:
            log.info("Game %d in %s is %s", game.number, self.spec.key, game.stage.value)
            metrics.GAMES.labels(game.stage.value).inc()
        self._note(table, entry)
        self._observer.moved(table, entry, ours=True)

    def _note(self, table: Table, entry: JournalEntry) -> None:
        self._last = entry if table.game.ended else None
        self._hurried = self._hurried and only_computers(table.game)

    def _settle(
        self, connection: Connection, entry: JournalEntry, game: Game
    ) -> tuple[str, dict[str, str]]:
        """Gives the events' hash if the game has ended, and the names of any newcomers."""
        events_hash = self._settlement.write(connection, self.room, self.spec, entry, game)
        return events_hash, names_of(connection, self.spec.league, newcomers(entry.events))

    # Catching up

    async def load(self) -> None:
        """Reads the room's latest game without reporting its moves, or sets it aside if damaged."""
        async with self._lock:
            try:
                await self._read_missed(quietly=True)
            except Unavailable:
                raise
            except Exception:
                self._table = None
                if not await self._database.writing(recovery.set_aside, self.room, self.now()):
                    raise
                await self._read_missed(quietly=True)

    async def catch_up(self, fetched: Sequence[JournalEntry] = ()) -> None:
        """`fetched` are moves that were read for many rooms at once, and may be all that is new."""
        async with self._lock:
            table, sequence = self.live, self._table.sequence if self._table else 0
            fresh = [entry for entry in fetched if entry.sequence > sequence]
            if (
                table
                and fetched
                and fetched[0].game == table.game.number
                and (not fresh or fresh[-1].sequence == sequence + len(fresh))
                and not any(type(event) in _NEED_MORE for entry in fresh for event in entry.events)
            ):
                for entry in fresh:
                    table.apply(entry)
                    self._note(table, entry)
                    self._observer.moved(table, entry, ours=False)
                self._observer.caught_up(ours=False)
            else:
                await self._read_missed()

    async def _read_missed(self, *, quietly: bool = False) -> bool:
        """Tells whether there was anything."""
        cursor = (self._table.game.number, self._table.sequence) if self._table else (0, 0)
        reading = brief(recovery.missed_by)
        found = await self._database.reading(reading, self.room, self.spec.league, *cursor)
        for missed in found:
            for entry in missed.entries:
                if self._table is None or entry.sequence == 1:
                    self._table, self._names = Table(bytes.fromhex(missed.game.seed), entry), {}
                    self._time.reset()
                else:
                    self._table.apply(entry)
                self._table.events_hash = missed.game.events_hash or ""
                self._names.update(missed.names)
                self._note(self._table, entry)
                if not quietly:
                    self._observer.moved(self._table, entry, ours=False)
        if found:
            self._observer.caught_up(ours=quietly)
        return bool(found)

    async def _catch_up_soon(self) -> None:
        await asyncio.sleep(_RETRY_SECONDS)
        await self.catch_up()

    # Outages

    def hold(self, error: Unavailable) -> None:
        metrics.SAVE_FAILURES.inc()
        if not self._troubled:
            log.error("%s is on hold. %s", self.spec.key, error)
            self._troubled = True
            self._observer.troubled()
            self._tasks.spawn(self._keep_trying())

    async def _keep_trying(self) -> None:
        while self._troubled:
            await asyncio.sleep(_RETRY_SECONDS)
            await guarded(self.play(lambda _: []))

    async def _recover(self) -> None:
        await self._read_missed()
        if self.live:
            await self._play(self._observer.resume, None)
        self._troubled = False
        self._observer.caught_up(ours=True)
        log.info("%s is running again", self.spec.key)
