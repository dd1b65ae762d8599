"""Which players are really there. A cut network leaves a socket open, so they are pinged."""

import asyncio
from collections import Counter
from collections.abc import Callable

from spinword.frontends.web.socket.connection import Connection
from spinword.host.api.people import Person
from spinword.host.api.room import Room

RELOAD_SECONDS = 2.5
LOOK_SECONDS = 2  # a cut is noticed in two or three of these
_TOGETHER = 0.025  # rooms that are due within this many seconds share one waking


class Attendance:
    """Only those whom a live game awaits are watched so closely, with one timer for the room.

    A silent socket is left open, since a slow one may yet answer.
    """

    def __init__(self, room: Room, on_leaving: Callable[[], object]) -> None:
        self._room, self._on_leaving = room, on_leaving
        self._tabs: Counter[Person] = Counter()
        self._by_account: Counter[str] = Counter()  # a person's tabs may differ in their name
        self._by_player: dict[str, dict[Connection, Person]] = {}
        self._silent: dict[Connection, Person] = {}
        self._timer: asyncio.TimerHandle | None = None

    def __bool__(self) -> bool:
        return bool(self._tabs)

    def find(self, name: str) -> Person | None:
        named = (each for each in self._tabs if each.name.casefold() == name.casefold())
        return next(named, None)

    def enter(self, connection: Connection, person: Person, player: str) -> None:
        self._by_player.setdefault(player, {})[connection] = person
        self._open_tab(person)
        self.watch()

    def leave(self, connection: Connection, player: str) -> None:
        person = self._by_player[player].pop(connection)
        if not self._by_player[player]:
            del self._by_player[player]
        if self._silent.pop(connection, None):
            self._on_leaving()
        else:
            asyncio.get_running_loop().call_later(RELOAD_SECONDS, self._close_tab, person)

    def watch(self) -> None:
        if not self._timer and self._by_player and (self._room.live or self._silent):
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(LOOK_SECONDS + -loop.time() % _TOGETHER, self._look)

    def _look(self) -> None:
        self._timer = None
        for connection in [each for each in self._silent if each.answers()]:
            self._open_tab(self._silent.pop(connection))
        for player in (awaited := self._room.awaited):
            for connection, person in self._by_player.get(player, {}).items():
                if connection not in self._silent and not connection.answers():
                    self._silent[connection] = person
                    self._close_tab(person)
        if awaited or self._silent:  # or else the next move sets it going
            self.watch()

    def _open_tab(self, person: Person) -> None:
        self._tabs[person] += 1
        self._by_account[person.account] += 1
        self._room.attend(person)

    def _close_tab(self, person: Person) -> None:
        self._tabs[person] -= 1
        self._by_account[person.account] -= 1
        if not self._tabs[person]:
            del self._tabs[person]
            if not self._by_account[person.account]:
                del self._by_account[person.account]
                self._room.attend(person, False)
            self._on_leaving()
