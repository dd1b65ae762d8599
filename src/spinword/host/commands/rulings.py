"""An operator's commands about people."""

from sqlalchemy import Connection

from spinword.game import moves as m
from spinword.game.events import Joined, Removal, Substituted
from spinword.game.refusal import Reason, Refusal
from spinword.game.teams import is_team
from spinword.host.api.room import Reply
from spinword.host.commands.gatherings.teams import take_off_team
from spinword.host.commands.moves import bare_name, seat_named, split_sub
from spinword.host.commands.playing import (
    check_computer_wanted,
    check_dictionary,
    computer_level,
    seated_names,
    without_consent,
)
from spinword.host.commands.request import Request
from spinword.host.lobby.sign_up import SignUp
from spinword.host.lobby.upkeep import Upkeep
from spinword.host.people import People, computer_id
from spinword.host.room.room import Room
from spinword.host.room.table import Table
from spinword.store import journal, names, rooms
from spinword.store.db.database import Database


def banned(connection: Connection, room: Room) -> dict[str, str]:
    return names.of(connection, room.spec.league, rooms.banned(connection, room.id))


def replaced(connection: Connection, table: Table) -> dict[str, int]:
    """Who lost which seat to a computer that still has it."""
    last: dict[int, str] = {}
    humans: set[str] = set()
    for entry in journal.read(connection, table.game.number, 0):
        for event in entry.events:
            if isinstance(event, Joined | Substituted) and not event.computer:
                humans.add(event.player)
            if isinstance(event, Substituted) and event.replaced in humans:
                last[event.seat] = event.replaced
    return {
        player: seat
        for seat, player in last.items()
        if table.game.seats[seat].computer and table.seat_of(player) is None
    }


async def expel(database: Database, room: Room, player: str, cause: Removal) -> bool:
    """From their team or seat, once they are out of the queue. Tells whether they had a seat."""

    def remove(table: Table) -> list[m.Move]:
        if (seat := table.seat_of(player)) is None:
            raise Refusal(Reason.NOT_PLAYING)
        return [m.Remove(seat, cause)]

    room.lobby.changed(room)
    try:
        await take_off_team(database, room, player)
        await room.log.play(remove)
    except Refusal as refusal:
        if refusal.reason is Reason.NOT_SAVED:
            raise
        return False
    return True


class Rulings:
    def __init__(self, database: Database, people: People, sign_up: SignUp, upkeep: Upkeep) -> None:
        self._database, self._people, self._sign_up = database, people, sign_up
        self._upkeep = upkeep

    async def substitute(self, request: Request) -> None:
        room, argument = request.room, without_consent(request)
        if (table := room.log.live) is None:
            raise Refusal(Reason.NO_GAME)
        old, _, new = argument.partition(" ")
        if (seat := table.seat_of(old)) is None or not new:  # a page gives an id
            seat, new = split_sub(argument, seated_names(request, table), request.alphabet)
        if level := computer_level(request, new):
            check_dictionary(table.game.rules)
            check_computer_wanted(request)
            player = computer_id(seat, level)
        elif room.spec.owner and new in await self._database.reading(replaced, table):
            await self._give_back(room, seat, new)
            return
        elif person := room.presence.find(bare_name(new)):
            if room.seat_of(person) is not None:
                raise Refusal(Reason.ALREADY_SEATED)
            player = await self._sign_up.admit(room, person)
        else:
            raise Refusal(Reason.WHO, new)
        await room.log.play(lambda _: [m.Substitute(seat, player, level)])

    async def _give_back(self, room: Room, seat: int, player: str) -> None:
        if player in await self._database.reading(rooms.banned, room.id):
            raise Refusal(Reason.BANNED)
        back = [m.Substitute(seat, player, ""), m.Connect(seat, player in room.presence)]
        await room.log.play(lambda _: back)

    async def ban(self, request: Request) -> Reply | None:
        """A banned player leaves the game in progress, and cannot come back to it."""
        room, (player, name) = request.room, await self._whom(request)
        if player == self._people.current(room.spec.owner):
            return request.decline("owned.creator_stays")
        await self._database.writing(rooms.ban, room.id, player)
        self._upkeep.dismiss(room, player)
        # A host mostly removes someone for their name, so it is not put on the projector again.
        if not await expel(self._database, room, player, "banned") and not room.spec.hosted:
            _announce(room, "ruling.ban", player, name)
        await room.scoreboard.refresh()
        return None

    async def _whom(self, request: Request) -> tuple[str, str]:
        """A contestant, or else someone in the room, or else someone whom it has known."""
        room, typed, community = request.room, request.argument, request.room.spec.league
        if await self._database.reading(names.known, community, typed):  # a page gives an id
            return (await self._database.reading(names.of, community, [typed])).popitem()
        if table := room.log.live:
            if (seat := table.seat_of(typed)) is None:
                seat = seat_named(typed, seated_names(request, table), request.alphabet)
            holder = None if seat is None else table.game.seats[seat]
            if holder and not holder.computer and not is_team(holder.player):
                return holder.player, room.log.names[holder.player]
        if person := room.presence.find(bare_name(typed)):
            ids = await self._database.writing(self._people.enrol, person, community)
            return ids[-1], person.shown_name
        known = await self._database.reading(names.called, community, bare_name(typed))
        if len(known) == 1:
            return known.popitem()
        raise Refusal(Reason.WHO, typed)

    async def unban(self, request: Request) -> None:
        room, typed = request.room, bare_name(request.argument)
        person = room.presence.find(typed)
        ids = await self._database.reading(self._people.ids_of, person) if person else [typed]
        listed = await self._database.reading(banned, room)
        if typed in listed:  # a page gives an id, which nobody's name may stand for
            listed, ids = {typed: listed[typed]}, [typed]
            person = None
        for player, name in listed.items():
            if player in ids or name.casefold() == typed.casefold():
                await self._database.writing(rooms.unban, room.id, player)
                room.lobby.changed(room)
                await room.scoreboard.refresh()
                if person and player in ids:
                    player, name = ids[-1], person.shown_name
                return _announce(room, "ruling.unban", player, name)
        raise Refusal(Reason.WHO, request.argument)


def _announce(room: Room, key: str, player: str, name: str) -> None:
    room.log.rename(player, name)  # so that erasing them takes this line off the screens
    room.announcer.notice(key, name=name)
