"""Sending the same frames to every socket in a room, without keeping other rooms waiting."""

import asyncio
from collections import OrderedDict

from spinword.frontends.web.socket.connection import NO_LINK, Connection, Link

SLICE = 24  # sockets that are sent to in one go, when there are more
_STEPS_OF_A_MOVE = 5  # turns of the loop between slices, so that a move waits for one slice only


class Broadcast:
    """A large room's frames go on one chain, which each socket follows when its turn comes."""

    __slots__ = ("_last", "_owed", "_readers", "_sending")

    def __init__(self) -> None:
        self._readers: OrderedDict[Connection, None] = OrderedDict()  # longest unserved first
        self._last = Link()
        self._owed = 0  # sockets that have yet to be sent to
        self._sending: asyncio.Task[None] | None = None

    def add(self, connection: Connection) -> None:
        self._readers[connection] = None
        connection.follow(self._last)

    def remove(self, connection: Connection) -> None:
        del self._readers[connection]
        connection.follow(NO_LINK)

    def send(self, data: bytes) -> None:
        if len(self._readers) <= SLICE:
            for connection in self._readers:
                connection.write(data)
            return
        self._last.next = self._last = Link(data)
        self._owed = len(self._readers)
        if not self._sending or self._sending.done():
            self._sending = asyncio.create_task(self._send_slices())

    async def _send_slices(self) -> None:
        while taken := min(SLICE, self._owed, len(self._readers)):
            self._owed -= taken
            for _ in range(taken):
                self._readers.move_to_end(connection := next(iter(self._readers)))
                connection.flush()
            for _ in range(_STEPS_OF_A_MOVE):
                await asyncio.sleep(0)
