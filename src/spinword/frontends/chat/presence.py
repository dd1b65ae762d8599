"""Who is in a channel, and whose seat each of them may play.

Logging in or out, or getting a new address, makes someone another person. Their connection goes on
playing as whoever signed up until that game or tournament is over, so they neither lose a place nor
gain one.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from spinword.frontends.chat.gatherings import has_place, known_places
from spinword.game.events import Joined
from spinword.game.state import Question
from spinword.host.api.panels import Named
from spinword.host.api.people import Person
from spinword.host.api.room import Room, Update
from spinword.recent import remember


class Member(Struct, frozen=True):
    """One connection to the chat, as it is at one moment."""

    serial: int  # stays the same through changes of name, address and account
    person: Person
    guest: Person | None = None  # who they would be without their account


class Presence:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._members: dict[int, Member] = {}
        self._counted: dict[int, Person] = {}  # who the room was told that each one is
        self._seated_as: dict[int, Person] = {}
        self._queued_as: OrderedDict[int, Person] = OrderedDict()

    def player(self, member: Member) -> Person:
        own, seat_of = member.person, self._room.seat_of
        if seat_of(own) is not None:
            return own
        earlier = self._seated_as.get(member.serial) or self._queued_as.get(member.serial)
        if earlier := earlier or self._seated_elsewhere(own):
            return replace(earlier, name=own.name, operator=own.operator)
        # They logged in while we were not looking, unless that guest is here as someone else.
        if (guest := member.guest) and seat_of(guest) is not None:
            others = (other.person.account for other in self._members.values())
            if guest.account not in others:
                return guest
        return own

    def _seated_elsewhere(self, own: Person) -> Person | None:
        """Another connection to the same account signed up before it logged in."""
        for serial, person in self._seated_as.items() if own.verified else ():
            if (other := self._members.get(serial)) and other.person.account == own.account:
                return person
        return None

    def find(self, name: str, fold: Callable[[str], str]) -> Person | None:
        wanted = fold(name)
        named = (each for each in self._members.values() if fold(each.person.name) == wanted)
        return next(map(self.player, named), None)

    def __contains__(self, member: Member) -> bool:
        return member.serial in self._members

    def has_onlookers(self) -> bool:
        return any(self._room.seat_of(person) is None for person in self._counted.values())

    def set_members(self, members: Iterable[Member]) -> list[Person]:
        self._members = {member.serial: member for member in members}
        self._counted = {serial: self.player(each) for serial, each in self._members.items()}
        for person in self._counted.values():
            if self._room.seat_of(person) is not None:
                self._room.attend(person)  # the name may be new
            else:
                self._room.rename(person)
        return list(self._counted.values())

    def arrive(self, member: Member) -> None:
        """They have joined, or something about them has changed."""
        before = self._counted.get(member.serial)
        if before and self._room.seat_of(before) is not None:
            self._seated_as[member.serial] = before
        self._members[member.serial] = member
        self._count(member)

    async def notice(self, member: Member) -> None:
        """As `arrive`, and a place in the queue or a tournament stays theirs, under a new name."""
        before = self._counted.get(member.serial)
        if before and before.household != member.person.household:
            remember(self._queued_as, member.serial, before)
        self.arrive(member)
        await self.review([member])

    async def review(self, members: Iterable[Member] | None = None) -> None:
        """Finds who waits under an earlier login, and who has ceased to."""
        places, id_of = set(known_places(self._room)), self._room.player_id
        names, players = {each.name for each in places}, {each.player for each in places}
        for member in list(self._members.values() if members is None else members):
            guest = member.guest
            # They logged in while we were not looking. Others may share the address, not the nick.
            if guest and guest.name in names and member.serial not in self._queued_as:
                waits = Named(id_of(guest), guest.name) in places
                if waits and id_of(member.person) not in players:
                    remember(self._queued_as, member.serial, guest)
            if member.serial in self._queued_as:
                await self.check_place(member)
                self._count(member)

    def depart(self, member: Member) -> None:
        self._members.pop(member.serial, None)
        if before := self._counted.pop(member.serial, None):
            self._miss(before)

    def speaks(self, member: Member) -> Person:
        """The host calls a player by whichever of their names spoke last."""
        if member in self:
            self._count(member)
        person, scene = self.player(member), self._room.scene
        seat = self._room.seat_of(person)
        if scene and seat is not None and scene.name(seat) != person.shown_name:
            self._room.attend(person)
        return person

    def queues(self, member: Member, person: Person | None) -> None:
        if person is None:
            self._queued_as.pop(member.serial, None)
        elif member in self:
            remember(self._queued_as, member.serial, person)

    async def check_place(self, member: Member) -> None:
        """An earlier login ends with its place, which can lapse or be cleared without a word."""
        earlier = self._queued_as.get(member.serial, member.person)
        if earlier.account != member.person.account and not await has_place(self._room, earlier):
            self._queued_as.pop(member.serial, None)
            if member in self:
                self._count(self._members[member.serial])

    def follow(self, update: Update) -> None:
        joined = any(isinstance(event, Joined) for event in update.events)
        for serial, person in list(self._queued_as.items()) if joined else ():
            if self._room.seat_of(person) is not None:  # their own, or their team's
                self._seated_as[serial] = self._queued_as.pop(serial)
        for serial, person in list(self._seated_as.items()):
            over = update.scene and update.scene.view.question is Question.NOTHING
            if over or self._room.seat_of(person) is None:
                del self._seated_as[serial]
                if over:  # another heat may await them
                    remember(self._queued_as, serial, person)

    def _count(self, member: Member) -> None:
        before, person = self._counted.get(member.serial), self.player(member)
        if person == before:
            return
        second_name = before is None and self._holder(person)
        self._counted[member.serial] = person
        if not second_name:
            self._attend(person)
        if before and before.account != person.account:
            self._miss(before)

    def _miss(self, person: Person) -> None:
        if still_here := self._holder(person):
            self._attend(still_here)
        else:
            self._room.attend(person, False)

    def _attend(self, person: Person) -> None:
        self._room.attend(person)
        self._room.rename(person)

    def _holder(self, person: Person) -> Person | None:
        return next((p for p in self._counted.values() if p.account == person.account), None)
