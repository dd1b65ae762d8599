"""What a computer player makes of a board. The solver is superhuman, so this holds it back."""

from functools import lru_cache
from random import Random

from msgspec import Struct

from spinword.bots.levels import Level
from spinword.game.board import Hidden
from spinword.game.rules.alphabet import BLANK, Alphabet
from spinword.game.state import Stage
from spinword.game.view import View
from spinword.languages.dictionaries import no_dictionary
from spinword.solver import Guess, Reading, glance, read_board

_SPELLED_OUT = 0.85  # with this share showing, anyone can read a word that they would never use
_EVEN = 0.5  # every letter's odds, with no dictionary to go by
_NEAR_MISS = 0.002  # a runner-up any less likely than this is nonsense


class Perception(Struct, frozen=True):
    reading: Reading  # its letter odds are always there to go by
    ideas: tuple[Guess, ...] = ()  # answers that have come to mind and are not yet ruled out
    answer: Guess | None = None  # the first of them, if the player would say it


_read = lru_cache(maxsize=256)(read_board)  # a spin changes nothing on the board
_glance = lru_cache(maxsize=64)(glance)


def perceive(
    view: View, alphabet: Alphabet, seat: int, level: Level, wrong: tuple[str, ...]
) -> Perception:
    if BLANK not in view.board:
        read_out = Guess(view.board, 1.0)
        return Perception(Reading((read_out,), {}, {}), (read_out,), read_out)
    if no_dictionary(alphabet):
        return Perception(_reading(view, alphabet, None))
    knack, muddle = _luck(view, alphabet, seat)
    soonest, latest = level.sees_at
    needed = soonest + knack * (latest - soonest) - level.staring * (view.stage is Stage.BONUS)
    letters = len(alphabet.letters_of(view.board))
    shown = letters / (letters + view.board.count(BLANK))
    if shown < needed - (0 if _in_toss_up(view) else level.inkling):
        return Perception(_glance(view.board, view.called, alphabet.language))
    reading = _reading(view, alphabet, level.vocabulary if shown < _SPELLED_OUT else None)
    if shown < needed:
        return Perception(reading)
    ideas = _not_ruled_out(reading, alphabet, wrong)
    if not ideas or ideas[0].probability < level.sure_at:
        return Perception(reading, ideas)
    if muddle < level.muddled and not wrong and ideas[1:] and ideas[1].probability > _NEAR_MISS:
        ideas = (Guess(ideas[1].text, ideas[0].probability), *ideas[2:])
    return Perception(reading, ideas, ideas[0])


def last_resort(view: View, alphabet: Alphabet, wrong: tuple[str, ...], random: Random) -> str:
    """Something to say when nothing but an answer will do, even if no known word fits."""
    reading = _reading(view, alphabet, None)
    if ideas := _not_ruled_out(reading, alphabet, wrong):
        return ideas[0].text
    odds = reading.letter_odds
    letters = [letter for letter in odds if may_be_hidden(view, alphabet, letter)]
    weights = [odds[letter] + 0.001 for letter in letters]
    return "".join(random.choices(letters, weights)[0] if c == BLANK else c for c in view.board)


def may_be_hidden(view: View, alphabet: Alphabet, letter: str) -> bool:
    """Going by the host's word that only vowels, or only consonants, are left."""
    return view.hidden is not (Hidden.CONSONANTS if letter in alphabet.vowels else Hidden.VOWELS)


def _luck(view: View, alphabet: Alphabet, seat: int) -> tuple[float, float]:
    """Drawn from what stays the same for a whole puzzle, so asking again never helps."""
    shape = "".join(BLANK if alphabet.letter(c) else c for c in view.board)
    return _drawn(f"{view.game} {view.segment} {seat} {view.category} {shape}")


@lru_cache(maxsize=512)
def _drawn(seed: str) -> tuple[float, float]:
    luck = Random(seed)
    return luck.random(), luck.random()


def _in_toss_up(view: View) -> bool:
    return view.stage is Stage.TOSS_UP or view.stage is Stage.TIEBREAK


def _reading(view: View, alphabet: Alphabet, vocabulary: int | None) -> Reading:
    ruled_out = "".join(
        c for c in alphabet.letters if c in view.called or not may_be_hidden(view, alphabet, c)
    )
    if no_dictionary(alphabet):  # a game that began with one must still be played out
        even = {c: _EVEN for c in alphabet.letters if c not in ruled_out}
        return Reading((), even, even)
    return _read(
        view.board,
        ruled_out,
        category=view.category,
        complete=not _in_toss_up(view),
        vocabulary=vocabulary,
        language=alphabet.language,
    )


def _not_ruled_out(
    reading: Reading, alphabet: Alphabet, wrong: tuple[str, ...]
) -> tuple[Guess, ...]:
    """Each wrong answer that was heard makes the others likelier."""
    if not wrong:
        return reading.guesses
    heard = set(map(alphabet.spelling, wrong))
    left = [guess for guess in reading.guesses if alphabet.spelling(guess.text) not in heard]
    gone = sum(guess.probability for guess in reading.guesses if guess not in left)
    return tuple(Guess(g.text, min(g.probability / max(1 - gone, 1e-9), 1.0)) for g in left)
