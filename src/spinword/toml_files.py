"""Reading the TOML files that people edit, with mistakes told by key."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import inspect

from spinword.errors import Problem
from spinword.text import excerpt, read_text

T = TypeVar("T")

MAX_KEY_PARTS = 10
MAX_NESTING = 20
MAX_ITEMS = 100_000
MAX_ITEM_LENGTH = 2000

# Before Python 3.11.5, a possessive group needs `(?!)` to forget a choice that failed midway.
_COMMENT_OR_STRING = re.compile(
    r"""#.*|"{3}(?:[^"\\]++|\\[\s\S]|"(?!"")|(?!))*+"{0,5}|'{3}(?:[^']++|'(?!'')|(?!))*+'{0,5}"""
    r"""|"(?:[^"\\\n]++|\\.|(?!))*+"?|'[^'\n]*+'?"""
)
_TOO_LARGE = {
    f"a key has more than {MAX_KEY_PARTS} dotted parts": rf"(?:\.[^.,=\n]*+){{{MAX_KEY_PARTS}}}",
    f"a key or value is longer than {MAX_ITEM_LENGTH:,} characters": (
        rf"(?<![\w-])[\w-]{{{MAX_ITEM_LENGTH + 1}}}"
    ),
}

_PLAINER = {
    "Object contains unknown field": "there is no setting called",
    "Object missing required field": "it needs the setting",
    "Invalid enum value": "there is no such choice as",
    "Invalid value": "there is no such choice as",
    "Expected": "expected",
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`str`": "text in quotes",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
}


def read_toml(path: Path, shape: type[T], read: Callable[[Path], str] = read_text) -> T:
    text = read(path)
    _check_size(path, text)
    try:
        return msgspec.convert(tomllib.loads(text), shape)
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        cause = excerpt(str(error)) + _odd_character(text, str(error))
        raise Problem(f"{path} is not valid TOML: {cause}.") from None
    except ValueError as error:
        reason, _, key = str(error).partition(" - at `$")
        for pattern, description in _patterns(msgspec.json.schema(shape)):
            reason = reason.replace(f"`str` matching regex {pattern!r}", description)
        advice = _where_it_belongs(reason, shape)
        reason = re.sub("|".join(_PLAINER), lambda found: _PLAINER[found[0]], reason)
        place = f"in `{key.strip('.`')}`, " if key else ""
        raise Problem(f"{path}: {place}{excerpt(reason)}.{advice}") from None


def _where_it_belongs(reason: str, shape: type) -> str:
    """A real setting is unknown under the wrong heading, as when its own is still a comment."""
    if not (unknown := re.fullmatch("Object contains unknown field `(.*)`", reason)):
        return ""
    places = [place for key, place in _places(inspect.type_info(shape)) if key == unknown[1]]
    if "" in places:
        return " It belongs above every heading."
    return f" It belongs under {' or '.join(dict.fromkeys(places))}." if places else ""


def _places(
    kind: inspect.Type, path: tuple[str, ...] = (), heading: str = "[{}]"
) -> Iterator[tuple[str, str]]:
    """Each key of a shape, with its heading, which is empty at the top of the file."""
    match kind:
        case inspect.Metadata():
            yield from _places(kind.type, path, heading)
        case inspect.UnionType():
            for each in kind.types:
                yield from _places(each, path, heading)
        case inspect.VarTupleType() | inspect.ListType():
            yield from _places(kind.item_type, path, "[[{}]]")
        case inspect.StructType():
            place = heading.format(".".join(path)) if path else ""
            for field in kind.fields:
                yield field.encode_name, place
                yield from _places(field.type, (*path, field.encode_name))


def _check_size(path: Path, text: str) -> None:
    """Refuses what tomllib would labour over: it takes the square of a key's parts in memory."""
    bare = _COMMENT_OR_STRING.sub(
        lambda found: (" " if found[0][0] == "#" else "_") * len(found[0]), text
    )

    def line(at: int) -> int:
        return text.count("\n", 0, at) + 1

    for cause, pattern in _TOO_LARGE.items():
        if found := re.search(pattern, bare):
            key = bare[bare.rfind("\n", 0, found.start()) + 1 :].partition("=")[0]
            raise Problem(f"{path}: on line {line(found.start())}, {cause}: {excerpt(key, 40)}.")
    depth = 0
    for count, mark in enumerate(re.finditer(r"[][{}.,=]", bare), 1):
        depth += (mark[0] in "[{") - (mark[0] in "]}")
        if depth > MAX_NESTING:
            cause = f"more than {MAX_NESTING} brackets are open on line {line(mark.start())}"
            raise Problem(f"{path} is not valid TOML: {cause}.")
        if count > MAX_ITEMS:
            raise Problem(f"{path} has more than {MAX_ITEMS:,} keys, values and brackets.")


def _odd_character(text: str, complaint: str) -> str:
    """What is pasted from a web page can look right, with curly quotes and no-break spaces."""
    if not (at := re.search(r"line (\d+), column (\d+)\)$", complaint)):
        return ""
    found = text.split("\n")[int(at[1]) - 1][int(at[2]) - 1 :][:1]
    if found.isascii() or found.isalnum():
        return ""
    name = unicodedata.name(found, "control character").lower()
    return f"; retype the {name} there with a plain keyboard character"


def _patterns(schema: object) -> Iterator[tuple[str, str]]:
    """Each pattern in a shape, with the words that its `Meta` has for it."""
    if isinstance(schema, dict):
        if "pattern" in schema and "description" in schema:
            yield schema["pattern"], schema["description"]
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            yield from _patterns(part)
