"""One socket's bytes, between a client and an echo, with no network and no real clock."""

import asyncio
import json

import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from spinword.frontends.web.settings import WebSettings
from spinword.frontends.web.socket.connection import (
    CLOSE_SECONDS,
    PING_SECONDS,
    Connection,
    Connections,
)
from spinword.frontends.web.socket.frames import Notice
from spinword.frontends.web.socket.framing import text_frame

MOST_BEHIND = 16


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


class Peer(asyncio.Transport):
    """The client, and the transport that the server has to it."""

    def __init__(self, connections):
        super().__init__({"peername": ("192.0.2.1", 1)})
        self.client = ClientProtocol(parse_uri("ws://localhost/"))
        self.frames, self.buffered, self.reading, self.ending = [], 0, True, None
        self.server = connections.new()
        self.server.connection_made(self)

    async def open(self, without=None):
        request = self.client.connect()
        if without:
            del request.headers[without]
        self.server.data_received(request.serialize())
        await settle()
        return self

    async def speak(self):
        """Sends whatever the client has to say, such as the answer to a ping."""
        if data := b"".join(self.client.data_to_send()):
            self.server.data_received(data)
        await settle()

    @property
    def texts(self):
        return [json.loads(each.data)["text"] for each in self.frames if each.opcode is Opcode.TEXT]

    @property
    def pings(self):
        return sum(each.opcode is Opcode.PING for each in self.frames)

    def write(self, data):
        self.client.receive_data(data)
        self.frames += [each for each in self.client.events_received() if isinstance(each, Frame)]

    def get_write_buffer_size(self):
        return self.buffered

    def pause_reading(self):
        self.reading = False

    def resume_reading(self):
        self.reading = True

    def is_closing(self):
        return bool(self.ending)

    def close(self, how="closed"):
        if not self.ending:
            self.ending = how
            asyncio.get_running_loop().call_soon(self.server.connection_lost, None)

    def abort(self):
        self.close("dropped")


class Echo:
    def __init__(self):
        self.serving, self.free = 0, asyncio.Event()
        self.free.set()
        self.connections = Connections(self, WebSettings(queued_frames=MOST_BEHIND))

    async def __call__(self, scope, receive, send):
        self.serving += 1
        await receive()
        await send({"type": "websocket.accept"})
        while (message := await receive())["type"] == "websocket.receive":
            await self.free.wait()
            Connection.of(scope).put(Notice(message["text"]))
            if message["text"] == "fail":
                raise RuntimeError("a mistake")
            if message["text"] == "bye":
                await send({"type": "websocket.close", "code": 4404})
        self.serving -= 1


@pytest.fixture
async def wait(monkeypatch):
    now = 0
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: now)

    async def wait(seconds):
        nonlocal now
        now += seconds
        await settle()

    return wait


@pytest.fixture
async def echo(wait):
    yield (echo := Echo())
    await echo.connections.stop(1)


@pytest.fixture
async def peer(echo):
    return await Peer(echo.connections).open()


async def test_a_message_may_be_cut_anywhere_and_have_a_ping_inside(peer):
    peer.client.send_text("café".encode()[:4], fin=False)
    peer.client.send_ping(b"there?")
    peer.client.send_continuation("café".encode()[4:], fin=True)
    peer.client.send_text(b"next")
    for byte in b"".join(peer.client.data_to_send()):
        peer.server.data_received(bytes([byte]))
    await settle()
    assert peer.frames[0] == Frame(Opcode.PONG, b"there?")
    assert peer.texts == ["café", "next"]


@pytest.mark.parametrize("size", [0, 1, 124, 125, 126, 2048])
async def test_a_message_of_any_length_comes_back_the_same(peer, size):
    for text in ("x" * size, "é" * (size // 2)):
        peer.client.send_text(text.encode())
        await peer.speak()
        assert peer.texts[-1] == text
    assert (len(peer.texts), peer.client.parser_exc) == (2, None)


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_frame_is_written_as_the_library_writes_it(size):
    assert text_frame(b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)


async def test_the_rest_of_a_message_is_not_taken_for_a_frame_that_it_looks_like(peer):
    peer.server.data_received(b"\x81\x88\x80\x80\0\0")  # the head and mask of eight bytes
    peer.server.data_received(b"\x81\x82ab\xc1\xc2cd")
    await settle()
    assert peer.texts == ["\1\2abABcd"]


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        ([b"\x01\x81\0\0\0\0a", b"\x81\x81\0\0\0\0b"], 1002),  # amid another message
        ([b"\xc1\x81\0\0\0\0a"], 1002),  # compressed
        ([b"\x81\x01a"], 1002),  # with no mask
        ([b"\x81\x81\0\0\0\0\xff"], 1007),
        ([b"\x81\x85\0\0\0\0hello"], 1009),
    ],
)
async def test_a_short_frame_is_held_to_the_same_rules_as_any_other(echo, sent, code):
    connections = Connections(echo, WebSettings(message_bytes=4))
    peer = await Peer(connections).open()
    for data in sent:
        peer.server.data_received(data)
    await settle()
    assert (peer.texts, peer.client.close_rcvd.code, echo.serving) == ([], code, 0)


@pytest.mark.parametrize(
    ("message", "texts", "code"),
    [(b"bye", ["bye"], 4404), (b"fail", ["fail"], 1011), (b"\xff", [], 1007)],
)
async def test_a_close_comes_after_what_was_written_and_is_the_last_frame(
    peer, message, texts, code
):
    peer.client.send_text(message)
    peer.client.send_text(b"too late")
    await peer.speak()
    assert (peer.texts, peer.frames[-1].opcode, peer.ending) == (texts, Opcode.CLOSE, None)
    assert (peer.client.close_rcvd.code, peer.client.parser_exc) == (code, None)
    await peer.speak()
    assert peer.ending == "closed"


async def test_a_close_that_is_not_answered_ends_all_the_same(peer, wait):
    peer.server.close(1008)
    await wait(CLOSE_SECONDS)
    assert peer.ending == "dropped"


@pytest.mark.parametrize("last_words", [b"hello", b"\xff"])
async def test_a_client_may_close_in_the_same_breath_as_a_message(peer, echo, last_words):
    peer.client.send_text(last_words)
    peer.client.send_close(1000)
    await peer.speak()
    assert (peer.client.close_rcvd.code, peer.ending, echo.serving) == (1000, "closed", 0)


async def test_only_a_stalled_reader_is_dropped_and_only_past_the_limit(peer, echo):
    async def tell(frames, buffered):
        peer.buffered = buffered
        for _ in range(frames):
            peer.server.put(Notice("news"))
        await settle()
        return peer.ending

    assert await tell(MOST_BEHIND, buffered=10**6) is None
    assert await tell(10 * MOST_BEHIND, buffered=0) is None
    assert await tell(MOST_BEHIND, buffered=10**6) is None
    assert await tell(1, buffered=10**6) == "dropped"
    assert (peer.client.close_rcvd, echo.serving) == (None, 0)


async def test_a_sender_who_gets_ahead_is_held_back_and_loses_nothing(peer, echo):
    echo.free.clear()
    for number, reading in ((b"1", True), (b"2", True), (b"3", False)):
        peer.client.send_text(number)
        await peer.speak()
        assert peer.reading is reading
    echo.free.set()
    await settle()
    assert (peer.texts, peer.reading) == (["1", "2", "3"], True)


async def test_silence_is_pinged_and_only_a_dead_peer_is_dropped(echo, wait):
    talker, watcher, dead = [await Peer(echo.connections).open() for _ in range(3)]
    for _ in range(3):
        talker.client.send_text(b"hello")
        await talker.speak()
        await watcher.speak()
        await wait(PING_SECONDS)
    outcomes = [(each.pings, each.ending) for each in (talker, watcher, dead)]
    assert (outcomes, echo.serving) == ([(0, None), (3, None), (1, "dropped")], 2)


async def test_a_close_watch_finds_a_cut_at_the_third_look_and_keeps_the_socket(peer):
    assert [peer.server.answers() for _ in range(4)] == [True, True, False, False]
    assert (peer.pings, peer.ending) == (1, None)
    await peer.speak()
    assert peer.server.answers()


async def test_a_bad_handshake_is_refused(echo):
    peer = await Peer(echo.connections).open(without="Sec-WebSocket-Key")
    assert (peer.client.handshake_exc.response.status_code, peer.ending) == (400, "closed")


async def test_stopping_closes_every_socket_and_lets_no_more_in(peer, echo):
    await echo.connections.stop(1)
    assert (peer.client.close_rcvd.code, echo.serving) == (1012, 0)
    late = await Peer(echo.connections).open()
    assert (late.ending, echo.serving) == ("closed", 0)
