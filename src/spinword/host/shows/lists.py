"""Rows for the editor: from a list that was pasted or uploaded, or from the standard pack."""

from functools import cache
from random import Random

from msgspec.structs import replace

from spinword.errors import Problem
from spinword.game.puzzle import Puzzle, fits
from spinword.game.rules.alphabet import Alphabet
from spinword.host.api.shows import LeftOut, ListRead, ListSent
from spinword.host.visitor_rooms import MAX_UNPACKED
from spinword.puzzles.reading import Doubt, read_puzzles
from spinword.puzzles.reading.files import neutral_category
from spinword.puzzles.standard_pack import standard_pack
from spinword.saved_shows.checks import fault_for, language_of
from spinword.saved_shows.faults import Fault, Faulty
from spinword.saved_shows.format import Row, Settings, Show, read_show

_ROWS_SHOWN = 3


def read(sent: ListSent) -> ListRead:
    """Where the importer would stop and ask, this guesses and says so."""
    try:
        show = read_show(sent.data)
        return ListRead(list(show.rows), settings=show.settings)
    except Faulty as faulty:
        if faulty.fault.code != "not-a-show":
            return ListRead(fault=faulty.fault)
    try:
        return _guessing(sent)
    except Problem:
        return ListRead(fault=Fault("unreadable" if sent.data.strip() else "empty"))


def _guessing(sent: ListSent) -> ListRead:
    try:
        return _as_told(sent)
    except Doubt as doubt:
        if doubt.code == "ambiguous" and not sent.columns:
            guess, code = replace(sent, columns="answer,clue"), "unsure-columns"
        elif doubt.code == "odd_mark" and not sent.separator:
            guess, code = replace(sent, separator=str(doubt.fields["mark"])), "unsure-separator"
        elif doubt.code == "take_turns" and not sent.columns:
            guess, code = replace(sent, columns="answer"), "unsure-separator"
        else:
            raise
    return replace(_guessing(guess), fault=Fault(code))


def _as_told(sent: ListSent) -> ListRead:
    language = language_of(Settings(language=sent.language))
    sheet = read_puzzles(
        sent.data,
        name=sent.name,
        columns=sent.columns or ("answer,clue" if sent.separator == "newline" else None),
        separator=sent.separator or None,
        language=language,
        labels=True,
        max_unpacked=MAX_UNPACKED,
    )
    unnamed = neutral_category(language)
    rows = [
        Row(p.answer, "" if p.category == unnamed else p.category, p.clue, kind or "round")
        for p, kind in zip(sheet.puzzles, sheet.kinds, strict=True)
    ]
    lost = sorted(sheet.rejected + sheet.duplicates, key=lambda row: row.line)
    left_out = [LeftOut(row.line, row.text, fault_for(row.code, row.fields)) for row in lost]
    found = ListRead(rows, left_out, fault=None if rows or lost else Fault("empty"))
    for grid in sheet.reading.grids[:1]:
        cells = [row for row in (grid.header, *grid.rows) if row][:_ROWS_SHOWN]
        found = replace(found, roles=grid.roles, cells=cells)
    return replace(found, separator=sent.separator)


@cache
def _by_category(alphabet: Alphabet) -> dict[str, list[Puzzle]]:
    found: dict[str, list[Puzzle]] = {}
    for _, puzzle in standard_pack(alphabet):
        found.setdefault(puzzle.category, []).append(puzzle)
    return found


def categories(settings: Settings) -> list[str]:
    return sorted(_by_category(language_of(settings).alphabet))


def from_category(show: Show, category: str, count: int, random: Random) -> list[Row]:
    language = language_of(show.settings)
    spelling = language.alphabet.spelling
    had = {spelling(row.answer) for row in show.rows}
    fresh = [
        Row(puzzle.answer, puzzle.category, puzzle.clue)
        for puzzle in _by_category(language.alphabet).get(category, ())
        if fits(puzzle.answer) and spelling(puzzle.answer) not in had
    ]
    return random.sample(fresh, min(count, len(fresh)))
