"""A language's file: its alphabet, the bonus round's free letters and its legacy code page."""

import codecs
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated

from msgspec import UNSET, Meta, Struct
from msgspec.structs import replace

from spinword.errors import Problem
from spinword.game.rules.alphabet import ENGLISH, MOST_LETTERS, Alphabet, Capitals, Character, Code
from spinword.game.rules.schema import Bonus, Label, Letters, RuleSet
from spinword.rule_files import checked
from spinword.text import excerpt, read_text
from spinword.toml_files import read_toml

FOLDER = Path(__file__).with_name("alphabets")
SHIPPED = ("en", *sorted(path.stem for path in FOLDER.glob("*.toml") if path.stem != "en"))

_UNSUITED = {
    "runs right to left": "ar fa he ps ur yi",
    "is not written one letter to a tile": "am bn gu hi ja km kn ko lo ml mr my ta te th zh",
}

_LONGEST = 20_000
_MOST_VOWELS = 25  # one menu, in Discord

_Table = Annotated[dict[Character, Capitals], Meta(max_length=MOST_LETTERS)]


class Language(Struct, frozen=True):
    name: str  # its own
    alphabet: Alphabet
    given: str
    code_page: str

    @property
    def code(self) -> str:
        return self.alphabet.language

    def told_from(self, other: "Language") -> str:
        """For a message that two languages disagree, as in "pl, not en"."""
        same = self.code == other.code
        return f"another alphabet of {self.code}" if same else f"{self.code}, not {other.code}"


class _Written(Struct, frozen=True, forbid_unknown_fields=True):
    language: Code
    name: Label
    letters: Capitals
    vowels: Capitals
    given: Letters
    ampersand: Capitals
    code_page: Label = "cp1252"
    capitals: _Table = {}
    folds: _Table = {}
    typed: _Table = {}


def load_language(name: str, folder: Path = Path()) -> Language:
    """A shipped language by its code (es-MX is es), or a community's by its file's path."""
    if name.lower().endswith(".toml"):
        return _read(folder / name)
    code = name.strip().lower().replace("_", "-").partition("-")[0]
    if code in SHIPPED:
        return _shipped(code)
    for why, codes in _UNSUITED.items():
        if code in codes.split():
            raise Problem(f"The language {code!r} {why}, so it cannot be played here.")
    raise Problem(
        f"There is no language {excerpt(repr(name))}: "
        f"use {', '.join(SHIPPED)} or the path of a language's .toml file."
    )


def in_language(rules: RuleSet, language: Language) -> RuleSet:
    """The usual free letters and envelopes give way to the language's own."""
    alphabet, bonus = language.alphabet, rules.bonus
    if bonus:
        given = language.given if bonus.given == Bonus().given else bonus.given
        if not set(given) <= set(alphabet.letters):
            raise Problem(
                f"The rule set {rules.name} gives {given} in the bonus round, which are not all "
                f"letters in {language.code}: take `given` out, or change it."
            )
        word = bonus.envelope_word
        if not set(word) <= set(alphabet.letters):
            word = alphabet.letters[: len(word)]
        bonus = replace(bonus, given=given, envelope_word=word)
        rules = replace(rules, segments=(*rules.segments[:-1], bonus))
    rules = replace(rules, alphabet=UNSET if alphabet == ENGLISH else alphabet)
    return checked(rules, f"The rule set {rules.name} in {language.code}")


@cache
def _shipped(code: str) -> Language:
    return _read(FOLDER / f"{code}.toml")


def _text(path: Path) -> str:
    text = read_text(path, "ascii")  # a guess at a code page would change its letters
    if len(text) > _LONGEST:
        raise Problem(f"{path} is over the limit of {_LONGEST:,} characters for a language.")
    return unicodedata.normalize("NFC", text)


def _read(path: Path) -> Language:
    written = read_toml(path, _Written, _text)
    for key, reason in _mistakes(written):
        raise Problem(f"{path}: `{key}` {reason}.")
    tables = (tuple(table.items()) for table in (written.capitals, written.folds, written.typed))
    letters = written.letters, written.vowels, written.ampersand
    alphabet = Alphabet(written.language, *letters, *tables)
    return Language(written.name, alphabet, written.given, codecs.lookup(written.code_page).name)


def _mistakes(written: _Written) -> Iterator[tuple[str, str]]:
    letters = set(written.letters)
    for letter in written.letters:
        if unicodedata.bidirectional(letter) in ("R", "AL"):
            yield "letters", "run right to left, which the board cannot show"
        if unicodedata.east_asian_width(letter) in "WF" or unicodedata.category(letter) == "Lo":
            yield "letters", "are of a script that is not written one letter to a tile"
        if letter != letter.upper():
            yield "letters", f"has {letter}, which is not a capital"
        if written.letters.count(letter) > 1:
            yield "letters", f"has {letter} twice"
    named = {
        "vowels": set(written.vowels),
        "given": set(written.given),
        "folds": set(written.folds.values()),
        "typed": {*written.typed, *"".join(written.typed.values())},
    }
    for key, used in named.items():
        for stray in sorted(used - letters):
            yield key, f"has {stray}, which is not one of `letters`"
    for folded in sorted(letters & set(written.folds)):
        yield "folds", f"has {folded}, which is a letter of its own"
    if set(written.vowels) == letters:
        yield "vowels", "leaves no consonant to spin for"
    if len(written.vowels) > _MOST_VOWELS:
        yield "vowels", f"has more than {_MOST_VOWELS}"
    try:
        b"\xe9".decode(written.code_page, "replace")  # hex and idna are codecs too
    except (LookupError, ValueError):
        yield "code_page", "is not the name of an encoding, such as cp1250"
