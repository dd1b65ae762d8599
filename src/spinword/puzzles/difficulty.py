"""How well a puzzle suits a segment."""

from spinword.game.puzzle import Puzzle, fits
from spinword.game.rules.alphabet import Alphabet
from spinword.game.rules.schema import Bonus
from spinword.game.state import Stage

TOSS_UP_LETTERS = range(8, 18)
ROUND_LETTERS = range(17, 45)
BONUS_LETTERS = range(7, 19)

# Shares of the tiles that the bonus round's free letters turn.
_HARD = 0.4
_NEARLY_COMPLETE = 0.7


def _given_share(puzzle: Puzzle, bonus: Bonus, alphabet: Alphabet) -> float:
    letters = alphabet.letters_of(puzzle.answer)
    given = sum(map(letters.count, set(bonus.given)))
    return 1.0 if len(letters) - given < 3 else given / len(letters)


def allowed_in_bonus(puzzle: Puzzle, bonus: Bonus, alphabet: Alphabet) -> bool:
    """A puzzle that the free letters nearly complete is never dealt there."""
    return _given_share(puzzle, bonus, alphabet) < _NEARLY_COMPLETE


def suits(puzzle: Puzzle, stage: Stage, bonus: Bonus | None, alphabet: Alphabet) -> bool:
    letters = ROUND_LETTERS if stage is Stage.ROUND else TOSS_UP_LETTERS
    if bonus and stage is Stage.BONUS:
        if _given_share(puzzle, bonus, alphabet) > _HARD:
            return False
        letters = BONUS_LETTERS
    return len(alphabet.letters_of(puzzle.answer)) in letters and fits(puzzle.answer)
