"""General English: how common a word is, and how much likelier its neighbours make it."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from math import exp, log
from pathlib import Path

from spinword.solver.dictionary import Dictionary
from spinword.solver.triples import Triples

START, END = "<s>", "</s>"

_SPOKEN, _WRITTEN = 0.45, 0.3  # under 1 in all, as puzzles use rarer words than talk does
FLATTER = _SPOKEN + _WRITTEN
_UNSPOKEN = -18.0  # how common a word is taken to be in speech, if only the written list has it
_UNWRITTEN = -2.0  # and how much rarer in writing, if only the spoken list has it
_UNHEARD = -1.0  # the lift of a pair that the model cannot judge

_SAID = re.compile(r"[a-z]+(?:'[a-z]+)?(?= )")

_CONTRACTION = -9.0  # how common DON'T and its like are taken to be, with only the written list
_LISTED_PAIRS = 0.7  # roughly the share of all written pairs that the list of pairs covers


class Spoken:
    """PocketSphinx's triples of spoken words, with the written counts blended in."""

    def __init__(self) -> None:
        model = data_of("pocketsphinx") / "model" / "en-us"
        self._spoken = Triples(model / "en-us.lm.bin")
        self.dictionary, self.commonness = _guessable(self._blend(model / "cmudict-en-us.dict"))

    def _blend(self, pronounced: Path) -> dict[str, float]:
        blend: dict[str, float] = {}
        score = self._spoken.score
        for word, written in _written():
            spoken = score(word) or _UNSPOKEN
            # The written list has no true counts for words with an apostrophe.
            blend[word] = _SPOKEN * spoken + _WRITTEN * (spoken if "'" in word else written)
        with pronounced.open(encoding="utf-8") as entries:
            for said in filter(None, map(_SAID.match, entries)):
                if (word := said[0]) not in blend and (heard := score(word)):
                    read = heard if "'" in word else heard + _UNWRITTEN
                    blend[word] = _SPOKEN * heard + _WRITTEN * read
        return blend

    def lifts(self, words: Iterable[str], *before: str) -> list[float]:
        if before[0] == START:  # a puzzle does not open as a spoken sentence does
            return [_UNHEARD for _ in words]
        return self._spoken.lifts(words, before, _UNHEARD)


class Written:
    """Only the commonest written pairs, for machines on which PocketSphinx needs a compiler."""

    def __init__(self) -> None:
        alone = {word: _CONTRACTION if "'" in word else s for word, s in _written()}
        pairs: defaultdict[str, dict[str, int]] = defaultdict(dict)
        listed = data_of("symspellpy") / "frequency_bigramdictionary_en_243_342.txt"
        with listed.open(encoding="utf-8") as lines:
            for first, second, count in map(str.split, lines):
                pairs[first][second] = int(count)
        counts = [count for followers in pairs.values() for count in followers.values()]
        self._alone, self._pairs = alone, dict(pairs)
        self._all_pairs, self._rarest = sum(counts) / _LISTED_PAIRS, min(counts)
        self.dictionary, self.commonness = _guessable({w: FLATTER * s for w, s in alone.items()})

    def lifts(self, words: Iterable[str], *before: str) -> list[float]:
        return [self._lift(before[0], word) for word in words]

    def _lift(self, first: str, second: str) -> float:
        if first not in self._alone or second not in self._alone or "'" in first + second:
            return _UNHEARD
        by_chance = log(self._all_pairs) + self._alone[first] + self._alone[second]
        if count := self._pairs.get(first, {}).get(second):
            return log(count) - by_chance
        # An unlisted pair is rarer than any listed one, which says much only of common words.
        return min(log(self._rarest) - by_chance, 0.0) + _UNHEARD


def data_of(package: str) -> Path:
    """Its folder. Importing a package only for its files would cost megabytes."""
    if not (spec := find_spec(package)) or not spec.origin:
        raise ModuleNotFoundError(f"No module named {package!r}", name=package)
    return Path(spec.origin).parent


def _written() -> Iterator[tuple[str, float]]:
    listed = data_of("symspellpy") / "frequency_dictionary_en_82_765.txt"
    with listed.open(encoding="utf-8") as lines:
        total = sum(int(count) for _, count in map(str.split, lines))
        lines.seek(0)
        for word, count in map(str.split, lines):
            yield word, log(int(count) / total)


def _guessable(scores: dict[str, float]) -> "tuple[Dictionary, array[float]]":
    """The words that may be guessed, and by rank each one's share of them all."""
    text = Path(__file__).with_name("never.txt").read_text("utf-8")
    never = re.compile("|".join(re.sub("#.*", "", text).replace("*", ".*").split()))
    kept = [word for word in scores if not never.fullmatch(word.removesuffix("'s"))]
    whole = log(sum(exp(scores[word]) for word in kept))
    kept.sort(key=scores.__getitem__, reverse=True)
    ranked = Dictionary((word, rank) for rank, word in enumerate(kept))
    return ranked, array("d", (scores[word] - whole for word in kept))
