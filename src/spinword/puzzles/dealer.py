"""Choosing the next puzzle.

The dealer has its own randomness. Were it to use the game's seed, revealing the seed would tell
players about puzzles that they have not seen.
"""

from collections.abc import Iterator, Sequence, Set
from itertools import islice
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from spinword.game.puzzle import Puzzle
from spinword.game.rules.alphabet import ENGLISH, Alphabet
from spinword.game.rules.schema import Bonus
from spinword.game.state import Stage
from spinword.puzzles import difficulty
from spinword.puzzles.standard_pack import Card, standard_pack

_GLANCE = 60  # puzzles looked at before settling for the best of them


class Order(Struct, frozen=True):
    """What the game needs next."""

    stage: Stage
    bonus: Bonus | None
    played: Sequence[Puzzle] = ()  # in this game so far
    alphabet: Alphabet = ENGLISH


class Hand(Struct, frozen=True):
    puzzle: Puzzle
    new_lap: bool  # the packs were used up, so every puzzle counts as unseen again


def deal_own(
    cards: Sequence[Card], order: Order, random: Random, seen: Set[str], barred: Set[str]
) -> Hand | None:
    """Repeats nothing `seen` until all is, and deals nothing `barred`."""
    if puzzle := _choose(_shuffled(cards, random, seen, barred), order):
        return Hand(puzzle, new_lap=False)
    used_up = next(_shuffled(cards, random, seen, barred), None) is None
    if used_up and (puzzle := _choose(_shuffled(cards, random, barred), order)):
        return Hand(puzzle, new_lap=True)
    return None


def deal(
    cards: Sequence[Card], order: Order, random: Random, seen: Set[str], barred: Set[str]
) -> Hand | None:
    """For practice. Where the room's packs have nothing, it borrows from the standard pack.

    A language without one makes do with a puzzle that suits less, and may be left with none.
    """
    if hand := deal_own(cards, order, random, seen, barred):
        return hand
    if not (standard := standard_pack(order.alphabet)):
        return deal_own(cards, replace(order, bonus=None), random, seen, barred)
    for left_out in ((seen, barred), (barred,), ()):
        if puzzle := _choose(_shuffled(standard, random, *left_out), order):
            return Hand(puzzle, new_lap=False)
    return None


def _shuffled(cards: Sequence[Card], random: Random, *left_out: Set[str]) -> Iterator[Puzzle]:
    """Lazily, so that a glance at a huge pack costs no more than one at a small pack."""
    moved: dict[int, int] = {}
    for last in range(len(cards) - 1, -1, -1):
        place = random.randrange(last + 1)
        key, puzzle = cards[moved.get(place, place)]
        moved[place] = moved.get(last, last)
        if not any(key in keys for keys in left_out):
            yield puzzle


def _choose(puzzles: Iterator[Puzzle], order: Order) -> Puzzle | None:
    bonus, alphabet = order.bonus, order.alphabet
    if bonus and order.stage is Stage.BONUS:
        puzzles = (each for each in puzzles if difficulty.allowed_in_bonus(each, bonus, alphabet))
    elif bonus:
        puzzles = _sparing_one(puzzles, bonus, alphabet)
    categories = {puzzle.category for puzzle in order.played}
    best, best_marks = None, (False, False, False)
    for puzzle in islice(puzzles, _GLANCE):
        marks = (
            puzzle not in order.played,
            difficulty.suits(puzzle, order.stage, bonus, alphabet),
            puzzle.category not in categories,
        )
        if all(marks):
            return puzzle
        if best is None or marks > best_marks:
            best, best_marks = puzzle, marks
    return best


def _sparing_one(puzzles: Iterator[Puzzle], bonus: Bonus, alphabet: Alphabet) -> Iterator[Puzzle]:
    """A pack that is running out keeps a puzzle back for the bonus round."""
    spared, others = None, False
    for puzzle in puzzles:
        if spared is None and difficulty.allowed_in_bonus(puzzle, bonus, alphabet):
            spared = puzzle
        else:
            others = True
            yield puzzle
    if spared and not others:
        yield spared
