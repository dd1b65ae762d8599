"""A room's parts, and what each does when another reports a change."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from spinword.game.moves import Move
from spinword.game.refusal import Refusal
from spinword.game.state import Stage
from spinword.host.api.options import RoomSpec
from spinword.host.api.panels import Named, Queue, Tournament
from spinword.host.api.people import Person
from spinword.host.api.room import Update
from spinword.host.audience.batch import Batch
from spinword.host.audience.entering import Entering
from spinword.host.audience.roster import Roster
from spinword.host.audience.scoreboard import Scoreboard
from spinword.host.people import People
from spinword.host.room.announcer import Announcer, scene_of, tell
from spinword.host.room.autoplay import Autoplay
from spinword.host.room.game_log import GameLog, Observer
from spinword.host.room.presence import Presence
from spinword.host.room.table import Table
from spinword.host.room.timers import Timers
from spinword.host.tasks import Tasks
from spinword.show.catalogue import Catalogue
from spinword.show.scene import Line, Milestone, Scene
from spinword.store import names, rooms
from spinword.store.db.database import Database
from spinword.store.journal import JournalEntry
from spinword.store.players import ERASED

_RETURN_SECONDS = 5  # for those in the queue to reconnect after a restart


class Lobby(Protocol):
    """What opens the next game: see `Director`."""

    def between_games(self, room: "Room", at_least: float) -> None: ...
    def opens_next(self, room: "Room") -> bool: ...
    def run(self, room: "Room") -> None: ...
    def changed(self, room: "Room") -> None: ...
    async def show(self, room: "Room", lines: Sequence[Line] = ()) -> None: ...
    async def refresh(self, room: "Room") -> None: ...
    async def resume(self, room: "Room") -> None: ...


class Room:
    def __init__(
        self,
        code: str,
        make_log: Callable[[Observer], GameLog],
        make_autoplay: Callable[[GameLog, Scoreboard], Autoplay],
        presence: Presence,
        announcer: Announcer,
        *,
        database: Database,
        people: People,
        tasks: Tasks,
        public_url: str,
        lobby: Lobby,
    ) -> None:
        self.log, self.presence, self.announcer = make_log(self), presence, announcer
        self.id, self.code, self.lobby = self.log.room, code, lobby
        batch = self._batch = Batch(self.log, database, people, tasks)
        self.scoreboard = Scoreboard(self.log, announcer, batch, database, tasks)
        self.entering = Entering(self.log, batch, self.scoreboard, people, database)
        self.roster = Roster(self.log, announcer, database, presence.__contains__)
        presence.people_behind = self.roster.people_behind
        self.autoplay = make_autoplay(self.log, self.scoreboard)
        self.url = f"{public_url}/rooms/{code}" if public_url else ""
        self._timers = Timers(self.log, presence, announcer, self.autoplay, tasks)
        self._database, self._people, self._tasks = database, people, tasks
        self._just_loaded = True

    @property
    def spec(self) -> RoomSpec:
        return self.log.spec

    @property
    def scene(self) -> Scene | None:
        table = self.log.table
        return scene_of(table, self.log.names, self._lines_for(table)) if table else None

    def _lines_for(self, table: Table) -> Catalogue:
        """The game knows nothing of teams, queues and tournaments, which change what is true."""
        lines, game = self.announcer.catalogue, table.game
        if game.ended and self.lobby.opens_next(self):
            soon = lines["refusal.no_game_yet"]
            lines = lines.but({"refusal.no_game": soon, "refusal.no_game_barred": soon})
        if game.ended and self.in_tournament:  # where nobody opens the next game
            owed, thanks = lines["tournament.nothing_owed"], lines["for_points.thanks"]
            return lines.but({"game.nothing_owed": owed, "for_points.again": thanks})
        if game.stage is not Stage.SIGN_UP:
            return lines
        if self.roster.teams:
            join: tuple[str, ...] = (self.roster.invitation.replace("{", "{{").replace("}", "}}"),)
        elif not game.seats and (queue := self.announcer.panel(Queue)) and queue.raffle:
            join = lines["prompt.raffle_closed" if queue.closed else "prompt.raffle"]
        else:
            return lines
        return lines.but({key: join for key in lines if key.startswith("prompt.join")})

    @property
    def closing(self) -> Update | None:
        log = self.log
        if not log.table or not log.ending:
            return None
        return tell(log.table, log.ending, log.names, self.announcer.catalogue, chat=False)

    @property
    def overdue(self) -> bool:
        """Its clock ran out a while ago, and no node did anything about it."""
        if not (table := self.log.live) or table.game.hold or table.game.stage is Stage.SIGN_UP:
            return False
        wake_at = self.log.wake_at(table.game)
        return wake_at is not None and wake_at < self.log.now()

    @property
    def in_tournament(self) -> bool:
        shown = self.announcer.panel(Tournament)
        return shown is not None and shown.state not in ("over", "cancelled")

    def player_id(self, person: Person) -> str:
        return self._people.id_of(person)

    def seat_of(self, person: Person) -> int | None:
        """Their own, or their team's."""
        table = self.log.live
        return table.seat_of(self.roster.contestant(self.player_id(person))) if table else None

    async def refresh(self) -> None:
        """Reads again what is not in the journal: the teams, the scores and the lobby."""
        await self.roster.refresh()
        await self.scoreboard.refresh()
        await self.lobby.refresh(self)

    # People come and go

    def attend(self, person: Person, present: bool) -> None:
        log, player = self.log, self._people.id_of(person)
        self.presence.note(player, present)
        if present:
            self._look_at_queue()
        player = self.roster.contestant(own := player)
        if (table := log.live) is None or (seat := table.seat_of(player)) is None:
            return
        if player != own:
            members = self.roster.teams[seat].members
            if present and Named(own, person.shown_name) not in members:
                self._tasks.spawn(self._rename_member(own, person.shown_name))
            present = player in self.presence
        elif present and log.names[player] != (name := person.shown_name):
            log.rename(player, name)
            self._tasks.spawn(self._database.writing(names.give, self.spec.league, player, name))
        if table.game.seats[seat].dropped is present or log.busy:
            self._tasks.spawn(log.play(partial(self.presence.attendance, changed=player)))

    async def _rename_member(self, player: str, name: str) -> None:
        await self._database.writing(names.give, self.spec.league, player, name)
        await self.roster.refresh()

    async def connect(self, present: Iterable[Person] | None) -> None:
        ids = None if present is None else map(self._people.id_of, present)
        self.presence.reset(ids, connected=True)
        await self.call_roll()
        self._look_at_queue()

    async def disconnect(self) -> None:
        was_connected = self.presence.connected
        self.presence.reset((), connected=False)
        if was_connected:
            await self.call_roll()

    def told(self, milestone: Milestone) -> None:
        self._tasks.spawn(self._database.writing(rooms.note_told, self.id, milestone))

    async def call_roll(self) -> None:
        with suppress(Refusal):  # there is no game, or the log keeps trying by itself
            await self.log.play(self.presence.roll_call)

    def forget(self, erased: set[str]) -> None:
        self.presence.renumber(self._people.current)
        if self.announcer.panels:
            self._tasks.spawn(self.refresh())
        if named := erased & self.log.names.keys():
            for player in named:
                self.log.rename(player, ERASED)
            self.announcer.send(Update([], self.scene))

    def _look_at_queue(self) -> None:
        """The host may have been cut off between a game and the queue's next."""
        just_loaded, self._just_loaded = self._just_loaded, False
        if just_loaded and self.log.table and not self.log.live:
            self.lobby.between_games(self, _RETURN_SECONDS)

    def close(self) -> None:
        self._timers.stop()

    # The log reports

    def moved(self, table: Table, entry: JournalEntry, *, ours: bool) -> None:
        announcer, chat = self.announcer, self.log.spec.chat
        update = tell(table, entry, self.log.names, self._lines_for(table), chat=chat)
        if chat and entry.sequence == 1 and self.url:
            update.lines.insert(1, announcer.line("game.watch", url=f"{self.url}/screen"))
        self.scoreboard.moved(table, entry, update.lines)
        self._timers.reschedule(self.roster.address(table, update), ours=ours)
        announcer.send(update)
        self.roster.show(table)
        if entry.sequence == 1 and not ours:
            self._tasks.spawn(self.refresh())
        if ours and table.game.ended:
            self.lobby.between_games(self, 0)

    def caught_up(self, *, ours: bool) -> None:
        self._timers.reschedule(ours=ours)
        if (table := self.log.live) and self.presence.presumed_lost(table):
            self._tasks.spawn(self.log.play(self.presence.attendance))

    async def about_to_end(self) -> None:
        """Votes and answers that came in time are saved first, or the end would shut them out."""
        await self._batch.saved()

    def troubled(self) -> None:
        self.announcer.notice("game.cannot_save")

    def resume(self, table: Table) -> Sequence[Move]:
        waits_for_chat = self.spec.chat and not self.presence.connected
        return [] if waits_for_chat else self.presence.roll_call(table)
