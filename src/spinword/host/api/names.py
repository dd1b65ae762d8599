"""Telling players apart by names that a reader could not confuse."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from spinword.text import one_line

_BLANK = re.compile("[\u115f\u1160\u2800\u3164\uffa0\U0001d159]")  # they print as a space
_UNSEEN = re.compile("[ \u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_ASCII_TWINS = str.maketrans("i1|0", "lllo")


def tidy(name: str) -> str:
    return one_line(_BLANK.sub(" ", name))


def outline(name: str) -> str:
    """The same for names that look alike. It is only for comparing, never for showing."""
    plain = _UNSEEN.sub("", unicodedata.normalize("NFKD", tidy(name)))
    shapes = "".join(letter if letter.isascii() else _shape(letter) for letter in plain)
    return shapes.casefold().translate(_ASCII_TWINS).replace("rn", "m")


def distinct(name: str, others: Iterable[str]) -> str:
    """A second Ann, in whatever letters, becomes Ann 2."""
    taken = {each for other in others for each in _outlines(other)}
    if not taken:
        return name
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in numbered if taken.isdisjoint(_outlines(each)))


@lru_cache(maxsize=1024)
def _outlines(name: str) -> tuple[str, str]:
    """A capital and its small letter can each look like something else."""
    return outline(name), outline(name.casefold())


@lru_cache(maxsize=4096)
def _shape(letter: str) -> str:
    """One of the characters that look like this one, and always the same one."""
    near = _look_alikes(letter)
    alike = {letter, *near, *(far for each in near if len(each) == 1 for far in _look_alikes(each))}
    return min(alike, key=lambda each: (not each.isascii(), len(each), each))


def _look_alikes(letter: str) -> list[str]:
    from confusable_homoglyphs.confusables import is_confusable  # it reads a megabyte

    found = is_confusable(letter) or []
    return [twin for each in found for glyph in each["homoglyphs"] if (twin := tidy(glyph["c"]))]
