"""A line as words, and the words that the host listens for in a language."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Literal

from spinword.game.rules.alphabet import Alphabet
from spinword.locales import translated, translations

SOURCE = Path(__file__).with_name("english.toml")
_TABLES = tomllib.loads(SOURCE.read_text("utf-8"))
# By the context that each list has in a catalogue, such as fillers or verbs.spin.
ENGLISH_LISTS: dict[str, str] = {
    f"{table}.{name}".removeprefix("lists."): " ".join(listed.split())
    for table, lists in _TABLES.items()
    for name, listed in lists.items()
}
NOTHING = "-"  # a list that a language has no use for

# No decomposition tells Unicode that these are a keyboard's other forms of plain letters.
_SAME = {"Œ": "OE", "œ": "oe", "Æ": "AE", "æ": "ae", "ẞ": "SS", "＆": "&"}
_SAME |= dict.fromkeys("ʼʻʹʽˈˊˋꞌ", "'") | dict.fromkeys("\u3164\uffa0\u115f\u1160", " ")
_APOSTROPHES = re.compile(r"['‘’`´＇]")
_MARKS = re.compile("[\u0300-\u036f]")
_FACE = re.compile(r"(?<!\S)(?:[:;=]-?[DPpOoSsXx3]|D:|<3|\\?o/|\\o|o7|[oOT][_.][oOT]|:\w+:)(?!\S)")
# A sign, a fraction, a time or a sum of money stays in one piece, so that it is no wheel number.
# So do A+, a.m. and w/e.
_WORD = re.compile(
    r"(?<!\w)[-+$£€]\d[\d.,]*|\d+(?:[.,:/]\d+)+|\w+[%+]+(?!\w)|(?<![\w./])\w[./]\w(?![./]?\w)"
    r"|[^\W\d]{3,}(?=\d\d?\b)|\w+|@"
)
_KEYWORD = re.compile(r"[\w\u0300-\u036f'’ -]+")  # so that the nick [week] is none
_DRAWN_OUT = re.compile(r"([^\W\d])\1{3,}")


def plain_letters(text: str, alphabet: Alphabet, keep: str = "") -> str:
    """Full-width letters, ligatures and letter-like apostrophes in their ordinary forms."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", text)
    return "".join([c if c in keep else _plain(c, alphabet) for c in text])


def _plain(character: str, alphabet: Alphabet) -> str:
    if character in _SAME:
        return character if alphabet.letter(character) else _SAME[character]
    plain = unicodedata.normalize("NFKC", character)
    return plain if character.isalpha() or character.isdecimal() else character


def without_faces(text: str) -> str:
    """The D of :D is no letter."""
    return " ".join(_FACE.sub("", text).split())


def _unaccented(word: str) -> str:
    return _MARKS.sub("", unicodedata.normalize("NFD", word)).replace("ß", "ss").replace("ı", "i")


class Words:
    """Every entry is in the form that `of` gives. With no catalogue, they are the English ones."""

    def __init__(self, alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.translated = alphabet.language in translated("words")
        catalogue = translations(alphabet.language, "words")
        written = {
            kind: [
                e.strip() for e in str(catalogue.pgettext(kind, listed)).split(",") if e != NOTHING
            ]
            for kind, listed in ENGLISH_LISTS.items()
        }
        # The l' of l'E is an article, and would otherwise make the word "le".
        elided = [each for each in written["articles"] if each.endswith("'")]
        written["articles"] = [each for each in written["articles"] if each not in elided]
        stems = "|".join(re.escape(each[:-1]) for each in elided) or "(?!)"
        self._elision = re.compile(rf"\b(?:{stems}){_APOSTROPHES.pattern}(?=\w\b)")
        self._article = f"{written['articles'][0]} " if elided else ""

        self._known = {
            self.alphabet.lower(keys): self.alphabet.lower(letter)
            for letter, keys in alphabet.typed
        }
        for entries in written.values():
            self._learn(" ".join(entries + [entry.replace("'", " ") for entry in entries]))
        named = [entry.partition("=") for entry in written.pop("letter_names")]
        names = [self.alphabet.lower(name.strip()) for name, _, _ in named]
        self._known |= {name: name for name in names if _unaccented(name) in names}  # eñe, ene
        self.letter_names = {self.of(name): letter.strip() for name, _, letter in named}
        self.values = {
            self.of(name): value
            for kind in ("numbers", "ordinals")
            for value, names in enumerate(written[kind], 1)
            for name in names.split("/")
        }
        self._lists = {kind: self._entries(entries) for kind, entries in written.items()}
        self._lists["letter_names"] = set(self.letter_names)
        self.commands = {
            word.strip(): name for name, words in self._table("commands").items() for word in words
        }
        self.verbs = {
            verb: said | {self.of(verb)} if self.translated else said
            for verb, said in self._table("verbs").items()
        }
        self._lists |= self.verbs
        self._keywords = {
            name: (own | self._entries(ENGLISH_LISTS[f"keywords.{name}"].split(","))) - {""}
            for name, own in self._table("keywords").items()
        }

    def __getitem__(self, kind: str) -> set[str]:
        return self._lists[kind]

    def any_of(self, *kinds: str) -> str:
        """A pattern for one entry of these lists or verbs."""
        return one_of({entry for kind in kinds for entry in self._lists[kind]})

    def keyword(self, typed: str, among: Collection[str]) -> str:
        """The English name of the one that it means. Failing that, as it is in lower case."""
        bare = typed.lower().strip(" .,!?¡¿")
        if bare in among:
            return bare
        said = self.of(bare) if _KEYWORD.fullmatch(bare) else ""
        return next((each for each in among if said in self._keywords.get(each, ())), typed.lower())

    def of(self, text: str) -> str:
        """In lower case without punctuation, with a space after each: what the patterns match."""
        found = self._split(text)
        if self.alphabet.typed or not all(map(str.isascii, found)):
            found = [self._usual(word) for word in found]
        return "".join([f"{word} " for word in found])

    def _split(self, text: str) -> list[str]:
        bare = self.alphabet.lower(plain_letters(without_faces(text), self.alphabet))
        if self._article:
            bare = self._elision.sub(self._article, bare)
        bare = _APOSTROPHES.sub("", bare if bare.isascii() else _MARKS.sub("", bare))
        return _WORD.findall(_DRAWN_OUT.sub(r"\1\1\1", bare))

    def _usual(self, word: str) -> str:
        """A known word loses all its accents. Any other keeps those that make a letter."""
        if known := self._known.get(word) or (len(word) > 1 and self._known.get(_unaccented(word))):
            return known
        return "".join([self.alphabet.lower(self.alphabet.called(c)) or c for c in word])

    def _learn(self, text: str) -> None:
        """Lösen, loesen and losen are one word."""
        for word in self._split(text):
            if len(word) > 1:
                keyed = word
                for letter, keys in self.alphabet.typed:
                    keyed = keyed.replace(self.alphabet.lower(letter), self.alphabet.lower(keys))
                plain = _unaccented(word)
                self._known.setdefault(plain, plain)
                self._known.setdefault(_unaccented(keyed), plain)

    def _entries(self, written: list[str]) -> set[str]:
        entries = [each for entry in written for each in entry.split("/")]
        return {self.of(each) for entry in entries for each in (entry, entry.replace("'", " "))}

    def _table(self, name: str) -> dict[str, set[str]]:
        return {key: self._lists.pop(f"{name}.{key}") for key in _TABLES[name]}


def one_of(entries: Iterable[str]) -> str:
    """A pattern that tries the longest first."""
    longest_first = sorted(filter(None, entries), key=lambda entry: (-len(entry), entry))
    return f"(?:{'|'.join(map(re.escape, longest_first)) or '(?!)'})"


def own_names(language: str, table: Literal["commands", "keywords"]) -> dict[str, str]:
    """The first of each one's names in this language, which is the one that the host says."""
    catalogue = translations(language, "words")
    listed = {
        name: str(catalogue.pgettext(f"{table}.{name}", ENGLISH_LISTS[f"{table}.{name}"]))
        for name in _TABLES[table]
    }
    first = {name: names.partition(",")[0].strip().lower() for name, names in listed.items()}
    return {name: own for name, own in first.items() if own.replace("-", "").isalpha()}


@lru_cache(maxsize=64)
def words_in(alphabet: Alphabet) -> Words:
    return Words(alphabet)
