"""Saving votes and guesses many at a time, with no room's lock."""

import asyncio

from msgspec import Struct
from sqlalchemy import Connection

from spinword.errors import Unavailable
from spinword.game.events import Voted
from spinword.game.refusal import Reason
from spinword.host.api.people import Person
from spinword.host.people import People
from spinword.host.room.game_log import GameLog
from spinword.host.tasks import Tasks
from spinword.store import journal, names, rooms
from spinword.store.db import notify
from spinword.store.db.database import Database
from spinword.store.gatherings import entries

# On SQLite a batch is written on the event loop, which every other table is waiting for.
_USUAL, _LARGEST = 10, 100  # the more that wait, the larger
_REST_SECONDS = 0.02
_MANY = 100  # players, who are then worth waiting for


class Entry(Struct, frozen=True, gc=False):
    person: Person
    player: str
    game: int
    puzzle: int
    vote: int
    letter: str
    points: int
    at: int
    sequence: int  # of the last move that its node knew of
    replaces: bool = True  # the same player's earlier one

    @property
    def row(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.__struct_fields__[1:-2]}


def _last_count(connection: Connection, game: int, batch: list[Entry]) -> int:
    """The move that closed a vote which some of these were cast in, or 0."""
    known = [each.sequence for each in batch if each.game == game and each.vote != entries.GUESS]
    since = journal.read(connection, game, min(known)) if known else []
    closing = (move.sequence for move in since if Voted in map(type, move.events))
    return max(closing, default=0)


class Batch:
    def __init__(self, log: GameLog, database: Database, people: People, tasks: Tasks) -> None:
        self._log, self._database, self._people, self._tasks = log, database, people, tasks
        self._waiting: list[tuple[Entry, asyncio.Future[Reason | None]]] = []
        self._last: asyncio.Future[Reason | None] | None = None
        self._enrolled: set[tuple[int, str, str]] = set()  # game, player and name

    @property
    def players(self) -> int:
        """About how many have entered this game through this node."""
        return len(self._enrolled)

    def add(self, entry: Entry) -> asyncio.Future[Reason | None]:
        """Gives None once it is on disk, or else why it is not."""
        self._last = asyncio.get_running_loop().create_future()
        self._waiting.append((entry, self._last))
        self._tasks.coalesce(self._save_some)
        return asyncio.shield(self._last)

    async def saved(self) -> None:
        """Waits for all that has been added so far."""
        if self._last:
            await asyncio.shield(self._last)

    def forget_players(self) -> None:
        self._enrolled = set()

    async def _save_some(self) -> None:
        size = min(_USUAL + len(self._waiting) // 4, _LARGEST)
        taken, self._waiting = self._waiting[:size], self._waiting[size:]
        if self._waiting:
            self._tasks.coalesce(self._save_some)
        await self._save(taken)
        if self._waiting or self.players > _MANY:
            await asyncio.sleep(_REST_SECONDS)

    async def _save(self, taken: list[tuple[Entry, asyncio.Future[Reason | None]]]) -> None:
        batch = [entry for entry, _ in taken]
        refused: list[Reason | None] = [Reason.NOT_SAVED] * len(batch)
        try:
            refused = await self._database.writing(self.write, batch)
        except Unavailable as error:
            self._log.hold(error)
        finally:
            for (entry, waiter), reason in zip(taken, refused, strict=True):
                waiter.set_result(reason)
                if reason is None:
                    self._enrolled.add((entry.game, entry.player, entry.person.name))

    def write(self, connection: Connection, batch: list[Entry]) -> list[Reason | None]:
        room, game = self._log.room, batch[-1].game
        live = entries.lock(connection, game)
        banned = set(map(self._people.current, rooms.banned(connection, room)))
        spec, counted = self._log.spec, _last_count(connection, game, batch)

        def objection(entry: Entry) -> Reason | None:
            if not live or entry.game != game:
                return Reason.NO_GAME
            if entry.vote != entries.GUESS and entry.sequence < counted:
                return Reason.STALE
            if spec.locked and not names.known(connection, spec.league, entry.player):
                return Reason.NOT_NOW
            return Reason.BANNED if entry.player in banned else None

        refused = list(map(objection, batch))
        taken = [entry for entry, reason in zip(batch, refused, strict=True) if reason is None]
        fresh = {
            entry.player: entry.person
            for entry in taken
            if (entry.game, entry.player, entry.person.name) not in self._enrolled
        }
        self._people.enrol_all(connection, fresh, spec.league)
        for replace in (True, False):
            rows = [entry.row for entry in taken if entry.replaces is replace]
            entries.add(connection, rows, replace=replace)
        notify.tell_aside(connection, self._database.node, room)
        return refused
