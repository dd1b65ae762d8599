"""An operator's word for one person, which is what a prize seat needs on the web."""

import hashlib

from sqlalchemy import Connection

from spinword.clock import Clock
from spinword.errors import Problem
from spinword.game.refusal import Refusal
from spinword.host.api.operating.admin import DAYS_TO_ACCEPT, Guest
from spinword.host.api.people import Person
from spinword.host.api.problems import Told
from spinword.host.api.room import Room
from spinword.host.commands.rulings import expel
from spinword.host.lobby.eligibility import holds_link
from spinword.host.people import People
from spinword.host.room.registry import Rooms
from spinword.store import invitations, players, rooms
from spinword.store.db.database import Database
from spinword.store.invitations import Invitation


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()


class Invitations:
    def __init__(self, database: Database, people: People, rooms: Rooms, now: Clock) -> None:
        self._database, self._people, self._rooms, self._now = database, people, rooms, now

    async def invite(self, room: Room, person: Person, token: str) -> None:
        def write(connection: Connection) -> None:
            if not invitations.find(connection, link=_digest(token)):
                self._check_name(connection, room, person.name)
                (player,) = self._people.enrol(connection, person, room.spec.league)
                made = Invitation(player, room.id, person.account, _digest(token), self._now())
                invitations.add(connection, made)

        await self._database.writing(write)

    async def invite_again(self, room: Room, player: str, issue: int, token: str) -> None:
        def write(connection: Connection) -> None:
            if invitations.find(connection, link=_digest(token)):
                return
            found = invitations.find(connection, room=room.id, player=player, issue=issue)
            if not found or not found[0].name:
                raise Problem("That invitation has changed: look again.")
            self._check_name(connection, room, found[0].name, player)
            invitations.issue_again(connection, player, _digest(token), self._now())

        await self._database.writing(write)

    async def revoke(self, room: Room, player: str) -> None:
        def write(connection: Connection) -> None:
            if not invitations.revoke(connection, room.id, player):
                raise Problem("This room has no such invitation: reload the page.")
            rooms.dequeue(connection, room.id, player)

        await self._database.writing(write)
        try:
            await expel(self._database, await self._rooms.with_code(room.code), player, "revoked")
        except Refusal:
            raise Problem(
                "It is revoked, but the game could not be saved: try again soon."
            ) from None

    async def guests(self, room: Room, token: str = "") -> list[Guest]:
        by = {"link": _digest(token)} if token else {}
        found = await self._database.reading(invitations.find, room=room.id, **by)
        return list(map(self._guest, found))

    async def follow(self, token: str, browser: str, *, accept: bool = False) -> tuple[int, Guest]:
        database, link, holder = self._database, _digest(token), _digest(token, browser)
        if not (found := await database.reading(invitations.find, link=link)):
            raise Problem(Told.NO_INVITATION)
        guest = self._guest(found[0])
        if guest.state == "expired":
            raise Problem(Told.EXPIRED)
        if guest.state in ("revoked", "erased"):
            raise Problem(Told.WITHDRAWN)
        if found[0].holder not in ("", holder) or (
            accept and not await database.writing(invitations.take, link, holder)
        ):
            raise Problem(Told.TAKEN)
        return found[0].room, guest

    async def stands(self, room: Room, person: Person) -> bool:
        return await self._database.reading(holds_link, room.id, person, revoked=False)

    def _guest(self, made: Invitation) -> Guest:
        if not made.name or made.revoked:
            state = "revoked" if made.name else "erased"
        elif made.holder:
            state = "accepted"
        else:
            lapsed = self._now() > made.made_at + DAYS_TO_ACCEPT * 86_400_000
            state = "expired" if lapsed else "waiting"
        name = made.name or players.ERASED
        return Guest(made.player, made.account, name, made.made_at, state, made.issue)

    def _check_name(self, connection: Connection, room: Room, name: str, player: str = "") -> None:
        for other in map(self._guest, invitations.find(connection, room=room.id, revoked=False)):
            same = other.name.casefold() == name.casefold() and other.player != player
            if same and other.state != "expired":
                raise Problem(f"{other.name} is invited already: revoke that, or use another name.")
