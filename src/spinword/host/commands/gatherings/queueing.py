"""`!queue` and `!here`, and `!join` while the next table is being called or drawn."""

from msgspec.structs import replace

from spinword.clock import Clock
from spinword.host.api.panels import Queue
from spinword.host.api.room import Reply
from spinword.host.commands import moves
from spinword.host.commands.request import Request
from spinword.host.lobby import next_table, queue
from spinword.host.lobby.next_table import NextTable
from spinword.host.lobby.sign_up import SignUp
from spinword.show.scene import Line
from spinword.store import rooms
from spinword.store.db.database import Database, brief
from spinword.store.rooms import Queued

_CHANGES: dict[str, dict[str, object]] = {
    "open": {"closed": False},
    "close": {"closed": True},
    "clear": {},
    "raffle": {"raffle": True},
}


class Queueing:
    def __init__(self, database: Database, sign_up: SignUp, table: NextTable, now: Clock) -> None:
        self._database, self._sign_up, self._table, self._now = database, sign_up, table, now

    async def queue(self, request: Request) -> Reply | None:
        room, word = request.room, request.keyword(_CHANGES)
        if not word:
            return await self._show(request)
        if word not in _CHANGES:
            return request.refuse("queue.usage")
        request.check_operator()
        if word == "clear":
            await self._database.writing(rooms.clear_queue, room.id)
        await self._table.manage(room, room.announcer.line(f"queue.{word}"), **_CHANGES[word])
        return None

    async def _show(self, request: Request) -> Reply:
        room, now, name = request.room, self._now(), request.person.shown_name
        shown = await self._database.reading(brief(next_table.panel), room, now)
        waiting = await self._database.reading(brief(queue.players_in), room, now)
        names = ", ".join(each.name for each in shown.next)
        key = "queue.empty" if not waiting else "queue.pool" if shown.raffle else "queue.standing"
        told = [request.text(key, count=request.lines.number(shown.size), names=names)]
        own = Line()
        if request.player in waiting:
            key = "queue.entered" if shown.raffle else "queue.place"
            own = room.announcer.line(key, name=name, place=waiting.index(request.player) + 1)
            told.append(own.text)
        if shown.closed:
            told.append(request.text("queue.closed"))
        return Reply([replace(own, story=" ".join(told))])

    async def here(self, request: Request) -> Reply:
        room = request.room
        if not await self._database.writing(rooms.confirm, room.id, request.player, self._now()):
            return request.refuse("queue.not_in")
        room.lobby.changed(room)
        return request.reply("queue.confirmed", name=request.person.shown_name)

    async def calls_first(self, request: Request) -> bool:
        """Whether a new game must wait until those ahead of the speaker have been called."""
        ahead = await self._database.reading(brief(self._table.unconfirmed), request.room)
        return bool(set(ahead) - {request.player})

    async def join(self, request: Request) -> Reply:
        """For someone who is in the queue already, it says that they are here."""
        room = request.room
        phrase = moves.phrase_in(request.argument) if request.name == "join" else ""
        player = await self._sign_up.admit(room, request.person)
        if not (reply := await self.here(request)).refusal:
            return reply
        place = await self._database.writing(queue.join, room, Queued(player, phrase), self._now())
        room.lobby.changed(room)
        raffle = (shown := room.announcer.panel(Queue)) and shown.raffle
        key = "queue.entered" if raffle else "queue.joined"
        return request.reply(key, name=request.person.shown_name, place=place)

    wheel = join

    async def start(self, request: Request) -> Reply:
        return request.refuse("queue.choosing")
