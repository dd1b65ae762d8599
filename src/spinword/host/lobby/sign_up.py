"""Opening a game, and taking a seat in it."""

import asyncio
from collections.abc import Sequence
from functools import partial
from random import Random

from msgspec.structs import replace
from sqlalchemy import Connection

from spinword.clock import Clock
from spinword.game import events as e
from spinword.game import moves as m
from spinword.game.play.crowd import for_video
from spinword.game.refusal import Reason, Refusal
from spinword.game.rules.schema import RuleSet, with_seats
from spinword.game.state import COLOURS, Stage
from spinword.game.teams import team_id
from spinword.host.api.names import distinct
from spinword.host.api.operating.admin import PrizeStock
from spinword.host.api.options import RoomOptions, ShowSpec
from spinword.host.api.panels import Queue
from spinword.host.api.people import Person
from spinword.host.dealing import Dealer, segments_of
from spinword.host.house_rules import HouseRules
from spinword.host.lobby import queue
from spinword.host.lobby.eligibility import budget_left, check_rested, check_unlocked, check_welcome
from spinword.host.people import People, computer_id
from spinword.host.room.game_log import Opening
from spinword.host.room.room import Room
from spinword.host.room.table import Table
from spinword.prizes.reserve import reserve_for
from spinword.prizes.settings import PrizeSettings
from spinword.show.answers import why_not
from spinword.show.scene import Line
from spinword.store import games, journal, names, rooms
from spinword.store.db.database import Database, brief
from spinword.store.gatherings import teams
from spinword.store.rooms import Queued

RESULT_SECONDS = 20  # for a game's last move to be shown and its prizes read
_FRIENDS_SECONDS = 3600  # of sign-up in a visitor's room, and the most that a rule set allows


def _was_stopped(connection: Connection, table: Table) -> bool:
    last = journal.read(connection, table.game.number, table.sequence - 1)
    return any(e.Abandoned("stopped") in entry.events for entry in last)


def _as_played_in(room: Room, rules: RuleSet) -> RuleSet:
    if not room.spec.owner:
        return for_video(rules) if room.spec.by_video else rules
    rules = room.spec.show.rules if room.spec.show else rules
    return replace(rules, clocks=replace(rules.clocks, sign_up=_FRIENDS_SECONDS))


def seat_every_team(table: Table) -> list[m.Move]:
    game = table.game
    return [m.Join(team_id(game.number, seat)) for seat in range(len(game.seats), game.rules.seats)]


class SignUp:
    def __init__(
        self,
        database: Database,
        people: People,
        house_rules: HouseRules,
        dealer: Dealer,
        prizes: PrizeSettings,
        now: Clock,
        random: Random,
    ) -> None:
        self._database, self._people, self._house_rules = database, people, house_rules
        self._dealer, self._prizes, self._now, self._random = dealer, prizes, now, random

    async def admit(self, room: Room, person: Person, *, for_prizes: bool = True) -> str:
        """Checks that they may have a seat here, and notes their name. Returns their player id."""
        game = room.log.live.game.number if room.log.live else 0

        def check(connection: Connection) -> str:
            if room.spec.owner:
                check_unlocked(connection, room.id, self._people.ids_of(connection, person))
            named = person if room.spec.chat else self._unlike_the_queue(connection, room, person)
            ids = self._people.enrol(connection, named, room.spec.league)
            check_welcome(connection, room.id, person, ids)
            if room.spec.options.prizes and for_prizes:
                if not person.verified:
                    raise Refusal(Reason.NEEDS_ACCOUNT, case=person.platform)
                check_rested(connection, self._prizes, ids, self._now(), game)
            return ids[-1]

        player = await self._database.writing(check)
        if player != self._people.id_of(person):
            await self._people.notice_erasures()
        return player

    def _unlike_the_queue(self, connection: Connection, room: Room, person: Person) -> Person:
        """On a screen people choose their own names, and those who wait will sit together."""
        player = self._people.id_of(person)
        waiting = set(queue.players_in(connection, room, self._now())) - {player}
        if not waiting or person.verified or room.seat_of(person) is not None:
            return person
        seated = {seat.player for seat in room.log.live.game.seats} if room.log.live else set()
        others = names.of(connection, room.spec.league, waiting | seated).values()
        return replace(person, name=distinct(person.name, others))

    async def open_game(
        self,
        room: Room,
        rules: RuleSet | None = None,
        opener: str = "",
        *,
        again: bool = False,
        empty: bool = False,
    ) -> None:
        """Announces a game and seats the queue, unless someone has just announced one.

        With `again`, the last game's players come next, and stay as few as they chose to be.
        """
        options, seed = room.spec.options, self._random.randbytes(32)
        chosen = _as_played_in(room, rules or self._house_rules.usual(options))

        def prepare(connection: Connection, now: int) -> Opening:
            reserve = reserve_for(chosen, options.prize_ppm) if options.prizes else 0
            if reserve and reserve > budget_left(connection, self._prizes, now):
                raise Refusal(Reason.BUDGET_SPENT)
            seated = [] if empty else queue.ready(connection, room, self._prizes, now, opener)
            played = chosen
            if again and (last := room.log.table):
                chosen_already = {queued.player for queued in seated}
                others = [p for p in queue.still_here(connection, room) if p not in chosen_already]
                seated += [Queued(player, "") for player in others]
                if len(seated) == last.game.rules.seats < chosen.seats:
                    played = with_seats(chosen, len(seated))
            del seated[played.seats :]
            for queued in seated:
                rooms.dequeue(connection, room.id, queued.player)
            return Opening(played, seed, [m.Join(q.player, q.phrase) for q in seated], reserve)

        await room.log.open(prepare)
        if room.announcer.panel(Queue):
            room.lobby.changed(room)

    async def open_for_teams(self, room: Room, rules: RuleSet, names: Sequence[str] = ()) -> None:
        names = names or [room.announcer.line(f"teams.{c}").text for c in COLOURS[: rules.seats]]
        seed, rules = self._random.randbytes(32), _as_played_in(room, rules)

        def prepare(connection: Connection, now: int) -> Opening:
            return Opening(
                rules, seed, [], 0, practice=True, also=partial(teams.found, names=names)
            )

        room.roster.expect(names)
        try:
            await room.log.open(prepare)
        finally:
            room.roster.expect(())
        await room.roster.refresh()

    async def open_show(self, room: Room, show: ShowSpec) -> None:
        """With a host it begins at once, since its teams need have nobody on them."""
        called: list[str] = []
        for name, colour in zip(show.teams, COLOURS, strict=False):
            called.append(name or distinct(room.announcer.line(f"teams.{colour}").text, show.teams))
        await self.open_for_teams(room, show.rules, called)
        if room.spec.hosted:
            await room.log.play(seat_every_team)

    async def begin_as_they_are(self, room: Room, asker: str) -> None:
        """A game's number of seats is sealed, so this sign-up gives way to a smaller game."""
        seed, openings = self._random.randbytes(32), []
        absent: set[str] = set()

        def withdraw(table: Table) -> list[m.Move]:
            game = table.game
            if game.stage is not Stage.SIGN_UP:
                raise Refusal(Reason.ALREADY_BEGUN)
            if len(game.seats) < 2 or table.seat_of(asker) is None:
                raise Refusal(Reason.STALE)
            phrases = zip(game.seats, game.phrases, strict=True)
            joins = [m.Join(seat.player, phrase) for seat, phrase in phrases]
            openings.append(Opening(with_seats(game.rules, len(joins)), seed, joins, 0))
            absent.update(seat.player for seat in game.seats if seat.dropped)
            return [m.Leave(0) for _ in joins]

        await room.log.play(withdraw)
        await room.log.open(lambda *_: openings[-1])
        for player in absent:
            await room.log.play(partial(room.presence.attendance, changed=player))

    async def stand_aside(self, room: Room, player: str) -> None:
        """A sign-up ends when its last player leaves, so an empty one takes its place."""

        def withdraw(table: Table) -> list[m.Move]:
            seat = table.seat_of(player) if table.game.stage is Stage.SIGN_UP else None
            return [] if seat is None else [m.Leave(seat)]

        if table := room.log.live:
            await room.log.play(withdraw)
            if table.game.stage is Stage.ABANDONED and not table.game.running_since:
                await self.open_game(room, table.game.rules)

    async def reopen_lapsed(self, room: Room) -> None:
        """A visitor's room whose sign-up ran out with nobody there is still waiting for friends."""
        table = room.log.table
        if not table or table.game.stage is not Stage.ABANDONED or table.game.running_since:
            return
        stored = await self._database.reading(brief(games.find), table.game.number)
        if (
            stored
            and table.moved_at >= stored.announced_at + table.game.rules.clocks.sign_up * 1000
        ):
            if sides := await self._database.reading(brief(teams.names), stored.number):
                await self.open_for_teams(room, table.game.rules, sides)
            else:
                await self.open_game(room, table.game.rules, again=True)

    async def open_unasked(self, room: Room, *, empty: bool = False) -> None:
        """There is no speaker to refuse, so the whole room hears why there is no game."""
        try:
            await self.open_game(room, empty=empty)
        except Refusal as refusal:
            room.announcer.tell([Line(why_not(refusal, None, room.announcer.catalogue))])

    async def pause_after_game(self, room: Room, at_least: float, *, planned: bool) -> bool:
        """Leaves time to read the result. Tells whether another game may then open by itself,
        which after a stop only a tournament or a raffle that was `planned` has any say in."""
        options, table, read = room.spec.options, room.log.table, self._database.reading
        if table is None or not table.game.ended or (options.operators_start and not planned):
            return False
        if table.game.stage is Stage.OVER and options.break_seconds:
            at_least = max(at_least, RESULT_SECONDS)
        if table.game.stage is Stage.ABANDONED and await read(brief(_was_stopped), table):
            waiting = await read(brief(rooms.queued), room.id, self._now())
            if waiting and not at_least and not room.in_tournament:  # not before a restart
                room.announcer.notice("queue.kept")
            return room.in_tournament
        await asyncio.sleep(max(options.break_seconds, at_least))
        return room.log.table is table

    async def anyone_ready(self, room: Room) -> bool:
        return bool(
            await self._database.reading(brief(queue.ready), room, self._prizes, self._now())
        )

    async def seat(self, room: Room, player: str, phrase: str = "") -> int:
        """Returns their place in the queue if the game has begun, and otherwise 0."""
        try:
            await room.log.play(
                lambda _: [m.Join(player, phrase)],
                lambda connection: rooms.dequeue(connection, room.id, player),
            )
        except Refusal as refusal:
            if refusal.reason is not Reason.ALREADY_BEGUN:
                raise
            place = await self._database.writing(
                queue.join, room, Queued(player, phrase), self._now()
            )
            room.lobby.changed(room)
            return place
        if room.announcer.panel(Queue):
            room.lobby.changed(room)
        return 0

    async def begin(self, room: Room, rules: RuleSet, lineup: Sequence[Person | str]) -> None:
        """With these people and levels of computer, in this order."""
        joins = [
            m.Join(computer_id(seat, each), computer=each)
            if isinstance(each, str)
            else m.Join(await self.admit(room, each))
            for seat, each in enumerate(lineup)
        ]
        await self.open_game(room, rules)
        await room.log.play(lambda _: joins)

    def prize_stock(
        self, connection: Connection, options: RoomOptions, rules: RuleSet | None = None
    ) -> PrizeStock:
        rules = rules or self._house_rules.usual(options)
        return PrizeStock(
            self._dealer.left_for_prizes(connection, options, rules.letters),
            len(segments_of(rules)),
            budget_left(connection, self._prizes, self._now()),
            reserve_for(rules, options.prize_ppm),
        )
