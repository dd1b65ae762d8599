"""Rooms that visitors make: always practice, never listed, and closed once they fall idle."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from spinword.clock import Clock
from spinword.errors import Problem
from spinword.game.teams import is_team
from spinword.host.api.host import Rewording
from spinword.host.api.names import distinct
from spinword.host.api.options import RoomOptions, RoomSpec
from spinword.host.api.panels import Tournament
from spinword.host.api.people import Person
from spinword.host.api.room import Room, Update
from spinword.host.api.shows import LeftOut
from spinword.host.api.visitor_rooms import (
    CLOSED_TITLE,
    OPEN_TITLE,
    BadUpload,
    Mine,
    MyRoom,
    Named,
    Results,
    Roster,
    Upload,
    Uploaded,
)
from spinword.host.commands.rulings import replaced
from spinword.host.dealing import UPLOADED
from spinword.host.lobby.owned_lines import reworded
from spinword.host.lobby.sign_up import SignUp
from spinword.host.people import People
from spinword.host.room.registry import Rooms
from spinword.host.room.room import Room as InnerRoom
from spinword.host.shows import running_order
from spinword.host.shows.running_order import Playable
from spinword.languages import Language
from spinword.puzzles.reading import Doubt, Sheet, read_puzzles
from spinword.saved_shows.checks import fault_for
from spinword.saved_shows.faults import Fault
from spinword.store import league, names, packs, rooms
from spinword.store.db import notify
from spinword.store.db.database import Database, brief
from spinword.store.shows import snapshots

_OPEN = "web/visitor/"
_CLOSED = "web/closed/"
_AT_A_TIME = 200
_ROWS_TOLD = 200
_ROOMS_LISTED = 6
MAX_UNPACKED = 4_000_000  # about a second's reading
reader = ThreadPoolExecutor(1, "upload-reader")  # one at a time, so games keep their share


def read_upload(upload: Upload, language: Language | None = None) -> Sheet:
    try:
        sheet = read_puzzles(
            upload.data, name=upload.name, language=language, max_unpacked=MAX_UNPACKED
        )
    except Doubt as doubt:
        raise BadUpload(doubt.advice, Fault("unsure-list")) from None
    except Problem as problem:
        raise BadUpload(str(problem), Fault("unreadable")) from None
    if len(sheet.puzzles) > upload.limit:
        too_many = f"A room takes at most {upload.limit:,} puzzles of its own: send fewer."
        raise BadUpload(too_many, Fault("long-list", detail=upload.limit))
    if not sheet.puzzles:
        why = "".join(f" (line {row.line}: {row.reason})" for row in sheet.rejected[:1])
        remedy = "put one on each line, as Category: ANSWER"
        if any(row.code in ("letters", "mixed_scripts") for row in sheet.rejected[:1]):
            remedy = "choose the game language that they are written in"
        fault = next((fault_for(row.code, row.fields) for row in sheet.rejected), Fault("empty"))
        raise BadUpload(f"No puzzle could be read{why}: {remedy}.", fault)
    return sheet


def _report(sheet: Sheet) -> Uploaded:
    rows = sorted(sheet.rejected + sheet.duplicates, key=lambda row: row.line)
    left_out = [f"Line {row.line}: {row.text} ({row.reason})" for row in rows[:_ROWS_TOLD]]
    if more := rows[_ROWS_TOLD:]:
        left_out.append(f"And {len(more):,} more.")
    told = sheet.reading.told() + sheet.reading.noticed(flags=False)
    samples = [(row.category, row.answer, row.clue) for row in sheet.reading.samples]
    faults = [LeftOut(r.line, r.text, fault_for(r.code, r.fields)) for r in rows[:_ROWS_TOLD]]
    return Uploaded(len(sheet.puzzles), left_out, told, len(rows), samples, faults)


@dataclass
class VisitorRooms:
    _database: Database
    _people: People
    _rooms: Rooms
    _sign_up: SignUp
    _open_room: Callable[[RoomSpec, Rewording], Awaitable[Room]]
    _language: Callable[[str], Language]
    _now: Clock

    async def open(
        self, owner: Person, options: RoomOptions, upload: Upload, *, hosted: bool = False
    ) -> tuple[Room, Uploaded]:
        token, uploaded = secrets.token_hex(8), Uploaded()
        if upload.data:
            language, loop = self._language(options.language), asyncio.get_running_loop()
            sheet = await loop.run_in_executor(reader, read_upload, upload, language)
            cards = [
                (language.alphabet.spelling(puzzle.answer), puzzle) for puzzle in sheet.puzzles
            ]
            await self._database.writing(packs.add, UPLOADED + token, cards, language)
            options = replace(options, packs=(UPLOADED + token, *options.packs))
            uploaded = _report(sheet)
        spec = self._spec(token, owner, options, hosted=hosted)
        try:
            room = await self._open_room(spec, reworded)
        except Problem:
            await self._database.writing(packs.remove_pack, UPLOADED + token)
            raise
        if upload.data:
            report = msgspec.json.encode(uploaded).decode()
            await self._database.writing(rooms.note_upload, room.id, report)
        return room, uploaded

    async def open_show(
        self, owner: Person, options: RoomOptions, show: Playable, *, hosted: bool
    ) -> Room:
        """With its first game open."""
        spec = self._spec(secrets.token_hex(8), owner, options, hosted=hosted)
        room = await self._open_room(replace(spec, show=show.spec), reworded)
        await self._database.writing(running_order.keep, room.id, spec.owner, show.puzzles)
        inner = await self._rooms.with_code(room.code)
        await self._sign_up.admit(inner, owner)  # which lists it on their front page
        await self._sign_up.open_show(inner, show.spec)
        return room

    def _spec(self, token: str, owner: Person, options: RoomOptions, *, hosted: bool) -> RoomSpec:
        """The title never holds the owner's name, which could not be erased from there."""
        return RoomSpec(
            key=_OPEN + token,
            title=OPEN_TITLE,
            medium="screen",
            options=replace(options, prizes=False, listed=False),
            owner=self._people.id_of(owner),
            hosted=hosted,
        )

    async def uploaded(self, room: Room) -> Uploaded | None:
        report = await self._database.reading(rooms.upload_report, room.id)
        return msgspec.json.decode(report, type=Uploaded) if report else None

    async def expect(self, room: Room) -> None:
        await self.refresh(room)
        if self.is_open(room) and not room.live:
            await self._sign_up.reopen_lapsed(await self._rooms.with_code(room.code))

    async def stand_aside(self, room: Room, person: Person) -> None:
        inner = await self._rooms.with_code(room.code)
        await self._sign_up.stand_aside(inner, self._people.id_of(person))

    async def top_up(self, room: Room) -> None:
        await self._change(
            room, lambda was: replace(was, options=replace(was.options, top_up=True))
        )

    async def lock(self, room: Room, locked: bool) -> None:
        await self._change(room, lambda was: replace(was, locked=locked))

    async def end_host_link(self, room: Room) -> None:
        await self._change(room, lambda was: replace(was, links_ended=was.links_ended + 1))

    async def _change(self, room: Room, change: Callable[[RoomSpec], RoomSpec]) -> None:
        def write(connection: Connection) -> None:
            was = RoomSpec.from_json(rooms.held(connection, room.id).spec)
            rooms.set_spec(connection, room.id, change(was).to_json())

        await self._database.writing(write)
        await self.read_again(room.id)

    async def roster(self, room: Room) -> Roster:
        await self.refresh(room)
        inner = await self._rooms.with_code(room.code)
        table, others = inner.log.live, _members_and_entrants(inner)
        seats = table.game.seats if table else ()

        def read(connection: Connection) -> Roster:
            def named(ids: Iterable[str]) -> list[Named]:
                found = names.of(connection, room.spec.league, list(ids))
                return [Named(*each) for each in found.items()]

            banned = rooms.banned(connection, room.id)
            lost = replaced(connection, table) if table else {}
            held = [seat.player for seat in seats if not seat.computer] + list(lost)
            here = [player for player in held if not is_team(player)] + others
            here += [queued.player for queued in rooms.queued(connection, room.id, self._now())]
            return Roster(
                room.spec.locked,
                named(each for each in here if each not in banned and each != room.owner),
                named(sorted(banned)),
                [
                    replace(each, seat=seats[lost[each.player]].player)
                    for each in named(player for player in lost if player not in banned)
                ],
            )

        return await self._database.reading(read)

    async def rename(self, room: Room, person: Person) -> None:
        inner, player = await self._rooms.with_code(room.code), self._people.id_of(person)
        community, table, beside = room.spec.league, inner.log.table, _members_and_entrants(inner)

        def write(connection: Connection) -> str:
            welcome = player not in rooms.banned(connection, room.id)
            if not welcome or not names.known(connection, community, player):
                return ""
            others = {*beside, *(seat.player for seat in (table.game.seats if table else ()))}
            others |= {queued.player for queued in rooms.queued(connection, room.id, self._now())}
            name = distinct(
                person.name, names.of(connection, community, others - {player}).values()
            )
            self._people.enrol(connection, replace(person, name=name), community)
            notify.tell_aside(connection, self._database.node, room.id)
            return name

        if (name := await self._database.writing(write)) and player in inner.log.names:
            inner.log.rename(player, name)
            inner.announcer.send(Update([], inner.scene))
        if name and inner.announcer.panels:
            await inner.refresh()

    async def mine(self, person: Person) -> Mine:
        player = self._people.id_of(person)

        def read(connection: Connection) -> Mine:
            found = [
                MyRoom(
                    stored.code,
                    stored.opened_at,
                    stored.key.startswith(_OPEN),
                    self._people.current(stored.owner) == player,
                    playing,
                    league.played_in(connection, stored.key, player, 3),
                    RoomSpec.from_json(stored.spec).show_title,
                )
                for stored, playing in rooms.of_player(connection, player, "web/", _ROOMS_LISTED)
            ]
            results = league.against_computers(connection, player, _OPEN)
            return Mine(found, [Results(*each) for each in results])

        return await self._database.reading(read)

    def is_open(self, room: Room) -> bool:
        return room.spec.key.startswith(_OPEN)

    async def refresh(self, room: Room) -> None:
        if self._database.shared:
            await self.read_again(room.id)

    async def read_again(self, room_id: int) -> None:
        stored = await self._database.reading(brief(rooms.find), id=room_id)
        if stored and (room := self._rooms.in_memory(room_id)):
            room.log.configure(RoomSpec.from_json(stored.spec))

    async def close_idle(self, idle_ms: int) -> int:
        database, since = self._database, self._now() - idle_ms
        while await database.reading(rooms.idle, _OPEN, since, 1):
            for room_id in await database.writing(_close_some, since):
                await self.read_again(room_id)
        return await database.reading(rooms.count, _OPEN)


def _members_and_entrants(room: InnerRoom) -> list[str]:
    contest = room.in_tournament and room.announcer.panel(Tournament)
    members = [member.player for team in room.roster.teams for member in team.members]
    return members + ([entrant.player for entrant in contest.entrants] if contest else [])


def _close_some(connection: Connection, since: int) -> list[int]:
    idle = rooms.idle(connection, _OPEN, since, _AT_A_TIME)
    for stored in idle:
        spec, token = RoomSpec.from_json(stored.spec), stored.key[len(_OPEN) :]
        closed = replace(spec, key=_CLOSED + token, community=spec.league, title=CLOSED_TITLE)
        closed = replace(closed, show=None)
        snapshots.remove(connection, stored.id)
        rooms.close(connection, stored.id, closed.key, closed.to_json())
        packs.remove_pack(connection, UPLOADED + token)
    return [stored.id for stored in idle]
