"""Hundreds of viewers at once, against a simulated Twitch, on a clock that skips every wait."""

import asyncio
import re
from itertools import pairwise
from random import Random

import pytest

from spinword.frontends.web.socket.frames import Feed, Moved, Notice, Proof
from spinword.game.events import Voted
from spinword.host.api.panels import Leaders, Queue
from tests.support.chat.irc_loopback import bot, in_fast_time
from tests.support.chat.irc_players import board_in
from tests.support.chat.irc_served import reach_first_round
from tests.support.chat.twitch_loopback import TOKEN, Twitch, Viewer
from tests.support.hosting import answer_to, open_host
from tests.support.programs import until
from tests.support.virtual_time import now

pytestmark = pytest.mark.platforms


@pytest.fixture
async def host(tmp_path):
    async with open_host(tmp_path / "data", public_url="https://wheel.example.net") as host:
        yield host


@pytest.fixture
async def twitch(host, caplog, monkeypatch):
    monkeypatch.setenv("SPINWORD_TWITCH_TOKEN", TOKEN)
    async with in_fast_time(Twitch(), caplog) as twitch, bot(host, twitch.config()):
        yield twitch
    assert twitch.dropped == []


def fans(twitch, count):
    return twitch.viewers(*(f"fan{number}" for number in range(count)))


def updates_of(host):
    (room,), updates = host.rooms_in_memory(), []
    room.subscribe(updates.append)
    return room, updates


def votes_in(updates):
    return [e.votes for update in updates for e in update.events if isinstance(e, Voted)]


def panel(room, kind):
    return next(each for each in room.panels if isinstance(each, kind))


def times_of(twitch, pattern):
    heard = zip(twitch.times, twitch.heard, strict=True)
    return [at for at, line in heard if re.search(pattern, line)]


async def test_three_hundred_play_as_a_crowd_with_no_vote_or_line_lost(host, twitch):
    (room, updates), crowd, random = updates_of(host), fans(twitch, 300), Random(15)
    crowd[0].say("!wheel crowd 2")
    for puzzle in (1, 2):
        await crowd[0].hears(f"Puzzle {puzzle} of 2")
        for _ in range(3):
            free = sorted(set("ETAOINSHRDLCMP") - set(room.scene.view.called))
            closed = len(votes_in(updates))
            for number, fan in enumerate(crowd):
                fan.say(random.choice(free).lower() if number else f"!vote {free[0]}")
                if not number % 50:
                    fan.say("lol what a game")
                    await asyncio.sleep(1)
            await until(lambda closed=closed: len(votes_in(updates)) > closed, every=0.5)
            await asyncio.sleep(1)
        for fan in crowd[:40]:
            fan.say(answer_to(board_in(twitch.heard)).lower())
    await crowd[0].hears("Final scores, of 300 players: fan")

    assert [sum(votes.values()) for votes in votes_in(updates)] == [300] * 6
    assert panel(room, Leaders).solvers == 40
    told = " ".join(twitch.heard)
    assert [line for update in updates for line in update.lines if line.story not in told] == []
    assert len(twitch.heard) <= 2 * 7 + 3


async def test_three_thousand_votes_at_once_all_count(host, twitch):
    (_, updates), crowd = updates_of(host), fans(twitch, 3000)
    await crowd[0].asks("!wheel crowd", "Puzzle 1")
    for number, fan in enumerate(crowd):
        fan.say("et"[number % 3 > 0])
    await crowd[0].hears("2,000 of 3,000")
    assert votes_in(updates) == [{"E": 1000, "T": 2000}]


async def test_a_crowd_s_own_points_are_told_together(host, twitch):
    crowd = fans(twitch, 20)
    await crowd[0].asks("!wheel crowd", "Puzzle 1")
    for fan in crowd:
        fan.say(answer_to(board_in(twitch.heard)))
    await crowd[0].hears("Puzzle 2")
    for fan in crowd:
        fan.say("!score")
    await crowd[0].hears(r"Points so far: fan\d \([\d,]+\), .* more\.")


async def test_three_hundred_join_the_queue_in_a_few_lines_that_hold_up_no_move(host, twitch):
    (room, _), crowd = updates_of(host), fans(twitch, 300)
    await reach_first_round(*(players := twitch.viewers("ann", "bob", "cy")))
    await asyncio.sleep(5)
    asked_at = now()
    await crowd[0].asks("!join", "^fan0, you're in the queue for the next game, at number 1.$")
    assert twitch.times[-1] == asked_at

    for batch, player in enumerate(players):
        await asyncio.sleep(7)
        for fan in crowd[1:][batch * 100 :][:100]:
            fan.say("!join")
        passed_at, since = now(), len(twitch.heard)
        player.say("!pass")
        await player.hears(f"{player.nick} passes", since)
        assert round(twitch.time_of(f"{player.nick} passes") - passed_at, 6) <= 1.25
    await asyncio.sleep(12)

    assert panel(room, Queue).size == 300
    said = [line for line in twitch.heard if "queue" in line]
    counted = [int(more) + 6 for line in said for more in re.findall(r"(\d+) more", line)]
    assert sum(counted) == 299
    assert all(b - a >= 9.999 for a, b in pairwise(times_of(twitch, "queue")))

    for fan in crowd[200:203]:
        fan.say("!queue")
    await crowd[0].hears(r"fan201 \(202\) and fan202 \(203\)")


async def test_a_hundred_who_buzz_or_ask_once_each_are_not_told_that_they_flood(host, twitch):
    await reach_first_round(*twitch.viewers("ann", "bob", "cy"))
    since = len(twitch.heard)
    for fan in fans(twitch, 100):
        fan.say("!buzz")
    await asyncio.sleep(15)
    (line,) = [line for line in twitch.heard[since:] if "fan" in line]
    assert "fan5 and 94 more: You're not in this game." in line

    for fan in fans(twitch, 100):
        fan.say("!top")
    await asyncio.sleep(25)
    assert "Too many people are asking" in " ".join(twitch.heard)
    assert "a lot of commands" not in " ".join(twitch.heard)


async def test_the_page_to_play_along_on_is_linked_as_a_game_begins(host, twitch):
    (room, _), crowd = updates_of(host), fans(twitch, 50)
    await reach_first_round(*twitch.viewers("ann", "bob", "cy"))
    link = f"Play along at https://wheel.example.net/rooms/{room.code}"
    assert len(times_of(twitch, link)) == 1
    for fan in crowd:
        fan.say("!guess hot fudge")
    await asyncio.sleep(25)
    (line,) = [line for line in twitch.heard if "fan" in line]
    assert "44 more: Guesses count only in private" in line


@pytest.mark.parametrize("rules", ["crowd", "quick"])
async def test_the_proof_goes_to_the_chat_and_is_no_caption_on_the_stream(host, twitch, rules):
    (_, updates), op = updates_of(host), Viewer(twitch, "op", badges="moderator/1")
    await op.asks(f"!wheel {rules}", "Game 1")
    await asyncio.sleep(10)
    op.say("e")
    await asyncio.sleep(20)
    said = await op.asks("!stop", "Proof of game 1")
    feed = Feed()
    frames = [frame for update in updates for frame in feed.frames(update)]
    (proof,) = [frame for frame in frames if isinstance(frame, Proof)]
    captions = [frame.story for frame in frames if isinstance(frame, Moved)]
    captions += [frame.text for frame in frames if isinstance(frame, Notice)]
    assert proof.seed in said
    assert "stopped" in " ".join(captions)
    assert proof.seed not in " ".join(captions)


async def test_team_joins_and_tournament_entries_are_summed_up(host, twitch):
    op, crowd = Viewer(twitch, "op", badges="moderator/1"), fans(twitch, 40)
    await op.asks("!wheel teams", "op is on Red")
    for number, fan in enumerate(crowd):
        fan.say(f"!team {('red', 'blue')[number % 2]}")
    await op.hears(r"Joining Red: fan0, fan2, .* 14 more\. Joining Blue: fan1, .* 14 more\.$")
    await op.asks("!start", "!buzz as soon")
    since = len(twitch.heard)
    for fan in crowd:
        fan.say("!spin 3")
    await op.hears("34 more: ", since)
    assert sum("fan" in line for line in twitch.heard[since:]) == 1

    await op.asks("!stop", "stopped the game")
    await op.asks("!tournament", "Say !join to enter")
    for fan in crowd:
        fan.say("!join")
    await op.hears(r"and 34 more are entered, which makes 40\.$")
    for fan in crowd[:2]:
        fan.say("!leave")
    await op.hears("^fan0 and fan1 have withdrawn")
