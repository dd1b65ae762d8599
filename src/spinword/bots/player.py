"""A computer player's decision: which move, and how long it seems to think first."""

from collections.abc import Callable
from random import Random

from msgspec import Struct

from spinword.bots import letters, risks
from spinword.bots.levels import LEVELS
from spinword.bots.perception import last_resort, perceive
from spinword.bots.turn import Turn
from spinword.game import moves as m
from spinword.game.rules.schema import RuleSet
from spinword.game.state import Question
from spinword.game.view import View
from spinword.game.wedges import BY_VERB

_BONUS_TRIES = 3
_UNTIMED_MS = 30_000  # where no clock runs, it keeps the pace of one this long
_TYPING_MS = 70  # for each character of an answer
_SLOWEST_TYPING_MS = 3000


class Plan(Struct, frozen=True):
    move: m.ContestantMove
    delay_ms: int  # from the start of the clock; for a repeated bonus answer, from now


def plan(
    view: View, rules: RuleSet, seat: int, wrong: tuple[str, ...] = (), random: Random | None = None
) -> Plan | None:
    """None is to wait: for the next tile of a toss-up, or for this seat's turn.

    `wrong` holds the answers already given to this puzzle. A seat with no level plays as `normal`.
    """
    if not view.legal[seat]:
        return None
    level = LEVELS[view.seats[seat].computer or "normal"]
    seen = perceive(view, rules.letters, seat, level, wrong)
    turn = Turn(view, rules, seat, level, seen, wrong, random or Random())
    move = _DECIDE.get(view.question, _special)(turn)
    return Plan(move, _delay_ms(turn, move)) if move else None


def _buzz(turn: Turn) -> m.ContestantMove | None:
    return m.Buzz(turn.seat) if turn.seen.answer else None


def _answer(turn: Turn) -> m.ContestantMove:
    """When only an answer will do."""
    if seen := turn.seen.answer:
        return m.Solve(turn.seat, seen.text)
    return m.Solve(turn.seat, last_resort(turn.view, turn.rules.letters, turn.wrong, turn.random))


def _action(turn: Turn) -> m.ContestantMove:
    if turn.seen.answer and turn.may("solve"):
        if not (turn.may("spin") and risks.pushes_on(turn)):
            return _answer(turn)
    elif turn.may("buy") and (not turn.may("spin") or _wants_vowel(turn)):
        return m.Buy(turn.seat, letters.choose(turn, turn.vowels))
    if turn.may("spin"):
        return m.Spin(turn.seat, turn.random.randint(1, len(turn.view.wheel)))
    return _answer(turn)  # only vowels are left, and no money for one: a guess beats a pass


def _wants_vowel(turn: Turn) -> bool:
    return letters.best_odds(turn, turn.vowels) >= turn.level.buys_at


def _consonant(turn: Turn) -> m.ContestantMove:
    return m.Call(turn.seat, letters.choose(turn, turn.consonants))


def _aboard(turn: Turn) -> m.ContestantMove:
    """Any miss loses everything, so the safest letter comes first."""
    if turn.seen.answer:
        return _consonant(turn) if letters.known(turn, turn.consonants) else _answer(turn)
    consonant = letters.best_odds(turn, turn.consonants)
    if turn.may("buy") and letters.best_odds(turn, turn.vowels) > consonant:
        return m.Buy(turn.seat, letters.choose(turn, turn.vowels))
    return _consonant(turn) if consonant else _answer(turn)


def _special(turn: Turn) -> m.ContestantMove:
    """At a wedge's own question: a risk if it seems worth it, or else the first other move."""
    legal = turn.view.legal[turn.seat]
    for verb, worth_it in risks.CHOICES.items():
        if verb in legal and worth_it(turn):
            return m.Choose(turn.seat, verb)
    first = next(verb for verb in legal if verb not in risks.CHOICES)
    if first in BY_VERB:
        return m.Choose(turn.seat, first)
    return _consonant(turn) if first == "call" else _action(turn)


def _speed_up_letter(turn: Turn) -> m.ContestantMove:
    """Only consonants pay, but any hit earns the chance to solve."""
    if turn.seen.answer:
        vowel = not letters.known(turn, turn.consonants)
    else:
        consonant = letters.best_odds(turn, turn.consonants)
        vowel = letters.best_odds(turn, turn.vowels) > 1.25 * consonant
    return m.Call(turn.seat, letters.choose(turn, turn.vowels if vowel else turn.consonants))


def _chance(turn: Turn) -> m.ContestantMove:
    """A wrong answer costs no more than a pass here, so any idea is worth saying."""
    if not turn.seen.ideas or risks.holds_out(turn):
        return m.Pass(turn.seat)
    return m.Solve(turn.seat, turn.seen.ideas[0].text)


def _envelope(turn: Turn) -> m.ContestantMove:
    assert turn.rules.bonus
    return m.Pick(turn.seat, turn.random.choice(turn.rules.bonus.labels))


def _bonus_letters(turn: Turn) -> m.ContestantMove:
    assert turn.rules.bonus
    return m.CallBonusLetters(turn.seat, letters.for_bonus(turn, turn.rules.bonus))


def _bonus_answer(turn: Turn) -> m.ContestantMove:
    if turn.seen.ideas and len(turn.wrong) < _BONUS_TRIES:
        return m.Solve(turn.seat, turn.seen.ideas[0].text)
    return m.Pass(turn.seat)


_DECIDE: dict[Question, Callable[[Turn], m.ContestantMove | None]] = {
    Question.BUZZ: _buzz,
    Question.BUZZ_ANSWER: _answer,
    Question.ACTION: _action,
    Question.CONSONANT: _consonant,
    Question.ABOARD: _aboard,
    Question.ANSWER: _answer,
    Question.LETTER: _speed_up_letter,
    Question.CHANCE: _chance,
    Question.ENVELOPE: _envelope,
    Question.BONUS_LETTERS: _bonus_letters,
    Question.BONUS_ANSWER: _bonus_answer,
}


def _delay_ms(turn: Turn, move: m.ContestantMove) -> int:
    view, clock_ms = turn.view, turn.view.seconds * 1000 or _UNTIMED_MS
    thinking = turn.random.randint(*turn.level.pace_ms)
    if isinstance(move, m.Buzz):
        # Late in the tile, so that a person who saw it at the same moment gets in first.
        return min(thinking, round(turn.rules.clocks.tile * turn.random.uniform(600, 850)))
    if isinstance(move, m.Solve):
        thinking += min(len(move.answer) * _TYPING_MS, _SLOWEST_TYPING_MS)
    elif isinstance(move, m.Spin | m.Pass):
        thinking = max(thinking * 2 // 3, 1500)
    if view.question is not Question.BONUS_ANSWER:
        return min(thinking, clock_ms * 6 // 10)
    # Every try, and giving up after the last, must fit on the one clock.
    if turn.wrong:
        return min(thinking, clock_ms // 6)
    return min(thinking + (8000 if isinstance(move, m.Pass) else 2000), clock_ms * 4 // 10)
