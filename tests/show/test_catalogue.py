import re

import pytest

from spinword.errors import Problem
from spinword.game.refusal import Reason
from spinword.rule_files import load_rules
from spinword.show.catalogue import load_catalogue
from spinword.show.line_files import english, fields_in
from spinword.text import own_line
from tests.support.hosting import Channel


def test_every_refusal_has_a_line():
    assert {f"refusal.{reason}" for reason in Reason} <= set(load_catalogue())


@pytest.mark.parametrize("medium", ["screen", "discord"])
def test_a_line_for_buttons_uses_only_what_its_chat_line_is_given(medium):
    for key, variants in english(medium).items():
        assert fields_in(variants) <= fields_in(english("chat")[key]), key


def test_a_joined_emoji_stays_whole_and_other_invisible_characters_go():
    pirate = "\U0001f3f4\u200d\u2620\ufe0f"
    assert own_line(f" A\u200dhoy\u202e  {pirate}\u200d ") == f"Ahoy {pirate}"


async def test_a_community_overrides_a_line(host, tmp_path):
    (tmp_path / "own.toml").write_text('[game]\njoined = "Ahoy {name} {{o}}"\n')
    channel = await Channel.open(host, lines=str(tmp_path / "own.toml"))
    await channel.say("ann", "!wheel")
    assert "Ahoy ann {o}" in channel.text


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('joind = "x"', "`game.joind` is not one of the host's lines"),
        ('joined = "{nome}"', "uses {nome}, but it can only use: {colour} {name}"),
        ('joined = "{name.__class__}"', "uses {name.__class__}"),
        ('joined = "{name:>999999}"', "uses {name:>999999}"),
        ('joined = "{name"', "a brace without its partner"),
        ('"joi\\nned" = "x"', "`game.joi ned` is not one of the host's lines"),
        ("joined = []", "at least one line"),
        ("joined = 3", "expected"),
    ],
)
def test_a_mistake_in_a_line_is_refused_with_its_key(tmp_path, line, complaint):
    (tmp_path / "own.toml").write_text(f"[game]\n{line}\n")
    with pytest.raises(Problem, match=re.escape(complaint)):
        load_catalogue(overrides=tmp_path / "own.toml")


@pytest.mark.parametrize(
    ("sats", "written"),
    [(25_000, "0.25 mBTC"), (167_500, "1.675 mBTC"), (1_000_000, "10 mBTC"), (0, "0 mBTC")],
)
def test_dollars_pays_in_millibitcoin(sats, written):
    assert load_catalogue().prize(load_rules("dollars"), sats) == written
