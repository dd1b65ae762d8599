"""How near a line is to the public board, and which part of it is the answer."""

import re
from functools import lru_cache
from itertools import combinations, takewhile

from msgspec import Struct

from spinword.game.rules.alphabet import BLANK, Alphabet
from spinword.show.understanding.scripts import in_own_script
from spinword.show.understanding.words import Words, plain_letters, without_faces, words_in

HOST_NAME = "Spinword"
_SLIPS = 2  # "a letter or two off"
_MOST_AROUND = 10  # words on either side of an answer
_MOST_PAIRS = 8  # such as UE, that are tried as one letter
_MARK = "ü"

_AROUND = ("fillers", "asides", "pleas")
_BREAK = re.compile(r"[\s,/–—-]+")
_PIECE = re.compile(r"[^\s:,]+[\s:,]*")


class Fit(Struct, frozen=True):
    answer: str  # the line, less what stands around the answer
    off: int  # letters to add, drop or change before it could be the answer
    off_in_words: int  # the same, counting the breaks between words
    more_words: int  # than the board has
    showing: int
    tiles: int
    chatty: bool  # half or more of the line is small talk
    all_talk: bool
    on_blanks: str  # the letters that it puts there, if it fits tile for tile

    @property
    def exact(self) -> bool:
        """Word for word."""
        return self.off_in_words == 0

    @property
    def telling(self) -> bool:
        """So much is showing that talk would not come near it by chance."""
        return self.showing >= max(3, self.tiles / 3)

    @property
    def near(self) -> bool:
        """A letter or two off. Blanks match anything, so the lengths of the words count too."""
        if self.off > _SLIPS or (self.chatty and not self.exact and not self.telling):
            return False
        run_together = self.more_words < 0 and (self.off == 0 or " " not in self.answer)
        shaped = self.off_in_words <= _SLIPS and self.more_words <= (self.telling or not self.off)
        return shaped or run_together or (self.telling and not self.off)

    def convinces(self, called: str) -> bool:
        """Whether it may be judged unasked. With little showing, only if it could be right.

        It could not if a letter is off, or if it puts one that has been `called` on a blank.
        """
        possible = not self.off and set(called).isdisjoint(self.on_blanks)
        joined_or_split = self.off_in_words == min(abs(self.more_words), _SLIPS + 1)
        return self.telling or (possible and joined_or_split)

    @property
    def talk(self) -> bool:
        """Such as "hang on, typing". Only a telling board can make that the answer."""
        return self.all_talk and not (self.off == 0 and self.telling)


class _Patterns(Struct, frozen=True):
    lead_in: re.Pattern[str]
    sign_off: re.Pattern[str]
    talk: re.Pattern[str]


@lru_cache(maxsize=64)
def _patterns(words: Words) -> _Patterns:
    any_of, name = words.any_of, words.of(HOST_NAME)
    lead_ins = any_of(*_AROUND, "lead_ins", "requests", "joiners", "solve", "buzz")
    return _Patterns(
        re.compile(f"(?:{lead_ins}|{name})*"),
        re.compile(f"(?:{any_of(*_AROUND, 'sign_offs')}|{name})*"),
        re.compile(f"(?>{any_of(*_AROUND, 'talk')})*"),
    )


def is_talk(text: str, alphabet: Alphabet) -> bool:
    words = words_in(alphabet)
    return bool(_patterns(words).talk.fullmatch(words.of(text)))


@lru_cache(maxsize=256)  # a crowd types the same few lines, and each is looked at twice
def fit_of(text: str, board: str, alphabet: Alphabet) -> Fit:
    """The reading nearest to the board. Of two that are as near, the one that drops less."""
    whole, shape = plain_letters(text, alphabet, keep=board), _shape(board, alphabet)
    letters, words = shape.replace(" ", ""), words_in(alphabet)
    off, _, answer = min(
        (_distance(alphabet.spelling(reading), letters, alphabet), -len(reading), reading)
        for reading in [in_own_script(each, alphabet, board) for each in _readings(whole, words)]
    )
    typed = _shape(answer.replace(BLANK, ""), alphabet)
    said, talk = words.of(whole).split(), _patterns(words).talk
    spelt = alphabet.spelling(answer)
    paired = zip(spelt, letters, strict=True) if len(spelt) == len(letters) else ()
    return Fit(
        answer,
        off,
        _distance(typed, shape, alphabet),
        more_words=typed.count(" ") - shape.count(" "),
        showing=len(letters) - letters.count(BLANK),
        tiles=len(letters),
        chatty=2 * sum(bool(talk.fullmatch(f"{word} ")) for word in said) >= len(said),
        all_talk=is_talk(answer, alphabet),
        on_blanks="".join(letter for letter, tile in paired if tile == BLANK),
    )


def answer_in(text: str, board: str, alphabet: Alphabet) -> str:
    """What is judged and recorded. A lead-in goes only if the rest fits and the whole does not."""
    whole = in_own_script(plain_letters(text, alphabet, keep=board), alphabet, board)
    letters = _shape(board, alphabet).replace(" ", "")
    if not board or not _distance(alphabet.spelling(whole), letters, alphabet, 1):
        return whole
    return fit.answer if (fit := fit_of(text, board, alphabet)).off == 0 else whole


def _readings(text: str, words: Words) -> set[str]:
    def made_of(pattern: re.Pattern[str], pieces: list[str]) -> bool:
        said = words.of("".join(pieces))
        return said.count(" ") <= _MOST_AROUND and bool(pattern.fullmatch(said))

    pieces, patterns = _PIECE.findall(without_faces(text)), _patterns(words)
    cuts = range(min(len(pieces), _MOST_AROUND + 1))
    starts = [n for n in cuts if made_of(patterns.lead_in, pieces[:n])]
    ends = [len(pieces) - n for n in cuts]
    ends = [n for n in ends if made_of(patterns.sign_off, pieces[n:])]
    parts = {"".join(pieces[start:end]).strip(" :,") for start in starts for end in ends}
    return {text, *filter(words.alphabet.spelling, parts)}


@lru_cache(maxsize=1024)
def _shape(text: str, alphabet: Alphabet) -> str:
    """Letters, digits and blanks as they are compared, with a space between words."""
    words = _BREAK.split(text.replace("&", " & "))
    spelt = [BLANK.join(map(alphabet.spelling, word.split(BLANK))) for word in words]
    return " ".join(filter(None, spelt))


def _same(character: str, tile: str) -> bool:
    return tile == character or (tile == BLANK and character.isalpha())


def _distance(typed: str, board: str, alphabet: Alphabet, most: int = _SLIPS + 1) -> int:
    """Levenshtein's, where a blank is any letter. It counts no further than `most`."""
    return min(_slips(each, board, most) for each in _on_blanks(typed, board, alphabet))


def _on_blanks(typed: str, board: str, alphabet: Alphabet) -> list[str]:
    """Ü is spelt UE, yet takes one blank. So may any UE that makes the line too long."""
    pairs = [
        found.start()
        for _, keys in alphabet.typed
        for found in re.finditer(f"(?={keys})", typed)
        if len(keys) == 2
    ][:_MOST_PAIRS]
    extra = min(len(typed.replace(" ", "")) - len(board.replace(" ", "")), len(pairs))
    if extra <= 0:
        return [typed]
    # The mark stands for no letter that is showing, so it fits a blank and nothing else.
    return [
        "".join([_MARK if n in joined else c for n, c in enumerate(typed) if n - 1 not in joined])
        for joined in combinations(pairs, extra)
    ]


def _slips(typed: str, board: str, most: int) -> int:
    if abs(len(typed) - len(board)) >= most:
        return most
    alike = sum(1 for _ in takewhile(bool, map(_same, typed, board)))
    typed, board = typed[alike:], board[alike:]
    if not typed or not board:
        return len(typed) + len(board)
    rests = ((typed[1:], board[1:]), (typed[1:], board), (typed, board[1:]))
    return 1 + min(_slips(*rest, most - 1) for rest in rests)
