"""A large room is sent to in slices, with no network and no real clock."""

import asyncio
from types import SimpleNamespace

from spinword.frontends.web.socket.broadcast import SLICE
from spinword.frontends.web.socket.frames import Notice
from spinword.frontends.web.socket.viewers import Viewers
from spinword.host.api.room import Update
from spinword.show.scene import Line
from tests.web.test_connection import Echo, Peer


class Room:
    scene = closing = None
    live = False
    now = int

    def __init__(self):
        self.panels, self.viewers = [], Viewers(self, lambda: None)

    def subscribe(self, listener, _):
        self.listener = listener

    def say(self, text):
        self.panels = [Notice(f"as of {text}")]
        self.listener(Update([Line(text)]))

    async def fill(self, echo, size):
        peers = [await Peer(echo.connections).open() for _ in range(size)]
        for peer in peers:
            self.viewers.enter(peer.server, None)
        return peers


async def test_each_socket_keeps_its_order_and_a_small_room_does_not_wait(monkeypatch):
    clock = SimpleNamespace(now=0)
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: clock.now)
    echo, large, small = Echo(), Room(), Room()
    crowd, table = await large.fill(echo, 3 * SLICE), await small.fill(echo, 3)
    newcomer = await Peer(echo.connections).open()

    large.say("one")
    small.say("spin")
    await asyncio.sleep(0)
    assert [peer.texts for peer in table] == [["spin"]] * 3
    assert [peer.texts for peer in crowd] == [["one"]] * SLICE + [[]] * 2 * SLICE

    *others, leaver, asker = crowd
    large.viewers.enter(newcomer.server, None)
    asker.server.put(Notice("reply"))
    large.say("two")
    leaver.server.close(1000)
    await asyncio.sleep(0)
    assert (asker.texts, leaver.texts) == (["one", "reply", "two"], ["one", "two"])

    large.say("three")
    for _ in range(20):
        clock.now += 0.01
        await asyncio.sleep(0)
    assert [peer.texts for peer in others] == [["one", "two", "three"]] * len(others)
    assert asker.texts == ["one", "reply", "two", "three"]
    assert newcomer.texts == ["as of one", "two", "three"]
    await echo.connections.stop(1)
