"""Parses JSON so that every value remembers its line."""

import json
import re
from typing import TypeAlias

from msgspec import Struct

from spinword.errors import Problem
from spinword.puzzles.reading.limits import MAX_JSON_VALUES, MAX_NESTING, MAX_ROWS, check


class Members(Struct, frozen=True):
    """An object. A key that was typed twice keeps both its values."""

    pairs: "list[tuple[str, Node]]"


# A str is a string, number, truth value or null, written as "LINE:text".
Node: TypeAlias = "str | list[Node] | Members"

# Before Python 3.11.5, a possessive group whose last choice fails midway keeps what that had read.
# So each ends with `(?!)`, which fails at once.
_STRING = r'"(?:[^"\\\n]++|\\.|(?!))*+'
# Keys, commas and spaces stay as they are, so they ride along as the gap before the next token.
_TOKEN = re.compile(
    rf'(?P<gap>(?:[\s:]++|,(?!\s*+[\]}}])|{_STRING}"(?=\s*+:)|(?!))*+)(?:(?P<text>{_STRING}"?)'
    r"|(?P<open>[\[{])|(?P<close>[\]}])|(?P<word>-?\d[\d.eE+-]*+|true|false|null|NaN)"
    r"|(?P<spare>,|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z))|(?P<broken>[\s\S]+)|\Z)"
)
_BETWEEN = re.compile(r"[\s,]*")


def line_of(value: str) -> int:
    return int(value.partition(":")[0])


def text_of(value: str) -> str:
    return value.partition(":")[2]


def parse(text: str) -> list[Node]:
    """Every document in the text: JSON Lines has many. Comments and a last comma are forgiven."""
    check(sum(map(text.count, (",", "//", "/*"))), MAX_JSON_VALUES, "values")
    check(text.count("\n"), MAX_JSON_VALUES, "lines")
    for brackets in ("[{", "]}"):
        check(sum(map(text.count, brackets)), 3 * MAX_ROWS, "lists and objects")
    marked = _mark(text)
    decoder = json.JSONDecoder(object_pairs_hook=Members, strict=False)
    documents, at = [], 0
    try:
        while (gap := _BETWEEN.match(marked, at)) and gap.end() < len(marked):
            document, at = decoder.raw_decode(marked, gap.end())
            documents.append(document)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise _broken(error.lineno, cause) from None
    return documents


def _mark(text: str) -> str:
    line, counted, depth, last = 1, 0, 0, ""

    def marked(token: re.Match[str]) -> str:
        nonlocal line, counted, depth, last
        kind, gap = token.lastgroup or "", token["gap"]
        found, previous, last = token[kind], last, kind
        if kind in ("gap", "broken"):
            return token[0]
        if kind == "spare":
            return f"{gap} " + "\n" * found.count("\n")
        if kind in ("open", "close"):
            depth = depth + 1 if kind == "open" else max(depth - 1, 0)
            if depth > MAX_NESTING:
                raise Problem(f"The JSON is nested more than {MAX_NESTING} deep; flatten it.")
            return token[0]
        line += text.count("\n", counted, counted := token.end())
        # Values are counted by their commas and lines, so one with neither stops the reading here.
        if previous in ("word", "text") and "," not in gap and "\n" not in gap:
            raise _broken(line, "a comma is missing")
        if kind == "word":
            return f'{gap}"{line}:{found if found[-1].isdigit() else ""}"'
        if len(found) < 2 or not found.endswith('"'):
            raise _broken(line, "a quote is not closed")
        return f'{gap}"{line}:{found[1:]}'

    return _TOKEN.sub(marked, text)


def _broken(line: int, cause: str) -> Problem:
    return Problem(f"The JSON is broken at line {line} ({cause}); mend it there.")
