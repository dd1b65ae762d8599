"""A puzzle in play: which tiles are still hidden, and which letters were called."""

from enum import StrEnum
from functools import lru_cache
from itertools import compress, count, filterfalse

from msgspec import Struct
from msgspec.structs import replace

from spinword.game.puzzle import Puzzle
from spinword.game.rules.alphabet import BLANK, Alphabet

Tiles = tuple[int, ...]  # positions in the answer, counted in characters from 0


class Hidden(StrEnum):
    BOTH = "both"
    VOWELS = "vowels"
    CONSONANTS = "consonants"
    NONE = "none"


class Board(Struct, frozen=True, gc=False):
    puzzle: Puzzle
    alphabet: Alphabet
    pattern: str  # what everyone sees
    behind: str  # the letter behind each hidden tile, and a space elsewhere
    hidden: Hidden
    called: str = ""
    clue: str = ""  # once it is shown

    def __repr__(self) -> str:
        return f"Board({self.pattern!r})"

    @staticmethod
    @lru_cache(maxsize=32)  # a deal asks twice: for the game, and for the public
    def blank(puzzle: Puzzle, alphabet: Alphabet) -> "Board":
        behind = "".join([alphabet.letter(c) or " " for c in puzzle.answer])
        pattern = "".join(
            [c if b == " " else BLANK for c, b in zip(puzzle.answer, behind, strict=True)]
        )
        return Board(puzzle, alphabet, pattern, behind, _hidden(behind, alphabet))

    @property
    def hidden_tiles(self) -> Tiles:
        return tuple(compress(count(), map(" ".__ne__, self.behind)))

    def tiles_of(self, letters: str) -> Tiles:
        return tuple(compress(count(), map(letters.__contains__, self.behind)))

    def is_solved_by(self, answer: str) -> bool:
        return self.alphabet.spelling(answer) == self.alphabet.spelling(self.puzzle.answer)

    def showing(self, tiles: Tiles, called: str = "") -> "Board":
        called = self.called + "".join(filterfalse(self.called.__contains__, called))
        if not tiles:
            return replace(self, called=called)
        pattern, behind, answer = list(self.pattern), list(self.behind), self.puzzle.answer
        for tile in tiles:
            pattern[tile], behind[tile] = answer[tile], " "
        left = "".join(behind)
        hidden = _hidden(left, self.alphabet)
        return replace(self, pattern="".join(pattern), behind=left, hidden=hidden, called=called)


def _hidden(behind: str, alphabet: Alphabet) -> Hidden:
    no_consonants = alphabet.consonant_set.isdisjoint(behind)
    if alphabet.vowel_set.isdisjoint(behind):
        return Hidden.NONE if no_consonants else Hidden.CONSONANTS
    return Hidden.VOWELS if no_consonants else Hidden.BOTH
