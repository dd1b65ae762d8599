import re
from types import SimpleNamespace

import pytest

from spinword.game import moves as m
from spinword.game.refusal import Refusal
from spinword.game.rules.alphabet import ENGLISH
from spinword.host.commands.dispatch import checked
from spinword.host.commands.moves import Said
from spinword.host.commands.table import COMMANDS
from spinword.rule_files import load_rules
from spinword.show.understanding.meaning import command_named
from spinword.show.understanding.words import words_in
from tests.support.hosting import Channel
from tests.support.programs import ROOT


def parse(line):
    return command_named(line, COMMANDS, words_in(ENGLISH))


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("!spin 12", m.Spin(0, 12)),
        ("  !SPIN   12. ", m.Spin(0, 12)),
        ("!spin12", m.Spin(0, 12)),
        ("! spin #12", m.Spin(0, 12)),
        ("！spin １２", m.Spin(0, 12)),
        ("!spin \x0212\x02", m.Spin(0, 12)),
        ("\x0304,01!spin \x030312\x0f", m.Spin(0, 12)),
        ("!spin \x1f1\x1d2", m.Spin(0, 12)),
        ("!spin 12 \U000e0000", m.Spin(0, 12)),
        ("!spin ²", m.Spin(0, 0)),
        ("!call 't'", m.Call(0, "T")),
        ("!call n\u0303", m.Call(0, "N")),
        ("!call tt", m.Call(0, "")),
        ("!call ß", m.Call(0, "S")),  # as its tiles are
        ("!buy\u00a0E!", m.Buy(0, "E")),
        ("!solve: it's\r\nQUIT", m.Solve(0, "it's QUIT")),
        ("!buzz!", m.Buzz(0)),
        ("!pick e 2", m.Pick(0, "E2")),
        ("!letters c, h, m and a", m.CallBonusLetters(0, "CHMA")),
    ],
)
def test_a_move_as_people_really_type_it(line, move):
    command = parse(line)
    game = SimpleNamespace(board=None, rules=load_rules("dollars"))
    assert COMMANDS[command.name].move(Said(game, list, 0, command.argument)) == move


@pytest.mark.parametrize(
    "line", ["", "spin 3", "t", "!spinach", "!weather", "!spiné", "say !spin 3"]
)
def test_chat_and_other_bots_commands_are_not_ours(line):
    assert parse(line) is None


def test_a_huge_line_is_refused_rather_than_cut():
    with pytest.raises(Refusal, match="too_long"):
        checked(parse("!solve " + "a" * 1_000_000), operator=False)


def test_the_manual_has_every_command_and_no_other():
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    rows = "\n".join(line.split("|")[1] for line in manual.splitlines() if line.startswith("| `!"))
    assert set(re.findall(r"`!(\w+)", rows)) == {row.name for row in COMMANDS.values()}


async def test_help_comes_from_the_table(host):
    channel = await Channel.open(host)
    assert (await channel.say("ann", "!help")).text.endswith(
        "Also: !rules !top !stats !balance !wallet !verify !forget"
    )
    assert (await channel.say("ann", "!help !spin")).text == "!spin NUMBER: Spin the wheel."
    await channel.begin()
    assert (
        "Any time: !board !score !rules !leave !back !queue,"
        in (await channel.say("ann", "!help")).text
    )
