"""Games as an operator sees and rules on them, from outside the room."""

from msgspec.structs import replace
from sqlalchemy import Connection

from spinword.errors import Problem
from spinword.game.play.rounds import final_spin_may_come
from spinword.game.play.rulings import acceptable
from spinword.game.refusal import Reason, Refusal
from spinword.game.state import Stage
from spinword.host.api import room as api
from spinword.host.api.operating.admin import Acceptable, Listed, Monitor, Overview
from spinword.host.api.options import RoomSpec
from spinword.host.api.panels import NO_QUEUE, Leaders, Queue, Tournament
from spinword.host.api.people import Person
from spinword.host.commands.rulings import banned
from spinword.host.commands.table import COMMANDS
from spinword.host.lobby import queue
from spinword.host.lobby.sign_up import SignUp
from spinword.host.room.registry import Rooms
from spinword.host.room.room import Room
from spinword.host.tournaments.organiser import Organiser
from spinword.show.parsing import Command
from spinword.store import games, names, rooms
from spinword.store.db.database import Database
from spinword.store.gatherings import seasons


class Games:
    def __init__(
        self, database: Database, rooms: Rooms, sign_up: SignUp, organiser: Organiser
    ) -> None:
        self._database, self._rooms, self._sign_up = database, rooms, sign_up
        self._organiser = organiser

    async def overview(self, limit: int) -> Overview:
        """From the database, so it takes in every node's games and wakes no room."""

        def read(connection: Connection) -> Overview:
            listed = [
                Listed(code, RoomSpec.from_json(spec), *game)
                for code, spec, *game in rooms.busy_or_standing(connection, limit)
            ]
            return Overview(listed, games.live_count(connection))

        return await self._database.reading(read)

    async def monitor(self, room: api.Room) -> Monitor:
        ours, now = await self._caught_up(room), room.now()

        def read(connection: Connection) -> Monitor:
            waiting = queue.players_in(connection, ours, now)
            called = names.of(connection, ours.spec.league, waiting)
            options = ours.spec.options
            stock = self._sign_up.prize_stock(connection, options) if options.prizes else None
            season = seasons.running(connection, ours.spec.league)
            return Monitor(
                [called[each] for each in waiting],
                banned(connection, ours),
                stock,
                {},
                ours.announcer.panel(Queue) or NO_QUEUE,
                ours.announcer.panel(Tournament),
                season.name if season else "",
            )

        monitor = replace(await self._database.reading(read), marks=_marks(ours))
        if (table := ours.log.live) is None:
            return monitor
        game, called = table.game, ours.log.names
        wrong = [Acceptable(n, called[w.player], w.text) for n, w in acceptable(game).items()]
        return replace(
            monitor,
            scene=ours.scene,
            teams=ours.roster.teams,
            leaders=ours.announcer.panel(Leaders),
            wrong=wrong[::-1],
            final_spin=final_spin_may_come(game),
            for_prizes=game.for_prizes,
        )

    async def rule(self, room: api.Room, operator: str, command: Command, mark: str) -> None:
        ours = await self._caught_up(room)
        if (current := _marks(ours).get(command.name)) is None and command.name != "start":
            raise Problem("That is not one of the operator's controls.")
        if mark != current:
            raise Problem("The game has moved on, so nothing was done: look again.")
        if command.name == "start" and mark == "tournament":
            await self._organiser.drop_if_forgotten(ours)
            if not ours.in_tournament:  # and `start` would now seat the operator
                raise Problem("That tournament waited too long, and is cancelled: open another.")
        if command.name in ("open", "teams"):  # unlike `!wheel`, these give the operator no seat
            try:
                await self._open(ours, room, command)
                return
            except Refusal as refusal:
                raise Problem(room.line(f"refusal.{refusal.reason}").text) from None
        person = Person("web", "operator", operator, operator, operator=True)
        reply = await room.obey(person, command, private=True)
        if reply.refusal is Reason.VOIDS_PRIZES:
            raise Problem("A computer would make this game owe nothing: use “Seat a computer”.")
        if reply.refusal:
            raise Problem(reply.text.removeprefix(f"{person.shown_name}: "))

    async def _open(self, ours: Room, room: api.Room, command: Command) -> None:
        rules = room.rule_sets.get(command.argument or next(iter(room.rule_sets)))
        if rules is None or (command.name == "teams" and rules.crowd):
            raise Problem("This room does not play those rules in that way.")
        await self._organiser.drop_if_forgotten(ours)
        if ours.in_tournament:
            raise Problem("A tournament is on: cancel it first.")
        if command.name == "teams":
            await self._sign_up.open_for_teams(ours, rules)
        else:
            await self._sign_up.open_game(ours, rules, empty=bool(rules.crowd))

    async def _caught_up(self, room: api.Room) -> Room:
        ours = await self._rooms.with_code(room.code)
        await ours.log.catch_up()
        await ours.refresh()  # another node's notice may still be on its way
        return ours


def _marks(room: Room) -> dict[str, str]:
    table = room.log.live
    game = str(table.game.number) if table else ""
    marks = {row.name: game for row in COMMANDS.values() if row.topic == "ruling"}
    if table:
        marks |= dict.fromkeys(("skip", "finalspin", "accept"), f"{game}.{len(table.played)}")
    # At any other time `start` would seat the operator.
    picking = table and room.roster.teams and table.game.stage is Stage.SIGN_UP
    if picking or room.in_tournament:
        marks["start"] = game if picking else "tournament"
    marks["tournament"] = "on" if room.in_tournament else ""
    return marks | dict.fromkeys(("ban", "unban", "open", "teams", "queue", "season"), "")
