"""What counts as a letter, and when two spellings are the same answer.

A game's alphabet is in its first event, so these names and what they mean are a stored format.
"""

import unicodedata
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import Annotated

from msgspec import Meta, Struct

BLANK = "_"
MOST_LETTERS = 48

Capitals = Annotated[
    str,
    Meta(
        pattern=rf"^[^\W\d_a-z]{{1,{MOST_LETTERS}}}\Z",
        description=f"1 to {MOST_LETTERS} capitals with nothing between them",
    ),
]
Character = Annotated[str, Meta(min_length=1, max_length=1)]
Pairs = Annotated[tuple[tuple[Character, Capitals], ...], Meta(max_length=MOST_LETTERS)]
Code = Annotated[
    str, Meta(pattern=r"^[a-z]{2,3}\Z", description="a language's code, such as es or fil")
]


class Alphabet(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True, dict=True):
    language: Code
    letters: Capitals  # in order
    vowels: Capitals
    ampersand: Capitals  # the word that & is read as
    capitals: Pairs = ()  # where Unicode's capital is not the language's: i is İ, and œ is OE
    folds: Pairs = ()  # a character, and the letter that turns it. Accents need no entry
    typed: Pairs = ()  # a letter, and what stands for it on a keyboard without it: Ü is UE

    @cached_property
    def vowel_set(self) -> frozenset[str]:
        return frozenset(self.vowels)

    @cached_property
    def consonant_set(self) -> frozenset[str]:
        return frozenset(self.letters) - self.vowel_set

    def upper(self, text: str) -> str:
        """As the board would show it."""
        if text.isascii() and not self.capitals:
            return text.upper()
        text = unicodedata.normalize("NFC", text)
        for small, capital in self.capitals:
            text = text.replace(small, capital)
        return unicodedata.normalize("NFC", text.upper())

    def lower(self, text: str) -> str:
        dotless = ("i", "İ") in self.capitals
        return (text.replace("I", "ı").replace("İ", "i") if dotless else text).lower()

    @cached_property
    def letter(self) -> Callable[[str], str]:
        """Gives the letter that turns a tile, or "" if no call does."""
        return lru_cache(maxsize=512)(partial(_letter, self))

    def letters_of(self, text: str) -> str:
        """The callable letters of a text, in order, each as it is called."""
        return "".join(map(self.letter, text))

    def spelling(self, text: str) -> str:
        """What is compared when a player solves: letters and digits, with & read as a word."""
        spelled = self.upper(text)
        spelled = "".join(filter(str.isalnum, spelled.replace("&", self.ampersand)))
        if not spelled.isascii():
            spelled = "".join([self.letter(c) or c for c in spelled])
        for letter, keys in self.typed:
            spelled = spelled.replace(letter, keys)
        return spelled

    def spells_like(self, other: "Alphabet") -> bool:
        """Whether one's puzzles suit the other. Vowels and the order of letters do not matter."""
        mine, theirs = (
            (a.language, a.ampersand, set(a.letters), set(a.capitals), set(a.folds), set(a.typed))
            for a in (self, other)
        )
        return mine == theirs

    def called(self, typed: str) -> str:
        """The one letter that a player means by this, or ""."""
        upper = self.upper(typed)
        if len(upper) == 1:
            return self.letter(upper)
        return next((letter for letter, keys in self.typed if keys == upper), "")


def _letter(alphabet: Alphabet, character: str) -> str:
    """Accents come off one at a time, so that Ǿ is Ø where that is a letter."""
    parts, folds = unicodedata.normalize("NFD", character.upper()), dict(alphabet.folds)
    while True:
        bare = unicodedata.normalize("NFC", parts)
        if len(bare := folds.get(bare, bare)) == 1 and bare in alphabet.letters:
            return bare
        if len(parts) < 2 or not unicodedata.combining(parts[-1]):
            return ""
        parts = parts[:-1]


# Of every game whose rule set names no other. Unicode gives a stroke no decomposition, but to a
# player it is one more accent.
ENGLISH = Alphabet(
    "en",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "AEIOU",
    "AND",
    folds=(("Ø", "O"), ("Ł", "L"), ("Đ", "D"), ("Ħ", "H")),
)
