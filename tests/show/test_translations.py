"""The host's catalogues: complete, with the right fields and commands, and no English left."""

import re

import pytest
from babel.messages.pofile import read_po

from spinword.errors import Problem
from spinword.frontends.discord import words
from spinword.frontends.discord.board.controls import controls
from spinword.frontends.discord.board.sketch import alt_text, sketch_of
from spinword.frontends.discord.gatherings.panels import NONE
from spinword.frontends.terminal.screen import controls as keys
from spinword.frontends.terminal.screen import strips
from spinword.frontends.terminal.screen.animation import Picture, at_rest, frames
from spinword.frontends.terminal.screen.help import draw_help
from spinword.frontends.terminal.screen.podiums import draw_podiums
from spinword.game.state import COLOURS
from spinword.host.api.options import LEVELS
from spinword.host.commands.table import COMMANDS
from spinword.languages import load_language
from spinword.locales import FOLDER, translated
from spinword.locales.host_template import template
from spinword.show.catalogue import load_catalogue
from spinword.show.line_files import fields_in
from spinword.show.understanding.words import words_in
from tests.support.hosting import Channel, person
from tests.support.programs import until
from tests.support.virtual_time import skip_idle_time

LANGUAGES = translated("host")
COMMAND = re.compile(r"(?<![\w}])[!/]([^\W\d_]+)")
LONGEST = {"button": 80, "form": 45, "key_help": 66}


def entries(path):
    with path.open("rb") as source:
        return {(m.context, m.id): m for m in read_po(source) if m.id}


def variants(text):
    return "\n".join([text] if isinstance(text, str) else text).split("\n")


def test_the_template_is_up_to_date():
    advice = "run python -m spinword.locales.host_template"
    assert (FOLDER / "host.pot").read_text("utf-8") == template(), advice


@pytest.mark.parametrize("language", sorted({"es", "de", "fr", "ru", *LANGUAGES}))
def test_every_line_is_translated_from_todays_english(language):
    wanted, found = entries(FOLDER / "host.pot"), entries(FOLDER / language / "host.po")
    done = {key for key, entry in found.items() if all(variants(entry.string)) and not entry.fuzzy}
    assert wanted.keys() ^ done == set()
    copied = [key for key in done if found[key].string == key[1]]
    word = re.compile(r"(?<![{\w])[a-z]{3,}")  # one alone may be the same in both languages
    assert [key for key in copied if len(word.findall(variants(key[1])[0])) > 1] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_translation_keeps_each_lines_fields_and_commands(language):
    for (key, english), entry in entries(FOLDER / language / "host.po").items():
        needed = set.intersection(*[fields_in([each]) for each in variants(english)])
        commands = set(COMMAND.findall(variants(english)[0]))
        for line in variants(entry.string):
            assert needed <= fields_in([line]), key
            assert set(COMMAND.findall(line)) == commands, key
            assert (" ({time})" in line) == (" ({time})" in variants(english)[0]), key
            assert len(line) <= LONGEST.get(key.partition(".")[0], 400), key


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("prefix", ["!", "?"])
async def test_every_command_that_the_host_names_is_understood(host, language, prefix):
    room = (await Channel.open(host, language=language, packs=("standard",), prefix=prefix)).room
    lines = room.catalogue
    said = " ".join(line for key in lines if not key.startswith("terminal.") for line in lines[key])
    named = set(re.findall(r"(?<![\w}])[!?]\w+", said))
    assert lines.command("spin") in named and lines.command("spin") != f"{prefix}spin"
    assert [each for each in named if not room.understand(person("ann"), each)] == []
    for name in {spec.name for spec in COMMANDS.values()}:
        assert room.understand(person("ann"), lines.command(name)).name == name


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_host_names_keywords_as_they_are_typed_in_its_language(language):
    lines, heard = load_catalogue(language=language), words_in(load_language(language).alphabet)
    own = lines.translation.keywords
    assert f"{lines.command('wheel')} {own['teams']} " in lines.say("teams.none") + " "
    for kind, names in (("level", LEVELS), ("colour", COLOURS)):
        assert [heard.keyword(lines.say(f"{kind}.{n}"), names) for n in names] == list(names)
    english = {name for name in own if heard.of(name) != heard.of(own[name])}
    for (key, source), entry in entries(FOLDER / language / "host.po").items():
        text = " ".join(variants(entry.string))
        assert set(re.findall(r"`(\w+)`", text)) <= {*own, *lines.translation.commands}, key
        bare = set(re.findall(r"(?<![!/{`\w])\w+", text)) & set(variants(source)[0].split())
        assert not bare & english, (key, source)


@pytest.mark.parametrize("language", LANGUAGES)
def test_discord_is_told_only_of_slash_commands_that_it_has(language):
    lines = words.reworded(load_catalogue(language=language), frozenset(COMMANDS), typing=False)
    said = " ".join(line for key in lines if not key.startswith("terminal.") for line in lines[key])
    assert set(COMMAND.findall(said)) - set(COMMANDS) == {"msg"}


def test_russian_has_three_plural_forms_and_its_own_numbers():
    lines = load_catalogue(language="ru")
    points = [lines.count("points", n) for n in (1, 3, 11, 21, 1500)]
    assert points == ["1 очко", "3 очка", "11 очков", "21 очко", "1\xa0500 очков"]
    assert [lines.appearances(n, "К") for n in (2, 5)] == ["Две буквы К", "Пять букв К"]
    assert lines.listed(["А", "Б", "В"], "or") == "А, Б или В"


async def test_rooms_share_a_catalogue_and_may_replace_its_lines(host, tmp_path):
    (own := tmp_path / "own.toml").write_text('[game]\njoined = "Ahoy {name}: !spin"\n')
    options = {"language": "es", "packs": ("standard",)}
    one, two = [await Channel.open(host, key, **options) for key in ("a", "b")]
    assert one.room.catalogue is two.room.catalogue
    three = await Channel.open(host, "c", lines=str(own), **options)
    await three.say("ann", "!ruleta")
    assert "Ahoy ann: !spin" in three.text and "Quedan 2 plazas" in three.text


async def test_a_teams_colour_may_be_typed_without_its_dots(host):
    channel = await Channel.open(host, language="ru", packs=("standard",))
    await channel.say("ann", "!колесо teams")
    await channel.say("bob", "!команда желтый")
    assert "bob в команде «Жёлтый»." in channel.text


def test_a_language_with_only_an_alphabet_has_the_english_host():
    assert load_catalogue(language="pl") == load_catalogue()


def test_a_wrong_field_in_a_communitys_catalogue_is_refused_with_its_key(tmp_path):
    (folder := tmp_path / "locales/pl").mkdir(parents=True)
    entry = 'msgctxt "game.back"\nmsgid "Welcome back, {name}!"\nmsgstr "Witaj, {imie}!"\n'
    (folder / "host.po").write_text(entry)
    with pytest.raises(Problem, match=re.escape("`game.back` uses {imie}")):
        load_catalogue(language="pl", folder=tmp_path)


def move(game, view, seat):
    """A little of everything, and then the answer."""
    legal, letters, answer = view.legal[seat], game.rules.letters, game.board and game.board.puzzle
    if "pick" in legal:
        return f"pick {game.rules.bonus.labels[0]}"
    free = [c for c in letters.letters if c not in view.called]
    vowels, others = ([c for c in free if (c in letters.vowel_set) is v] for v in (True, False))
    if "letters" in legal:
        return f"letters {''.join(others[:3])}{vowels[0]}"
    if "call" in legal:
        return f"call {next((c for c in others[1:] if c in answer.answer), others[0])}"
    if "buy" in legal and len(view.called) == 2:
        return f"buy {vowels[0]}"
    if "spin" in legal and len(view.called) < 2:
        return "spin 7"
    verb = next(verb for verb in ("buzz", "solve", "gamble") if verb in legal)
    return verb if verb == "gamble" else f"{verb} {answer.answer}"


async def whole_game(host, language, rules, medium, names):
    channel = await Channel.open(host, medium=medium, language=language, packs=("standard",))
    await channel.room.connect(None)
    command = channel.room.catalogue.command
    await channel.begin(names, rules)
    table = channel.table
    while await until(lambda: table.game.ended or any(channel.view.legal)) and not table.game.ended:
        seat = next(seat for seat, legal in enumerate(channel.view.legal) if legal)
        verb, _, argument = move(table.game, channel.view, seat).partition(" ")
        reply = await channel.say(names[seat], f"{command(verb)} {argument}")
        assert not reply.refusal, channel.text
    for asked in ("help", "rules", "top", "stats", "balance", "queue", "spin"):
        await channel.say(names[0], command(asked))
    return channel


def drawn(update):
    """Every word that Discord's board and the terminal would show."""
    scene = update.scene
    yield alt_text(sketch_of(scene))
    for control in controls(scene, NONE).children:
        yield getattr(control, "label", "") or getattr(control, "placeholder", "")
    pictures = [picture for _, picture in frames(at_rest(Picture(scene), scene), update, scene)]
    yield from (picture.banner for picture in pictures)
    yield from (label for _, label in strips.buttons_for(scene, keys.actions(scene)))
    rows = strips.draw_title(pictures[-1], 10, 120) + draw_podiums(scene, 120, 5)
    yield from (row.plain for row in rows)


@pytest.mark.parametrize(
    ("rules", "medium"), [("dollars", "chat"), ("satoshis", "screen"), ("party", "chat")]
)
async def test_no_english_is_left_in_a_russian_game(host, rules, medium, monkeypatch):
    skip_idle_time(monkeypatch)
    channel = await whole_game(host, "ru", rules, medium, ("Аня", "Боря", "Вика"))
    shown = [text for update in channel.updates if update.scene for text in drawn(update)]
    shown += [row.plain for row in draw_help(channel.room.scene, 80, 30)]
    text = re.sub(r"[0-9a-f]{64}", "", "\n".join([channel.text, *shown]))
    names = {rules, "dollars", "mBTC", "SPINWORD", "Tab", "Ctrl", "Lightning"}
    assert set(re.findall(r"[A-Za-z]{2,}", text)) <= names
