"""From a command to its handler, and from whatever goes wrong to a reply."""

import logging
from collections import OrderedDict
from collections.abc import Coroutine
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Connection

from spinword.errors import Unavailable
from spinword.game.refusal import Reason, Refusal
from spinword.host.api import metrics
from spinword.host.api.room import Reply
from spinword.host.commands.answers import kept_for_tournament
from spinword.host.commands.gatherings.audience import crowd_of
from spinword.host.commands.playing import play
from spinword.host.commands.request import Request
from spinword.host.commands.table import COMMANDS, Handler, Handlers, Row
from spinword.host.leases import Leases
from spinword.host.lobby import queue
from spinword.host.lobby.eligibility import check_welcome, holds_link
from spinword.recent import remember
from spinword.show import answers
from spinword.show.parsing import IN_A_CROWD, MAX_ARGUMENT, Command
from spinword.store.db.database import Database, brief

log = logging.getLogger(__name__)

_DONE = Reply()


def checked(command: Command, *, operator: bool) -> Row:
    row = COMMANDS[command.name]
    if row.who != "anyone" and not operator:
        raise Refusal(Reason.OPERATORS_ONLY)
    if len(command.argument) > MAX_ARGUMENT:
        raise Refusal(Reason.TOO_LONG, str(MAX_ARGUMENT))
    return row


class Dispatcher:
    def __init__(self, handlers: Handlers, database: Database, leases: Leases) -> None:
        self._handlers, self._database, self._leases = handlers, database, leases
        self._hinted: OrderedDict[tuple[int, str], tuple[int, int]] = OrderedDict()

    async def hint(self, request: Request) -> Reply:
        """Where others have to read it, a player gets one hint a prompt."""
        room, key = request.room, (request.room.id, request.player)
        if (scene := room.scene) is None or (room.spec.chat and self._leases.lapsed):
            return _DONE
        if self._hinted.get(key) == (moment := answers.moment(scene)) and not request.private:
            return _DONE
        remember(self._hinted, key, moment)
        meant = Command(request.name, request.argument)
        return Reply([answers.hint(request.person.shown_name, meant, scene)])

    def obey(self, request: Request) -> Coroutine[Any, Any, Reply]:
        return attempt(request, self._carry_out)

    async def _carry_out(self, request: Request) -> Reply | None:
        room, person, reply = request.room, request.person, None
        if room.log.spec.chat and self._leases.lapsed:
            return None  # said while this node was frozen, and the game has gone on without it
        if request.name in IN_A_CROWD and (table := room.log.live) and table.game.rules.crowd:
            request = replace(request, name=IN_A_CROWD[request.name])
        row = checked(Command(request.name, request.argument), operator=person.operator)
        invited, hosting = person.invitation is not None, self._handlers.hosting
        if invited and not await self._database.reading(brief(holds_link), room.id, person):
            raise Refusal(Reason.LINK_REPLACED)
        try:
            if room.log.spec.hosted and (instead := await hosting.instead(request, row)):
                return instead
            if row.handler:
                seen, table = request.seen, room.log.table
                if seen and table and seen[0] != table.game.number:
                    raise Refusal(Reason.STALE)
                reply = await row.handler(self._handlers)(request)
            elif row.move:
                await play(request, row.move)
        except Refusal as refusal:
            if refusal.reason not in (Reason.NOT_PLAYING, Reason.AWAY):
                raise
            if crowd_of(request):
                return Reply(request.refuse("crowd.no_seats").lines, refusal.reason)
            # Nobody is told to join or to come back who is queued already, or may not.
            case = await self._database.reading(brief(_standing), request)
            raise Refusal(refusal.reason, case=case) from None
        if row.topic == "ruling":
            log.info("%s used !%s in %s", person.label, row.name, room.spec.key)
        return reply


def _standing(connection: Connection, request: Request) -> str:
    room = request.room
    try:
        check_welcome(connection, room.id, request.person, [request.player])
    except Refusal:
        return "barred"
    if room.spec.options.prizes and not request.person.verified:
        return "barred"
    return "queued" if request.player in queue.players_in(connection, room, room.log.now()) else ""


async def attempt(request: Request, handler: Handler) -> Reply:
    room = request.room
    try:
        return await handler(request) or _DONE
    except Refusal as refused:
        refusal = refused
    except Unavailable as error:
        log.warning("%s", error)
        refusal = Refusal(Reason.NOT_SAVED)
    except Exception:
        metrics.ERRORS.inc()
        log.exception("!%s failed in %s", request.name, room.spec.key)
        refusal = Refusal(Reason.NOT_SAVED)
    if refusal.reason is Reason.NO_GAME and kept_for_tournament(room):
        refusal = Refusal(refusal.reason, case="tournament")
    elif refusal.reason is Reason.NO_GAME and room.spec.options.operators_start:
        refusal = Refusal(refusal.reason, case="" if request.person.operator else "barred")
    line = answers.refused(request.person.shown_name, refusal, room.scene, room.announcer.catalogue)
    return Reply([line], refusal.reason)
