"""Running a tournament. Each step reads the bracket, changes it and saves it in one transaction,
so any node can take the next one, after a crash too."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TypeVar

from msgspec.structs import replace
from sqlalchemy import Connection

from spinword.clock import Clock
from spinword.game import moves as m
from spinword.game.events import Abandoned
from spinword.game.refusal import Reason, Refusal
from spinword.game.rules.schema import RuleSet, with_seats
from spinword.host.house_rules import HouseRules
from spinword.host.lobby import queue
from spinword.host.lobby.sign_up import SignUp
from spinword.host.people import computer_id, newcomers
from spinword.host.room import recovery
from spinword.host.room.game_log import Opening
from spinword.host.room.room import Room
from spinword.host.tournaments import bracket as brackets
from spinword.host.tournaments.bracket import FEWEST, MOST, Bracket, Heat
from spinword.host.tournaments.entrants import current_bracket, shut_out
from spinword.host.tournaments.telling import Teller
from spinword.languages.dictionaries import no_dictionary
from spinword.prizes.reserve import reserve_for
from spinword.prizes.settings import PrizeSettings
from spinword.show.answers import why_not
from spinword.show.scene import Line
from spinword.store import counters, seats
from spinword.store.db.database import Database, brief
from spinword.store.gatherings import lobbies

T = TypeVar("T")

NIGHT_SIGN_UP_MS = 600_000
_MOST_SEATS = 6


@dataclass
class Organiser:
    _database: Database
    _sign_up: SignUp
    _house_rules: HouseRules
    _prizes: PrizeSettings
    _now: Clock
    _random: Random

    async def change(self, room: Room, work: Callable[[Connection, Bracket, Teller], T]) -> T:
        """The room hears what `work` had to tell once that is saved."""

        def write(connection: Connection) -> tuple[T, Teller]:
            lobbies.lock(connection, room.id)
            if (bracket := current_bracket(connection, room)) is None or not bracket.live:
                raise Refusal(Reason.STALE)
            result = work(connection, bracket, teller := Teller(connection, room))
            brackets.save(connection, room.id, bracket)
            return result, teller

        result, teller = await self._database.writing(write)
        await room.lobby.show(room, teller.lines)
        return result

    async def cancel(self, room: Room) -> None:
        def call_off(connection: Connection, bracket: Bracket, teller: Teller) -> None:
            bracket.state, bracket.deadline = "cancelled", None
            teller.say("cancelled")

        await self.change(room, call_off)

    async def drop_if_forgotten(self, room: Room) -> None:
        """Before anything that a tournament would stand in the way of."""
        if self._database.shared:  # another node may just have opened one
            await room.lobby.refresh(room)
        if room.in_tournament:
            found = await self._database.reading(brief(brackets.load), room.id)
            if found and found.forgotten(self._now()):
                await self.cancel(room)

    async def announce(self, room: Room, chosen: RuleSet | None) -> None:
        """With no rules chosen it is a game night's. Nobody starts that, so it has a deadline."""
        rules, unattended = chosen or self._house_rules.usual(room.spec.options), not chosen

        def write(connection: Connection) -> Teller:
            lobbies.lock(connection, room.id)
            last, now = brackets.load(connection, room.id), self._now()
            if last and last.live and not last.forgotten(now):
                raise Refusal(Reason.NOT_NOW)
            deadline = now + NIGHT_SIGN_UP_MS if unattended else None
            bracket = Bracket(rules.name, rules.seats, deadline=deadline, waiting_since=now)
            brackets.save(connection, room.id, bracket)
            # Nothing would end a roll call or a raffle that the queue has under way.
            lobby = lobbies.read(connection, room.id)
            lobbies.save(connection, room.id, replace(lobby, deadline=None))
            time = room.announcer.catalogue.duration(NIGHT_SIGN_UP_MS // 1000)
            key = "night" if unattended else "open"
            teller = Teller(connection, room)
            teller.say(key, rules=rules.name, fewest=FEWEST, most=MOST, time=time)
            return teller

        await room.lobby.show(room, (await self._database.writing(write)).lines)
        room.lobby.run(room)

    def shortfall(self, connection: Connection, room: Room, bracket: Bracket) -> str:
        """Why it cannot start, if it cannot. A prize room must be able to see it through."""
        teller, count = Teller(connection, room), len(bracket.seen)
        if count < FEWEST:
            return teller.text("too_few", count=count, fewest=FEWEST)
        if not room.spec.options.prizes:
            return ""
        heats = brackets.heat_count(count, bracket.seats)
        games = heats + sum(brackets.rounds_after(heats, bracket.seats))
        counters.lock(connection, "game")  # as a game's opening does, to share one budget
        stock = self._sign_up.prize_stock(connection, room.spec.options, self._rules(room, bracket))
        if (needed := games * stock.reserve) > stock.budget:
            sats = partial(room.announcer.catalogue.count, "sats")
            left = sats(stock.budget)
            return teller.text("no_budget", games=games, needed=sats(needed), left=left)
        if (needed := games * stock.puzzles_a_game) > stock.puzzles:
            return teller.text("no_puzzles", games=games, needed=needed, left=stock.puzzles)
        return ""

    def start(self, room: Room, bracket: Bracket, teller: Teller) -> None:
        if ppm := room.spec.options.prize_ppm:
            bracket.game_reserve = reserve_for(self._rules(room, bracket), ppm)
        bracket.state, bracket.deadline = "running", None
        brackets.draw(bracket, self._random.sample(list(bracket.seen), len(bracket.seen)))
        teller.drawn(bracket)

    def _rules(self, room: Room, bracket: Bracket) -> RuleSet:
        return self._house_rules.chosen(room.spec.options, bracket.rules.lower())

    async def step(self, room: Room, *, resumed: bool) -> bool:
        """Tells whether to come again. Once `resumed`, a roll call gets its whole time again."""

        def work(connection: Connection, bracket: Bracket, teller: Teller) -> bool | None:
            if bracket.state == "sign-up":
                return self._close_sign_up(connection, room, bracket, teller)
            if resumed:
                bracket.deadline = None
            return self._advance(connection, room, bracket, teller)

        if not resumed and await self._database.reading(brief(self._only_waits), room):
            await room.lobby.refresh(room)  # who is called follows who is in the room
            return True
        if (again := await self.change(room, work)) is not None:
            return again
        try:
            await room.log.open(lambda connection, _: self._opening(connection, room))
        except Refusal as refusal:
            if refusal.reason is Reason.STALE:
                return True
            room.announcer.tell([Line(why_not(refusal, None, room.announcer.catalogue))])
            await self.change(room, lambda _, bracket, teller: self._stop(bracket, teller))
        await room.lobby.show(room)
        return False

    def _only_waits(self, connection: Connection, room: Room) -> bool:
        """For the end of sign-up or of a roll call, with nothing to save."""
        bracket = brackets.load(connection, room.id)
        if bracket is None or self._now() >= (bracket.deadline or 0):
            return False
        if bracket.heat is None:
            return bracket.state == "sign-up"
        return bool(self._roll_call(connection, room, bracket)[1])

    def _close_sign_up(
        self, connection: Connection, room: Room, bracket: Bracket, teller: Teller
    ) -> bool:
        if bracket.deadline is None or self._now() < bracket.deadline:
            return bracket.deadline is not None
        if why := self.shortfall(connection, room, bracket):
            bracket.state, bracket.deadline = "cancelled", None
            teller.say("called_off", why=why)
        else:
            self.start(room, bracket, teller)
        return bracket.live

    def _advance(
        self, connection: Connection, room: Room, bracket: Bracket, teller: Teller
    ) -> bool | None:
        """None means that the next heat is ready to open."""
        now = self._now()
        while bracket.state == "running" and not room.log.live:
            if (heat := bracket.heat) is None:
                brackets.close_round(bracket)
                teller.drawn(bracket)
            elif heat.game:
                if not self._take_result(connection, bracket, heat, teller):
                    return False
            else:
                here, awaited = self._roll_call(connection, room, bracket)
                if missing := [player for player in heat.players if player not in here]:
                    if awaited and bracket.deadline is None:
                        bracket.deadline = now + queue.CALL_MS
                        teller.called(bracket, awaited)
                    if awaited and now < (bracket.deadline or 0):
                        return True
                    self._do_without(room, bracket, heat, missing, here, teller)
                bracket.deadline = None
                if not heat.over:
                    teller.heat(bracket, heat)
                    return None
        return False

    def _take_result(
        self, connection: Connection, bracket: Bracket, heat: Heat, teller: Teller
    ) -> bool:
        """False while another node is still playing it."""
        try:
            entries, game = recovery.replayed(connection, heat.game)
        except recovery.Damaged:
            heat.game = 0
            return True
        if not game.ended:
            return False
        if entries[-1].events[-1] == Abandoned("stopped"):
            heat.game = 0
            self._stop(bracket, teller)
            return True
        brackets.record(heat, game)
        sat = newcomers(event for entry in entries for event in entry.events)
        heat.substitutes = [p for p in bracket.seen if p in sat and p not in heat.players]
        bracket.seen |= dict.fromkeys(heat.totals, entries[-1].at)
        bracket.absent += [player for player in heat.players if player not in heat.totals]
        if heat.winner and len(bracket.rounds[-1]) > 1:
            teller.say("through", name=teller.names([heat.winner]))
        return True

    def _roll_call(
        self, connection: Connection, room: Room, bracket: Bracket
    ) -> tuple[set[str], list[str]]:
        """The entrants who are here, and those of the next heat who are not but could yet come."""
        out, now = {*shut_out(connection, room, bracket), *bracket.absent}, self._now()
        here = {
            player
            for player, seen_at in bracket.seen.items()
            if player not in out
            and queue.is_here(connection, room, player)
            and now - seen_at < queue.FRESH_MS
            and self._may_sit(connection, room, bracket, player)
        }
        due = bracket.heat.players if bracket.heat else []
        return here, [player for player in due if player not in here | out]

    def _may_sit(self, connection: Connection, room: Room, bracket: Bracket, player: str) -> bool:
        """A tournament is one sitting, but long enough to rest and sit down in another room."""
        if not bracket.has_played(player):
            return queue.may_sit(connection, room, self._prizes, player, self._now())
        one_seat = room.spec.options.prizes and self._prizes.cooldown_minutes
        return not (one_seat and seats.prize_games_of(connection, [player]))

    def _do_without(
        self,
        room: Room,
        bracket: Bracket,
        heat: Heat,
        missing: list[str],
        here: set[str],
        teller: Teller,
    ) -> None:
        """Runners-up take the empty seats. Someone left alone gets a game, if there is one."""
        bracket.absent += [player for player in missing if player not in bracket.absent]
        teller.say("absent", names=teller.names(missing))
        heats = bracket.rounds[-1]
        through = {player for each in heats for player in each.players}
        beaten = brackets.runners_up(bracket, bracket.rounds[-2]) if bracket.rounds[1:] else []
        spare = [player for player in beaten if player in here - through]
        heat.missed += missing
        heat.players = [p for p in heat.players if p not in missing] + spare[: len(missing)]
        if len(heat.players) > 1:
            return
        later = [h for h in heats if h is not heat and not h.over and len(h.players) < _MOST_SEATS]
        rules = self._house_rules.usual(room.spec.options)
        computers = not room.spec.options.prizes and not no_dictionary(rules.letters)
        if heat.players and later:
            teller.say("moved", name=teller.names(heat.players))
            min(later, key=lambda each: len(each.players)).players.append(heat.players.pop())
        elif heat.players and not bracket.rounds[1:] and computers:
            return  # against computers
        elif heat.players:
            heat.winner = heat.players[0]
            teller.say("walkover", name=teller.names(heat.players))
        heat.over = True

    def _opening(self, connection: Connection, room: Room) -> Opening:
        lobbies.lock(connection, room.id)
        bracket = brackets.load(connection, room.id)
        if not bracket or bracket.state != "running" or not bracket.heat or bracket.heat.game:
            raise Refusal(Reason.STALE)
        bracket.heat.game = counters.counted(connection, "game")
        brackets.save(connection, room.id, bracket)
        joins = [m.Join(player) for player in bracket.heat.players]
        if len(joins) == 1:
            level = room.spec.options.computers[0]
            joins += [
                m.Join(computer_id(s, level), computer=level) for s in range(1, bracket.seats)
            ]
        rules = with_seats(self._rules(room, bracket), len(joins))
        return Opening(rules, self._random.randbytes(32), joins, bracket.game_reserve)

    def _stop(self, bracket: Bracket, teller: Teller) -> None:
        bracket.state, bracket.deadline, bracket.waiting_since = "stopped", None, self._now()
        teller.say("stopped")
