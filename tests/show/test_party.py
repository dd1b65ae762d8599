"""What is said and shown in a game for points, with clues, or without clocks."""

import re

import pytest
from msgspec.structs import replace

from spinword.frontends.discord.board.sketch import alt_text, sketch_of
from spinword.frontends.terminal.screen import strips
from spinword.frontends.terminal.screen.animation import Picture
from spinword.frontends.web.socket.frames import Feed, encode
from spinword.game.moves import ShowClue
from spinword.rule_files import FOLDER
from tests.support.hosting import KNOWN, Channel, stock
from tests.support.virtual_time import skip_idle_time

CLUED = [replace(puzzle, clue=f"Secret number {n}!") for n, puzzle in enumerate(KNOWN)]


async def party(host, tmp_path, medium, before="", clocks=""):
    rules = (FOLDER / "party.toml").read_text().replace("decision = 45", clocks or "decision = 45")
    (path := tmp_path / "ours.toml").write_text(f"{before}\n{rules}")
    stock(host.database, "clued", CLUED)
    channel = await Channel.open(host, medium=medium, rules=str(path), packs=("clued",))
    await channel.room.connect(None)
    return channel


def on_screens(channel):
    feed, shown = Feed(), []
    for update in channel.updates:
        shown += map(encode, feed.frames(update))
        if update.scene:
            shown.append(alt_text(sketch_of(update.scene)))
            shown += [row.plain for row in strips.draw_lines(Picture(update.scene), 80, 4)]
    return "\n".join(shown)


@pytest.mark.parametrize("medium", ["chat", "screen"])
async def test_a_game_for_points_speaks_of_no_prize_or_proof(host, tmp_path, medium, monkeypatch):
    skip_idle_time(monkeypatch)
    channel = await party(host, tmp_path, medium)
    await channel.say("ann", "!help")
    await channel.begin()
    for line in ("!help", "!rules", "!score"):
        await channel.say("ann", line)
    await channel.play()
    for line in ("!top", "!stats", "!rules", "!help"):
        await channel.say("ann", line)
    assert "Solving a round adds 1,000 points." in channel.text
    assert "plays alone for 5,000 points" in channel.text and "Final scores: " in channel.text
    money = r"(?i)\bsats?\b|btc|bitcoin|prize|owed|wallet|seed|hash|proof|verify|[0-9a-f]{64}"
    assert re.findall(money, channel.text) == []


async def test_the_league_names_no_sats_after_points_in_a_room_that_usually_pays(host):
    channel = await Channel.open(host, rules="satoshis")
    await channel.room.connect(None)

    async def said(*lines):
        return " ".join([(await channel.say("ann", line)).text for line in lines])

    await channel.begin(rules="party")
    await channel.play()
    assert "1 win" in (answers := await said("!top", "!stats")) and " sat" not in answers
    await channel.begin()
    assert " sat" not in await said("!top", "!stats"), "none have been won yet"
    await channel.play()
    assert " sats" in await said("!top")
    await channel.begin(rules="party")
    await channel.play()
    assert " sat" not in await said("!top", "!stats", "!top party")
    assert " sats" in await said("!top satoshis")


async def test_without_clocks_no_time_is_named(host, tmp_path):
    channel = await party(host, tmp_path, "chat", clocks="untimed = true")
    await channel.begin()
    channel.lines.clear()  # sign-up still has its clock
    await channel.play()
    assert "type as many answers as you like, or !pass." in channel.text
    assert re.findall(r"\d s\b|second|clock|limit|\(\)", channel.text) == []


async def test_a_clue_comes_with_its_board(host, tmp_path):
    channel = await party(host, tmp_path, "chat")
    await channel.begin()
    await channel.play(stop=lambda view: True)
    clue = channel.table.game.board.puzzle.clue
    assert f'The clue: "{clue}"' in channel.text
    assert clue in (await channel.say("bob", "!board")).text
    assert clue in strips.draw_lines(Picture(channel.room.scene), 80, 4)[0].plain


async def test_a_clue_on_request_is_secret_until_it_is_shown(host, tmp_path):
    channel = await party(host, tmp_path, "chat", before='clues = "on-request"')
    await channel.begin()
    await channel.play(stop=lambda view: view.round == 2)
    await channel.say("bob", "!board")
    assert "Secret" not in channel.text + on_screens(channel)
    await channel.log.play(lambda _: [ShowClue()])
    clue = channel.table.game.board.puzzle.clue
    assert clue in channel.text and clue in on_screens(channel)
