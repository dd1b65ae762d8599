import re
import unicodedata
from collections import Counter

import pytest
from babel.messages.pofile import read_po

from spinword.game.state import Question
from spinword.host.commands.table import COMMANDS
from spinword.languages import SHIPPED, load_language
from spinword.locales import FOLDER, translated
from spinword.show.parsing import Command
from spinword.show.understanding import template
from spinword.show.understanding.meaning import meaning
from spinword.show.understanding.words import ENGLISH_LISTS, words_in
from tests.show.test_understanding import QUESTIONS, TYPED, played

SAMPLED = ["de", "es", "fr", "ru"]
KEYWORDS = [kind.partition(".")[2] for kind in ENGLISH_LISTS if kind.startswith("keywords.")]


def sample(code):
    """The board with its first letter and N or Н showing, and what is typed at it."""
    text = (TYPED / f"{code}.txt").read_text("utf-8")
    answer = re.search(r"puzzle is (.+?)\.", text)[1]
    board = "".join(c if c in f"{answer[0]}NН '" else "_" for c in answer)
    typed = []
    for row in text.splitlines()[2:]:
        if row[0] == "[":
            heading = row.strip("[]")
        else:
            meant, _, lines = row.partition(" = ")
            typed += [(heading, line, meant) for line in lines.split(" | ")]
    return board, typed


def written(code):
    with (FOLDER / code / "words.po").open("rb") as source:
        return {each.context: each for each in read_po(source) if each.id}


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("code", SAMPLED)
def test_moves_are_understood_as_people_type_them(code, form):
    board, typed = sample(code)
    got = [
        (line, meant, played(unicodedata.normalize(form, line), Question(asked), board, 0, code))
        for asked, line, meant in typed
        if asked != "chat"
    ]
    assert [each for each in got if each[1] != each[2]] == []


@pytest.mark.parametrize("code", SAMPLED)
def test_talk_is_never_a_move(code):
    board, typed = sample(code)
    talk = [line for asked, line, _ in typed if asked == "chat"]
    got = [(line, q.value, played(line, q, board, 0, code)) for line in talk for q in QUESTIONS]
    assert got
    assert [each for each in got if each[2] not in ("chat", "hint")] == []


@pytest.mark.parametrize("code", SHIPPED)
def test_every_letter_can_be_played_in_either_case_and_with_its_accent_apart(code):
    alphabet = load_language(code).alphabet
    for letter in alphabet.letters:
        for typed in (letter, alphabet.lower(letter), unicodedata.normalize("NFD", letter)):
            assert played(typed, Question.LETTER, code=code) == f"call {letter}"
            assert played(f"!buy {typed}", Question.ACTION, code=code) == f"buy {letter}"


@pytest.mark.parametrize("code", SHIPPED)
def test_a_letter_of_another_script_is_its_sure_twin_or_is_refused(code):
    foreign = {"ru": "ACEHKMOPTXΑΡ", "uk": "ACEHIKMOPTXΑΡ", "el": "ABEHIKMOPTXАР"}
    meant = [
        played(f"!call {letter}", Question.LETTER, code=code).removeprefix("call ")
        for letter in foreign.get(code, "АВЕКМНОРСТХΑΡ")
    ]
    assert "".join(meant).replace("refused", "-") == {
        "ru": "А-Е-КМО-Т-А-",
        "uk": "А-Е-ІКМО-Т-А-",
        "el": "Α-Ε-ΙΚΜΟ-Τ-Α-",
    }.get(code, "A-EKM-O--T-A-")


def test_the_template_is_up_to_date():
    assert template.PATH.read_text("utf-8") == template.template()
    assert set(SAMPLED) <= set(translated("words"))


@pytest.mark.parametrize("code", translated("words"))
def test_no_list_is_missing(code):
    lists = written(code)
    assert {kind: each.id for kind, each in lists.items()} == ENGLISH_LISTS
    assert [kind for kind, each in lists.items() if each.fuzzy or not each.string] == []
    assert [len(lists[kind].string.split(",")) for kind in ("numbers", "ordinals")] == [24, 3]


@pytest.mark.parametrize("code", translated("words"))
def test_no_word_means_two_things(code):
    alphabet, lists = load_language(code).alphabet, written(code)
    words = words_in(alphabet)
    for kind, each in lists.items():
        for entry in re.split("[,/]", each.string):
            if kind.startswith("commands."):
                meant = Command(COMMANDS[kind.removeprefix("commands.")].name)
                assert meaning(f"!{entry.strip()}", COMMANDS, alphabet=alphabet) == meant, entry
            elif kind.startswith("keywords."):
                name = kind.removeprefix("keywords.")
                rivals = [each for each in KEYWORDS if {each, name} != {"computer", "computers"}]
                assert words.keyword(entry, sorted(rivals, key=name.__eq__)) == name, entry
            elif kind == "letter_names":
                name, _, letter = entry.partition("=")
                assert words.letter_names[words.of(name)] == letter.strip(), entry
                assert alphabet.called(letter.strip()), entry
    meanings = Counter([*words.values, *words.letter_names])
    meanings.update(said for forms in words.verbs.values() for said in forms)
    assert [said for said, count in meanings.items() if count > 1] == []
    assert set(words.values.values()) == set(range(1, 25))
