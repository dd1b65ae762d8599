"""Reading a rehearsal script. docs/rehearsals.md defines it."""

import re
from pathlib import Path

from msgspec import Struct

from spinword.errors import Problem
from spinword.game.puzzle import Puzzle
from spinword.game.rules.alphabet import Alphabet
from spinword.game.rules.schema import Round, RuleSet
from spinword.game.wedges import WEDGES
from spinword.languages import Language, in_language, load_language
from spinword.puzzles.reading.tidy import clean_answer, tidy
from spinword.rule_files import load_rules
from spinword.text import one_line, read_text

OPERATOR = "host"

_NUMBER = r"\$?[0-9][0-9,]{0,14}"
_SPEECH = re.compile(r"\s*([^\s:]+?)(\s*\(private\))?:(.*)", re.IGNORECASE)
_WEDGE = "|".join((_NUMBER, "top", *WEDGES))
_EXPECTATIONS = {
    "segment": ("toss-up|round [0-9]{1,2}|tiebreak|bonus|over|abandoned", "a segment"),
    "control": (r"\S+", "NAME or nobody"),
    "board": (".+", "the board"),
    "money": (rf"\S+ {_NUMBER} {_NUMBER}", "NAME ROUND BANKED"),
    "hidden": ("both|vowels|consonants|none", "both, vowels, consonants or none"),
    "rate": (_NUMBER, "a whole number"),
    "refused": ("", "nothing more"),
    "winner": (r"\S+", "NAME"),
    "prize": (rf"\S+ {_NUMBER}", "NAME SATS"),
    "points": (rf"\S+ {_NUMBER}", "NAME POINTS"),
    "seats": (".+", "names, or nobody"),
    "queue": (".+", "names, or nobody"),
    "team": (r"\S+ .+", "NAME TEAM"),
    "champion": (r"\S+", "NAME or nobody"),
}


class Unreadable(Problem):
    pass


class Speech(Struct, frozen=True):
    name: str
    text: str
    private: bool = False


class Wait(Struct, frozen=True):
    ms: int


class Expectation(Struct, frozen=True):
    line: int
    kind: str
    value: str


class Staging(Struct, frozen=True):
    line: int
    value: int | str


class Script(Struct):
    path: Path
    language: Language
    language_name: str  # a code, or a file's whole path
    language_line: int
    rules: RuleSet | None = None
    rules_name: str = ""  # as written
    players: list[str] = []
    raffle: list[str] = []
    puzzles: list[Puzzle] = []
    wedges: list[Staging] = []
    final_spins: list[Staging] = []
    envelopes: list[Staging] = []
    gambles: list[bool] = []
    steps: list[Speech | Wait | Expectation] = []

    @property
    def begins_at_once(self) -> bool:
        """A crowd needs no players, and so begins unless the script opens its game itself."""
        if not self.rules or not self.rules.crowd:
            return bool(self.players)
        first = next((step.text for step in self.steps if isinstance(step, Speech)), "")
        return not first.strip().lower().startswith("!wheel")

    def unreadable(self, line: int, reason: str) -> Unreadable:
        return Unreadable(f"{self.path}:{line}: {reason.rstrip('.')}.")


def number(text: str) -> int:
    return int(text.lstrip("$").replace(",", ""))


def names_in(text: str) -> list[str]:
    return text.replace(",", " ").split()


def read_script(path: Path) -> Script:
    script = _in_its_language(path)
    for line, text in enumerate(_lines(path, script.language.code_page), 1):
        try:
            _read_line(script, line, text)
        except Problem as problem:
            raise script.unreadable(line, str(problem)) from None
    if script.rules is None:
        raise Unreadable(f"{path} needs a `rules` line.")
    _check_staging(script, script.rules)
    return script


def _lines(path: Path, code_page: str) -> list[str]:
    try:
        return read_text(path, code_page).split("\n")
    except Problem as problem:
        raise Unreadable(str(problem)) from None


def _in_its_language(path: Path) -> Script:
    """It is read first, since it settles the file's code page and what a puzzle may hold."""
    script = Script(path, load_language("en"), "en", 0)
    for line, text in enumerate(_lines(path, "latin_1"), 1):
        keyword, _, name = one_line(text).partition(" ")
        if keyword.lower() == "language":
            if name.lower().endswith(".toml"):
                beside = path.parent / name
                name = str((beside if beside.is_file() else Path(name)).absolute())
            try:
                return Script(path, load_language(name), name, line)
            except Problem as problem:
                raise script.unreadable(line, str(problem)) from None
    return script


def _read_line(script: Script, line: int, text: str) -> None:
    keyword, _, rest = one_line(text).partition(" ")
    if not keyword or keyword.startswith("#"):
        return
    if speech := _SPEECH.fullmatch(text):
        _step(script, Speech(one_line(speech[1]), speech[3], private=bool(speech[2])))
        return
    match keyword.lower():
        case "rules" if script.rules is None:
            rules = load_rules(rest, script.path.parent, Path())
            script.rules = in_language(rules, script.language)
            script.rules_name = rest
        case "players" if not script.players:
            script.players = _players(script, names_in(rest))
        case "language" if line == script.language_line:
            if script.players or script.steps:
                raise Problem("put `language` before `players`, and any chat, `wait` or `expect`")
        case "rules" | "players" | "language":
            raise Problem(f"a script has one `{keyword}` line")
        case "puzzle":
            script.puzzles.append(_puzzle(rest, script.language.alphabet))
        case "wedge":
            wedge = _matching(_WEDGE, rest.lower(), "`wedge` takes a value or a wedge's name")
            script.wedges.append(Staging(line, wedge if wedge[0].isalpha() else number(wedge)))
        case "final-spin":
            given = _matching(_NUMBER, rest, "`final-spin` takes a round's number")
            script.final_spins.append(Staging(line, number(given)))
        case "envelope":
            given = _matching(_NUMBER, rest, "`envelope` takes a number of satoshis")
            script.envelopes.append(Staging(line, number(given)))
        case "gamble":
            given = _matching("wins|loses", rest.lower(), "`gamble` takes wins or loses")
            script.gambles.append(given == "wins")
        case "raffle":
            script.raffle += names_in(_matching(".+", rest, "`raffle` takes names"))
        case "wait":
            seconds = _matching(r"[0-9]{1,9}(\.[0-9]*)?|\.[0-9]+", rest, "`wait` takes seconds")
            _step(script, Wait(round(float(seconds) * 1000)))
        case "expect":
            _step(script, _expectation(line, rest))
        case _:
            raise Problem(f"no line starts with {keyword[:40]!r}; to speak, write NAME: text")


def _matching(pattern: str, text: str, complaint: str) -> str:
    if not re.fullmatch(pattern, text, re.IGNORECASE | re.ASCII):
        raise Problem(f"{complaint}, not {text[:40]!r}")
    return text


def _step(script: Script, step: Speech | Wait | Expectation) -> None:
    if script.rules is None:
        raise Problem("put the `rules` line first")
    script.steps.append(step)


def _players(script: Script, names: list[str]) -> list[str]:
    if script.rules is None:
        raise Problem("put the `rules` line before `players`")
    if script.steps:
        raise Problem("the game begins here: put `players` before any chat, `wait` or `expect`")
    if len(names) != script.rules.seats and not script.rules.crowd:
        raise Problem(f"{script.rules.name} needs {script.rules.seats} players, not {len(names)}")
    if len({name.casefold() for name in names} - {OPERATOR, "nobody"}) != len(names):
        raise Problem("each player needs a name of their own, other than host and nobody")
    return names


def _puzzle(text: str, alphabet: Alphabet) -> Puzzle:
    category, bar, given = text.partition("|")
    if not bar or not category.strip():
        raise Problem("write a puzzle as `puzzle CATEGORY | ANSWER`")
    answer, fault = clean_answer(given, alphabet)
    if fault:
        raise Problem(f"that puzzle cannot be played ({fault})")
    return Puzzle(tidy(category), answer)


def _expectation(line: int, text: str) -> Expectation:
    kind, _, value = text.partition(" ")
    if (kind := kind.lower()) not in _EXPECTATIONS:
        raise Problem(f"`expect` takes one of {', '.join(_EXPECTATIONS)}, not {kind[:40]!r}")
    pattern, wanted = _EXPECTATIONS[kind]
    return Expectation(line, kind, _matching(pattern, value, f"`expect {kind}` takes {wanted}"))


def _check_staging(script: Script, rules: RuleSet) -> None:
    rounds = [segment for segment in rules.segments if isinstance(segment, Round)]
    possible = [count for count, segment in enumerate(rounds, 1) if segment.final_spin_chance]
    for staged in script.final_spins:
        if staged.value not in possible:
            reason = f"round {staged.value} of {rules.name} cannot begin with the Final Spin"
            raise script.unreadable(staged.line, reason)
    for staged in script.envelopes:
        if not rules.bonus or staged.value not in rules.bonus.envelopes:
            raise script.unreadable(staged.line, f"no envelope in {rules.name} holds that much")
