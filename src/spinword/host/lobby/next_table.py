"""Who sits down next: the head of the queue, once they have said that they are there, or the
winners of a raffle."""

from dataclasses import dataclass

from msgspec.structs import replace
from sqlalchemy import Connection

from spinword.clock import Clock
from spinword.game import moves as m
from spinword.game.state import Stage
from spinword.host.api.panels import Named, Queue
from spinword.host.house_rules import HouseRules
from spinword.host.lobby import queue
from spinword.host.lobby.sign_up import SignUp
from spinword.host.room.room import Room
from spinword.host.room.table import Table
from spinword.prizes.settings import PrizeSettings
from spinword.show.scene import Line
from spinword.store import names, rooms
from spinword.store.db.database import Database, brief
from spinword.store.gatherings import lobbies

RAFFLE_MS = 45_000
_CALLED_AT_ONCE = 12
_SHOWN = 6


def panel(connection: Connection, room: Room, now: int) -> Queue:
    lobby = lobbies.read(connection, room.id)
    waiting = queue.in_order(room, rooms.queued(connection, room.id, now))
    first = [each.player for each in waiting[:_SHOWN]]
    called = [each.player for each in waiting if each.called and lobby.deadline]
    known = names.of(connection, room.spec.league, first + called) if waiting else {}
    return Queue(
        len(waiting),
        [Named(player, known[player]) for player in first],
        lobby.closed,
        lobby.raffle,
        [Named(player, known[player]) for player in called],
        lobby.deadline,
    )


@dataclass
class NextTable:
    _database: Database
    _sign_up: SignUp
    _house_rules: HouseRules
    _prizes: PrizeSettings
    _now: Clock

    def unconfirmed(self, connection: Connection, room: Room) -> list[str]:
        """Those who have waited long, and stand ahead of a full table of those who have not."""
        seats = self._house_rules.usual(room.spec.options).seats
        now, stale = self._now(), []
        for each in queue.in_line(connection, room, self._prizes, now):
            if now - each.seen_at >= queue.FRESH_MS:
                stale.append(each.player)
            elif (seats := seats - 1) <= 0:
                break
        return stale

    async def step(self, room: Room, *, resumed: bool) -> bool:
        """Tells whether to come again. Once `resumed`, a call gets its whole time again."""
        lobby = await self._database.reading(lobbies.read, room.id)
        if lobby.raffle and lobby.deadline and not room.log.live:  # its game was stopped
            await self.manage(room, raffle=False, deadline=None)
            return False
        if lobby.raffle:
            return await self._raffle(
                room, None if resumed else lobby.deadline, closed=lobby.closed
            )
        if room.log.live and not lobby.deadline:
            return False
        if not resumed and not room.log.live and self._now() < (lobby.deadline or 0):
            awaited = await self._database.reading(brief(self.unconfirmed), room)
            if awaited:
                return True
        waits, lines = await self._database.writing(self._call_roll, room, resumed)
        await room.lobby.show(room, lines)
        if not waits and not room.log.live and await self._sign_up.anyone_ready(room):
            if not lines:  # which have said that we go on
                room.announcer.notice("queue.next_game")
            await self._sign_up.open_unasked(room)
        return waits

    def _call_roll(
        self, connection: Connection, room: Room, resumed: bool
    ) -> tuple[bool, list[Line]]:
        lobbies.lock(connection, room.id)
        lobby, now, said = lobbies.read(connection, room.id), self._now(), []
        stale = [] if room.log.live else self.unconfirmed(connection, room)
        if stale and lobby.deadline and not resumed:
            if now < lobby.deadline:
                return True, []
            if gone := rooms.dequeue_called(connection, room.id):
                said.append(self._text(connection, room, "queue.gone", gone))
            seats = self._house_rules.usual(room.spec.options).seats
            full = len(queue.ready(connection, room, self._prizes, now)) >= seats
            stale = [] if full else self.unconfirmed(connection, room)
        if stale or lobby.deadline:
            rooms.call(connection, room.id, called := stale[:_CALLED_AT_ONCE])
            deadline = now + queue.CALL_MS if called else None
            lobbies.save(connection, room.id, replace(lobby, deadline=deadline))
            if called:
                said.append(self._text(connection, room, "queue.called", called))
        return bool(stale), [Line(" ".join(said))] if said else []

    def _text(self, connection: Connection, room: Room, key: str, players: list[str]) -> str:
        known = names.of(connection, room.spec.league, players)
        listed = room.announcer.catalogue.listed([known[player] for player in players])
        time = room.announcer.catalogue.duration(queue.CALL_MS // 1000)
        return room.announcer.line(key, names=listed, time=time).text

    async def _raffle(self, room: Room, deadline: int | None, *, closed: bool) -> bool:
        """The game opens first, so that its seed is sealed before the list of entrants is known."""
        if not room.log.live:
            await self._sign_up.open_unasked(room, empty=True)
            deadline = None
        table = room.log.live
        if table is None:
            await self.manage(room, raffle=False, deadline=None)
            return False
        if table.game.stage is not Stage.SIGN_UP or table.game.seats or room.roster.teams:
            return False  # it is for the game after this one
        if deadline is None:
            time = room.announcer.catalogue.duration(RAFFLE_MS // 1000)
            key = "queue.raffle_closed" if closed else "queue.raffle_open"
            line = room.announcer.line(key, time=time)
            await self.manage(room, line, deadline=self._now() + RAFFLE_MS)
        elif self._now() >= deadline:
            await self._draw(room, table)
            return False
        return True

    async def _draw(self, room: Room, table: Table) -> None:
        ready = await self._database.reading(queue.ready, room, self._prizes, self._now())
        raffle = m.Raffle(tuple((each.player, each.phrase) for each in ready))
        drawn = table.draws.raffle([each.player for each in ready], table.game.rules.seats)

        def write(connection: Connection) -> None:
            for player in drawn:
                rooms.dequeue(connection, room.id, player)
            _change(connection, room, raffle=False, deadline=None)

        if ready:
            await room.log.play(lambda _: [raffle], write)
        else:
            await self._database.writing(write)
            room.announcer.notice("queue.raffle_empty")
        await room.lobby.show(room)

    async def manage(self, room: Room, *lines: Line, **changes: object) -> None:
        await self._database.writing(_change, room, **changes)
        await room.lobby.show(room, lines)
        if changes.get("raffle"):
            room.lobby.run(room)


def _change(connection: Connection, /, room: Room, **changes: object) -> None:
    lobbies.lock(connection, room.id)
    lobby = lobbies.read(connection, room.id)
    if changes.get("raffle") and not lobby.raffle:  # a roll call's deadline would pass for its own
        lobby = replace(lobby, deadline=None)
    lobbies.save(connection, room.id, replace(lobby, **changes))
