"""The host's lines in a room's language. A community's own file overrides any of them."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spinword import locales
from spinword.game.rules.alphabet import BLANK
from spinword.game.rules.schema import RuleSet
from spinword.show import formatting
from spinword.show.line_files import Lines, Medium, Plural, english, read_overrides
from spinword.show.understanding.words import own_names

if TYPE_CHECKING:
    from spinword.show.translation import Translation

SLASH = "/"
_SATS_PER_MBTC = 100_000

# The shipped rule sets' money, by its prefix and suffix.
_MONEY = {("$", ""): "money.dollars", ("", " sats"): "money.sats", ("", " points"): "money.points"}


class Counted(str):
    """Words that know their number, which can pick the plural form of a line that uses them."""

    __slots__ = ("n",)
    n: int

    def __int__(self) -> int:
        return self.n


def _counted(text: str, n: int) -> Counted:
    counted = Counted(text)
    counted.n = n
    return counted


class Catalogue(Lines):
    """Also writes numbers, lists, times and money, as the language of its lines does."""

    def __init__(self, lines: Mapping[str, tuple[str, ...]], translation: "Translation | None"):
        super().__init__(lines)
        self.translation = translation
        self.language = translation.language if translation else "en"
        self.decimal_point = translation.decimal_point if translation else "."
        self._seconds: dict[int, str] = {}  # in words, which every prompt needs

    # It never changes, so what is made from it can be cached, and shared between rooms.
    __hash__ = object.__hash__  # type: ignore[assignment]

    def but(self, lines: Mapping[str, tuple[str, ...]]) -> "Catalogue":
        return Catalogue({**self, **lines}, self.translation)

    def rewritten(self, rewrite: Callable[[str], str]) -> "Catalogue":
        def each(variants: tuple[str, ...]) -> tuple[str, ...]:
            if isinstance(variants, Plural):
                return Plural(list(map(each, variants.forms)), variants.field, variants.rule)
            return tuple(map(rewrite, variants))

        return self.but({key: each(variants) for key, variants in self.items()})

    def shipped(self, medium: Medium) -> "Catalogue":
        """That medium's own lines in this language, without a community's changes."""
        translation = self.translation
        return Catalogue(translation.lines[medium] if translation else english(medium), translation)

    def say(self, key: str, /, **fields: object) -> str:
        return self.worded(key, 0, fields)

    def worded(self, key: str, turn: int, fields: Mapping[str, Any]) -> str:
        variants = self[key]
        if type(variants) is Plural:
            n = int(fields[variants.field])
            if "n" not in fields:
                fields = {**fields, "n": self.number(n)}
            variants = variants.forms[variants.rule(n)]
        return variants[turn % len(variants)].format_map(fields)

    def text(self, text: str) -> str:
        """Something shipped that is written elsewhere. A community's own stays as it is."""
        if self.translation and (own := self.translation.texts.get(text)):
            return self.translation.in_own_words(own)
        return text

    def command(self, name: str) -> str:
        """As it is typed here. A slash command has only its English name."""
        prefix = self["help.prefix"][0]
        if self.translation and prefix != SLASH:
            name = self.translation.commands.get(name, name)
        return prefix + name

    def keyword(self, name: str) -> str:
        """As it is typed here, after a command."""
        return self.translation.keywords.get(name, name) if self.translation else name

    def english_name(self, command: str) -> str:
        own = self.translation.commands if self.translation else {}
        return next((name for name in own if own[name] == command), command)

    def number(self, n: int) -> Counted:
        return _counted(self.translation.number(n) if self.translation else f"{n:,}", n)

    def count(self, noun: str, n: int) -> Counted:
        return _counted(self.worded(f"count.{noun}", 0, {"n": self.number(n)}), n)

    def listed(self, items: Sequence[str], last: str = "and") -> str:
        return (self.translation or formatting).listed(items, last)

    def some_of(self, names: Sequence[str], most: int, total: int = 0) -> str:
        """The first few, and how many more there are, of `total` if not all are given."""
        named = list(names[:most])
        if (more := (total or len(names)) - len(named)) > 0:
            named.append(self.say("summary.more", count=self.number(more)))
        return self.listed(named)

    def duration(self, seconds: int) -> str:
        if seconds < 120:
            if seconds not in self._seconds:
                self._seconds[seconds] = self.worded("time.seconds", 0, {"n": seconds})
            return self._seconds[seconds]
        parts = zip(("hours", "minutes"), divmod(round(seconds / 60), 60), strict=True)
        return " ".join([self.say(f"time.{unit}", n=n) for unit, n in parts if n])

    def money(self, rules: RuleSet, amount: int) -> str:
        prefix, suffix = rules.money.prefix, rules.money.suffix
        if self.translation is None:
            return f"{prefix}{amount:,}{suffix}"
        if key := _MONEY.get((prefix, suffix)):
            return self.say(key, n=self.number(amount))
        return f"{prefix}{self.number(amount)}{suffix}"

    def prize(self, rules: RuleSet, amount: int) -> str:
        """Satoshis, in the unit that this game pays in, or else points."""
        if rules.for_points:
            return self.money(rules, amount)
        if rules.prizes.unit == "sats":
            return self.count("sats", amount)
        whole, part = divmod(amount, _SATS_PER_MBTC)
        fraction = f"{self.decimal_point}{part:05}".rstrip("0") if part else ""
        return f"{self.number(whole)}{fraction} mBTC"

    def appearances(self, n: int, letter: str) -> str:
        if not n:
            return self.say("count.no_appearances", letter=letter)
        words = self["count.in_words"][0].split(", ")
        number = words[n - 1] if n <= len(words) else n
        return self.worded("count.appearances", 0, {"n": n, "number": number, "letter": letter})

    def spoken(self, board: str) -> str:
        """Screen readers skip underscores, so blanks are counted out."""

        def spelt(word: str) -> str:
            runs = ["".join(run) for _, run in groupby(word, key=BLANK.__eq__)]
            return ", ".join(
                self.count("blanks", len(run)) if BLANK in run else " ".join(run) for run in runs
            )

        return " / ".join(spelt(word) if BLANK in word else word for word in board.split())


@cache
def load_catalogue(
    *,
    screen: bool = False,
    overrides: Path | None = None,
    language: str = "en",
    folder: Path | None = None,
) -> Catalogue:
    """`folder` holds a community's settings, and so any translation of its own."""
    lines = Catalogue({}, _translation(language, folder)).shipped("chat")
    if screen:
        lines = lines.but(lines.shipped("screen"))
    return lines.but(read_overrides(overrides)) if overrides else lines


@cache
def _translation(language: str, folder: Path | None) -> "Translation | None":
    folders = [locales.FOLDER, folder / "locales"] if folder else [locales.FOLDER]
    if not (paths := [path for each in folders if (path := each / language / "host.po").exists()]):
        return None
    from spinword.show.translation import Translation  # English needs none of Babel's data

    return Translation(paths, own_names(language, "commands"), own_names(language, "keywords"))


@cache
def with_prefix(catalogue: Catalogue, prefix: str, commands: frozenset[str]) -> Catalogue:
    """Each of these commands is written with another prefix. Other bots' commands stay."""
    written = re.compile(rf"(?<!\w)(?:!|{re.escape(catalogue['help.prefix'][0])})([^\W\d_]+)")

    def rewrite(found: re.Match[str]) -> str:
        if (name := catalogue.english_name(found[1])) not in commands:
            return found[0]
        return prefix + (name if prefix == SLASH else found[1])

    rewritten = catalogue.rewritten(lambda line: written.sub(rewrite, line))
    return rewritten.but({"help.prefix": (prefix,)})
