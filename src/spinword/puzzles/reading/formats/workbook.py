"""Reads every sheet of an xlsx workbook."""

import re

from msgspec.structs import replace

from spinword.errors import Problem
from spinword.puzzles.reading import markup, table, words
from spinword.puzzles.reading.columns import find_header
from spinword.puzzles.reading.formats import plain, workbook_cells
from spinword.puzzles.reading.limits import MAX_UNPACKED_BYTES
from spinword.puzzles.reading.reasons import Doubt, reason
from spinword.puzzles.reading.separators import Style
from spinword.puzzles.reading.sheet import Hints, Line, RawPuzzle
from spinword.puzzles.reading.tidy import printable

_UNNAMED = re.compile(
    r"(sheet|tabelle|feuil|hoja|blad|foglio|planilha|лист|table|page|data|list|.*puzzles?) ?\d*",
    re.IGNORECASE,
)
_NOT_PUZZLES = words.keys("notes readme instructions about info help summary cover rules scores")


def read(data: bytes, hints: Hints, max_unpacked: int | None = None) -> list[RawPuzzle]:
    every = workbook_cells.sheets(data, max_unpacked or MAX_UNPACKED_BYTES)
    sheets = {name: rows for name, rows in every.items() if any(map(any, rows))}
    hints.reading.note(f"an xlsx workbook, with cells in {len(sheets)} of {len(every)} sheets")
    entries, several = [], len(sheets) > 1
    for name, rows in sheets.items():
        if several and words.key(name) in _NOT_PUZZLES and find_header(rows) is None:
            entries.append(RawPuzzle(1, f"sheet {name}", fault=reason("other_sheet")))
            continue
        signs = several + words.is_category(name) + (not hints.has_category)
        names_category = signs >= 2 and not _UNNAMED.fullmatch(name)
        if names_category:
            hints.reading.note("a sheet's name as the category of rows that have none")
        try:
            found = _entries(rows, hints)
        except Doubt as doubt:
            raise Doubt(doubt.code, **doubt.fields, sheet=printable(name)) from None
        except Problem as problem:
            raise Problem(f'Sheet "{printable(name)}": {problem}') from None
        for entry in found:
            if names_category and not entry.category:
                entry = replace(entry, category=name)
            entries.append(replace(entry, text=f"{name[:40]}: {entry.text}") if several else entry)
    return entries


def _entries(rows: list[list[str]], hints: Hints) -> list[RawPuzzle]:
    if len({at for row in rows for at, cell in enumerate(row) if cell}) == 1:
        # One column is a text file in all but name, and its commas are likely the answers' own.
        texts = [" ".join("".join(row).splitlines()) for row in rows]
        return plain.read_lines(texts, replace(hints, has_category=True))
    texts = [", ".join(filter(None, row)) for row in rows]
    lines, heading = [], ""
    for number, row in enumerate(rows, 1):
        if not (filled := [cell for cell in row if cell]):
            continue
        if len(filled) == 1 and filled[0].startswith("[") and filled[0].endswith("]"):
            heading = filled[0][1:-1]
        elif len(filled) > 1 or not filled[0].startswith("# "):
            lines.append(Line(number, texts[number - 1], row, heading))
    entries = table.read(lines, hints, Style())
    markup.count_passed_over(texts, entries, set(), hints.reading)
    return entries
