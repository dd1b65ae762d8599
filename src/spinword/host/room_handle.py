"""What a front end holds of a room: `api.room.Room`, and no more."""

from collections.abc import Collection, Coroutine, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from sqlalchemy import Connection

from spinword.errors import Problem
from spinword.game.refusal import Refusal
from spinword.game.rules.alphabet import Alphabet
from spinword.game.rules.schema import RuleSet
from spinword.game.state import Question
from spinword.host.api.options import Level, RoomSpec
from spinword.host.api.panels import Leaders, Panel
from spinword.host.api.people import Person
from spinword.host.api.room import Finder, Listener, Reply, Seen, Standing, Update
from spinword.host.commands.account import Accounts
from spinword.host.commands.answers import where_we_are
from spinword.host.commands.dispatch import Dispatcher, attempt
from spinword.host.commands.request import Request
from spinword.host.commands.table import COMMANDS
from spinword.host.history.untold import untold
from spinword.host.house_rules import HouseRules
from spinword.host.lobby import queue
from spinword.host.lobby.eligibility import holds_link
from spinword.host.lobby.renaming import Renaming
from spinword.host.lobby.sign_up import SignUp
from spinword.host.lobby.upkeep import Upkeep
from spinword.host.people import People
from spinword.host.room.room import Room
from spinword.show.catalogue import Catalogue
from spinword.show.parsing import Command, CommandSpec
from spinword.show.scene import Line, Milestone, Scene
from spinword.show.understanding.meaning import meaning
from spinword.store.db.database import Database, brief
from spinword.store.gatherings import entries


class RoomHandle:
    commands: Mapping[str, CommandSpec] = COMMANDS

    def __init__(
        self,
        database: Database,
        people: People,
        house_rules: HouseRules,
        sign_up: SignUp,
        accounts: Accounts,
        dispatcher: Dispatcher,
        upkeep: Upkeep,
        renaming: Renaming,
        room: Room,
    ) -> None:
        self._database, self._house_rules, self._sign_up = database, house_rules, sign_up
        self._accounts, self._dispatcher, self._room = accounts, dispatcher, room
        self._id_of, self._current = people.id_of, people.current
        self._upkeep, self._renaming = upkeep, renaming
        self.id, self.code, self.url = room.id, room.code, room.url

    @property
    def spec(self) -> RoomSpec:
        return self._room.log.spec

    @property
    def owner(self) -> str:
        return self._current(self.spec.owner)

    @property
    def stand_in(self) -> str:
        return self._upkeep.stand_in(self._room)

    @property
    def catalogue(self) -> Catalogue:
        return self._room.announcer.catalogue

    @property
    def alphabet(self) -> Alphabet:
        return self._house_rules.language(self.spec.options.language).alphabet

    @property
    def rule_sets(self) -> Mapping[str, RuleSet]:
        return self._house_rules.choices(self.spec.options)

    @property
    def scene(self) -> Scene | None:
        return self._room.scene

    @property
    def closing(self) -> Update | None:
        return self._room.closing

    @property
    def panels(self) -> Collection[Panel]:
        return self._room.announcer.panels.values()

    @property
    def live(self) -> bool:
        return self._room.log.live is not None

    @property
    def awaited(self) -> list[str]:
        if (table := self._room.log.live) is None:
            return []
        seats, up = table.game.seats, table.game.control
        if table.game.question is Question.DEAL:
            if sum(not (seat.computer or seat.away or seat.dropped) for seat in seats) > 1:
                return []  # a break goes on without any one of them
        elif up is not None and not seats[up].computer and not seats[up].dropped:
            seats = seats[up : up + 1]  # while they are there, the game goes on whoever else is not
        behind = self._room.roster.people_behind
        return [each for seat in seats for each in behind(seat.player) or [seat.player]]

    @property
    def connected(self) -> bool:
        return self._room.presence.connected

    def now(self) -> int:
        return self._room.log.now()

    def line(self, key: str, **fields: object) -> Line:
        return self._room.announcer.line(key, **fields)

    def answer(self, name: str) -> Line:
        return where_we_are(self._room, name)

    def player_id(self, person: Person) -> str:
        return self._id_of(person)

    def seat_of(self, person: Person) -> int | None:
        return self._room.seat_of(person)

    async def standing(self, person: Person) -> Standing:
        player, now = self._id_of(person), self.now()
        leaders = self._room.announcer.panel(Leaders)

        def read(connection: Connection) -> Standing:
            waiting = queue.players_in(connection, self._room, now)
            place = waiting.index(player) + 1 if player in waiting else 0
            points = entries.points_of(connection, leaders.game, player) if leaders else 0
            if person.invitation is None or not holds_link(connection, self.id, person):
                return Standing(place, points=points)
            wallet, held = self._accounts.read(connection, person)
            return Standing(place, wallet, held.owed, points)

        return await self._database.reading(brief(read))

    def subscribe(self, listener: Listener, find: Finder | None = None) -> None:
        self._room.announcer.subscribe(listener)
        self._room.presence.set_finder(listener, find)

    def unsubscribe(self, listener: Listener) -> None:
        self._room.announcer.unsubscribe(listener)
        self._room.presence.set_finder(listener, None)

    async def connect(self, present: Iterable[Person] | None) -> None:
        await self._room.connect(present)

    async def disconnect(self) -> None:
        await self._room.disconnect()

    def attend(self, person: Person, present: bool = True) -> None:
        self._room.attend(person, present)
        self._upkeep.attend(self._room, self._id_of(person), present)

    def rename(self, person: Person) -> None:
        self._renaming.note(self._room, self._id_of(person), person.shown_name)

    def hurry(self) -> None:
        self._room.autoplay.hurry()

    def delivered(self, prompt: int) -> None:
        self._room.autoplay.deliver(prompt)

    def told(self, milestone: Milestone) -> None:
        self._room.told(milestone)

    async def untold(self) -> list[Line]:
        return await untold(self._database, self._room)

    def understand(self, person: Person, text: str, host_name: str = "") -> Command | None:
        room = self._room
        table, seat, roster = room.log.live, room.seat_of(person), room.roster
        if table and roster.teams and roster.waits_for(table, self._id_of(person)):
            seat = None  # teammates confer
        scene = room.scene if seat is not None or (table and table.game.rules.crowd) else None
        alphabet, prefix = self.alphabet, self.spec.options.prefix
        return meaning(
            text, COMMANDS, scene, seat, prefix=prefix, host_name=host_name, alphabet=alphabet
        )

    def obey(
        self, person: Person, command: Command, *, private: bool = False, seen: Seen | None = None
    ) -> Coroutine[Any, Any, Reply]:
        name, player = COMMANDS[command.name].name, self._id_of(person)
        request = Request(
            self._room, person, player, name, command.argument, private, seen, self.alphabet
        )
        return self._dispatcher.hint(request) if command.unsure else self._dispatcher.obey(request)

    async def begin(self, rules: RuleSet, lineup: Sequence[Person | Level]) -> None:
        try:
            await self._sign_up.begin(self._room, rules, lineup)
        except Refusal as refusal:
            raise Problem(self.line(f"refusal.{refusal.reason}").text) from None

    async def erase(self, selves: Sequence[Person], *, anyway: bool) -> Reply:
        request = Request(self._room, selves[0], self._id_of(selves[0]), "forget", "me")
        return await attempt(request, partial(self._accounts.erase, selves=selves, anyway=anyway))
