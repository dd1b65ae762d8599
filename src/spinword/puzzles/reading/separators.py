"""Finds what separates the cells of a text file, if anything does, and splits lines at it.

An answer that was split at its own comma or colon is put together again.
"""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from spinword.errors import Problem
from spinword.puzzles.reading import doubts, labels, words
from spinword.puzzles.reading.columns import HEADER_WITHIN, find_header, is_plain_header
from spinword.puzzles.reading.sheet import Columns, Hints
from spinword.puzzles.reading.words import repetition, sample, share

_THOUSANDS = re.compile(r"\d{3}\b.*[^\W\d]")
_MOST_CELLS = 200
_WEIGHED = 1000  # characters of a line
_QUOTED = r'"((?:[^"]++|""|(?!))*+)'


class Style(Struct, frozen=True):
    """How the cells were separated."""

    mark: str = ""  # the separator, if an answer could hold it as punctuation
    pair: bool = False  # a line is two parts at most, as in "Category: answer"


class Separator:
    """Splits as CSV does, but forgives spaces round quotes and quotes inside a cell."""

    def __init__(self, pattern: str, mark: str = "", *, pair: bool = False) -> None:
        self.style = Style(mark, pair)
        self._between = re.compile(pattern)
        self._closed = re.compile(rf'[ \xa0]*+{_QUOTED}"[ \xa0]*?(?={pattern}|\Z)')
        self._open = re.compile(rf" *+{_QUOTED}\Z")

    def split(self, text: str) -> list[str]:
        return self.split_quoted(text)[0]

    def described(self, texts: Sequence[str]) -> str:
        found = next(filter(None, map(self._between.search, texts)), None)
        if not found:
            raise Problem("No line has the separator that --separator or sep= names; correct it.")
        mark = found[0]
        return "tabs" if mark == "\t" else f'"{mark.strip()}"' if mark.strip() else "spaces"

    def closes_cell(self, text: str) -> bool:
        """Whether a quoted cell that runs on into this line ends there."""
        return bool(self._closed.match(f'"{text}'))

    def split_quoted(self, text: str) -> tuple[list[str], bool]:
        """The cells, and whether one of them opens a quote that the text does not close."""
        if '"' not in text:
            return self._between.split(text, _MOST_CELLS), False
        cells, at, unclosed = list[str](), 0, False
        while len(cells) < _MOST_CELLS:
            quoted = self._closed.match(text, at)
            gap = self._between.search(text, quoted.end() if quoted else at)
            if quoted:
                cells.append(quoted[1].replace('""', '"').strip())
            else:
                cells.append(text[at : gap.start() if gap else None])
                unclosed = unclosed or "\n" in cells[-1] or bool(self._open.match(text, at))
            if not gap:
                break
            at = gap.end()
        return cells, unclosed


WHOLE_LINE = Separator("(?!)")
# In order of trust, which settles a tie.
_USUAL = {
    "\t": Separator(r"\t"),
    "|": Separator(r"\|"),
    ";": Separator(";", ";"),
    ",": Separator(",", ","),
    "::": Separator("::"),
    "=>": Separator("=>|->|→"),
    ":": Separator(":", ":", pair=True),
    "-": Separator(r"\s(?:--?|[–—])(?=\s)|—", " -", pair=True),
    "=": Separator("=", "=", pair=True),
    "~": Separator("~"),
    " ": Separator(r"(?<=\S)  ++(?=\S)", " ", pair=True),
}
# Marks that an answer may hold even with no space after them.
_PUNCTUATION = (" -", " ")
_IN_NUMBER = re.compile(r"\d,\d{3}\b(?!,|$)|\d:\d\d|&#?\w+;")


def named(mark: str) -> Separator:
    """The separator that --separator or a `sep=` line names."""
    mark = "\t" if mark.lower() in ("tab", "\\t") else mark
    if mark in ("-", "/", "#", "@", "*"):  # answers hold these too
        return Separator(re.escape(mark), mark, pair=True)
    return _USUAL.get(mark) or Separator(re.escape(mark))


def choose(texts: list[str], hints: Hints) -> Separator | None:
    """The separator of a table, or None for a list with one answer on each line."""
    top = [text[:_WEIGHED] for text in texts[:HEADER_WITHIN]]
    headed: list[tuple[bool, int, int, Separator]] = []
    for separator in _USUAL.values():
        rows = [separator.split(text) for text in top]
        if (at := find_header(rows)) is not None and _heads(rows[at], rows[at + 1 :], separator):
            headed.append((not is_plain_header(rows[at]), at, len(headed), separator))
    if headed:
        return min(headed)[-1]
    if hints.columns and hints.columns.count == 1:
        return None
    texts = [_IN_NUMBER.sub("0", text[:_WEIGHED]) for text in sample(texts)]
    while len(texts) > 1 and words.sounds_like_title(texts[0]) and _is_words(texts[0]):
        texts = texts[1:]
    weighed = [(_weigh(separator, texts, hints), separator) for separator in _USUAL.values()]
    weight, best = max(weighed, key=lambda pair: pair[0])
    if weight >= 1 or (weight and hints.columns):
        return best
    if hints.columns and hints.columns.answer:
        raise Problem(
            "--columns names several columns but the file has one; leave the flag out, or say "
            "what separates them with --separator."
        )
    if weight and not hints.has_category:
        raise doubts.ambiguous(texts[-1])
    return None


def opens_with_category(text: str) -> bool:
    label, colon, _ = text.partition(":")
    return bool(colon) and words.is_category(label)


def split_labelled(text: str, *, habit: bool) -> tuple[str, str] | None:
    """The category and answer of a line that brings its own category into a bare list.

    With `habit`, several lines open with a well-known one, so it is no part of an answer.
    """
    found = re.match(r"([^:,;|\t]{2,40})(?::|[,;](?! )|[|\t])(.*\S.*)", text)
    if not found:
        return None
    label, answer = found.groups()
    contrast = words.is_category(label) and answer.isupper() and not label.isupper()
    sure = contrast or words.is_game_category(label) or (habit and opens_with_category(text))
    return (label, answer) if sure else None


def _is_words(text: str) -> bool:
    return not re.search(r"[\t|;:,=]", text)


def _heads(header: list[str], rows: list[list[str]], separator: Separator) -> bool:
    """Whether a header that was found with this separator is more than a coincidence."""
    known = sum(words.key(cell) in words.ALL_LABELS for cell in header)
    if separator.style.pair:
        return known > 1
    return known > 1 or share(rows, lambda row: len(row) > 1) > 0.5


def _weigh(separator: Separator, texts: Sequence[str], hints: Hints) -> float:
    """0 if the file is not split by this, under 1 if it may be, and more the surer that is."""
    mark = separator.style.mark
    rows = [row for text in texts if len(row := separator.split(text.lstrip("\t"))) > 1]
    if separator.style.pair:  # a mark at either end of a line is only punctuation
        rows = [row for row in rows if row[0].strip() and "".join(row[1:]).strip()]
    covered = len(rows) / max(len(texts), 1)
    if covered < 0.5:
        return 0
    sides = [[row[0].strip() for row in rows], [row[1].strip() for row in rows]]
    sides.append([row[-1].strip() for row in rows])
    known = max(share(side, words.is_category) for side in sides)
    weight = 1 + covered + 2 * known
    tight = share(rows, lambda row: any(not cell.startswith(" ") for cell in row[1:])) > 0.5
    if not mark or (tight and mark not in _PUNCTUATION):
        return weight + 0.5
    # What is left is punctuation that answers hold too, so it takes evidence.
    contrast = share(rows, lambda row: row[0].isupper() != row[-1].isupper()) > 0.7
    in_game = max(share(side, words.is_game_category) for side in sides)
    if known >= 0.5 and (contrast or (in_game >= 0.5 and covered > 0.5)):
        return weight
    if covered <= 0.6:
        return 0.5 * bool(hints.columns)
    if contrast or hints.columns or (known > 0.5 and len(rows) > 1):
        return weight
    if hints.labels and share(list(map(labels.kind_of, sides[0])), bool) > 0.6:
        return weight
    defines = covered > 0.8 and _defines(rows, mark)
    if defines and mark in (" -", "="):
        return weight
    if hints.has_category:
        return 0
    if defines and len(rows) > 2:
        return weight
    if known >= 0.5 or (known >= 0.2 and covered > 0.9):
        return weight
    if covered < 0.9 and repetition(sides[0]) < 0.5:
        return 0
    if repetition(sides[0]) >= 0.3 or (mark in (":", "=", ";") and len(rows) >= 3):
        return weight
    return 0.5 if len({len(row) for row in rows}) == 1 and mark != " " else 0


def _defines(rows: list[list[str]], mark: str) -> bool:
    """Whether each row is a term and then its definition, as flash cards are exported."""
    terms, texts = [row[0].strip() for row in rows], [mark.join(row[1:]) for row in rows]
    term, text = (share(side, lambda cell: len(cell.split())) for side in (terms, texts))
    return (
        len(rows) > 1
        and repetition(terms) < 0.2
        and text >= 2 * term
        and share(texts, words.is_sentence) >= 0.6
    )


def usual_width(rows: list[list[str]], style: Style) -> int:
    """How many columns the file means to have."""
    if style.pair or not rows:
        return 2
    if style.mark and _is_spaced(rows):
        return min(map(len, rows))
    counts = Counter(len(_glued(row, style) if style.mark else row) for row in rows)
    return max(2, max(sorted(counts), key=counts.__getitem__))


def whole_rows(rows: list[list[str]], style: Style, width: int) -> list[list[str]]:
    """Rows to judge the columns by, before it is known which one holds the answers."""
    if style.pair:
        return [_halved(row, style) for row in rows]
    if not style.mark:
        return rows
    if not _is_spaced(rows):
        rows = [_glued(row, style) if len(row) > width else row for row in rows]
    return [row for row in rows if len(row) == width] or rows


def mended(cells: list[str], place: Columns, width: int, style: Style) -> list[str]:
    """The row, with an answer or a clue that was split at its own punctuation whole again."""
    texts = sorted({place.answer, place.answer if place.clue is None else place.clue})
    # Where any mark may be the separator, the last text has the rest, unless capitals run on.
    after = "".join(cells[texts[0] + 1 : texts[0] + 2])
    if (style.pair or _is_spaced([cells])) and not (after.isupper() and texts[0] == place.answer):
        texts = texts[-1:]
    for at in texts:
        if len(cells) > max(width, at):
            cells = _joined(cells, at, width, style)
    return cells


def _joined(cells: list[str], at: int, width: int, style: Style) -> list[str]:
    end, last = at + 1, min(len(cells), at + 1 + len(cells) - width)
    while end < last and (style.pair or _is_punctuation(cells[end - 1], cells[end])):
        end += 1
    return [*cells[:at], style.mark.join(cells[at:end]), *cells[end:]]


def _is_spaced(rows: list[list[str]]) -> bool:
    """Whether every separator has a space after it, which hides those that are punctuation."""
    return share(rows, lambda row: all(cell[:1] in " " for cell in row[1:])) > 0.5


def _is_punctuation(before: str, after: str) -> bool:
    """Whether the mark between two cells was typed as in "READY, SET" or "1,000 YEARS"."""
    return after.startswith(" ") or (before[-1:].isdigit() and bool(_THOUSANDS.match(after)))


def _glued(row: list[str], style: Style) -> list[str]:
    cells = row[:1]
    for cell in row[1:]:
        if _is_punctuation(cells[-1], cell):
            cells[-1] += style.mark + cell
        else:
            cells.append(cell)
    return cells


def _halved(row: list[str], style: Style) -> list[str]:
    if len(row) > 2 and words.is_category(row[-1]) and not words.is_category(row[0]):
        return [style.mark.join(row[:-1]), row[-1]]
    return [row[0], style.mark.join(row[1:])]
