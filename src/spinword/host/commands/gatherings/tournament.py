"""`!tournament`, and what `!join`, `!start`, `!here` and `!leave` mean while there is one."""

from dataclasses import dataclass

from sqlalchemy import Connection

from spinword.clock import Clock
from spinword.game.refusal import Reason, Refusal
from spinword.host.api.room import Reply
from spinword.host.commands.request import Request
from spinword.host.house_rules import HouseRules
from spinword.host.lobby.sign_up import SignUp
from spinword.host.tournaments.bracket import MOST, Bracket
from spinword.host.tournaments.entrants import current_bracket
from spinword.host.tournaments.organiser import Organiser
from spinword.host.tournaments.telling import Teller
from spinword.show.scene import Line
from spinword.store import rooms
from spinword.store.db.database import Database


@dataclass
class TournamentSeating:
    _database: Database
    _sign_up: SignUp
    _house_rules: HouseRules
    _organiser: Organiser
    _now: Clock

    async def tournament(self, request: Request) -> Reply | None:
        room = request.room
        word = request.keyword([*self._house_rules.choices(room.spec.options), "cancel"])
        await self._organiser.drop_if_forgotten(room)
        if word != "cancel" and (room.in_tournament or not request.person.operator):
            return await self.bracket(request)
        request.check_operator()
        if word == "cancel":
            if not room.in_tournament:
                return request.refuse("tournament.none")
            await self._organiser.cancel(room)
            return None
        rules = self._house_rules.chosen(room.spec.options, word)
        if rules.seats < 2:
            return request.refuse("tournament.needs_seats")
        await self._organiser.announce(room, rules)
        return None

    async def bracket(self, request: Request) -> Reply:
        def read(connection: Connection) -> list[Line]:
            teller = Teller(connection, request.room)
            if found := current_bracket(connection, request.room):
                teller.standing(found, request.player)
            return teller.lines

        lines = await self._database.reading(read)
        return Reply(lines) if lines else request.refuse("tournament.none")

    async def join(self, request: Request) -> Reply:
        room, name = request.room, request.person.shown_name
        if not (reply := await self.here(request)).refusal:
            return reply
        player = await self._sign_up.admit(room, request.person)

        def enter(connection: Connection, bracket: Bracket, teller: Teller) -> Reply:
            if bracket.state != "sign-up":
                return request.refuse("tournament.begun")
            if len(bracket.seen) >= MOST:
                return request.refuse("tournament.full", most=MOST)
            bracket.seen[player] = self._now()
            return request.reply("tournament.entered", name=name, count=len(bracket.seen))

        return await self._organiser.change(room, enter)

    wheel = join

    async def here(self, request: Request) -> Reply:
        def confirm(connection: Connection, bracket: Bracket, teller: Teller) -> Reply:
            if request.player not in bracket.seen or request.player in bracket.absent:
                return request.refuse("tournament.not_in")
            bracket.seen[request.player] = self._now()
            return request.reply("queue.confirmed", name=request.person.shown_name)

        return await self._organiser.change(request.room, confirm)

    async def leave(self, request: Request) -> Reply:
        def withdraw(connection: Connection, bracket: Bracket, teller: Teller) -> Reply:
            if request.player not in bracket.seen or request.player in bracket.absent:
                if rooms.dequeue(connection, request.room.id, request.player):
                    return request.reply("queue.left", name=request.person.shown_name)
                return request.refuse("tournament.not_in")
            if bracket.state == "sign-up":
                del bracket.seen[request.player]
            else:
                bracket.absent.append(request.player)
            return request.reply("tournament.withdrew", name=request.person.shown_name)

        return await self._organiser.change(request.room, withdraw)

    async def start(self, request: Request) -> Reply | None:
        room = request.room
        request.check_operator()

        def begin(connection: Connection, bracket: Bracket, teller: Teller) -> Reply | None:
            if bracket.state == "running":
                raise Refusal(Reason.ALREADY_BEGUN)
            if bracket.state == "stopped":
                bracket.state = "running"
            elif why := self._organiser.shortfall(connection, room, bracket):
                return Reply([Line(why)], Reason.NOT_NOW)
            else:
                self._organiser.start(room, bracket, teller)
            return None

        refused = await self._organiser.change(room, begin)
        room.lobby.run(room)
        return refused
