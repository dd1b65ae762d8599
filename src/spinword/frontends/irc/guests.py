"""Telling apart guests who share one user@host, as a whole household does on some networks.

The first to come is known by the address alone, and the others by a number after it. Whoever has
played gets their number back by their nick.
"""

import re
from collections import OrderedDict
from collections.abc import Mapping
from contextlib import suppress
from itertools import count

from spinword.errors import Unavailable
from spinword.frontends.chat.gatherings import taking_part
from spinword.host.api.host import Host
from spinword.host.api.people import Person
from spinword.host.api.room import Room
from spinword.recent import remember

_SPARE_NICK = re.compile(r"[_`^\d]{0,2}")  # what a client adds when its nick is taken
_SEARCHED = 50  # numbers, for a seat that is waiting for its guest


def _alike(one: str, other: str) -> bool:
    shorter, longer = sorted((one.lower(), other.lower()), key=len)
    return longer.startswith(shorter) and bool(_SPARE_NICK.fullmatch(longer, len(shorter)))


def _by_address(names: Mapping[str, str]) -> dict[str, dict[str, int]]:
    players: dict[str, dict[str, int]] = {}
    for account, name in sorted(names.items()):
        if guest := re.fullmatch(r"(.*@.*?)(?:#(\d+))?", account):
            players.setdefault(guest[1], {}).setdefault(name.lower(), int(guest[2] or 1))
    return players


class Guests:
    def __init__(self, host: Host, network: str, rooms: list[Room]) -> None:
        self._host, self._network, self._rooms = host, network, rooms
        self._players: dict[str, dict[str, int]] = {}  # by address, each one's number by nick
        self._last: OrderedDict[tuple[str, str], int] = OrderedDict()

    async def load(self) -> None:
        """Those who have played, on any day and through any node."""
        with suppress(Unavailable):  # the chat must still hear that its games are on hold
            self._players = _by_address(await self._host.names_on("irc", self._network))

    def person(self, address: str, number: int, nick: str = "", operator: bool = False) -> Person:
        account = address.lower() + (f"#{number}" if number > 1 else "")
        return Person("irc", self._network, account, nick, False, operator)

    def number_for(self, address: str, nick: str, here: Mapping[str, int]) -> int:
        """`here` has the numbers of the others with that address, by nick."""
        if twin := next((number for other, number in here.items() if _alike(nick, other)), 0):
            return twin  # they are back before the server has seen their old connection die
        seated = self.seated_as(address, nick)
        if seated and not any(self.seated_as(address, o) == seated == n for o, n in here.items()):
            return seated
        own = self.played_as(address, nick)
        if own and not any(n == own and self._keeps(address, o, n) for o, n in here.items()):
            return own
        # Where only one has played, a strange nick is most likely theirs.
        owned = set(self._known(address).values())
        taken = {*here.values(), *(() if owned == {1} else owned)}
        last = self._last.get((address.lower(), nick.lower()), 1)
        return next(number for number in count(1) if number not in taken) if last in taken else last

    def _known(self, address: str) -> dict[str, int]:
        return self._players.get(address.lower(), {})

    def _keeps(self, address: str, nick: str, number: int) -> bool:
        return self.played_as(address, nick) == number or self.has_seat(address, number)

    def played_as(self, address: str, nick: str) -> int:
        """The number of the guest who has played under this nick, or 0."""
        known = self._known(address)
        alike = (number for other, number in known.items() if _alike(nick, other))
        return known.get(nick.lower()) or next(alike, 0)

    def note_player(self, address: str, nick: str, number: int) -> None:
        self._players.setdefault(address.lower(), {})[nick.lower()] = number

    def note(self, address: str, nick: str, number: int) -> None:
        """So that they are the same guest next time, whoever comes first."""
        if number > 1:
            remember(self._last, (address.lower(), nick.lower()), number)
        else:
            self._last.pop((address.lower(), nick.lower()), None)

    def seated_as(self, address: str, nick: str) -> int:
        """The number of the guest who is taking part under this nick, or 0."""
        for room in self._rooms:
            if players := {each.player for each in taking_part(room) if _alike(nick, each.name)}:
                for number in (*range(1, _SEARCHED), *self._known(address).values()):
                    if room.player_id(self.person(address, number)) in players:
                        return number
        return 0

    def has_seat(self, address: str, number: int) -> bool:
        return any(room.seat_of(self.person(address, number)) is not None for room in self._rooms)
