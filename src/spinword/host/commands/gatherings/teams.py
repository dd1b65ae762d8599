"""Getting on to a team, naming it, and starting a game of teams."""

from collections import Counter

from sqlalchemy import Connection

from spinword.game import moves as m
from spinword.game.refusal import Reason, Refusal
from spinword.game.rules.schema import RuleSet
from spinword.game.state import COLOURS, Stage
from spinword.game.teams import is_team, team_id
from spinword.host.api.room import Reply
from spinword.host.commands import moves
from spinword.host.commands.playing import computer_level, play
from spinword.host.commands.request import Request
from spinword.host.lobby.sign_up import SignUp
from spinword.host.people import computer_id
from spinword.host.room.room import Room
from spinword.host.room.table import Table
from spinword.languages.dictionaries import no_dictionary
from spinword.show.answers import no_computers
from spinword.store.db import notify
from spinword.store.db.database import Database
from spinword.store.gatherings import teams
from spinword.text import is_title, one_line

MAX_NAME = 20


async def take_off_team(database: Database, room: Room, player: str) -> bool:
    """Tells whether they were on one. A team with nobody left is away."""
    if (seat := room.roster.team_of(player)) is None or (table := room.log.live) is None:
        return False

    def write(connection: Connection) -> None:
        teams.leave(connection, table.game.number, player)
        notify.tell_aside(connection, database.node, room.id)

    await database.writing(write)
    await room.roster.refresh()
    await _mark_attendance(room, seat)
    return True


async def _mark_attendance(room: Room, seat: int) -> None:
    def choose(table: Table) -> list[m.Move]:
        team, holders = team_id(table.game.number, seat), table.game.seats
        if seat >= len(holders) or holders[seat].player != team or not room.roster.teams:
            return []
        if not room.roster.teams[seat].members:
            return [] if holders[seat].away or room.spec.hosted else [m.Leave(seat)]
        back: list[m.Move] = [m.Back(seat)] if holders[seat].away else []
        return back + room.presence.attendance(table, team)

    await room.log.play(choose)


class TeamSeating:
    def __init__(self, database: Database, sign_up: SignUp) -> None:
        self._database, self._sign_up = database, sign_up

    async def open(self, request: Request, rules: RuleSet) -> Reply | None:
        """It owes nothing, so in a prize room it is for an operator to open."""
        room = request.room
        if rules.crowd:
            return request.refuse("teams.not_a_crowd")
        if room.spec.options.prizes or room.spec.hosted:
            request.check_operator()
        await self._sign_up.admit(room, request.person, for_prizes=False)
        if room.spec.show:
            await self._sign_up.open_show(room, room.spec.show)
        else:
            await self._sign_up.open_for_teams(room, rules)
        plays = room.roster.teams and not room.spec.hosted
        return await self._join(request, None) if plays else None

    async def team(self, request: Request) -> Reply | None:
        if not (standing := request.room.roster.teams):
            return request.refuse("teams.none")
        typed = one_line(request.argument).strip(" .!")
        first, _, rest = typed.partition(" ")
        if request.keyword(["name"], first) == "name":
            return await self._rename(request, rest)
        if not typed and request.room.roster.team_of(request.player) is not None:
            sizes = ", ".join(f"{team.name} {len(team.members)}" for team in standing)
            return request.reply("teams.sizes", sizes=sizes)
        seat = moves.seat_named(typed, [team.name for team in standing], request.alphabet)
        if typed in COLOURS[: len(standing)]:  # a show may call the red podium's team Blue
            seat = COLOURS.index(typed)
        colours = [request.text(f"colour.{each}") for each in COLOURS[: len(standing)]]
        if typed and seat is None:
            spelling = request.alphabet.spelling  # a community's translation has its own colours
            if (seat := moves.seat_named(spelling(typed), list(map(spelling, colours)))) is None:
                return request.refuse("teams.which", colours=", ".join(colours))
        return await self._join(request, seat)

    async def join(self, request: Request) -> Reply | None:
        return await self._join(request, None)

    wheel = back = join

    async def _join(self, request: Request, wanted: int | None) -> Reply | None:
        """Once the game has begun, a newcomer joins the smallest and nobody changes sides. With a
        host the teams are sitting in the room, so everyone says which is theirs."""
        room, table = request.room, request.room.log.live
        if table is None:
            raise Refusal(Reason.NO_GAME)
        player = await self._sign_up.admit(room, request.person, for_prizes=False)

        def write(connection: Connection) -> int:
            game = table.game
            count = len(teams.names(connection, game.number, lock=True))
            members = teams.members_of(connection, game.number)
            before = next((each for each in members if each.player == player), None)
            begun = game.stage is not Stage.SIGN_UP
            held = [s for s in range(count) if not begun or is_team(game.seats[s].player)]
            sizes = Counter(each.seat for each in members if not each.gone)
            if not held:
                raise Refusal(Reason.ALREADY_BEGUN)
            if room.spec.hosted and wanted is not None and wanted in held:
                seat = wanted
            elif before and before.seat in held and (begun or wanted is None):
                seat = before.seat
            else:
                seat = min(held, key=sizes.__getitem__) if begun or wanted is None else wanted
            if not before or before.gone or before.seat != seat:
                teams.join(connection, game.number, player, seat, room.log.now())
                notify.tell_aside(connection, self._database.node, room.id)
            return seat

        seat = await self._database.writing(write)
        await room.roster.refresh()
        await _mark_attendance(room, seat)
        team = room.roster.teams[seat].name
        return request.reply("teams.joined", name=request.person.shown_name, team=team)

    async def _rename(self, request: Request, name: str) -> Reply | None:
        room, table = request.room, request.room.log.live
        if table is None or (seat := room.roster.team_of(request.player)) is None:
            return request.refuse("teams.join_first")
        if table.game.stage is not Stage.SIGN_UP and not request.person.operator:
            raise Refusal(Reason.ALREADY_BEGUN)
        taken = moves.seat_named(name, [team.name for team in room.roster.teams], request.alphabet)
        if not is_title(name, MAX_NAME) or taken not in (None, seat):
            return request.refuse("teams.bad_name", most=MAX_NAME)

        def write(connection: Connection) -> None:
            teams.rename(connection, table.game.number, seat, name, request.player)
            notify.tell_aside(connection, self._database.node, room.id)

        await self._database.writing(write)
        await room.roster.refresh()
        return request.reply(
            "teams.renamed", colour=request.text(f"colour.{COLOURS[seat]}"), team=name
        )

    async def start(self, request: Request) -> Reply | None:
        """A computer takes any podium that nobody has joined, unless there is a host."""
        room = request.room
        if room.spec.hosted:
            request.check_operator()
        if room.roster.team_of(request.player) is None and not request.person.operator:
            return request.refuse("teams.join_first")
        await room.roster.refresh()
        standing = room.roster.teams
        if not room.spec.hosted and not any(team.members for team in standing):
            return request.refuse("teams.join_first")
        manned = room.spec.hosted or all(team.members for team in standing)
        table = room.log.live
        if table and not manned and (lack := no_dictionary(table.game.rules.letters)):
            return request.refuse("teams.empty", reason=no_computers(lack, request.lines))
        level = computer_level(request, request.argument) or room.spec.options.computers[0]

        def seat_all(table: Table) -> list[m.Move]:
            return [
                m.Join(team_id(table.game.number, seat))
                if team.members or room.spec.hosted
                else m.Join(computer_id(seat, level), computer=level)
                for seat, team in enumerate(standing)
            ]

        await room.log.play(seat_all)
        return None

    async def leave(self, request: Request) -> Reply | None:
        if await take_off_team(self._database, request.room, request.player):
            return request.reply("teams.left", name=request.person.shown_name)
        await play(request, moves.by_seat(m.Leave))
        return None
