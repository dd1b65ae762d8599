"""One game and its seed. Live rooms, rehearsals and simulations all play through this."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from spinword import fairness
from spinword.game import events as e
from spinword.game.decide import Decision, announce, decide
from spinword.game.draws import Draws
from spinword.game.evolve import evolve, replay
from spinword.game.moves import Move
from spinword.game.play.legal import OFFERED
from spinword.game.puzzle import Puzzle
from spinword.game.rules.schema import RuleSet
from spinword.game.state import Game, Question, Terms
from spinword.puzzles.dealer import Order
from spinword.show.narration.memory import Memory
from spinword.store.journal import JournalEntry

Chance = Callable[[bytes, Sequence[str]], Draws]  # from a seed and the players' phrases
# A spin and its consonant are one go, and so are a speed-up's letter and its chance to solve.
_NEW_GO = {question for question, verbs in OFFERED.items() if "buy" in verbs} - {Question.CONSONANT}
_NEW_GO |= {Question.LETTER, Question.ENVELOPE, Question.BONUS_LETTERS}


class Table:
    __slots__ = (
        "chance",
        "draws",
        "events_hash",
        "game",
        "goes",
        "memory",
        "moved_at",
        "played",
        "seed",
        "sequence",
    )

    def __init__(self, seed: bytes, first: JournalEntry, chance: Chance = Draws) -> None:
        self.seed, self.chance = seed, chance
        self.draws = chance(seed, ())
        self.played: list[Puzzle] = []
        self.memory = Memory()
        self.goes = defaultdict[int | None, int](int)  # by seat, for teammates to take in turn
        self.events_hash = ""  # once the game has ended
        self.apply(first, replay(first.events))

    @classmethod
    def announce(
        cls,
        number: int,
        seed: bytes,
        rules: RuleSet,
        terms: Terms,
        joins: Iterable[Move],
        now: int,
        chance: Chance = Draws,
        *,
        hosted: bool = False,
    ) -> tuple["Table", JournalEntry]:
        commitment = fairness.commitment_to(seed)
        events, game = announce(number, commitment, rules, terms, now, hosted=hosted)
        for join in joins:
            more, game = decide(game, join, now, chance(seed, ()))
            events += more
        first = JournalEntry(number, 1, now, events)
        return cls(seed, first, chance), first

    def decide(self, moves: Sequence[Move], now: int) -> Decision:
        """All of the moves or none. Nothing changes until the result is applied."""
        events: list[e.Event] = []
        game = self.game
        for move in moves:
            more, game = decide(game, move, now, self.draws)
            events += more
        return events, game

    def play(self, move: Move, now: int) -> JournalEntry:
        """Decide and apply in one step, for a game that is not stored."""
        events, game = self.decide([move], now)
        entry = JournalEntry(game.number, self.sequence + 1, now, events)
        self.apply(entry, game)
        return entry

    def apply(self, entry: JournalEntry, evolved: Game | None = None) -> None:
        game = evolved or reduce(evolve, entry.events, self.game)
        for event in entry.events:
            if type(event) is e.Asked:
                self.goes[event.seat] += event.question in _NEW_GO
            elif type(event) is e.Dealt:
                self.played.append(event.puzzle)
            elif type(event) is e.Began or type(event) is e.PhraseAdded:
                added = [phrase for _, phrase in game.added_phrases]
                self.draws = self.chance(self.seed, (*game.phrases, *added))
        self.memory.note(entry.events, len(game.seats))
        self.game: Game = game
        self.sequence: int = entry.sequence
        self.moved_at: int = entry.at

    def seat_of(self, player: str) -> int | None:
        for index, seat in enumerate(self.game.seats):
            if seat.player == player:
                return index
        return None

    @property
    def wrong(self) -> tuple[str, ...]:
        """The latest answers given to this puzzle, so that no computer repeats one."""
        return tuple(wrong.text for wrong in self.game.playing.wrong[-50:])

    @property
    def order(self) -> Order:
        rules = self.game.rules
        return Order(self.game.stage, rules.bonus, tuple(self.played), rules.letters)
