"""A visitor's room with people in it: its sign-up stays open, and somebody can run it."""

import asyncio

from msgspec import Struct
from sqlalchemy import Connection

from spinword.game import moves as m
from spinword.game.state import Stage
from spinword.host.api.guarding import guarded
from spinword.host.lobby.sign_up import SignUp
from spinword.host.people import People
from spinword.host.room.room import Room
from spinword.host.room.table import Table
from spinword.host.tasks import Tasks
from spinword.store import names, rooms
from spinword.store.db.database import Database, brief

GONE_MS = 30_000  # before a room is passed on
_LOOK_SECONDS = 5
_AT_ONCE = 25
_RENEW_MS = 60_000  # before sign-up would close


class _Visit(Struct):
    attended_at: int  # when whoever runs the room was last known to be there
    here: list[str] = []  # on this node, longest first
    stand_in: str = ""


class Upkeep:
    def __init__(self, database: Database, people: People, sign_up: SignUp, tasks: Tasks) -> None:
        self._database, self._people, self._sign_up, self._tasks = database, people, sign_up, tasks
        self._visits: dict[Room, _Visit] = {}

    def stand_in(self, room: Room) -> str:
        return visit.stand_in if (visit := self._visits.get(room)) else ""

    def dismiss(self, room: Room, player: str) -> None:
        """A banned stand-in could otherwise lift their own ban."""
        if (visit := self._visits.get(room)) and visit.stand_in == player:
            visit.stand_in = ""

    def attend(self, room: Room, player: str, present: bool) -> None:
        if not room.spec.owner:
            return
        visit = self._visits.setdefault(room, _Visit(room.log.now()))
        if present and player not in visit.here:
            visit.here.append(player)
            if not room.log.live:
                self._tasks.spawn(self._sign_up.reopen_lapsed(room))
        if player == self._people.current(room.spec.owner):
            visit.stand_in, visit.attended_at = "", room.log.now()
        self._tasks.coalesce(self._keep_looking)

    async def _keep_looking(self) -> None:
        while self._visits:
            await asyncio.sleep(_LOOK_SECONDS)
            for count, (room, visit) in enumerate(list(self._visits.items()), 1):
                if count % _AT_ONCE == 0:
                    await asyncio.sleep(0.002)  # moves go first
                await guarded(self._look(room, visit))

    async def _look(self, room: Room, visit: _Visit) -> None:
        visit.here = [player for player in visit.here if player in room.presence]
        if not visit.here:
            del self._visits[room]
            return
        now, table = room.log.now(), room.log.live
        signing_up = table and table.game.stage is Stage.SIGN_UP
        if table and signing_up and (table.game.clock.deadline or now) < now + _RENEW_MS:
            await room.log.play(_fresh_clock)
        if room.spec.hosted or self._creator_is_here(room):  # no player may see its answers
            visit.stand_in, visit.attended_at = "", now
        elif visit.stand_in in visit.here:
            visit.attended_at = now
            for player in await self._database.reading(brief(rooms.banned), room.id):
                self.dismiss(room, player)  # they may have been banned on another node
        elif now - visit.attended_at >= GONE_MS:
            heir = await self._database.reading(_heir, room, list(visit.here))
            if heir and not self._creator_is_here(room):
                visit.stand_in, name = heir
                room.log.rename(*heir)  # so that erasing them takes this line off the screens
                room.announcer.notice("owned.stand_in", name=name)

    def _creator_is_here(self, room: Room) -> bool:
        """Of other nodes only a seat tells, so without one only a paused game is passed on."""
        creator, table = self._people.current(room.spec.owner), room.log.live
        if creator in room.presence or not self._database.shared:
            return creator in room.presence
        if table and (seat := table.seat_of(creator)) is not None:
            return not table.game.seats[seat].dropped
        return not (table and table.game.paused)


def _fresh_clock(table: Table) -> list[m.Move]:
    dropped = tuple(index for index, seat in enumerate(table.game.seats) if seat.dropped)
    return [m.Recover(dropped)] if table.game.stage is Stage.SIGN_UP else []


def _heir(connection: Connection, room: Room, here: list[str]) -> tuple[str, str] | None:
    """A contestant before anyone who only queued, and never a mere watcher. With their name."""
    table, league = room.log.table, room.spec.league
    seated = [seat.player for seat in table.game.seats] if table else []
    banned = rooms.banned(connection, room.id)
    for player in (*seated, *here):
        if player in here and player not in banned and names.known(connection, league, player):
            return player, names.of(connection, league, [player])[player]
    return None
