"""A hosted room's controls, and what everybody else may ask of such a room."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from spinword.clock import Clock
from spinword.errors import Unavailable
from spinword.game import moves as m
from spinword.game.hosted.acts import phone_may
from spinword.game.hosted.history import dealt_before
from spinword.game.play.running_order import puzzle_in_play
from spinword.game.refusal import Reason, Refusal
from spinword.game.state import Question
from spinword.host.api import room as api
from spinword.host.api.hosting import Act, Console, Summary
from spinword.host.api.options import RoomSpec
from spinword.host.api.room import Reply
from spinword.host.commands.request import Request
from spinword.host.hosting.acts import MOVES, possible, stop_in_secret
from spinword.host.hosting.summary import summary
from spinword.host.house_rules import HouseRules
from spinword.host.lobby.sign_up import SignUp, seat_every_team
from spinword.host.room.registry import Rooms
from spinword.host.room.room import Room
from spinword.host.room.table import Table
from spinword.show.answers import why_not
from spinword.show.parsing import CommandSpec
from spinword.show.scene import Line
from spinword.store import games
from spinword.store.db.database import Database, brief

FORGOTTEN_MS = 30 * 24 * 3_600_000
_AS_USUAL = ("answer", "league", "account", "proof")  # topics
_IN_A_GAME = ("wheel", "join", "team", "leave", "start", "stop", "clue")


class Controls:
    def __init__(self, room: Room, open_game: Callable[[], Awaitable[None]]) -> None:
        self._room, self._open_game = room, open_game

    def console(self) -> Console:
        if (table := self._room.log.table) is None:
            return Console(0, 0, ["again"])
        game = table.game
        where = game.number, table.sequence, ["again"] if game.ended else possible(game)
        if game.board and puzzle_in_play(game):
            return Console(*where, game.board.puzzle.answer, game.board.puzzle.clue)
        return Console(*where)

    async def act(self, act: Act) -> Reply:
        try:
            await self._act(act)
        except Refusal as refusal:
            return self._refused(refusal)
        except Unavailable:
            return self._refused(Refusal(Reason.NOT_SAVED))
        return Reply()

    async def _act(self, act: Act) -> None:
        log = self._room.log

        def choose(table: Table) -> list[m.Move]:
            if (table.game.number, table.sequence) != (act.game, act.sequence):
                raise Refusal(Reason.STALE, case="moved_on")
            if act.do == "restart":
                return stop_in_secret(table.game)
            if act.do == "next" and table.game.question is Question.JOIN:
                return seat_every_team(table)
            return [] if needs_puzzle(table) else [MOVES[act.do](table.game, act)]

        def needs_puzzle(table: Table) -> bool:
            due = act.do == "next" and table.game.question is Question.DEAL
            return due and table.sequence == act.sequence and not dealt_before(table.game)

        if act.do == "restart":
            await log.play(choose)
        if act.do in ("again", "restart") and not log.live:
            await self._again()
            return
        if act.do not in MOVES:
            raise Refusal(Reason.NOT_NOW)
        await log.play(choose)
        if (table := log.live) and needs_puzzle(table):
            await self._room.autoplay.expire(table)

    async def _again(self) -> None:
        """Phones may do what they did in the last game."""
        log = self._room.log
        last = log.table.game.hosting if log.table else None
        await self._open_game()
        if last:
            await log.play(lambda _: [m.SetPhones(last.phones)])

    def _refused(self, refusal: Refusal) -> Reply:
        lines, own = self._room.announcer.catalogue, f"hosting.{refusal.case}"
        text = lines.say(own) if own in lines else why_not(refusal, self._room.scene, lines)
        return Reply([Line(text)], refusal.reason)


class Hosting:
    def __init__(
        self, database: Database, rooms: Rooms, sign_up: SignUp, house_rules: HouseRules, now: Clock
    ) -> None:
        self._database, self._rooms, self._sign_up = database, rooms, sign_up
        self._house_rules, self._now = house_rules, now

    async def controls(self, room: api.Room) -> Controls:
        assert room.spec.hosted
        inner = await self._rooms.with_code(room.code)
        return Controls(inner, partial(self._open_game, inner))

    async def _open_game(self, room: Room) -> None:
        if room.spec.show:
            await self._sign_up.open_show(room, room.spec.show)
        else:
            await self._sign_up.open_for_teams(room, self._house_rules.usual(room.spec.options))
            await room.log.play(seat_every_team)

    async def summary(self, room: api.Room, game: int) -> Summary | None:
        return await self._database.reading(summary, room.id, game)

    async def instead(self, request: Request, command: CommandSpec) -> Reply | None:
        """What a command gets in a hosted room, unless it is to be obeyed as anywhere else."""
        table, name = request.room.log.live, command.name
        if command.topic in _AS_USUAL or name in ("ban", "unban"):
            return None
        if table is None and name in ("wheel", "start"):
            request.check_operator()
            await self._sign_up.admit(request.room, request.person)  # for their front page
            await self._open_game(request.room)
            return Reply()
        if table and table.game.hosting and command.topic == "move":
            move = m.Buzz(0, request.argument) if name == "buzz" else m.Pass(0)
            allowed = phone_may(table.game.hosting.phones, move)
            return None if allowed else request.refuse("hosting.call_it_out")
        return None if table and name in _IN_A_GAME else request.refuse("hosting.up_to_the_host")

    async def stop_forgotten(self) -> None:
        since = self._now() - FORGOTTEN_MS
        for room_id, spec in await self._database.reading(brief(games.left_alone), since):
            if RoomSpec.from_json(spec).hosted and (room := await self._rooms.find(id=room_id)):
                with suppress(Refusal):
                    await room.log.play(lambda _: [m.Stop()])
