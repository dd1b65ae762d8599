"""Tells from its content what kind of file this is, and hands it to the reader for that kind."""

import re
from collections.abc import Callable

from spinword.errors import Problem
from spinword.languages import Language, load_language
from spinword.puzzles.reading import doubts
from spinword.puzzles.reading.columns import parse_columns
from spinword.puzzles.reading.formats import nested, plain
from spinword.puzzles.reading.labels import from_cells
from spinword.puzzles.reading.limits import MAX_BYTES
from spinword.puzzles.reading.reasons import Doubt
from spinword.puzzles.reading.sheet import Hints, Reading, Sheet, sift
from spinword.puzzles.reading.tidy import clean_category, printable
from spinword.text import encoding_of

_NEUTRAL_CATEGORY = {"es": "Enigma", "de": "Rätsel", "fr": "Énigme", "ru": "Загадка"}

_NAMES = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
_DOCUMENT = re.compile(r"\s*(%PDF-|\{\\rtf|<(\?xml|!doctype|html|table))", re.IGNORECASE)
_FENCE = re.compile(r"^```\w* *(?=\r?$)", re.MULTILINE)  # round text that was copied from a chat
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


def read_puzzles(
    data: bytes,
    *,
    name: str = "",
    category: str | None = None,
    columns: str | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    language: Language | None = None,
    labels: bool = False,
    progress: Callable[[int, int], None] | None = None,
    max_unpacked: int | None = None,
) -> Sheet:
    """The puzzles of a file, and every row that did not become one.

    `name` is only a hint. `category` goes to rows that have none. `columns` is like
    `-,answer,category,clue`. `separator` is any text, `tab` or `newline`, and `encoding` is a
    Python codec's name. `language` is English by default. `labels` is for a show: it reads each
    row's kind of round, and keeps the tables' cells.
    `progress` is called with the rows done and the rows in all.
    `max_unpacked` lowers the limit on a workbook, for one from a stranger.
    """
    if len(data) > MAX_BYTES:
        raise Problem(
            f"The file is larger than {MAX_BYTES // 1_000_000} MB; split it into smaller files."
        )
    fallback, fault = clean_category(category or "")
    if fault:
        raise Problem(f"--category cannot be used ({fault}); choose another.")
    language = language or load_language("en")
    place = parse_columns(columns) if columns else None
    hints = Hints(Reading(), place, bool(fallback), separator or "", labels)
    if data.startswith(b"PK\x03\x04"):
        # A server that reads none is spared it.
        from spinword.puzzles.reading.formats import workbook

        entries = workbook.read(data, hints, max_unpacked)
    else:
        text = _text(data, encoding, language.code_page, hints.reading)
        reader = nested if nested.is_json(text, name) and not separator else plain
        entries = reader.read(text, hints)
    if labels:
        entries = list(map(from_cells, entries))
    fallback = fallback or neutral_category(language)
    return sift(entries, fallback, language.alphabet, hints.reading, progress)


def neutral_category(language: Language) -> str:
    return _NEUTRAL_CATEGORY.get(language.code, "Puzzle")


def _text(data: bytes, encoding: str | None, code_page: str, reading: Reading) -> str:
    if not (codec := encoding or encoding_of(data, code_page)):
        raise Doubt("unknown_form")
    try:
        text = data.decode(codec)
    except UnicodeError:
        raise Problem(f"The file is not {printable(codec)}; name another --encoding.") from None
    except LookupError:
        raise Problem(
            f'There is no encoding "{printable(codec)}"; give --encoding one such as utf-8, '
            "cp1250 or mac-roman."
        ) from None
    text = _FENCE.sub("", text.lstrip("\ufeff").rstrip("\x00\x1a"))
    start = text[:1000]
    if _DOCUMENT.match(start) or len(_BINARY.findall(start)) > 3 + len(start) / 20:
        raise Doubt("unknown_form")
    if not text.strip():
        raise Problem("The file is empty; put one puzzle on each line.")
    if codec == "cp1252" and not encoding:
        doubts.check_code_page(text)
    reading.note(f"{_NAMES.get(codec, codec)} text")
    return text
