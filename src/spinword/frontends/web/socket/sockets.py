"""One WebSocket, from its handshake to its end. Plain ASGI, as every move comes through here."""

import asyncio
import unicodedata
from collections.abc import Awaitable, Callable

import msgspec
from msgspec.structs import replace
from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from spinword.errors import Unavailable
from spinword.frontends.web import asking
from spinword.frontends.web.language import N_, _
from spinword.frontends.web.security.host_key import is_still_host
from spinword.frontends.web.security.identity import GUEST
from spinword.frontends.web.security.limits import Allowance, client_of
from spinword.frontends.web.site import Site
from spinword.frontends.web.socket import frames
from spinword.frontends.web.socket.connection import Connection
from spinword.frontends.web.socket.hosting import NOT_ITS_HOST, HostsEnd
from spinword.host.api.people import Person
from spinword.host.api.room import Reply, Room, Standing
from spinword.show.parsing import Command

BROKE_A_LIMIT, TRY_LATER, NO_SUCH_ROOM = 1008, 1013, 4404
_IN_THE_CHAT = N_("This room is run from its chat. From here you can only guess and vote.")
_UNREADABLE = (
    "That message cannot be read: send a JSON object with text in `do` and `with`, "
    "whole numbers in `game`, `cue` and `id`, and nothing else."
)


async def serve(site: Site, code: str, scope: Scope, receive: Receive, send: Send) -> None:
    """It accepts before it refuses, since a browser cannot see why a handshake failed."""
    settings, client = site.settings, client_of(scope)
    await receive()
    await send({"type": "websocket.accept"})
    site.sockets[client] += 1
    site.socket_count += 1
    try:
        if site.sockets[client] > settings.sockets_per_client:
            await _refuse(send, TRY_LATER, N_("Too many connections from your address."))
        elif site.socket_count > settings.max_sockets:
            await _refuse(send, TRY_LATER, N_("This server is full."))
        elif not site.requests.take(client):
            await _refuse(send, TRY_LATER, N_("Too many requests from your address."))
        elif (room := await site.find_room(code)) is None:
            await _refuse(send, NO_SUCH_ROOM, N_("There is no room with that code."))
        elif scope["query_string"] == b"host":
            await _serve_host(site, room, scope, receive, send)
        else:
            visitor = site.cookies.read(HTTPConnection(scope))
            watching = not site.has_audience(room) or scope["query_string"] == b"watch"
            person = visitor.person(room.code) if visitor and not watching else None
            connection = Connection.of(scope)
            scope.clear()  # or it would be kept for as long as the socket is open
            guest = _Guest(site, room, person if person and person.name else None, connection)
            await guest.stay(
                receive, send, erasable=bool(visitor and visitor.person(room.code).name)
            )
    except Unavailable:
        await _refuse(send, TRY_LATER, N_("The server cannot reach its database."))
    finally:
        site.socket_count -= 1
        site.sockets[client] -= 1
        if not site.sockets[client]:
            del site.sockets[client]


async def _serve_host(site: Site, room: Room, scope: Scope, receive: Receive, send: Send) -> None:
    request, connection = HTTPConnection(scope), Connection.of(scope)
    if not await is_still_host(site, room, request):
        connection.close(*NOT_ITS_HOST)
        return
    end = HostsEnd(site, room, await site.host.hosting.controls(room), connection, request)
    connection.put(frames.Hello(room.now(), room.code, site.playable(room), False, True))
    viewers = site.viewers(room)
    viewers.enter(connection, None)
    try:
        with end:
            await _listen(site, receive, send, end.answer)
    finally:
        viewers.leave(connection)


async def _listen(
    site: Site, receive: Receive, send: Send, answer: Callable[[str | bytes], Awaitable[None]]
) -> None:
    rate = site.settings.messages_per_second
    allowance = Allowance(3 * rate, 3)
    while (message := await receive())["type"] == "websocket.receive":
        if not allowance.take():
            await _refuse(send, BROKE_A_LIMIT, f"At most {rate} messages a second.")
            return
        await answer(message.get("text") or message.get("bytes") or "")


async def _refuse(send: Send, code: int, reason: str) -> None:
    """The page translates the reason, which has only 123 bytes here."""
    await send({"type": "websocket.close", "code": code, "reason": reason})


def _beside_a_chat(person: Person) -> Person:
    """The host says this name in the chat, so it can be no link or command, nor a member's."""
    plain = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in person.name)
    return replace(person, name=f"{' '.join(plain.split()) or GUEST} (web)")


class _Guest:
    __slots__ = ("_connection", "_person", "_room", "_site")

    def __init__(
        self, site: Site, room: Room, person: Person | None, connection: Connection
    ) -> None:
        if person and room.spec.chat:
            person = _beside_a_chat(person)
        self._site, self._room, self._person, self._connection = site, room, person, connection

    async def stay(self, receive: Receive, send: Send, *, erasable: bool) -> None:
        room, options = self._room, self._room.spec.options
        playable = self._site.playable(room)
        terms = playable, options.prizes, options.operators_start, erasable
        audience = self._site.has_audience(room) and not room.spec.hosted
        offers = audience, self._site.host.no_computers(options.language)
        self._connection.put(frames.Hello(room.now(), room.code, *terms, *offers))
        await self._introduce()
        known = self._person and self._site.asking.as_known(room, self._person)
        viewers = self._site.viewers(room)
        viewers.enter(self._connection, known if playable else None)
        try:
            # A task of its own, or each move would be passed up and down the whole ASGI stack.
            await asyncio.create_task(_listen(self._site, receive, send, self._answer))
        finally:
            viewers.leave(self._connection)

    async def _introduce(self) -> None:
        if person := self._person:
            room = self._room
            seated = room.seat_of(person) is not None
            own = Standing() if seated and not person.verified else await room.standing(person)
            queued = 0 if seated else own.queued
            player, name = room.player_id(person), self._site.asking.as_known(room, person).name
            owner = asking.owns(room, person)
            held = own.wallet, own.owed, own.points
            self._connection.put(frames.You(player, name, owner, person.verified, queued, *held))

    async def _answer(self, message: str | bytes) -> None:
        try:
            request = frames.read_request(message)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            self._reply(None, "bad_message", _UNREADABLE)
            return
        name, room, person = request.do, self._room, self._person
        if name == "ping":
            self._reply(request.id, None, "")
        elif name == "hurry":
            self._hurry(request)
        elif name == "me":
            await self._introduce()
            self._pass_on(request, Reply())
        elif (spec := room.commands.get(name)) is None:
            self._reply(request.id, "bad_message", "`do` is not a known command.")
        elif room.spec.chat and spec.topic != "audience":
            self._reply(request.id, "watching", _(_IN_THE_CHAT))
        elif person is None:
            text = (
                N_("Give a name to play.") if self._site.has_audience(room) else asking.WATCH_ONLY
            )
            self._reply(request.id, "watching", _(text))
        elif spec.topic == "audience":  # it claims no seat's name, and thousands may ask at once
            known, command = (
                self._site.asking.as_known(room, person),
                Command(name, request.argument),
            )
            self._pass_on(request, await room.obey(known, command, private=True))
        elif spec.topic != "move":
            reply = await self._site.asking.ask(room, person, Command(name, request.argument))
            if spec.topic in ("seat", "account"):
                await self._introduce()
            self._pass_on(request, reply)
        elif request.game is None or request.cue is None:
            self._reply(request.id, "bad_message", "A move needs its `game` and `cue`.")
        else:
            command, seen = Command(name, request.argument), (request.game, request.cue)
            self._pass_on(request, await room.obey(person, command, seen=seen))

    def _hurry(self, request: frames.Request) -> None:
        if self._person is None or self._room.seat_of(self._person) is None:
            self._reply(request.id, "watching", _("Only a player in this game can skip ahead."))
        else:
            self._room.hurry()
            self._pass_on(request, Reply())

    def _pass_on(self, request: frames.Request, reply: Reply) -> None:
        if reply.lines or request.id is not None:
            self._reply(request.id, reply.refusal, reply.text)

    def _reply(self, number: int | None, refusal: str | None, text: str) -> None:
        self._connection.put(frames.Reply(number, refusal, text, self._room.now()))
