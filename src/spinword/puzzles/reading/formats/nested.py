"""Finds the puzzles in JSON, however it is nested."""

import re
from collections.abc import Iterator

from spinword.puzzles.reading import labels, table, words
from spinword.puzzles.reading.columns import find_header
from spinword.puzzles.reading.formats.json_values import Members, Node, line_of, parse, text_of
from spinword.puzzles.reading.limits import MAX_ROWS, check
from spinword.puzzles.reading.reasons import reason
from spinword.puzzles.reading.separators import Style
from spinword.puzzles.reading.sheet import Hints, Kind, Line, RawPuzzle

# json_values.py says why there is a `(?!)`.
_START = re.compile(r'(?:\s++|//[^\n]*+|/\*[^*]*+\*/|(?!))*+(?:\{\s*+["}/]|\[\s*+(?:["\[{\]/]|\Z))')
_QUOTED_HEADING = re.compile(r'\s*\["[^"\n]*"\]\s*\n\s*\w')
# Keys that hold puzzles without naming their category.
_HOLDERS = re.compile(
    r".*(puzzle|answer).*|(word|phrase)?(pack|list|bank)|data|item|entrie|record|row|result"
    r"|categorie|round|set|question|solution|value|content|easy|medium|hard|\d*"
)
_PACK_CATEGORY = words.keys("category category_name topic theme subject")
_FIELDS = words.ALL_LABELS | {"title"}
_PACK_TITLE = words.keys("name title label")
_ABOUT = _PACK_CATEGORY + _PACK_TITLE
_ABOUT += words.keys("meta metadata info settings config schema count tags")


def is_json(text: str, name: str) -> bool:
    if name.lower().endswith((".json", ".jsonl", ".ndjson")) and re.match(r"\s*(\{|\[\s*\W)", text):
        return True
    return bool(_START.match(text)) and not _QUOTED_HEADING.match(text)


def read(text: str, hints: Hints) -> list[RawPuzzle]:
    documents = parse(text.replace("\r\n", "\n").replace("\r", "\n"))
    hints.reading.note("JSON")
    entries = []
    for entry in _walk(documents[0] if len(documents) == 1 else documents, "", hints):
        entries.append(entry)
        check(len(entries), MAX_ROWS, "rows")
    return entries


def _walk(node: Node, category: str, hints: Hints) -> Iterator[RawPuzzle]:
    if isinstance(node, str):
        yield RawPuzzle(line_of(node), text_of(node), category, text_of(node))
        return
    check(len(node if isinstance(node, list) else node.pairs), MAX_ROWS, "rows")
    if isinstance(node, list):
        yield from _list(node, category, hints)
    elif rows := _zipped(node):
        yield from _list(rows, category, hints)
    elif entry := _record(node, category, hints):
        yield entry
    elif all(isinstance(value, str) for _, value in node.pairs):
        yield from _map(node, category, hints)
    else:
        yield from _pack(node, category, hints)


def _list(items: list[Node], category: str, hints: Hints) -> Iterator[RawPuzzle]:
    """Lists of values, and objects whose keys say nothing, are the rows of a table."""
    entries, rows, header = list[RawPuzzle](), list[Line](), list[str]()
    # [{"Phrase": "BREAK A LEG"}, {"Thing": "GARDEN HOSE"}]
    keyed = any(
        isinstance(item, Members)
        and len(item.pairs) == 1
        and words.key(item.pairs[0][0]) not in words.ALL_LABELS
        for item in items
    ) and all(isinstance(item, Members) and len(item.pairs) == 1 for item in items)
    for item in items:
        if isinstance(item, Members) and not keyed and (entry := _record(item, category, hints)):
            entries.append(entry)
        elif isinstance(item, str) or not (values := _flat(item)):
            entries += _walk(item, category, hints)
            check(len(entries), MAX_ROWS, "rows")
        else:
            cells = [text_of(value) for value in values]
            if isinstance(item, Members):
                names = [name for name, _ in item.pairs]
                if keyed:
                    cells = names + cells
                else:
                    header = header or names
                    by_name = dict(zip(names, cells, strict=True))
                    cells = [by_name.get(name, "") for name in header[:50]]
            text = ", ".join(map(text_of, values))
            rows.append(Line(line_of(values[0]), text, cells, category))
    if header and entries:
        entries += [RawPuzzle(row.number, row.text, fault=reason("no_key")) for row in rows]
    elif rows:
        named = [Line(0, "", header)] if find_header([header]) == 0 else []
        entries += table.read(named + rows, hints, Style())
    yield from sorted(entries, key=lambda entry: entry.line) if rows else entries


def _zipped(node: Members) -> list[Node]:
    """The records of an object that holds one list for each column."""
    lists = {name: value for name, value in node.pairs if isinstance(value, list) and _flat(value)}
    keys = [words.key(name) for name in lists]
    beside = {"category", "categorie", *words.CLUE_LABELS}
    if not (beside & set(keys) and words.best_label(keys, words.ANSWER_LABELS)):
        return []
    if len(set(map(len, lists.values()))) > 1:
        return []
    return [
        Members(list(zip(lists, row, strict=True))) for row in zip(*lists.values(), strict=True)
    ]


def _flat(node: list[Node] | Members) -> list[str]:
    """The values, if none of them holds others."""
    values = node if isinstance(node, list) else [value for _, value in node.pairs]
    flat = [value for value in values if isinstance(value, str)]
    return flat if len(flat) == len(values) else []


def _record(node: Members, category: str, hints: Hints) -> RawPuzzle | None:
    """The puzzle that this object is, if a key names its answer."""
    fields = {words.key(name): (name, value) for name, value in node.pairs}
    if _has_categories_for_keys(node):
        return None
    parts: list[str] = []
    for label in words.ANSWER_LABELS:
        if label in fields:
            name, value = fields[label]
            if isinstance(value, str):
                parts = [value]
            elif isinstance(value, list) and name in ("answer", "solution", "puzzle"):
                parts = _board_rows(value) if "category" in fields else []
            break
    else:
        rows = [value for key, (_, value) in fields.items() if words.is_board_row(key)]
        parts = _board_rows(rows)
    if not parts:
        return None
    answer = " ".join(map(text_of, parts))
    values = {key: value for key, (_, value) in fields.items()}
    kind: Kind = ""
    for label in words.KIND_LABELS if hints.labels else ():
        if not kind and (kind := labels.in_column(_first(values, (label,)))):
            del values[label]
    stated, clue = _first(values, words.CATEGORY_LABELS), _first(values, words.CLUE_LABELS)
    if not stated and words.is_category(clue) and clue == _first(values, words.LOOSE_CLUE_LABELS):
        stated, clue = clue, ""
    category = stated or category
    for name, value in node.pairs:
        used = isinstance(value, str) and text_of(value) in (category, clue or category)
        if value is parts[0]:
            hints.reading.note(f'answers from the key "{name[:20]}"')
        elif value not in parts and words.key(name) in values and not used:
            _pass_over(name, value, hints)
    text = f"{category[:100]}: {answer}" if category else answer
    return RawPuzzle(line_of(parts[0]), text, category, answer, clue=clue, kind=kind)


def _pass_over(name: str, value: Node, hints: Hints) -> None:
    while not isinstance(value, str):  # down to its first value, which knows its line
        inner = value if isinstance(value, list) else [pair[1] for pair in value.pairs[:1]]
        if not inner:
            return
        value = inner[0]
    hints.reading.pass_over("other JSON key", line_of(value), name)


def _has_categories_for_keys(node: Members) -> bool:
    """Whether a key "Phrase" stands among other categories, and so is not the answer's label."""
    names = [name for name, _ in node.pairs]
    others = [name for name in names if words.key(name) not in _FIELDS]
    if "Phrase" in names and len(others) == len(names) - 1 > 0:
        return True
    return any(map(words.is_game_category, others))


def _board_rows(values: list[Node]) -> list[str]:
    rows = _flat(values)
    return rows if len(rows) <= 4 and all(len(text_of(row)) <= 14 for row in rows) else []


def _first(fields: dict[str, Node], ranked: tuple[str, ...]) -> str:
    for label in ranked:
        value = fields.get(label)
        if isinstance(value, Members):
            value = dict(value.pairs).get("name")
        elif isinstance(value, list) and len(value) == 1:
            value = value[0]
        if isinstance(value, str) and text_of(value).strip():
            return text_of(value)
    return ""


def _map(node: Members, category: str, hints: Hints) -> Iterator[RawPuzzle]:
    """An object from categories to answers, or the other way round."""
    rows = []
    for name, value in node.pairs:
        if isinstance(value, str) and not (name.islower() and _is_about(name)):
            text = text_of(value)
            rows.append(Line(line_of(value), f"{name}: {text}", [name, text], category))
        else:
            _pass_over(name, value, hints)
    yield from table.read(rows, hints, Style())


def _pack(node: Members, category: str, hints: Hints) -> Iterator[RawPuzzle]:
    """An object that holds puzzles, beside whatever it says about them."""
    fields = {words.key(name): value for name, value in node.pairs}
    stated = _first(fields, _PACK_CATEGORY)
    title = _first({k: v for k, v in fields.items() if isinstance(v, str)}, _PACK_TITLE)
    lists = [name for name, value in node.pairs if not isinstance(value, str)]
    holders = {name for name in lists if _holds(name, named=bool(stated or title), of=len(lists))}
    # The name of a pack will do as a category, but gives way to --category.
    if words.sounds_like_title(title) or (hints.has_category and not words.is_category(title)):
        title = ""
    category = stated or title or category
    for name, value in node.pairs:
        key, values = words.key(name), [value] if isinstance(value, str) else _flat(value)
        if key == "categorie" and isinstance(value, list) and values:
            _pass_over(name, value, hints)  # only the names of the categories in use
        elif name in holders:
            yield from _walk(value, category, hints)
        elif words.is_category(name) and not (name.islower() and _is_about(name)):
            yield from _walk(value, name, hints)
        elif key in _ABOUT or (isinstance(value, str) and (holders or _is_about(name))):
            _pass_over(name, value, hints)
        elif not values:
            yield from _walk(value, category if _is_about(name) else name, hints)
        elif not holders or (name[:1].isupper() and isinstance(value, list)):
            yield from _walk(value, name, hints)
        elif isinstance(value, Members) and (entry := _record(value, category, hints)):
            yield entry
        elif not _is_about(name) and any(map(str.isalpha, "".join(values))):
            text = f"{name}: {', '.join(map(text_of, values))}"
            yield RawPuzzle(line_of(values[0]), text, fault=reason("outside_list"))
        else:
            _pass_over(name, value, hints)


def _holds(name: str, *, named: bool, of: int) -> bool:
    """Whether a key only says "here are puzzles", so that it is not their category."""
    key = words.key(name)
    if _HOLDERS.fullmatch(key) and (name.islower() or " " not in name):
        return True
    # "phrases" is a category among other categories, and a mere holder on its own.
    lone = named or (of == 1 and name.islower())
    return lone and key in (*words.ANSWER_LABELS, "game")


def _is_about(name: str) -> bool:
    key = words.key(name)
    return key in _ABOUT or key in words.OTHER_LABELS
