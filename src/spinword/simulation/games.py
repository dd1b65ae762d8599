"""Whole games between computer players, on a virtual clock and with no database."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec import Struct

from spinword import bots
from spinword.errors import Problem
from spinword.game import moves as m
from spinword.game.rules.schema import RuleSet
from spinword.game.state import Game, Question, Terms
from spinword.game.view import view_of
from spinword.host.api.options import LEVELS, RoomOptions
from spinword.host.api.pacing import screen_time
from spinword.host.history.records import unstored_record
from spinword.host.people import computer_id, computer_name
from spinword.host.room.table import Table
from spinword.languages.dictionaries import EXPLAINED, no_dictionary
from spinword.puzzles.dealer import deal
from spinword.puzzles.standard_pack import standard_pack
from spinword.store.journal import JournalEntry

_START = 1_000_000_000_000  # any fixed moment will do, so that a seed always gives the same record
_NEVER = 2**62  # the end of an untimed clock
_TERMS = Terms(break_ms=round(RoomOptions().break_seconds * 1000))


class Played(Struct, frozen=True):
    game: Game  # as it ended
    seed: bytes
    entries: list[JournalEntry]
    players: tuple[int, ...]  # for each seat, which of the line-up sat there

    def record(self) -> bytes:
        names = {seat.player: computer_name(seat.player) for seat in self.game.seats}
        return unstored_record(self.seed, self.entries, names)


def line_up(named: str | None, rules: RuleSet) -> tuple[str, ...]:
    """One level for each seat: those named, or else all of them in turn from the strongest."""
    if rules.crowd:
        raise Problem(
            f"{rules.name} has no seats for computers to fill: "
            "try it with a script and `spinword rehearse` instead."
        )
    if lack := no_dictionary(rules.letters):
        raise Problem(EXPLAINED[lack])
    usual = tuple(LEVELS[-1 - seat % len(LEVELS)] for seat in range(rules.seats))
    if named is None:
        return usual
    levels = tuple(named.lower().replace(",", " ").split())
    for level in levels:
        if level not in LEVELS:
            raise Problem(f"There is no level {level!r}: use easy, normal or hard.")
    if len(levels) != rules.seats:
        raise Problem(
            f"--players names {len(levels)}, but {rules.name} seats {rules.seats}: "
            f"give one level for each seat, such as --players {','.join(usual)}."
        )
    return levels


def simulate(rules: RuleSet, levels: Sequence[str], games: int, seed: str) -> Iterator[Played]:
    """The players move along one seat for each game, and share one pack as a room would."""
    seen: set[str] = set()
    for number in range(1, games + 1):
        random = Random(f"{seed} {number}")
        players = tuple((seat + number - 1) % len(levels) for seat in range(len(levels)))
        joins = [
            m.Join(computer_id(seat, levels[player]), computer=levels[player])
            for seat, player in enumerate(players)
        ]
        table, first = Table.announce(number, random.randbytes(32), rules, _TERMS, joins, _START)
        entries = [first, *_play(table, random, seen)]
        yield Played(table.game, table.seed, entries, players)


def _play(table: Table, random: Random, seen: set[str]) -> Iterator[JournalEntry]:
    while not table.game.ended:
        entry = table.play(*_next_move(table, random, seen))
        yield entry
        clock = table.game.clock
        # As on a screen, the next clock starts once the move has been shown.
        if (showing := screen_time(entry.events)) and not table.game.ended and not clock.delivered:
            yield table.play(m.Deliver(clock.prompt), entry.at + showing)


def _next_move(table: Table, random: Random, seen: set[str]) -> tuple[m.Move, int]:
    """Whatever comes first, and when."""
    game = table.game
    move: m.Move = m.Expire()
    at = game.clock.deadline or _NEVER
    if game.question is Question.DEAL:
        hand = deal(standard_pack(game.rules.letters), table.order, random, seen, frozenset())
        if hand is None:
            raise Problem("There is no standard pack in this language: simulate in another.")
        if hand.new_lap:
            seen.clear()
        seen.add(game.rules.letters.spelling(hand.puzzle.answer))
        return m.Deal(hand.puzzle), at
    view = view_of(game)
    for seat in range(len(game.seats)):
        plan = bots.plan(view, game.rules, seat, table.wrong, random)
        if plan and table.moved_at + plan.delay_ms < at:
            move, at = plan.move, table.moved_at + plan.delay_ms
    return move, at
