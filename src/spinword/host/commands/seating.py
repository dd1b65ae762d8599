"""Getting a seat and giving it up."""

from msgspec.structs import replace

from spinword.game import moves as m
from spinword.game.refusal import Reason, Refusal
from spinword.game.state import Stage
from spinword.host.api.options import LEVELS
from spinword.host.api.room import Reply
from spinword.host.commands import moves
from spinword.host.commands.playing import (
    check_computer_wanted,
    check_dictionary,
    play,
    without_consent,
)
from spinword.host.commands.request import Request
from spinword.host.house_rules import HouseRules
from spinword.host.lobby.eligibility import check_welcome
from spinword.host.lobby.sign_up import SignUp
from spinword.host.people import People, computer_id
from spinword.host.room.table import Table
from spinword.languages.dictionaries import no_dictionary
from spinword.show.scene import Line
from spinword.store import rooms
from spinword.store.db.database import Database


class Seating:
    def __init__(
        self, database: Database, sign_up: SignUp, house_rules: HouseRules, people: People
    ) -> None:
        self._database, self._sign_up, self._house_rules = database, sign_up, house_rules
        self._people = people

    async def wheel(self, request: Request) -> Reply | None:
        """While a game is open or running, this is one more way to ask for a seat."""
        room, person = request.room, request.person
        named, _, last = request.plain.rpartition(" ")
        again = last == "again" and not room.spec.chat and not room.spec.options.prizes
        if again and room.seat_of(person) is not None:
            return None  # someone else asked for the rematch first
        if room.log.live:
            return await self.join(replace(request, argument=""))
        if room.spec.options.operators_start:
            request.check_operator()
        typed = named if again else f"{named} {last}".strip()
        name = request.keyword(self._house_rules.choices(room.spec.options), typed)
        rules = self._house_rules.chosen(room.spec.options, name)
        player = await self._sign_up.admit(room, person)
        await self._sign_up.open_game(room, rules, player, again=again)
        return await self._seat(request, player, "") if room.seat_of(person) is None else None

    async def join(self, request: Request) -> Reply | None:
        phrase = moves.phrase_in(request.argument)
        player = await self._sign_up.admit(request.room, request.person)
        return await self._seat(request, player, phrase)

    async def _seat(self, request: Request, player: str, phrase: str) -> Reply | None:
        if place := await self._sign_up.seat(request.room, player, phrase):
            return request.reply("queue.joined", name=request.person.shown_name, place=place)
        return None

    async def start(self, request: Request) -> Reply | None:
        """Computers fill the empty seats, or if they cannot play, those seated begin without them.

        With nobody signed up, the speaker sits down first.
        """
        log, named = request.room.log, without_consent(request)
        typed = [request.keyword((*LEVELS, "none"), w) for w in named.replace(",", " ").split()]
        levels = typed or log.spec.options.computers
        if levels == ["none"]:
            return await self._start_without_computers(request)
        if any(level not in LEVELS for level in levels):
            raise Refusal(Reason.UNKNOWN_LEVEL)
        if log.live and log.live.game.stage is not Stage.SIGN_UP:
            raise Refusal(Reason.ALREADY_BEGUN)
        rules = log.live.game.rules if log.live else self._house_rules.usual(log.spec.options)
        if not no_dictionary(rules.letters):
            check_computer_wanted(request)
        elif log.live and len(log.live.game.seats) > 1 and not named:
            return await self._start_without_computers(request)
        elif log.spec.options.prizes:
            return request.decline("seating.full_table")
        visitor = log.spec.owner and request.player != self._people.current(log.spec.owner)
        outsider = visitor and request.room.seat_of(request.person) is None
        if outsider and log.live and log.live.game.seats:
            raise Refusal(Reason.NOT_PLAYING)  # or someone who was removed could start it
        if not log.live or not log.live.game.seats:
            reply = await self.wheel(replace(request, argument=""))
            if (reply and reply.refusal) or (log.live and log.live.game.stage is not Stage.SIGN_UP):
                return reply

        def fill(table: Table) -> list[m.Move]:
            if not (empty := range(len(table.game.seats), table.game.rules.seats)):
                raise Refusal(Reason.ALREADY_BEGUN)
            check_dictionary(table.game.rules)
            chosen = [(seat, levels[count % len(levels)]) for count, seat in enumerate(empty)]
            return [m.Join(computer_id(seat, level), computer=level) for seat, level in chosen]

        await log.play(fill)
        return None

    async def _start_without_computers(self, request: Request) -> Reply | None:
        room, table = request.room, request.room.log.live
        if room.spec.options.prizes:
            return request.decline("seating.full_table")
        if not table or len(table.game.seats) < 2 or room.seat_of(request.person) is None:
            return request.decline("seating.too_few")
        await self._sign_up.begin_as_they_are(room, request.player)
        return None

    async def stir(self, request: Request) -> Reply:
        await play(request, moves.stir)
        words = request.room.scene or request.lines
        return Reply([Line(words.say("game.stirred", name=request.person.shown_name))])

    async def leave(self, request: Request) -> Reply | None:
        room, person = request.room, request.person
        left_queue = await self._database.writing(rooms.dequeue, room.id, request.player)
        if left_queue:
            room.lobby.changed(room)
        if left_queue and room.seat_of(person) is None:
            return request.reply("queue.left", name=person.shown_name)
        await play(request, moves.by_seat(m.Leave))
        return None

    async def back(self, request: Request) -> None:
        await self._database.reading(
            check_welcome, request.room.id, request.person, [request.player]
        )
        await play(request, moves.by_seat(m.Back))
