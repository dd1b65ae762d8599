"""What is sent when, at one line a second and slower."""

import asyncio
import re

import pytest

from tests.support.chat.irc_loopback import bot, keep_asking
from tests.support.chat.irc_players import BOARD, board_in, play
from tests.support.chat.irc_served import network, reach_first_round, sign_up
from tests.support.hosting import answer_to
from tests.support.virtual_time import now


def at_rate(server, rate=1, *rooms):
    return network(server.port, *rooms, lines_per_second=rate, operators=["op@*"])


async def test_a_crowd_neither_speeds_the_bot_up_nor_holds_a_game_back(host, server):
    async with bot(host, at_rate(server)):
        players = server.enter("ann", "bob", "cy")
        crowd = server.enter(*(f"fan{number}" for number in range(15)))
        asking = asyncio.create_task(keep_asking(crowd, "!help", "!rules", "!top", "!spin 3"))
        await sign_up(*players, rules="quick")
        await play(server.heard, players)
        asking.cancel()

    times = [at for at, line in server.raw if line.startswith((b"PRIVMSG", b"NOTICE"))]
    for first, began in enumerate(times):
        assert all(count <= 3.01 + at - began for count, at in enumerate(times[first:], 1))
    game = "\n".join(server.heard)
    assert "wins the bonus round" in game
    assert not re.search("Time's up|clock beats", game)


async def test_a_prompt_goes_ahead_of_waiting_replies(host, server):
    async with bot(host, at_rate(server)):
        players = ann, _, _ = server.enter("ann", "bob", "cy")
        await reach_first_round(*players)
        since = len(server.heard)
        for fan in server.enter(*(f"fan{number}" for number in range(8))):
            fan.say("!stats")
        await asyncio.sleep(0.1)
        spun_at = now()
        await ann.asks("!spin 7", "ann spins 7")
        assert round(server.time_of("ann spins 7") - spun_at, 6) <= 1
        assert not any("fan7" in line for line in server.heard[since:])
        await ann.hears("fan7")


async def test_help_is_given_once_for_a_burst_and_again_later(host, server):
    async with bot(host, at_rate(server)):
        fans = server.enter("dee", "eve", "fay")
        for fan in fans * 10:
            fan.say("!help")
        await asyncio.sleep(60)
        assert 1 <= len(server.heard) <= 2
        await fans[0].asks("!help", "!wheel opens a game")


async def test_a_flood_of_other_commands_gets_one_warning_in_private(host, server):
    async with bot(host, at_rate(server)):
        (dee,) = server.enter("dee")
        for _ in range(50):
            dee.say("!top")
        await asyncio.sleep(60)
    assert len(server.heard) <= 6
    assert [line[:30] for line in server.notices] == ["dee: That's a lot of commands "]


async def test_a_queued_board_is_replaced_and_the_story_is_kept(host, server):
    async with bot(host, at_rate(server, 0.2)):
        players = ann, bob, cy = server.enter("ann", "bob", "cy")
        await reach_first_round(*players)
        since = len(server.heard)
        for player in (ann, bob, cy, ann):
            player.say("!pass")
        await ann.hears(r"bob.*\(30 s\)", since)

    told = " ".join(server.heard[since:])
    assert re.findall(r"(\w+) passes", told) == ["ann", "bob", "cy", "ann"]
    assert len(BOARD.findall(told)) == told.count("!spin") == 1


@pytest.mark.parametrize("delay", [1.9, 2, 2.1, 4.9])
async def test_no_tile_appears_after_a_buzz(host, server, delay):
    """A tile is due after 2 s, and waits until 5 s for its turn on the wire."""
    async with bot(host, at_rate(server, 0.2)):
        players = ann, _, _ = server.enter("ann", "bob", "cy")
        await sign_up(*players)
        await asyncio.sleep(server.times[-1] + delay - now())
        since = len(server.heard)
        await ann.asks("!buzz", "Type your answer, ann")
        await asyncio.sleep(15)
        assert not BOARD.search(" ".join(server.heard[since:]))
        await ann.asks(answer_to(board_in(server.heard)), r"\$500")


async def test_tiles_come_one_to_a_line_however_slow_the_line(host, server):
    async with bot(host, at_rate(server, 0.2)):
        await sign_up(*server.enter("ann", "bob", "cy"))
        await asyncio.sleep(47)  # nine lines' worth, of which the silence makes two PINGs
    blanks = [board_in([line]).count("_") for line in server.heard if BOARD.search(line)]
    assert len(blanks) > 5
    assert blanks == list(range(blanks[0], blanks[-1] - 1, -1))


async def test_the_clock_starts_when_the_prompt_is_sent_and_warns_before_it_ends(host, server):
    async with bot(host, at_rate(server, 0.15)):
        players = ann, _, _ = server.enter("ann", "bob", "cy")
        await reach_first_round(*players)
        passed_at = now()
        await ann.asks("!pass", r"bob.*\(30 s\)")
        asked_at = server.times[-1]
        assert asked_at - passed_at > 6
        warning = await ann.hears("10 seconds")
        late = await ann.hears("Time's up, bob|clock beats bob")
    assert server.time_of(warning) - asked_at == pytest.approx(20, abs=0.1)
    assert server.time_of(late) - asked_at == pytest.approx(30, abs=0.1)


async def test_sign_up_closes_after_five_minutes_with_a_reminder(host, server):
    async with bot(host, at_rate(server)):
        (ann,) = server.enter("ann")
        await ann.asks("!wheel", r"2 seats open.*\(5 min\)")
        opened_at = server.times[-1]
        await ann.asks("!join", "One seat each")
        await asyncio.sleep(310)
    assert server.time_of("(60 s)") - opened_at == pytest.approx(240, abs=0.1)
    assert server.time_of("Sign-up has closed") - opened_at == pytest.approx(300, abs=0.1)


async def test_there_is_a_beat_between_segments(host, server):
    async with bot(host, at_rate(server, 1, {"break_seconds": 5})):
        await reach_first_round(*server.enter("ann", "bob", "cy"))
    assert server.time_of("Only the solver") - server.time_of("Banked") == pytest.approx(5, abs=0.1)
