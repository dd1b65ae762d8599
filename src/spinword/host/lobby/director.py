"""What a room does between games, with nobody asking: its tournament, or else its queue."""

import asyncio
import logging
from collections.abc import Sequence

from sqlalchemy import Connection

from spinword.clock import Clock
from spinword.errors import Unavailable
from spinword.game.refusal import Refusal
from spinword.host.api import metrics
from spinword.host.api.guarding import guarded
from spinword.host.api.panels import NO_QUEUE, Queue, Tournament
from spinword.host.lobby import next_table
from spinword.host.lobby.next_table import NextTable
from spinword.host.lobby.sign_up import SignUp
from spinword.host.room.room import Room
from spinword.host.tasks import Tasks
from spinword.host.tournaments import entrants, telling
from spinword.host.tournaments.organiser import Organiser
from spinword.show.scene import Line
from spinword.store.db import notify
from spinword.store.db.database import Database, brief

log = logging.getLogger(__name__)

_STEP_SECONDS = 1
_AFTER_ERROR_SECONDS = 30
_SHOW_SECONDS = 0.5  # between showings of a queue that hundreds are joining


class Director:
    def __init__(
        self,
        database: Database,
        sign_up: SignUp,
        queue: NextTable,
        tournaments: Organiser,
        tasks: Tasks,
        now: Clock,
    ) -> None:
        self._database, self._sign_up, self._queue = database, sign_up, queue
        self._tournaments, self._tasks, self._now = tournaments, tasks, now
        self._running: dict[Room, bool] = {}  # whether it has been asked for again meanwhile
        self._pausing: list[Room] = []

    def busy(self, room: Room) -> bool:
        return room in self._running or self._tasks.coalescing(self._show_and_rest, room)

    def opens_next(self, room: Room) -> bool:
        """Between games: whether the next will come with nobody asking."""
        queue = room.announcer.panel(Queue)
        awaited = room.in_tournament or bool(queue and queue.size)
        return awaited and (room in self._pausing or room in self._running)

    def between_games(self, room: Room, at_least: float) -> None:
        self._tasks.spawn(self._after_game(room, at_least))

    async def _after_game(self, room: Room, at_least: float) -> None:
        queue = room.announcer.panel(Queue)
        planned = room.in_tournament or bool(queue and queue.raffle)
        self._pausing.append(room)
        try:
            may_open = await self._sign_up.pause_after_game(room, at_least, planned=planned)
        finally:
            self._pausing.remove(room)
        if may_open and (
            room.in_tournament or room.announcer.panel(Queue) or await self._queue_elsewhere(room)
        ):
            self.run(room)

    async def _queue_elsewhere(self, room: Room) -> bool:
        """News of one may still be on its way from another node."""
        if not self._database.shared:
            return False
        try:
            return await self._database.reading(next_table.panel, room, self._now()) != NO_QUEUE
        except Unavailable:
            return True  # the step tries again

    def run(self, room: Room, *, resumed: bool = False) -> None:
        if room not in self._running:
            self._tasks.spawn(self._run(room, resumed))
        self._running[room] = True

    async def _run(self, room: Room, resumed: bool) -> None:
        try:
            while self._running[room]:
                self._running[room] = False
                if room.spec.chat and not room.presence.connected:
                    again = resumed = True
                else:
                    again, resumed = await self._step(room, resumed)
                if again:
                    self._running[room] = True
                    await asyncio.sleep(_STEP_SECONDS)
        finally:
            del self._running[room]

    async def _step(self, room: Room, resumed: bool) -> tuple[bool, bool]:
        """Whether to come again, and whether the host was cut off."""
        try:
            if room.in_tournament:
                return await self._tournaments.step(room, resumed=resumed), False
            return await self._queue.step(room, resumed=resumed), False
        except Unavailable:
            return True, True
        except Refusal:  # somebody else has moved things on
            await guarded(self.refresh(room))
            return True, False
        except Exception:  # no command would set a tournament going again
            metrics.ERRORS.inc()
            log.exception("Unexpected error between games in %s", room.spec.key)
            await asyncio.sleep(_AFTER_ERROR_SECONDS)
            return True, True

    # The panels

    async def refresh(self, room: Room, lines: Sequence[Line] = ()) -> None:
        queue, tournament = await self._database.reading(brief(self._read), room)
        if queue != NO_QUEUE or room.announcer.panel(Queue):
            room.announcer.show(queue)
        if tournament:
            room.announcer.show(tournament)
        room.announcer.tell(lines)

    def _read(self, connection: Connection, room: Room) -> tuple[Queue, Tournament | None]:
        now, found = self._now(), entrants.current_bracket(connection, room)
        tournament = telling.panel(connection, room, found, now) if found else None
        return next_table.panel(connection, room, now), tournament

    async def resume(self, room: Room) -> None:
        """As a room is loaded: whatever was under way goes on."""
        await self.refresh(room)
        queue = room.announcer.panel(Queue)
        if room.in_tournament or (queue and (queue.raffle or queue.deadline)):
            self.run(room, resumed=True)

    async def show(self, room: Room, lines: Sequence[Line] = ()) -> None:
        """After a change made on this node."""
        await self.refresh(room, lines)
        if self._database.shared:
            await self._database.writing(notify.tell_aside, self._database.node, room.id)

    def changed(self, room: Room) -> None:
        """As `show`, but many changes share one showing."""
        self._tasks.coalesce(self._show_and_rest, room)

    async def _show_and_rest(self, room: Room) -> None:
        await self.show(room)
        await asyncio.sleep(_SHOW_SECONDS)
