from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import astuple, replace

from spinword.game.moves import Deal, Join
from spinword.game.play.legal import OFFERED
from spinword.game.puzzle import Puzzle
from spinword.game.refusal import Refusal
from spinword.game.rules.alphabet import ENGLISH
from spinword.game.state import Question, Terms
from spinword.host.commands.moves import Said
from spinword.host.commands.table import COMMANDS
from spinword.host.room.announcer import scene_of
from spinword.host.room.table import Table
from spinword.languages import in_language, load_language
from spinword.rule_files import load_rules
from spinword.show import answers
from spinword.show.catalogue import load_catalogue
from spinword.show.understanding.fit import answer_in
from spinword.show.understanding.meaning import meaning

TYPED = Path(__file__).with_name("typed")
QUESTIONS = [*OFFERED, Question.BUZZ]
BOARD = "___DEN ___E"
spelling = ENGLISH.spelling


@cache
def asking(question, board=BOARD, code="en"):
    names = {name: name for name in ("ann", "bob", "cy")}
    table, _ = Table.announce(1, bytes(32), load_rules("satoshis"), Terms(), map(Join, names), 0)
    table.play(Deal(Puzzle("Thing", "GARDEN HOSE")), 0)
    scene = scene_of(table, names, load_catalogue())
    legal = (OFFERED.get(question, ("buzz",)), (), ())
    control = None if question is Question.BUZZ else 0
    view = replace(scene.view, question=question, board=board, legal=legal, control=control)
    return replace(scene, view=view, rules=in_language(scene.rules, load_language(code)))


def played(line, question, board=BOARD, seat=0, code="en"):
    """The move in a few words, or "hint", "chat" or "refused"."""
    scene = asking(question, board, code)
    command = meaning(line, COMMANDS, scene, seat, host_name="WheelBot")
    if command is None:
        return "chat"
    if command.unsure:
        assert answers.hint("ann", command, scene).text.startswith("ann: ")
        return "hint"
    game = SimpleNamespace(board=SimpleNamespace(pattern=board), rules=scene.rules)
    try:
        move = COMMANDS[command.name].move(Said(game, list, seat, command.argument))
    except Refusal:
        return "refused"
    compared = scene.rules.letters.spelling if command.name in ("solve", "buzz") else str
    what = "".join(compared(part) for part in astuple(move)[1:] if part != command.name)
    return f"{command.name} {what}".strip()


def rows(pattern):
    text = "".join(path.read_text("utf-8") for path in sorted(TYPED.glob(pattern)))
    return [row for row in text.splitlines() if row[0] != "#"]


def moves(pattern="*moves.txt"):
    for row in rows(pattern):
        if row[0] == "[":
            question = Question(row.strip("[]"))
        else:
            meant, _, lines = row.partition(" = ")
            yield from ((question, line, meant) for line in lines.split(" | "))


def chat(pattern="*chat.txt"):
    return [line for row in rows(pattern) for line in row.split(" | ")]


def test_moves_in_a_players_own_words_are_played():
    assert {question for question, _, _ in moves()} == set(QUESTIONS)
    got = [(line, meant, played(line, question)) for question, line, meant in moves()]
    assert [each for each in got if each[1] != each[2]] == []


def test_talk_is_never_a_move():
    got = [(line, q.value, played(line, q)) for line in chat() for q in QUESTIONS]
    assert [each for each in got if each[2] not in ("chat", "hint")] == []


def test_whoever_is_not_up_is_only_chatting_or_talking_to_another_bot():
    informal = [(q, line) for q, line, _ in moves() if not meaning(line, COMMANDS)]
    assert len(informal) > 150
    assert {played(line, question, seat=1) for question, line in informal} == {"chat"}


@pytest.mark.parametrize(
    ("line", "question", "board", "meant"),
    [
        ("hang on, typing", "answer", "______ ______", "chat"),
        ("keep going", "answer", "______ ____", "hint"),
        ("garden hos", "answer", "______ ____", "hint"),
        ("garden hos", "answer", BOARD, "solve GARDENHOS"),
        ("problem solved", "answer", "_______ ___ ____", "hint"),
        ("passing by", "buzz-answer", "_____ ____", "hint"),
        ("hotdog stand", "buzz-answer", "___ ___ _____", "solve HOTDOGSTAND"),
        ("gardenhose", "buzz-answer", "______ ____", "solve GARDENHOSE"),
        ("one sec", "buzz-answer", "___ ___", "hint"),
        ("let me think", "answer", "LET _E T__N_", "solve LETMETHINK"),
        ("red car", "buzz-answer", "___ ___", "solve REDCAR"),
        ("red car", "action", "___ ___", "chat"),
        ("gardenhose", "action", BOARD, "hint"),
        ("garden hos", "action", BOARD, "hint"),
        ("garden hose", "buzz", BOARD, "hint"),
        ("wheelbarrow race", "answer", BOARD, "hint"),
        ("e", "action", BOARD, "hint"),
        ("buy a vowel", "action", BOARD, "hint"),
        ("25", "action", BOARD, "hint"),
        ("!pas", "action", BOARD, "hint"),
        ("7", "consonant", BOARD, "chat"),
        ("pass", "answer", "P_SS", "solve PASS"),
        ("it's about time", "answer", "_T'_ ____T T___", "solve ITSABOUTTIME"),
        ("!solve is it it's about time", "action", "__'_ _____ ____", "solve ITSABOUTTIME"),
        ("wheelbot wars", "answer", "W_______ W___", "solve WHEELBOTWARS"),
        ("salt and pepper", "action", "S___ & ______", "solve SALTANDPEPPER"),
        ("!buy a house", "action", BOARD, "buy"),
        ("!call t or s", "consonant", BOARD, "call"),
        ("!solve " + "lets.go." * 36 + "x y", "action", "_", "solve " + "LETSGO" * 36 + "XY"),
    ],
)
def test_the_board_settles_what_a_line_means(line, question, board, meant):
    assert played(line, Question(question), board) == meant


@pytest.mark.parametrize("question", [Question.ACTION, Question.ANSWER])
@pytest.mark.parametrize(("line", "judged"), [("great shot", False), ("space suit", True)])
def test_talk_that_puts_a_called_letter_on_a_blank_is_not_judged(question, line, judged):
    scene = asking(question, "_____ ___T")
    scene = replace(scene, view=replace(scene.view, called="TN"))
    assert meaning(line, COMMANDS, scene, 0).unsure is not judged


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("hors dʼœuvre", "HORS D'OEUVRE"),
        ("STRAẞE", "STRASSE"),
        ("ﬁsh ＆ chips", "FISH & CHIPS"),
        ("ｒｏｕｔｅ ６６", "ROUTE 66"),
    ],
)
def test_a_keyboards_other_letters_are_the_same_letters(typed, answer):
    board = "".join("_" if c.isalpha() else c for c in answer)
    assert spelling(typed) != spelling(answer) == spelling(answer_in(typed, board, ENGLISH))
