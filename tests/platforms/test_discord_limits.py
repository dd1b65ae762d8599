"""Whatever the rules, names and puzzle, what is sent stays within Discord's limits."""

import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from PIL import ImageChops

from spinword.frontends.discord import words
from spinword.frontends.discord.board import paint, picture
from spinword.frontends.discord.board.controls import Control, controls, form
from spinword.frontends.discord.board.sketch import Podium, alt_text, sketch_of
from spinword.frontends.discord.story import Story
from spinword.game.rules.schema import Bonus
from spinword.game.state import Question, Seat
from spinword.host.api.room import Update
from spinword.host.commands.table import COMMANDS
from spinword.languages import SHIPPED, in_language, load_language
from spinword.rule_files import load_rules
from spinword.show.catalogue import load_catalogue
from spinword.show.scene import Line
from tests.support.hosting import Channel

pytestmark = pytest.mark.platforms


@pytest.fixture
async def scene(host):
    channel = await Channel.open(host, rules="satoshis")
    await channel.begin()
    await channel.play(lambda view: True)
    return channel.room.scene


def asking(scene, question, *legal, bonus=None, **view):
    view = replace(scene.view, question=question, legal=(legal, (), ()), **view)
    rules = replace(scene.rules, segments=(bonus,)) if bonus else scene.rules
    return replace(scene, view=view, rules=rules)


def offered(scene):
    """By command, everything that can be chosen. Discord's limits are checked on the way."""
    rows, found = controls(scene).to_components(), {}
    items = [item for row in rows for item in row["components"]]
    assert len(rows) <= 5 and all(len(row["components"]) <= 5 for row in rows)
    assert len({item["custom_id"] for item in items}) == len(items)
    for item in items:
        assert len(item["custom_id"]) <= 100 and len(item.get("options", ())) <= 25
        values = [option["value"] for option in item.get("options", ())] or [item["label"]]
        found.setdefault(Control.read(item["custom_id"]).name, []).extend(values)
    return found


async def test_every_number_of_the_biggest_wheel_is_offered_beside_every_other_move(scene):
    moves = ("express", "spin", "buy", "solve", "pass")
    found = offered(asking(scene, Question.EXPRESS_OFFER, *moves, wheel=(500,) * 36, called="AT"))
    assert found.keys() == {*moves, "along"}
    assert (found["spin"], found["buy"]) == ([str(n) for n in range(1, 37)], list("EIOU"))


async def test_every_letter_of_every_alphabet_is_offered_and_drawn(scene):
    for language in map(load_language, SHIPPED):
        letters = sorted(language.alphabet.letters)
        scene = replace(scene, rules=in_language(load_rules("satoshis"), language))
        assert sorted(offered(asking(scene, Question.LETTER, "call"))["call"]) == letters
        found = offered(asking(scene, Question.ACTION, "call", "buy", "solve", called=""))
        assert sorted(found["call"] + found["buy"]) == letters
        scene = replace(scene, rules=in_language(load_rules("crowd"), language))
        assert sorted(offered(asking(scene, Question.VOTE))["vote"]) == letters
        assert picture.can_draw(language.alphabet)


async def test_the_mystery_and_ten_envelopes_get_buttons(scene):
    found = offered(asking(scene, Question.MYSTERY, "keep", "gamble"))
    assert found.keys() == {"keep", "gamble", "along"}
    bonus = Bonus(envelopes=(1,) * 10, envelope_word="WHEELWHEEL")
    found = offered(asking(scene, Question.ENVELOPE, "pick", "pass", bonus=bonus))
    assert found["pick"] == list(bonus.labels)


async def test_bonus_letters_move_to_a_form_when_none_is_given(scene):
    scene = asking(scene, Question.BONUS_LETTERS, "letters", bonus=Bonus(given=""))
    assert offered(scene) == {"choose": ["Choose letters"], "along": ["Guess"]}
    assert Control.read(form(scene).custom_id).name == "letters"


async def test_a_computers_turn_offers_only_a_guess(scene):
    seats = (replace(scene.view.seats[0], computer="easy"), *scene.view.seats[1:])
    assert offered(asking(scene, Question.ACTION, "spin", seats=seats)) == {"along": ["Guess"]}


async def test_alt_text_spells_the_board(scene):
    scene = asking(scene, Question.ACTION, board="__TT_ & CAFÉ", category="Thing", called="TC")
    assert alt_text(sketch_of(scene)).startswith(
        "Round 1. Thing: 2 blanks, T T, 1 blank / & / CAFÉ. Called: C T. "
        "ann, 0 sats, 0 sats banked."
    )


@pytest.mark.parametrize("count", [1, 6])
async def test_any_table_and_a_huge_board_stay_inside_the_picture(scene, count):
    seats = tuple(Seat(str(seat), round_money=10**8) for seat in range(count))
    scene = replace(scene, names={seat.player: "W" * 32 for seat in seats})
    scene = replace(scene, rules=replace(scene.rules, seats=count))
    sketch = sketch_of(asking(scene, Question.ACTION, seats=seats, board="_É" * 15 + " _A" * 80))
    bare = picture.paint(replace(sketch, board="A", podiums=(Podium("red"),)))
    left, _, right, _ = ImageChops.difference(picture.paint(sketch), bare).getbbox()
    assert left >= 20 and right <= picture.WIDTH - 20
    assert len(picture.draw(sketch)) < 400_000
    assert len(alt_text(sketch)) <= 1024


def test_the_picture_keeps_accents_and_leaves_out_what_it_cannot_draw():
    assert paint.drawable("🎉 𝓩𝓸ë Łódź 🎉") == "Zoë Łódź"


@settings(max_examples=60)
@given(st.text(st.sampled_from("*_`~|\\<@>#[]:-🎉a1. "), max_size=60), st.integers(1, 100))
def test_any_text_is_sent_whole_as_plain_text_in_messages_that_fit(piece, times):
    sent = words.messages(words.plain_lines(piece * times))
    assert all(words.size(message) <= 2000 for message in sent)
    assert not re.search(r"[*_`~|<>#\[\]\\]", re.sub(r"\\.", "", "".join(sent)))
    shown = re.sub(r"\\(.)", r"\1", "".join(sent))
    assert "".join(shown.split()) == "".join((piece * times).split())


def test_only_the_hosts_own_site_becomes_a_link():
    text = words.plain("https://a.example/r/X_ or https://b.example", "https://a.example")
    assert text == r"https://a.example/r/X\_ or https\://b.example"


@pytest.mark.parametrize("rest", [".b.example/r", "@b.example", "s/r", "-b.example", ":8/r"])
def test_an_address_that_only_begins_like_the_hosts_site_is_no_link(rest):
    assert words.plain(f"https://a.example{rest}", "https://a.example").startswith(r"https\:")


async def test_lines_that_the_board_cannot_hold_are_posted_instead(scene):
    story, lines = Story(""), [f"{number} {'x' * 300}" for number in range(20)]
    for line in lines:
        story.take(Update([Line(line)], scene))
    story.make_room(1000)
    on_board = story.show(1000)
    assert len(on_board) == 3 and story.lasting + on_board == lines


def test_without_the_intent_no_line_tells_anyone_to_type():
    catalogue = words.reworded(load_catalogue(), frozenset(COMMANDS), typing=False)
    keys = [key for key in catalogue if not key.startswith(("terminal.", "key_help.", "hosting."))]
    lines = [line for key in keys for line in catalogue[key]]
    assert [line for line in lines if re.search(r"![a-z]|(?<![Nn]ever )\b[Tt]ype\b", line)] == []


def test_a_communitys_own_line_is_kept():
    own = load_catalogue().but({"prompt.buzz": ("Slap !buzz!",)})
    assert words.reworded(own, frozenset(COMMANDS), typing=False)["prompt.buzz"] == ("Slap /buzz!",)


def test_the_settings_need_no_discord_py():
    code = "import sys, spinword.frontends.discord.settings; sys.exit('discord' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    "link", ["discord.gg/x", "Discord.com/invite/x", "discordapp.com/invite/x"]
)
def test_an_invitation_to_another_server_stays_text(link):
    assert words.plain(link) == link.replace(".", "\N{ZERO WIDTH SPACE}.")
