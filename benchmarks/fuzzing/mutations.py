"""Changes that keep an input's form. Changed byte by byte, few get past the first check."""

import json
import re
import tomllib
from collections.abc import Iterator
from random import Random
from typing import Any

ODD = [
    *"\0\x01\x03\x1f\x7f\x85\xa0\xad\u0301\u0345\u200b\u2028\u202e\ufeff\ufffd\U0010ffff",
    *"ßẞİıŉǅǰΐﬁﷺ²½①٣７Ⅷªʼ中אЁёñ😀\\\"'`{}[]()<>|&^$*+?.,:;=-_#@!%/ \t\r\n",
    *("", "{0}", "{n}", "%s", "\\u0000", "\\ud800", "..", "nan", "inf", "1e999", "-0", "0x10"),
]
NUMBERS = [0, 1, -1, 2, 6, 7, 24, 100, 2**31, 10**17, 2**63 - 1, 2**63, -(2**63) - 1, 10**30]
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)


def in_words(text: str, other: str, random: Random) -> str:
    """One word or line is made odd, repeated, dropped or taken from the other input."""
    by_line = random.random() < 0.25
    parts, theirs = (
        (each.splitlines(keepends=True) if by_line else _TOKEN.findall(each)) or [""]
        for each in (text, other)
    )
    at = random.randrange(len(parts))
    was, odd = parts[at], random.choice(ODD)
    choices = [random.choice(theirs), was + random.choice(theirs), "", was * 2]
    if not by_line:
        cut, times = random.randint(0, len(was)), random.choice([3, 20, 140, 5000])
        choices += [odd, was[:cut] + odd + was[cut:], str(random.choice(NUMBERS))]
        piece = random.choice([was, odd, "9", "".join(parts[at : at + 2])])
        choices += [piece[: 1_000_000 // times] * times]  # or a long word makes gigabytes
    parts[at] = random.choice(choices)
    return "".join(parts)


def in_json(text: str, other: str, random: Random) -> str:
    """Raises `ValueError`, as does `in_toml`, for text that is not in that form."""
    return json.dumps(_changed(json.loads(text), json.loads(other), random), separators=(",", ":"))


def in_toml(text: str, other: str, random: Random) -> str:
    tree = _changed(tomllib.loads(text), tomllib.loads(other), random)
    return "\n".join(_pairs(tree)) if isinstance(tree, dict) else ""


def _pairs(table: dict[str, Any]) -> list[str]:
    return [f"{_toml(key)} = {_toml(value)}" for key, value in table.items()]


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(_pairs(value))}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False, default=str)


def _changed(ours: Any, other: Any, random: Random) -> Any:
    """One value is changed, repeated, dropped or taken from the other input."""
    tree, theirs = [ours], list(_places([other]))
    holder, key = random.choice(list(_places(tree)))
    alike = [each for each in theirs if each[1] == key] if random.random() < 0.8 else []
    source, at = random.choice(alike or theirs)
    was, way = holder[key], random.randrange(8)
    if way == 0 and holder is not tree:
        del holder[key]
    elif way == 1 and isinstance(holder, list):
        holder.insert(key, random.choice([was, source[at]]))
    elif way == 2:
        holder[key] = random.choice([None, True, [], {}, "", *NUMBERS])
    elif way == 3 and isinstance(holder, dict) and isinstance(source, dict):
        holder |= source
    elif way < 6 and isinstance(was, str):
        holder[key] = in_words(was, str(source[at]), random)
    elif way < 6 and type(was) is int:
        holder[key] = random.choice([was - 1, was + 1, *NUMBERS])
    else:
        holder[key] = source[at]
    return tree[0]


def _places(holder: Any) -> Iterator[tuple[Any, Any]]:
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])
