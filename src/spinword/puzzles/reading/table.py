"""Reads rows of cells, wherever they came from: the title, the header, then a puzzle a row."""

from collections import Counter
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from spinword.errors import Problem
from spinword.puzzles.reading import columns, labels, separators, words
from spinword.puzzles.reading.columns import HEADER_WITHIN, find_header, is_plain_header
from spinword.puzzles.reading.limits import MAX_ROWS, MAX_TABLES, check
from spinword.puzzles.reading.reasons import Reason, reason
from spinword.puzzles.reading.separators import Style
from spinword.puzzles.reading.sheet import Columns, Hints, Line, RawPuzzle
from spinword.puzzles.reading.tidy import printable
from spinword.puzzles.reading.words import repetition, sample, share
from spinword.spreadsheets import unguarded

TITLE = reason("title")


class _Layout(Struct, frozen=True):
    place: Columns
    style: Style
    width: int
    explained: set[int | None]  # the columns that are named, or that most rows fill
    loose: bool  # a line without a separator is an answer
    settled: bool  # by --columns


def read(lines: list[Line], hints: Hints, style: Style) -> list[RawPuzzle]:
    lines = [line for line in lines if line.fault or "".join(line.cells).strip()]
    if hints.labels:
        lines = labels.under_headings(lines)
    # Files that were pasted end to end each bring a header, perhaps in another order. A row with a
    # cell in capitals may be a puzzle, though, as every exported row is.
    starts = [
        at
        for at, line in enumerate(lines)
        if "ategor" in line.text
        and not any(cell.isupper() and len(cell) > 2 for cell in line.cells)
        and is_plain_header([cell for cell in line.cells if cell.strip()])
    ]
    if starts and starts[0] < HEADER_WITHIN:
        starts = starts[1:]
    bounds = pairwise([0, *starts, len(lines)])
    return [entry for start, end in bounds for entry in _table(lines[start:end], hints, style)]


def _table(lines: list[Line], hints: Hints, style: Style) -> list[RawPuzzle]:
    hints.reading.tables += 1
    check(hints.reading.tables, MAX_TABLES, "tables")
    at = find_header([line.cells for line in lines[:HEADER_WITHIN]])
    header = [] if at is None else lines[at].cells
    body = lines if at is None else [line for line in lines[at + 1 :] if line.cells != header]
    header = _join_board_rows(header, body)
    if not header and not hints.columns and (wide := _by_column(body)):
        hints.reading.note("a column for each category")
        return wide
    rows = [line.cells for line in sample(body) if not line.fault]
    rows = [row for row in rows if len(row) > 1] or rows
    if style.pair and len(rows) > 1 and len(set(map(len, rows))) == 1 and len(rows[0]) > 2:
        style = Style(style.mark)  # "7:Phrase:BREAK A LEG"
    width = len(header) or separators.usual_width(rows, style)
    kind = labels.column(header, rows) if hints.labels and not hints.columns else None
    if place := hints.columns:
        if rows and place.answer >= max(map(len, rows)):
            raise Problem("--columns names more columns than the file has; list them in order.")
        width = max(width, place.count)
    elif header:
        place = columns.from_header(_without(header, kind), [_without(r, kind) for r in rows])
    else:
        whole = separators.whole_rows(rows, style, width)
        whole = [_without(row, kind) for row in whole]
        whole = [row for row in whole if _filled(row) > 1] or whole
        # "Tools: saw" has its category first, but "saw: a tool with teeth" does not.
        defines = len(whole) > 2 and share(whole, lambda row: len(row[-1].split()) > 3) > 0.8
        first = style.pair and style.mark == ":" and not defines
        place = columns.from_content(whole, category_first=first)
        # Under headings, a second column is more likely a hint than a category.
        names = [_cell(row, place.category) for row in whole]
        if share(names, words.is_category) < 0.3 and all(line.heading for line in body):
            place = Columns(place.answer, clue=place.category if place.clue is None else place.clue)
    if kind is not None:
        place = replace(place, kind=kind)
    body = _under_outline(body, place)
    titles = [] if header else _titles(body, place)
    body = body[len(titles) :]
    if hints.labels:
        hints.reading.show(place, header, body)
    explained = {place.answer, place.category, place.clue, place.kind, *range(place.count)}
    explained |= {at for at, name in enumerate(header) if name.strip()}
    used = Counter(at for row in rows for at, cell in enumerate(row) if cell.strip())
    for column, count in used.items():
        if count >= max(2, len(rows) / 2) and (column < width or not style.mark):
            explained.add(column)
    hints.reading.note(_described(place, header, len(explained & set(used))))
    loose = style.pair or hints.has_category
    if not style.pair:
        _doubt_wrapped_rows(body, place, width, loose)
    layout = _Layout(place, style, width, explained, loose, settled=bool(hints.columns))
    # A title is passed over, but a full row may be a puzzle that was sorted above the header.
    above = [line for line in lines[: at or 0] if _filled(line.cells) >= _filled(header)]
    return [
        *(RawPuzzle(line.number, line.text, fault=TITLE) for line in titles),
        *(_above_header(line, layout) for line in above),
        *(_entry(line, layout) for line in body),
    ]


def _described(place: Columns, header: list[str], filled: int) -> str:
    read = {
        "answers": place.answer,
        "categories": place.category,
        "clues": place.clue,
        "kinds of round": place.kind,
    }
    parts = []
    for what, at in read.items():
        if at is not None:
            name = _cell(header, at)[:20]
            parts.append(f"{what} from column {at + 1}" + (f" ({name})" if name else ""))
    if (unread := filled - len(parts)) > 0:
        parts.append(f"{unread} more not read")
    return ", ".join(parts)


def _entry(line: Line, layout: _Layout) -> RawPuzzle:
    cells, place = line.cells, layout.place
    if len(cells) == 1 and (layout.loose or line.heading) and not words.is_game_category(cells[0]):
        answer = unguarded(cells[0])
        return RawPuzzle(line.number, line.text, line.heading, answer, line.fault, kind=line.kind)
    if len(cells) > layout.width and layout.style.mark:
        cells = separators.mended(cells, place, layout.width, layout.style)
    category, answer = _cell(cells, place.category), _cell(cells, place.answer)
    clue, kind = _cell(cells, place.clue), _cell(cells, place.kind)
    return RawPuzzle(
        line.number,
        line.text,
        category or line.heading,
        answer,
        line.fault or _fault(cells, category, answer, layout),
        clue,
        (labels.in_column(kind) if kind else "") or line.kind,
    )


def _fault(cells: list[str], category: str, answer: str, layout: _Layout) -> Reason | None:
    place = layout.place
    if len(cells) <= place.answer:
        return reason("no_column", column=place.answer + 1)
    if category.isupper() and not answer.isupper() and words.is_game_category(answer):
        return reason("swapped")
    cut = place.clue is not None and layout.style.mark and place.clue + 1 not in layout.explained
    if cut and (spare := _cell(cells, (place.clue or 0) + 1)):
        return reason("split_clue", text=printable(spare, 30))
    if answer and (spare := _unexplained(cells, layout)):
        return reason("spare_cell", text=printable(spare, 30))
    return None


def _unexplained(cells: list[str], layout: _Layout) -> str:
    """A cell which suggests that the answer was cut short at a separator."""
    at = layout.place.answer
    if not (following := _cell(cells, at + 1)):
        return ""
    if at + 1 == layout.place.category and following.isdigit() and not layout.settled:
        return following  # "Beverly Hills,90210"
    spare = (c for n, c in enumerate(cells) if n > at and n not in layout.explained and c.strip())
    # Lower case after capitals starts a remark or a category, unless spaces hide the difference.
    apart = cells[at].isupper() and following != following.upper()
    if at + 1 == layout.place.category:
        apart = apart or words.is_category(following)
    return "" if apart and not (at and cells[at].startswith(" ")) else next(spare, "")


def _doubt_wrapped_rows(body: list[Line], place: Columns, width: int, loose: bool) -> None:
    """Faults both halves of a row whose answer has a line break, with no quotes round it."""
    if share(sample(body), lambda line: len(line.cells) >= width) < 0.6:
        return
    known = {_cell(line.cells, place.category) for line in body if len(line.cells) >= width}
    for first, second in pairwise(body):
        if len(first.cells) != place.answer + 1 or len(second.cells) != width - place.answer:
            continue
        if place.answer:
            label = _cell(second.cells, place.category)
            wrapped = len(second.cells) > 1 and label not in known and not words.is_category(label)
        else:
            continues = second.cells[0].startswith("(")
            wrapped = width > 1 and (continues or (width > 2 and not loose and not first.heading))
        if wrapped and not first.fault:
            first.fault = second.fault = reason("wrapped", first=first.number, second=second.number)


def _cell(cells: list[str], at: int | None) -> str:
    return unguarded(cells[at].strip()) if at is not None and at < len(cells) else ""


def _without(cells: list[str], column: int | None) -> list[str]:
    return cells if column is None else ["" if at == column else c for at, c in enumerate(cells)]


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _join_board_rows(header: list[str], body: list[Line]) -> list[str]:
    """Makes one column of an answer that is kept as "Line 1", "Line 2" and so on."""
    parts = [at for at, label in enumerate(header) if words.is_board_row(label)][:8]
    if not parts or words.best_label(list(map(words.key, header)), words.ANSWER_LABELS):
        return header
    for line in body:
        answer = " ".join(_cell(line.cells, at) for at in parts)
        line.cells[parts[0] : parts[0] + 1] = [answer.strip()]
    return [*header[: parts[0]], "answer", *header[parts[0] + 1 :]]


def _under_outline(body: list[Line], place: Columns) -> list[Line]:
    """Where no row has both a category and an answer, each category heads the rows below it."""
    pairs = ((_cell(line.cells, place.category), _cell(line.cells, place.answer)) for line in body)
    if place.category is None or any(map(all, pairs)):
        return body
    heading, answers = "", []
    for line in body:
        if name := _cell(line.cells, place.category):
            heading = name
        else:
            line.heading = heading or line.heading
            answers.append(line)
    return answers or body


def _above_header(line: Line, layout: _Layout) -> RawPuzzle:
    if words.is_category(_cell(line.cells, layout.place.category)):
        return _entry(line, layout)
    return RawPuzzle(line.number, line.text, fault=reason("above_header"))


def _titles(body: list[Line], place: Columns) -> list[Line]:
    """The lines at the top of a file without a known header that are not puzzles."""
    if place.category is None and place.clue is None:
        return []
    count = 0
    for line in body[:-1][:5]:
        if line.fault or line.heading:
            break
        worded = _filled(line.cells) == 1 and words.sounds_like_title(line.text)
        # "Game night, March 3" above rows that have no space after their commas is one piece.
        spaced = _is_spaced(line) and not any(map(_is_spaced, body[count + 1 : count + 9]))
        # A spreadsheet pads its title to the table's width, so there it has to stand out.
        below = body[count + 1]
        apart = below.number > line.number + 1 or _cell(below.cells, place.answer).isupper()
        padded = apart and _filled(line.cells) == 1 and bool(line.cells[0].strip())
        lone = (len(line.cells) == 1 or spaced or padded) and not line.text.isupper()
        lone = lone and (place.category is not None or below.number > line.number + 1)
        if not (worded or (lone and not any(map(words.is_category, line.cells)))):
            break
        count += 1
    # A header in words that are not known here: the one row that breaks two patterns.
    first, *rest = [line.cells for line in body[count : count + 200]] or [[]]
    categories = [_cell(row, place.category) for row in rest]
    category, answer = _cell(first, place.category), _cell(first, place.answer)
    count += (
        place.category is not None
        and len(rest) >= 4
        and all(_cell(row, place.answer).isupper() for row in rest)
        and not answer.isupper()
        and len(answer.split()) == 1
        and category not in categories
        and not words.is_category(category)
        and (share(categories, words.is_category) > 0.7 or repetition(categories) > 0.5)
    )
    return body[:count]


def _is_spaced(line: Line) -> bool:
    return len(line.cells) > 1 and all(cell.startswith(" ") for cell in line.cells[1:])


def _by_column(body: list[Line]) -> list[RawPuzzle]:
    """The puzzles of a table that has a column for each category, if this is one."""
    if len(body) < 2:
        return []
    names = [cell for cell in body[0].cells if cell.strip()]
    below = [cell for line in body[1:50] for cell in line.cells if cell.strip()]
    if (
        len(names) < 2
        or share(names, words.is_category) <= 0.5
        or share(below, words.is_category) > 0.1
        or repetition(below) > 0.1
    ):
        return []
    check(sum(len(line.cells) - line.cells.count("") for line in body[1:]), MAX_ROWS, "rows")
    return [
        RawPuzzle(
            line.number, cell or line.text, _cell(body[0].cells, at), cell.strip(), line.fault
        )
        for line in body[1:]
        for at, cell in enumerate(line.cells)
        if cell.strip() or line.fault
    ]
