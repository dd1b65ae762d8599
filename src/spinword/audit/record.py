"""Reading a record, which anyone may have written."""

import json
from pathlib import Path
from typing import Annotated, Any, NoReturn

import msgspec
from msgspec import Meta, Struct

from spinword import fairness
from spinword.errors import Problem
from spinword.game.events import STORED, Event, in_format_2

FORMATS = (1, 2)
MAX_BYTES = 16_000_000
MAX_DEPTH = 12
MAX_DIGITS = 18

Hex = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]

_KINDS = {kind.__struct_config__.tag: kind for kind in STORED}
_TOO_DEEP = f"the file is nested more than {MAX_DEPTH} deep, which no record is"


class Mismatch(Problem):
    """Why a record fails, and at which event if it is one of them."""

    def __init__(self, reason: str, event: int | None = None) -> None:
        super().__init__(f"at event {event}, {reason}" if event else reason)
        self.event = event


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    game: Annotated[int, Meta(ge=1)]
    commitment: Hex
    seed: Hex
    events_hash: Hex
    events: Annotated[list[dict[str, Any]], Meta(min_length=1)]
    names: dict[str, str] = {}


class _Stamp(Struct, frozen=True):
    n: int
    at: int
    type: str


class Stamped(Struct, frozen=True):
    n: int
    at: int
    event: Event
    newer: bool  # than format 1


def quoted(value: object) -> str:
    """A value from a record, short and in plain ASCII, so that it cannot steer a terminal."""
    return _clipped(json.dumps(value))


def _clipped(text: str) -> str:
    plain = "".join(c if " " <= c <= "~" else "?" for c in text[:120])
    return plain + "..." * (len(text) > 120)


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Mismatch(f"the file cannot be read ({error.strerror})") from None


def parse(data: bytes) -> tuple[Record, list[Stamped], str]:
    """The record as it is written, its events, and the hash that they really have."""
    tree = _json(data)
    version = tree.get("format") if isinstance(tree, dict) else None
    if type(version) is int and version not in FORMATS:
        raise Mismatch(f"the record says format {version}, but this Spinword reads format 1 or 2")
    try:
        written = msgspec.convert(tree, Record)
        hashed = fairness.hash_of(written.events)
    except msgspec.ValidationError as error:
        raise Mismatch(f"this is not a game's record ({_clipped(str(error))})") from None
    except UnicodeError:
        raise Mismatch("the record holds text that is not valid Unicode") from None
    events = [_stamped(fields, place) for place, fields in enumerate(written.events, 1)]
    newer = next((place for place, each in enumerate(events, 1) if each.newer), None)
    if written.format != (due := 2 if newer else 1):
        reason = f"the record says format {written.format}, but its events give format {due}"
        raise Mismatch(reason, newer)
    return written, events, hashed


def _stamped(fields: dict[str, Any], place: int) -> Stamped:
    try:
        stamp = msgspec.convert(fields, _Stamp)
        if stamp.type not in _KINDS:
            raise Mismatch(f"there is no event of type {quoted(stamp.type)}", place)
        own = {key: value for key, value in fields.items() if key not in ("n", "at")}
        event = msgspec.convert(own, _KINDS[stamp.type])
        return Stamped(stamp.n, stamp.at, event, in_format_2(own))
    except msgspec.ValidationError as error:
        raise Mismatch(f"a field is wrong ({_clipped(str(error))})", place) from None


def _json(data: bytes) -> Any:
    """The standard library reads a BOM and UTF-16, and lets a repeated key be seen."""
    if len(data) > MAX_BYTES:
        raise Mismatch(f"the file is over the limit of {MAX_BYTES // 10**6} MB for a record")
    try:
        tree = json.loads(
            data,
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_float=_fraction,
            parse_constant=_fraction,
        )
    except json.JSONDecodeError as error:
        raise Mismatch(
            f"the file is cut short or is not JSON (line {error.lineno}): download it again"
        ) from None
    except UnicodeError:
        raise Mismatch("the file is not UTF-8 or UTF-16 text: download it again") from None
    except RecursionError:
        raise Mismatch(_TOO_DEEP) from None
    level = [tree]
    for _ in range(MAX_DEPTH):
        holders = [v.values() if type(v) is dict else v for v in level if type(v) in (dict, list)]
        level = [value for holder in holders for value in holder]
    if level:
        raise Mismatch(_TOO_DEEP)
    return tree


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Readers disagree on which of two values counts, so neither does."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise Mismatch(f"the key {quoted(key)} is given twice in one object")
        fields[key] = value
    return fields


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise Mismatch(f"the file has a number of more than {MAX_DIGITS} digits")
    return int(digits)


def _fraction(number: str) -> NoReturn:
    raise Mismatch(f"the file has the number {_clipped(number)}, but a record has only integers")
