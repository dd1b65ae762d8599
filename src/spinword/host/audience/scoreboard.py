"""Showing a crowd's votes as they come, and the scores once each answer is out."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from spinword.game import events as e
from spinword.game import moves as m
from spinword.game.play.crowd import percent_paid
from spinword.game.play.running_order import puzzle_in_play
from spinword.game.refusal import Reason, Refusal
from spinword.game.state import Game, Question
from spinword.host.api.panels import Leader, Leaders, Votes
from spinword.host.audience.batch import Batch
from spinword.host.history.counting import count_crowds, score_in_parts
from spinword.host.room.announcer import Announcer
from spinword.host.room.game_log import Also, GameLog
from spinword.host.room.table import Table
from spinword.host.tasks import Tasks
from spinword.show.scene import Line
from spinword.store import names, rooms
from spinword.store.db.database import Database, brief
from spinword.store.gatherings import entries
from spinword.store.journal import JournalEntry

_TOP, _NAMED = 10, 3
_TALLY_SECONDS = 0.4  # between one showing of the votes and the next
_THRONG, _THRONG_SECONDS = 500, 0.55  # players, whose screens take a while to send to
_COUNT_SECONDS = 5  # a count that takes longer has failed

_Vote = tuple[int, int, int]  # the game, the puzzle and which of its votes


def answers_shown(table: Table) -> int:
    return len(table.played) - puzzle_in_play(table.game)


def read_leaders(
    connection: Connection, room: int, community: str, game: int, puzzle: int
) -> Leaders:
    """Without the banned, who are mostly banned for their names."""
    banned = rooms.banned(connection, room)
    best = entries.best(connection, game, _TOP + len(banned))
    top = [score for score in best if score.points and score.player not in banned][:_TOP]
    solvers = entries.quickest(connection, game, puzzle, _NAMED + len(banned)) if puzzle else []
    quickest = [player for player in solvers if player not in banned][:_NAMED]
    called = names.of(connection, community, {*quickest, *(score.player for score in top)})
    places: dict[int, int] = {}
    return Leaders(
        game,
        entries.count(connection, game),
        [
            Leader(each.player, called[each.player], places.setdefault(each.points, n), each.points)
            for n, each in enumerate(top, 1)
        ],
        entries.count(connection, game, last_solved=puzzle) if quickest else 0,
        [called[player] for player in quickest],
    )


class _Miscounted(Exception):
    pass


def _vote_at(table: Table) -> _Vote:
    return table.game.number, len(table.played), table.game.drawn.spins


def _time_is_up(game: Game, log: GameLog) -> bool:
    deadline, running = game.clock.deadline, game.clock.delivered or not log.spec.chat
    voting = game.question is Question.VOTE and not game.hold and not log.troubled
    return voting and running and deadline is not None and deadline <= log.now()


def _settle(vote: _Vote, votes: dict[str, int], connection: Connection) -> None:
    """In the commit of the result. The lock puts each other vote wholly before it or after."""
    entries.lock(connection, vote[0])
    if entries.tally(connection, *vote) != votes:
        raise _Miscounted
    entries.weigh(connection, *vote, percent_paid(votes))


class Scoreboard:
    def __init__(
        self, log: GameLog, announcer: Announcer, batch: Batch, database: Database, tasks: Tasks
    ) -> None:
        self._log, self._announcer, self._batch = log, announcer, batch
        self._database, self._tasks = database, tasks
        self._game = 0  # the latest that anyone is known to have entered, so others cost nothing
        self._closing: asyncio.Event | None = None

    async def close_vote(
        self, table: Table, play: Callable[[m.Move, Also], Awaitable[None]]
    ) -> None:
        """Counts, and has `play` save the result. If another node has saved a vote meanwhile, it
        counts again. Until the game moves on, `count_over` holds back more."""
        self._closing = self._closing or asyncio.Event()
        vote = _vote_at(table)
        while True:
            with suppress(_Miscounted):
                votes = await self._so_far(vote)
                return await play(m.CloseVote(votes), partial(_settle, vote, votes))

    async def count_over(self) -> None:
        """Every node holds votes back from the deadline on, so that the count stands still."""
        if (table := self._log.live) and _time_is_up(table.game, self._log):
            self._closing = self._closing or asyncio.Event()
        if closing := self._closing:
            try:
                await asyncio.wait_for(closing.wait(), _COUNT_SECONDS)
            except TimeoutError:
                self._reopen()
                raise Refusal(Reason.NOT_SAVED) from None

    def _reopen(self) -> None:
        if self._closing:
            self._closing.set()
            self._closing = None

    async def _so_far(self, vote: _Vote) -> dict[str, int]:
        await self._batch.saved()
        return await self._database.reading(entries.tally, *vote)

    def entered(self, game: int) -> None:
        self._game = game
        self._tasks.coalesce(self._show_votes)

    async def _show_votes(self) -> None:
        if (table := self._log.live) is None or (game := table.game).question is not Question.VOTE:
            return
        gap = _THRONG_SECONDS if self._batch.players > _THRONG else _TALLY_SECONDS
        next_at = self._log.now() / 1000 + gap
        votes = await self._so_far(_vote_at(table))
        if not table.game.ended:
            self._announcer.show(Votes(game.number, game.cue, votes))
        await asyncio.sleep(min(next_at - self._log.now() / 1000, gap))

    async def refresh(self) -> None:
        """After a restart, an erasure, a ban, or entries on another node."""
        if (table := self._log.table) is None:
            return
        number, shown = table.game.number, answers_shown(table)
        if await self._database.reading(brief(entries.any_in), number):
            if self._game != number:  # a crash may have come between an answer and its scoring
                await self._database.writing(entries.score, number, shown)
            self.entered(number)
            self._announcer.show(await self._leaders(number, shown))

    def moved(self, table: Table, entry: JournalEntry, lines: list[Line]) -> None:
        """Takes a crowd's proof out of `lines`, to tell it after the final scores."""
        self._reopen()
        if entry.sequence == 1:
            self._batch.forget_players()
            self._announcer.clear(Votes, Leaders)
        elif self._game == entry.game:
            ended = any(type(event) is e.SegmentEnded for event in entry.events)
            if ended or table.game.ended:
                proved = table.game.rules.crowd and lines and lines[-1].key == "game.proof"
                scoring = self._score(table, answers_shown(table), puzzle_ended=ended)
                self._tasks.spawn(self._then_tell(scoring, lines.pop()) if proved else scoring)

    async def _then_tell(self, scoring: Awaitable[None], proof: Line) -> None:
        try:
            await scoring
        finally:
            self._announcer.tell([proof])

    async def _leaders(self, game: int, puzzle: int) -> Leaders:
        room, community = self._log.room, self._log.spec.league
        return await self._database.reading(read_leaders, room, community, game, puzzle)

    async def _score(self, table: Table, puzzle: int, *, puzzle_ended: bool) -> None:
        game = table.game
        await self._batch.saved()
        await score_in_parts(self._database, game.number, puzzle)
        if table.game.ended and not game.ended:  # meanwhile, and its end tells the result
            return
        if game.ended:
            self._tasks.spawn(count_crowds(self._database))
        leaders = await self._leaders(game.number, puzzle)
        group = "crowd" if game.rules.crowd else "audience"
        told = [self._solvers(group, leaders)] if puzzle_ended and leaders.solvers else []
        if leaders.top and (game.ended or group == "crowd"):
            told.append(self.standings(f"{group}.{'result' if game.ended else 'leaders'}", leaders))
        self._announcer.show(leaders, [Line(" ".join(told))] if told else [])

    def _solvers(self, group: str, leaders: Leaders) -> str:
        first, *others = leaders.quickest
        lines = self._announcer.catalogue
        rest = lines.some_of(others, _NAMED, leaders.solvers - 1)
        return lines.say(f"{group}.solvers" if rest else f"{group}.solver", name=first, others=rest)

    def standings(self, key: str, leaders: Leaders) -> str:
        lines = self._announcer.catalogue
        top = ", ".join(f"{each.name} {lines.number(each.points)}" for each in leaders.top[:_NAMED])
        return lines.say(key, leaders=top, players=lines.count("players", leaders.players))
