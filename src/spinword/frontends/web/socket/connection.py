"""One WebSocket's bytes, in and out. The table never waits for it.

uvicorn hands each upgrade to the protocol that its `ws` option names, and `websockets` parses
all that `framing` does not. With uvicorn's own protocol an update is framed again for each reader,
each reader needs a task so that a slow one holds up nobody else, and a move costs about a tenth
more CPU. Here the handshake and what is received go by ASGI, and one frame is written straight to
every transport.
"""

import asyncio
import logging
from typing import cast
from urllib.parse import unquote

import msgspec
import websockets.frames
from starlette.types import ASGIApp, Message, Scope
from websockets.frames import CloseCode, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from spinword.frontends.web.settings import WebSettings
from spinword.frontends.web.socket.frames import Frame
from spinword.frontends.web.socket.framing import is_one_short, text_frame, text_in
from spinword.host.api.hosting import Console
from spinword.host.api.panels import Panel

log = logging.getLogger(__name__)

PING_SECONDS = 20  # of silence before a ping, and then for its answer
CLOSE_SECONDS = 10  # for the other end to answer a close
_STALLED_BYTES = 65_536  # with more than this unsent, a reader is falling behind
_DATA = (Opcode.TEXT, Opcode.BINARY, Opcode.CONT)

_encode = msgspec.json.Encoder().encode


def framed(frame: Frame | Panel | Console) -> bytes:
    return text_frame(_encode(frame))


class Link(msgspec.Struct):
    """A frame for many readers, which is freed once the last of them has gone past it."""

    data: bytes = b""
    next: "Link | None" = None


NO_LINK = Link()


class Flusher:
    """Sends what connections were given, once every frame of this commit has been made."""

    def __init__(self) -> None:
        self._waiting: list[Connection] = []
        self._loop = asyncio.get_running_loop()

    def add(self, connection: "Connection") -> None:
        if not self._waiting:
            self._loop.call_soon(self._flush)
        self._waiting.append(connection)

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for connection in waiting:
            connection.flush()


class Connections:
    """Every connection that `app` is serving."""

    def __init__(self, app: ASGIApp, settings: WebSettings) -> None:
        self._app, self._settings, self._flusher = app, settings, Flusher()
        self._serving: dict[Connection, asyncio.Task[None]] = {}
        self._stopped = False

    def new(self, **_from_uvicorn: object) -> "Connection":
        return Connection(self, self._flusher, self._settings)

    def serve(self, connection: "Connection", scope: Scope) -> None:
        if self._stopped:
            connection.close(CloseCode.SERVICE_RESTART)
        else:
            self._serving[connection] = asyncio.create_task(self._serve(connection, scope))

    async def _serve(self, connection: "Connection", scope: Scope) -> None:
        try:
            await self._app(scope, connection.receive, connection.send)
        except Exception:
            log.exception("A socket failed")
        finally:
            del self._serving[connection]
            connection.close(CloseCode.INTERNAL_ERROR)  # unless it is closed, as it should be

    async def stop(self, seconds: float) -> None:
        """Closes them all, and gives any move that is under way this long to finish."""
        self._stopped = True
        for connection in self._serving:
            connection.close(CloseCode.SERVICE_RESTART)
        if self._serving:
            await asyncio.wait(self._serving.values(), timeout=seconds)


class Connection(asyncio.Protocol):
    """There may be thousands, so each keeps little: not its handshake, and no `asyncio.Queue`."""

    __slots__ = (
        "_acceptance", "_arrival", "_behind", "_ended", "_flusher", "_heard", "_in_step",
        "_is_text", "_link", "_looks", "_loop", "_message", "_owner", "_paused", "_pinged",
        "_protocol", "_received", "_settings", "_timer", "_transport", "_unsent",
    )  # fmt: skip
    _transport: asyncio.Transport
    _timer: asyncio.TimerHandle

    def __init__(self, owner: Connections, flusher: Flusher, settings: WebSettings) -> None:
        self._owner, self._flusher, self._settings = owner, flusher, settings
        self._loop = asyncio.get_running_loop()  # asking for it is a system call
        self._protocol = ServerProtocol(max_size=settings.message_bytes)
        self._acceptance: Response | None = None
        self._received: list[Message] = [{"type": "websocket.connect"}]
        self._arrival: asyncio.Future[None] | None = None
        self._message, self._is_text = b"", False  # which may come in pieces
        self._in_step = False  # nothing has come in pieces, so the next bytes begin a message
        self._unsent: list[bytes] = []
        self._link = NO_LINK  # the last that it has taken
        self._behind = 0  # frames written since the reader stalled
        self._looks = 0  # since anything came
        self._heard = self._pinged = self._paused = self._ended = False

    @staticmethod
    def of(scope: Scope) -> "Connection":
        return cast(Connection, scope["extensions"]["spinword"]["connection"])

    # Out

    def put(self, frame: Frame | Panel | Console) -> None:
        self.write(framed(frame))

    def write(self, data: bytes) -> None:
        if not self._ended:
            if not self._unsent:
                self._flusher.add(self)
            if self._link.next:
                self._catch_up()
            self._unsent.append(data)

    def follow(self, link: Link) -> None:
        """All that is chained to it from now on is sent, ahead of whatever is written later."""
        self._catch_up()
        self._link = link
        if self._unsent:
            self._flusher.add(self)

    def _catch_up(self) -> None:
        while link := self._link.next:
            self._link = link
            if not self._ended:
                self._unsent.append(link.data)

    def flush(self) -> None:
        if self._link.next:
            self._catch_up()
        unsent, self._unsent, transport = self._unsent, [], self._transport
        if not unsent or transport.is_closing():
            return
        if transport.get_write_buffer_size() <= _STALLED_BYTES:
            self._behind = 0
        else:
            self._behind += len(unsent)
            if self._behind > self._settings.queued_frames:
                transport.abort()
                return
        transport.write(b"".join(unsent))

    async def send(self, message: Message) -> None:
        """ASGI's `send`, for accepting and closing only."""
        if message["type"] != "websocket.accept":
            self.close(message.get("code", CloseCode.NORMAL_CLOSURE), message.get("reason", ""))
        elif self._acceptance and not self._ended:
            self._protocol.send_response(self._acceptance)
            self._acceptance = None
            self._send_control()

    def close(self, code: int, reason: str = "") -> None:
        """After what it has been given. Before the handshake, this refuses it."""
        if self._ended:
            return
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
        elif not self._protocol.close_expected():
            self._protocol.send_response(self._protocol.reject(403, ""))
        self._send_control()

    def _send_control(self) -> None:
        """Sends any handshake, ping, pong or close that is waiting, and acts on a close."""
        if not (output := self._protocol.data_to_send()):
            return
        self._catch_up()
        self._unsent += output
        self.flush()
        if SEND_EOF in output:
            self._transport.close()
        if self._protocol.close_expected() and not self._ended:
            self._end()
            self._check_in(CLOSE_SECONDS)
            self._resume()  # to read the answer

    # In

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._timer = self._loop.call_later(PING_SECONDS, self._check)

    def data_received(self, data: bytes) -> None:
        self._pinged, self._looks = False, 0
        self._in_step = self._in_step and is_one_short(data)
        text = text_in(data) if self._in_step and not self._ended else None
        if text is not None and len(text) <= self._settings.message_bytes:
            self._hear(text, is_text=True)
            return
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if not isinstance(event, websockets.frames.Frame):
                self._open(cast(Request, event))
                self._in_step = data.partition(b"\r\n\r\n")[1:] == (b"\r\n\r\n", b"")
            elif event.opcode in _DATA and not self._ended:
                self._take(event)
        self._send_control()

    def _open(self, request: Request) -> None:
        if self._protocol.close_expected():  # a bad frame came with it
            return
        response = self._protocol.accept(request)
        if self._protocol.handshake_exc:
            self._protocol.send_response(response)
        else:
            self._acceptance = response
            self._owner.serve(self, _scope(request, self._transport, self))
            request.headers.clear()  # the parser holds on to the request

    def _take(self, piece: websockets.frames.Frame) -> None:
        if piece.opcode is not Opcode.CONT:
            self._is_text = piece.opcode is Opcode.TEXT
        self._message += piece.data
        if piece.fin:
            data, self._message = self._message, b""
            self._hear(data, is_text=self._is_text)

    def _hear(self, data: bytes, *, is_text: bool) -> None:
        self._heard = True
        try:
            kind, content = ("text", data.decode()) if is_text else ("bytes", data)
        except UnicodeDecodeError:
            self.close(CloseCode.INVALID_DATA, "Text must be UTF-8.")
            return
        if self._received and not self._paused:  # the sender is ahead of us
            self._paused = True
            self._transport.pause_reading()
        self._hand_on({"type": "websocket.receive", kind: content})

    def _hand_on(self, message: Message) -> None:
        self._received.append(message)
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

    async def receive(self) -> Message:
        """ASGI's `receive`."""
        if not self._received:
            self._resume()
            self._arrival = self._loop.create_future()
            await self._arrival
        return self._received.pop(0)

    def _resume(self) -> None:
        if self._paused and not self._transport.is_closing():
            self._paused = False
            self._transport.resume_reading()

    def answers(self) -> bool:
        """For asking at short intervals: false once a ping has gone unanswered for one of them."""
        self._looks += 1
        if self._looks == 2 and self._protocol.state is State.OPEN:
            self._ping()
        return self._looks <= 2

    # The end

    def _check_in(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = self._loop.call_later(seconds, self._check)

    def _check(self) -> None:
        """Pings whoever has been silent, and drops whoever left a ping or a close unanswered."""
        if self._pinged or self._protocol.state is not State.OPEN:
            self._transport.abort()
            return
        self._check_in(PING_SECONDS)
        self._pinged, self._heard = not self._heard, False
        if self._pinged:
            self._ping()

    def _ping(self) -> None:
        self._protocol.send_ping(b"")
        self._send_control()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._end()

    def _end(self) -> None:
        self._ended = True
        self._hand_on({"type": "websocket.disconnect"})


def _scope(request: Request, transport: asyncio.Transport, connection: Connection) -> Scope:
    path, _, query = request.path.partition("?")
    headers, peer = request.headers.raw_items(), transport.get_extra_info("peername")
    return {
        "type": "websocket",
        "scheme": "ws",
        "path": unquote(path),
        "query_string": _as_sent(query),
        "headers": [(_as_sent(name.lower()), _as_sent(value)) for name, value in headers],
        "client": peer and peer[:2],
        "extensions": {"spinword": {"connection": connection}},
    }


def _as_sent(text: str) -> bytes:
    return text.encode("latin-1", "surrogateescape")
