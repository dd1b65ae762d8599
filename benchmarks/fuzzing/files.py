"""What operators and translators write, and winners paste. Whatever is accepted is then used."""

import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random

from benchmarks.fuzzing.mutations import in_toml
from benchmarks.fuzzing.target import ROOT, SOURCE, Target, contents, saved
from spinword import languages, rule_files
from spinword.cli.common import load_settings
from spinword.errors import Problem
from spinword.game.view import view_of
from spinword.host.api.nights import next_night
from spinword.host.commands.table import COMMANDS
from spinword.prizes.wallets import parse_wallet
from spinword.puzzles.reading import read_puzzles
from spinword.rehearsal.script import read_script
from spinword.show.catalogue import Catalogue
from spinword.show.line_files import Plural, english, fields_in, read_overrides, shipped_lines
from spinword.show.translation import Translation
from spinword.show.understanding.grammar import Grammar
from spinword.show.understanding.meaning import meaning
from spinword.show.understanding.words import words_in
from tests.support.random_play import random_game

_HEADER = """msgid ""
msgstr ""
"Language: de\\n"
"POT-Creation-Date: 2026-01-02 03:04+0100\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=2; plural=(n%10==1 && n/100!=11 ? 0 : 1);\\n"
"""


def _examples(containing: str) -> list[bytes]:
    """The manual's TOML."""
    manual = b"".join(contents(ROOT / "docs", "*.md"))
    blocks = re.findall(rb"```toml\n(.*?)```", manual, re.DOTALL)
    return [block for block in blocks if re.search(containing.encode(), block)]


def rules() -> Target:
    def read(data: bytes) -> None:
        loaded = rule_files.load_rules(str(saved("rules.toml", data)))
        with suppress(Problem):
            languages.in_language(loaded, languages.load_language("ru"))
        for table, _ in islice(random_game(loaded, len(data)), 30 if loaded.seats else 0):
            view_of(table.game)

    files = contents(rule_files.FOLDER, "*.toml")
    return Target([re.sub(rb"(?m)^#.*\n", b"", each) for each in files], read, in_toml)


def language_files() -> Target:
    def read(data: bytes) -> None:
        language = languages.load_language(str(saved("language.toml", data)))
        alphabet = language.alphabet
        line = f"{alphabet.letters[:9]} & {alphabet.lower(alphabet.vowels)}"
        for listed in (line.encode(), b"caf\xe9 au lait"):
            with suppress(Problem):
                read_puzzles(listed, language=language)
        meaning(f"!help {line}", COMMANDS, alphabet=alphabet)
        Grammar(words_in(alphabet)).letters_in(line, 4)
        languages.in_language(rule_files.load_rules("satoshis"), language)

    files = contents(languages.FOLDER, "*.toml")
    return Target([re.sub(rb"(?m)^#.*\n", b"", each) for each in files], read, in_toml)


def _say_all(catalogue: Catalogue) -> None:
    for key, variants in catalogue.items():
        if variants is not english("chat")[key]:
            names = {field[1:-1] for field in fields_in(variants)}
            names |= {variants.field} if isinstance(variants, Plural) else set()
            for turn, number in enumerate((0, 1, 2, 200, 1000, 10**6, -5)):
                catalogue.worded(key, turn, dict.fromkeys(names, number))
    catalogue.listed([catalogue.number(1234567), catalogue.duration(4000), "c"], "or")


def catalogues() -> Target:
    def read(data: bytes) -> None:
        translation = Translation([saved("host.po", data)], {"spin": "drehen"}, {"week": "woche"})
        _say_all(Catalogue(translation.lines["chat"], translation))

    template = (SOURCE / "locales" / "host.pot").read_text("utf-8").split("\n\n")[1:]
    entries = []
    for entry in template:
        said = re.search(r'(?m)^msgid (".*"(\n".*")*)', entry)[1]
        filled = re.sub(r'(?m)^(msgstr\S*) ""$', lambda m, said=said: f"{m[1]} {said}", entry)
        entries.append(re.sub(r"(?m)^#[.:].*\n", "", filled))
    plurals, random = [each for each in entries if "msgid_plural" in each], Random(1)
    files = [[_HEADER, random.choice(plurals), *random.sample(entries, 2)] for _ in range(20)]
    return Target(["\n\n".join(each).encode() for each in files], read)


def host_lines() -> Target:
    def read(data: bytes) -> None:
        _say_all(Catalogue(english("chat"), None).but(read_overrides(saved("lines.toml", data))))

    groups = re.split(r"(?m)^(?=\[)", shipped_lines())
    return Target([group.encode() for group in groups if len(group) < 1500], read, in_toml)


def scripts() -> Target:
    seeds = [each for each in contents(ROOT / "tests/scenarios", "**/*.txt") if len(each) < 2000]
    return Target(seeds, lambda data: read_script(saved("script.txt", data)))


def settings() -> Target:
    def read(data: bytes) -> object:
        loaded = load_settings(saved("spinword.toml", data))
        chats = loaded.irc + loaded.twitch
        for room in (*loaded.web.rooms, *(room for chat in chats for room in chat.rooms)):
            next_night(room.nights, 1_800_000_000_000)
        return loaded.prize_packs, loaded.has_public_address, [chat.address for chat in chats]

    starter = Path(SOURCE, "cli", "spinword.toml").read_bytes()
    uncommented = b"\n".join(re.findall(rb"(?m)^#? ?(\[.*\]$|\w+ = .*)", starter))
    tables = re.split(rb"(?m)^(?=\[+\w+\])", uncommented)
    return Target(tables + _examples(r"\[(irc|twitch|web|discord|prizes)|database"), read, in_toml)


def wallets() -> Target:
    tested = b"".join(contents(ROOT / "tests/prizes", "*wallet*.py"))
    seeds = sorted(set(re.findall(rb'"([^"\n]*(?:\w{25}|@)[^"\n]*)"', tested)))

    def read(data: bytes) -> None:
        network = "bitcoin" if len(data) % 4 else "testnet"
        stored = parse_wallet(data.decode(errors="replace"), network)
        assert parse_wallet(stored, network) == stored

    return Target(seeds, read)


TARGETS = {
    each.__name__: each
    for each in (rules, language_files, catalogues, host_lines, scripts, settings, wallets)
}
