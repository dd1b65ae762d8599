"""The host's lines in another language, from its host.po. English rooms never import this.

An entry's context is its line's key, and each row of its text is one variant.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from gettext import c2py
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.lists import format_list
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, get_decimal_symbol
from msgspec import Struct

from spinword.errors import Problem
from spinword.show.line_files import (
    FOLDER,
    MEDIA,
    Medium,
    Plural,
    english,
    fields_for,
    fields_in,
    mistakes,
)
from spinword.text import excerpt, one_line
from spinword.toml_files import read_toml

_NO_BREAK = "\xa0"  # which French puts before ! and ?
TEXT = "text"  # the context of what is written elsewhere, such as a rule set's summary
_MOST_FORMS = 9
_MARKED = re.compile(r"`(\w+)`")


class Notes(Struct):
    fields: dict[str, str]
    lines: dict[str, str]
    plurals: dict[str, str]


@cache
def notes() -> Notes:
    return read_toml(FOLDER / "notes.toml", Notes)


def context_of(medium: Medium, key: str) -> str:
    return key if medium == "chat" else f"{medium}:{key}"


def counted_by(medium: Medium, key: str) -> str:
    """The field whose number picks the line's plural form, if any."""
    field, shipped = notes().plurals.get(key, "n"), english(medium)[key]
    return field if isinstance(shipped, Plural) or f"{{{field}}}" in fields_in(shipped) else ""


def fields_to_translate(medium: Medium, key: str) -> set[str]:
    known = fields_for(medium, key)
    return known | {"{n}"} if counted_by(medium, key) else known


def _read(path: Path) -> Catalog:
    """Babel sets aside room for as many forms as the header claims, in every entry."""
    data = path.read_bytes()
    for claimed in re.findall(rb"nplurals\s*=[\s+]*([\d_]+)", re.sub(rb'"\s*"', b"", data), re.I):
        if int(claimed) > _MOST_FORMS:
            raise Problem(f"{path}: `nplurals` is over the limit of {_MOST_FORMS} plural forms.")
    return read_po(BytesIO(data), abort_invalid=True)


def _form(rule: Callable[[int], int], forms: int, n: int) -> int:
    """Not every number can be tried beforehand. Where the rule fails, the last form is used."""
    try:
        return form if 0 <= (form := rule(n)) < forms else forms - 1
    except ArithmeticError:
        return forms - 1


class Translation:
    def __init__(
        self, paths: Sequence[Path], commands: Mapping[str, str], keywords: Mapping[str, str]
    ) -> None:
        """A later file's entries replace an earlier one's. What none has stays English."""
        self.commands, self.keywords = commands, keywords  # this language's, by their English names
        self.lines = {medium: dict(english(medium)) for medium in MEDIA}
        self.texts: dict[str, str] = {}
        for path in paths:
            try:
                entries = _read(path)
                self._locale = Locale.parse(entries.locale_identifier or path.parent.name)
                self._take(entries, path)
            except UnknownLocaleError as error:
                raise Problem(
                    f"{path}: numbers cannot be written for `{excerpt(error.identifier)}`: "
                    "put a language that writes them alike in its Language header."
                ) from None
            except Problem:
                raise
            except Exception as error:  # Babel and gettext fail in many ways on a damaged file
                raise Problem(
                    f"{path} cannot be read as a gettext catalogue ({excerpt(str(error))}): "
                    "`msgfmt --check` shows where."
                ) from None
        self.language = self._locale.language
        self.decimal_point = get_decimal_symbol(self._locale)
        self.number = lru_cache(maxsize=4096)(self._number)

    def _take(self, entries: Catalog, path: Path) -> None:
        rule = c2py(entries.plural_expr)
        keys = {context_of(m, key): (m, key) for m in MEDIA for key in english(m)}
        for entry in entries:
            written = [entry.string] if isinstance(entry.string, str) else entry.string or [""]
            if entry.fuzzy or not all(written):
                continue
            if entry.context == TEXT:
                self.texts[str(entry.id)] = text = one_line(written[0])
                for mistake in mistakes([text], fields_in([str(entry.id)])):
                    raise Problem(f"{path}: `{excerpt(str(entry.id))}` {mistake}.")
            elif entry.context in keys:  # any other is left from an earlier release
                medium, key = keys[entry.context]
                forms = [self._variants(each) for each in written]
                for form in forms:
                    for mistake in mistakes(form, fields_to_translate(medium, key)):
                        raise Problem(f"{path}: `{entry.context}` {mistake}.")
                if field := counted_by(medium, key):
                    if not all(0 <= rule(n) < len(forms) for n in range(200)):
                        raise Problem(f"{path}: `{entry.context}` needs every plural form.")
                    self.lines[medium][key] = Plural(forms, field, partial(_form, rule, len(forms)))
                else:
                    self.lines[medium][key] = forms[0]

    def _variants(self, text: str) -> tuple[str, ...]:
        text = re.sub(r"(?<!\w)!(\w+)", lambda c: "!" + self.commands.get(c[1], c[1]), text)
        text = self.in_own_words(text)
        rows = (_NO_BREAK.join(map(one_line, row.split(_NO_BREAK))) for row in text.split("\n"))
        return tuple(filter(None, rows))

    def in_own_words(self, text: str) -> str:
        """With this language's name for each `keyword` or `command`."""
        return _MARKED.sub(lambda w: self.keywords.get(w[1]) or self.commands.get(w[1], w[1]), text)

    def _number(self, number: int) -> str:
        """Few fonts have the narrow space that French groups its digits by."""
        return format_decimal(number, locale=self._locale).replace("\u202f", _NO_BREAK)

    def listed(self, items: Sequence[str], last: str) -> str:
        return format_list(items, "or" if last == "or" else "standard", self._locale)
