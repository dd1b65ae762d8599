"""One process's host. It makes each part and gives it what it needs, and implements `api.host`."""

import asyncio
import hmac
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random, SystemRandom

from msgspec.structs import replace

from spinword.clock import Clock, wall_clock
from spinword.errors import Problem, Unavailable
from spinword.game.draws import Draws
from spinword.game.rules.schema import RuleSet
from spinword.game.teams import is_team
from spinword.host.admin.credentials import Credentials
from spinword.host.admin.games import Games
from spinword.host.admin.players import Players
from spinword.host.admin.prizes import Prizes
from spinword.host.admin.sessions import Sessions
from spinword.host.admin.wallet_codes import WalletCodes
from spinword.host.api import metrics
from spinword.host.api import room as api
from spinword.host.api.guarding import guarded
from spinword.host.api.host import Rewording
from spinword.host.api.operating.admin import PrizeStock
from spinword.host.api.options import RoomSpec
from spinword.host.api.people import Person
from spinword.host.bot_pool import BotPool
from spinword.host.commands.account import Accounts
from spinword.host.commands.answers import Answers
from spinword.host.commands.dispatch import Dispatcher
from spinword.host.commands.gatherings.audience import Audience
from spinword.host.commands.gatherings.choice import Seats
from spinword.host.commands.gatherings.queueing import Queueing
from spinword.host.commands.gatherings.teams import TeamSeating, take_off_team
from spinword.host.commands.gatherings.tournament import TournamentSeating
from spinword.host.commands.league import LeagueAnswers
from spinword.host.commands.rulings import Rulings
from spinword.host.commands.seating import Seating
from spinword.host.commands.table import COMMANDS, Handlers
from spinword.host.connections import Connections
from spinword.host.dealing import Dealer, in_language
from spinword.host.history.counting import count_crowds
from spinword.host.history.queries import History
from spinword.host.hosting.rooms import Hosting
from spinword.host.house_rules import HouseRules
from spinword.host.leases import Leases
from spinword.host.lobby.director import Director
from spinword.host.lobby.invitations import Invitations
from spinword.host.lobby.next_table import NextTable
from spinword.host.lobby.nights import NightCalls
from spinword.host.lobby.renaming import Renaming
from spinword.host.lobby.sign_up import SignUp
from spinword.host.lobby.upkeep import Upkeep
from spinword.host.people import People
from spinword.host.room.announcer import Announcer
from spinword.host.room.autoplay import Autoplay
from spinword.host.room.game_log import GameLog
from spinword.host.room.presence import Presence
from spinword.host.room.registry import Rooms
from spinword.host.room.room import Room
from spinword.host.room.settlement import Settlement
from spinword.host.room.table import Chance
from spinword.host.room_handle import RoomHandle
from spinword.host.shows.library import Shows
from spinword.host.tasks import Tasks
from spinword.host.tournaments.organiser import Organiser
from spinword.host.visitor_rooms import VisitorRooms
from spinword.languages import Language
from spinword.languages.dictionaries import Lack, no_dictionary
from spinword.prizes.reserve import reserve_for
from spinword.prizes.settings import PrizeSettings
from spinword.show.parsing import CommandSpec
from spinword.store import counters, games, packs, rooms
from spinword.store.db import notify
from spinword.store.db.database import Database
from spinword.store.players import names_under

log = logging.getLogger(__name__)

_SILENCE_SECONDS = 5  # from a database on another machine, before it counts as an outage
_RECOUNT_SECONDS = 30


class Node:
    commands: Mapping[str, CommandSpec] = COMMANDS

    def __init__(
        self,
        database: Database,
        *,
        folder: Path = Path(),
        public_url: str = "",
        links: bool = True,
        prizes: PrizeSettings | None = None,
        serving: bool = True,
        clock: Clock = wall_clock,
        random: Random | None = None,
        dealer: Dealer | None = None,
        chance: Chance = Draws,
    ) -> None:
        """A server says what its packs are for as it starts, and anything else abides by that.

        Without `links`, no room gives out its address. `dealer` and `chance` are a rehearsal's.
        """
        self.folder, self.public_url, self.now = folder, public_url.rstrip("/"), clock
        self._database, self._prizes = database, prizes or PrizeSettings()
        self._links_from = self.public_url if links else ""
        self._random = random = random or SystemRandom()
        self._chance = chance
        with database.write() as connection:
            self._secret = counters.secret(connection, random)
            uses = packs.Uses() if serving else packs.uses(connection)
        self._dealer = dealer or Dealer(uses, random)
        self._tasks, self._bot_pool, self._leases = Tasks(), BotPool(), Leases(database, clock)
        self.connections = Connections(database, self._tasks, clock)
        self._house_rules = house_rules = HouseRules(folder)
        self._people = people = People(database, self._secret, clock, self._forget)
        self._rooms = Rooms(database, self._tasks, clock, self._build_room)
        self._settlement = Settlement(self._dealer, self._prizes)
        sign_up = SignUp(database, people, house_rules, self._dealer, self._prizes, clock, random)
        organiser = Organiser(database, sign_up, house_rules, self._prizes, clock, random)
        next_table = NextTable(database, sign_up, house_rules, self._prizes, clock)
        self._director = Director(database, sign_up, next_table, organiser, self._tasks, clock)
        self._sign_up = sign_up
        self._nights = NightCalls(database, sign_up, organiser, self._tasks, clock())
        seating = Seating(database, sign_up, house_rules, people)
        accounts = Accounts(database, people, self._prizes.network, clock)
        self.hosting = Hosting(database, self._rooms, sign_up, house_rules, clock)
        upkeep = Upkeep(database, people, sign_up, self._tasks)
        handlers = Handlers(
            seating,
            Seats(
                seating,
                Audience(database, sign_up),
                TeamSeating(database, sign_up),
                Queueing(database, sign_up, next_table, clock),
                TournamentSeating(database, sign_up, house_rules, organiser, clock),
                house_rules,
                organiser,
            ),
            Rulings(database, people, sign_up, upkeep),
            Answers(house_rules, COMMANDS),
            LeagueAnswers(database, house_rules, clock),
            accounts,
            self.hosting,
        )
        dispatcher = Dispatcher(handlers, database, self._leases)
        self._handle: Callable[[Room], api.Room] = partial(
            RoomHandle,
            database,
            people,
            house_rules,
            sign_up,
            accounts,
            dispatcher,
            upkeep,
            Renaming(database, self._tasks),
        )
        self.visitor_rooms = VisitorRooms(
            database, people, self._rooms, sign_up, self.open_room, self.language, clock
        )
        self.shows = Shows(database, people, self.visitor_rooms, self.signing_key("shows"), clock)
        self.history, self.sessions = History(database, clock), Sessions(database, clock)
        self.games = Games(database, self._rooms, sign_up, organiser)
        self.players = Players(database, people)
        self.prizes = Prizes(database, self._prizes, clock)
        self.credentials = Credentials(database)
        self.wallet_codes = WalletCodes(database, self._prizes.network, self._tasks, clock)
        self.invitations = Invitations(database, people, self._rooms, clock)

    def _build_room(self, stored: rooms.StoredRoom) -> Room:
        database, tasks = self._database, self._tasks
        spec = RoomSpec.from_json(stored.spec)
        return Room(
            stored.code,
            lambda room: GameLog(
                stored.id, spec, room, database, self._settlement, tasks, self.now, self._chance
            ),
            lambda log, votes: Autoplay(
                log, votes, database, self._dealer, self._bot_pool, tasks, self._random
            ),
            Presence(self._leases),
            Announcer(spec.key, self._house_rules.catalogue(spec)),
            database=database,
            people=self._people,
            tasks=tasks,
            public_url=self._links_from,
            lobby=self._director,
        )

    def _forget(self, erased: set[str]) -> None:
        for room in self._rooms:
            for player in erased:
                if room.roster.team_of(player) is not None:
                    self._tasks.spawn(take_off_team(self._database, room, player))
            room.forget(erased)
            if room.spec.show or any(map(is_team, room.log.names)):
                self._tasks.spawn(self._drop_erased_words(room, dict(room.log.names)))

    async def _drop_erased_words(self, room: Room, shown: Mapping[str, str]) -> None:
        """A show's title and a team's name go with whoever typed them."""
        await self.visitor_rooms.read_again(room.id)
        await room.roster.refresh()
        if room.log.names != shown:
            room.announcer.send(api.Update([], room.scene))

    # Starting and stopping

    async def start(self) -> None:
        """Only a server does this. A terminal game looks after its own room and no other."""
        database = self._database
        await database.writing(packs.save_uses, self._dealer.uses)
        self._tasks.spawn(self._keep_up())
        self._tasks.spawn(self._keep_counting())
        self._tasks.spawn(self.wallet_codes.sweep())
        if database.shared:
            self._tasks.spawn(notify.listen(database.url, database.node, self._rooms.sync))
        else:
            self._tasks.spawn(self._rooms.resume_all())

    async def _keep_up(self) -> None:
        while True:
            await asyncio.sleep(1)
            self._rooms.close_idle(
                lambda room: self._nights.watches(room) or self._director.busy(room)
            )
            try:
                async with asyncio.timeout(_SILENCE_SECONDS if self._database.shared else None):
                    await self._rooms.claim_overdue()
                    await self._people.notice_erasures()
                    await self._nights.make_due(self.now())
            except TimeoutError:
                self._hold_all(Unavailable("The database has not answered for several seconds."))
            except Unavailable as error:
                self._hold_all(error)
            except Exception:
                metrics.ERRORS.inc()
                log.exception("Unexpected error in the upkeep of the rooms")

    async def _keep_counting(self) -> None:
        """For a crowd whose own node was cut off before it had finished."""
        while True:
            await guarded(count_crowds(self._database))
            await asyncio.sleep(_RECOUNT_SECONDS)

    def _hold_all(self, error: Unavailable) -> None:
        """Or a node that saw no move fail would run out a clock as soon as the outage ends."""
        for room in self._rooms:
            if room.log.live and not room.log.troubled:
                room.log.hold(error)

    def begin_closing(self) -> None:
        """Front ends go on to report every player gone, which is true only of this process."""
        self._tasks.refuse_more()

    async def close(self) -> None:
        self.begin_closing()
        for room in self._rooms:
            room.close()
        await self._database.finish()
        await self._tasks.cancel()
        self._bot_pool.close()

    # For front ends

    def rules(self, name: str, language: str = "en") -> RuleSet:
        return self._house_rules.named(name, language)

    def language(self, name: str) -> Language:
        return self._house_rules.language(name)

    def no_computers(self, language: str) -> Lack:
        return no_dictionary(self.language(language).alphabet)

    async def packs_in(self, language: str, names: Sequence[str]) -> list[str]:
        return await self._database.reading(in_language, names, self.language(language))

    def player_id(self, person: Person) -> str:
        return self._people.id_of(person)

    async def names_on(self, platform: str, network: str) -> dict[str, str]:
        return await self._database.reading(names_under, f"{platform}/{network}/")

    def signing_key(self, purpose: str) -> bytes:
        return hmac.digest(self._secret, purpose.replace("\0", "").encode(), "sha256")

    async def check(self, spec: RoomSpec) -> None:
        self._house_rules.catalogue(spec)
        for rules in self._house_rules.choices(spec.options).values():
            if (rules.crowd or rules.for_points) and spec.options.prizes:
                kind = "a crowd's game" if rules.crowd else "a game for points"
                raise Problem(
                    f"{rules.name} is {kind}, which owes no prizes: "
                    f"take it out of {spec.title}, or give it a practice room."
                )
            reserve = reserve_for(rules, spec.options.prize_ppm) if spec.options.prizes else 0
            if reserve > self._prizes.daily_budget:
                raise Problem(
                    f"A game of {rules.name} in {spec.title} needs {reserve:,} sats set aside: "
                    "raise `daily_budget` under [prizes], or lower the room's `prize_scale`."
                )
        usual = self._house_rules.usual(spec.options)
        if usual.seats < 2 and any(night.tournament for night in spec.options.nights):
            raise Problem(
                f"A tournament night in {spec.title} needs `rules` with at least two seats."
            )
        await self._database.reading(self._dealer.check, spec, self.language(spec.options.language))

    async def prize_stock(self, spec: RoomSpec) -> PrizeStock:
        """What a prize room has left, whether or not it has been opened."""
        return await self._database.reading(self._sign_up.prize_stock, spec.options)

    async def open_room(self, spec: RoomSpec, reword: Rewording | None = None) -> api.Room:
        await self.check(spec)
        spec = replace(spec, options=spec.options.shared())
        row = {"spec": spec.to_json(), "listed": spec.options.listed, "owner": spec.owner}
        stored = await self._database.writing(rooms.save, spec.key, row, self.now(), self._random)
        room = await self._rooms.get(stored)
        room.log.configure(spec)
        lines = self._house_rules.catalogue(spec)
        room.announcer.catalogue = reword(lines) if reword else lines
        if spec.options.prizes:
            left = await self.prize_stock(spec)
            level = logging.INFO if left.has_puzzles else logging.WARNING
            log.log(level, "%s has %s", spec.title, left)
        if spec.options.nights:
            self._nights.watch(room)
        return self._handle(room)

    async def find_room(self, **by: str | int) -> api.Room | None:
        return self._handle(room) if (room := await self._rooms.find(**by)) else None

    def rooms_in_memory(self) -> list[api.Room]:
        return list(map(self._handle, self._rooms))

    async def stored_specs(self, key_prefix: str) -> list[RoomSpec]:
        specs = await self._database.reading(rooms.specs_under, key_prefix)
        return list(map(RoomSpec.from_json, specs))

    async def hold(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        self.connections.expect(name)
        await self._leases.hold(name, partial(self.connections.watch, name, work))

    async def check_health(self) -> None:
        await self._database.reading(games.any_overdue, self.now())
        if any(room.log.troubled for room in self._rooms):
            raise Unavailable("Moves cannot be saved: check the disk and the `database` setting.")
