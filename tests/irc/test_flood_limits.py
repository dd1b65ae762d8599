"""The default pace, against servers that allow no more."""

import asyncio
import re
from itertools import pairwise

import pytest

from tests.support.chat.irc_loopback import (
    Extra,
    StrictNetwork,
    bot,
    in_fast_time,
    keep_asking,
    warnings,
)
from tests.support.chat.irc_players import BOARD, board_in, play
from tests.support.chat.irc_served import network, reach_first_round, sign_up
from tests.support.chat.irc_servers import Inspircd
from tests.support.hosting import answer_to, inside
from tests.support.programs import until
from tests.support.virtual_time import now

TIMED_OUT = "Time's up|clock beats"
TEN = [f"#room{number}" for number in range(10)]


@pytest.fixture
async def server(host, caplog):
    async with in_fast_time(StrictNetwork(), caplog) as server:
        yield server


def by_default(server, *rooms, **settings):
    return network(server.port, *rooms, **{"lines_per_second": None} | settings)


@pytest.mark.irc
async def test_a_real_server_keeps_the_bot_through_a_toss_up_with_a_crowd_asking(harness, host):
    with Inspircd(strict=True) as server:
        async with bot(host, by_default(server)):
            nicks = ["ann", "bob", "cy", *(f"fan{number}" for number in range(12))]
            ann, bob, cy, *crowd = await harness.people(server.port, *nicks)
            for player in (ann, bob, cy):
                player.say("!wheel")
            await ann.hears("!buzz as soon")
            for fan in crowd:
                fan.say("!help")
                fan.say("!stats")
            await until(lambda: sum(bool(BOARD.search(line)) for line in ann.heard) > 4)
            await ann.asks(f"!buzz {answer_to(board_in(ann.heard))}", r"ann.*\$500")
            assert not [m for m in ann.messages if m.command == "QUIT" and "spinword@" in m.source]

            # In one write, or the server's second could tick between them and forgive half a line.
            bob.send("\r\n".join([f"PRIVMSG {bob.channel} :faster than that"] * 8))
            assert "Excess Flood" in (await ann.gets("QUIT", "bob!")).params[0]


async def test_a_line_a_second_is_more_than_the_scripted_server_allows(host, server):
    async with bot(host, by_default(server, lines_per_second=1)):
        for fan in server.enter(*(f"fan{number}" for number in range(12))):
            fan.say("wallet", "Spinword")
        await asyncio.sleep(30)
    assert server.floods


@pytest.mark.parametrize(("rules", "crowd"), [("dollars", 0), ("satoshis", 0), ("quick", 8)])
async def test_in_a_whole_game_no_clock_starts_before_its_prompt_is_out(host, server, rules, crowd):
    """The players answer at once, which is the most that a game can ask of the line."""
    async with bot(host, by_default(server, {"rules": rules, "break_seconds": 5})):
        (room,), told, started = host.rooms_in_memory(), {}, {}

        def note(update):
            for line in (line for line in update.lines if line.ask):
                told.setdefault(line.prompt, (now(), line.ask))
            if (clock := inside(room).log.table.game.clock).delivered:
                started.setdefault(clock.prompt, now())

        room.subscribe(note)
        players = server.enter("ann", "bob", "cy")
        await sign_up(*players)
        fans = server.enter(*(f"fan{number}" for number in range(crowd)))
        asking = asyncio.create_task(keep_asking(fans, "!help", "!top", "!spin 3"))
        await play(server.heard, players)
        asking.cancel()

    assert not server.floods
    assert not re.search(TIMED_OUT, " ".join(server.heard))
    prompts = [(*told[number], at) for number, at in started.items() if number in told]
    assert len(prompts) > 7
    for told_at, ask, started_at in prompts:
        heard = zip(server.times, server.heard, strict=True)
        assert any(at == started_at and line.endswith(ask) for at, line in heard)
        assert started_at - told_at <= (4.1 if crowd else 2.1), ask


async def test_a_toss_up_keeps_its_beat_and_a_buzz_is_answered_within_one(host, server):
    async with bot(host, by_default(server, ping_timeout=300)):
        players = ann, _, _ = server.enter("ann", "bob", "cy")
        await sign_up(*players)
        since = len(server.heard) - 1
        await asyncio.sleep(10.5)
        beats = [later - earlier for earlier, later in pairwise(server.times[since:])]
        buzzed_at = now()
        await ann.asks("!buzz", r"buzz.*Type your answer, ann|Bzzt.*Type your answer, ann")
        assert round(server.times[-1] - buzzed_at, 6) <= 2
    assert beats == pytest.approx([2] * 5, abs=0.01)


async def test_ten_games_do_not_keep_the_bot_from_its_channels(host, server, caplog):
    async with bot(host, by_default(server, *({"channel": name} for name in TEN)), wait=False):
        rooms = host.rooms_in_memory()
        await until(lambda: all(room.connected for room in rooms), 70, 1)
        for name in TEN:
            for player in server.enter(*(who + name[-1] for who in "xyz"), channel=name):
                player.say("!wheel")
        await asyncio.sleep(60)
        assert all(room.live for room in rooms)

        server.hang_up()
        await until(lambda: not any(room.connected for room in rooms))
        await until(lambda: all(room.connected for room in rooms), 100, 1)
        await asyncio.sleep(40)
    assert all("And we're back" in " ".join(server.heard_in[name]) for name in TEN)
    assert not server.floods
    (said,) = warnings(caplog)
    assert said.startswith("Lost the connection")


async def test_a_warning_is_on_time_among_busy_channels(host, server):
    rooms = [{"channel": name} for name in ("#wheel", *TEN[:4])]
    async with bot(host, by_default(server, *rooms)):
        players = ann, _, _ = server.enter("ann", "bob", "cy")
        await reach_first_round(*players)
        asked_at = server.times[-1]
        for name in TEN[:4]:
            for player in server.enter(*(who + name[-1] for who in "xyz"), channel=name):
                player.say("!wheel")
        warning = await ann.hears("10 seconds")
    assert 20 <= round(server.time_of(warning) - asked_at, 6) <= 22.1


def bar(server, command, seconds):
    """Refuses such lines for a while, as Solanum does those to one target too many."""

    def refuse(target, text):
        server.send(f":irc.test 707 Spinword {target} :Targets changing too fast, message dropped")

    server.answers[command] = refuse
    asyncio.get_running_loop().call_later(seconds, server.answers.pop, command)


async def test_a_line_dropped_for_too_many_targets_is_sent_again_and_costs_no_turn(
    host, server, caplog
):
    async with bot(host, by_default(server)):
        players = ann, _, _ = server.enter("ann", "bob", "cy")
        await reach_first_round(*players)
        await asyncio.sleep(10)
        since = len(server.heard)
        bar(server, "PRIVMSG", 60)
        ann.say("!pass")
        await asyncio.sleep(70)
        told = " ".join(server.heard[since:])
        assert re.search(r"^ann passes.*fresh clock.*bob.*\(30 s\)\.$", told)
        assert told.count("ann passes") == 1
        await players[1].asks("!pass", "bob passes")
    (said,) = warnings(caplog)
    assert said.endswith("give the bot a voice in its channels.")


async def test_a_dropped_private_reply_follows_its_reader_and_nobody_else(host, server):
    async with bot(host, by_default(server)):
        ann, bob = server.enter("ann", "bob")
        bar(server, "NOTICE", 60)
        for asker in (ann, bob, Extra(server, "stranger")):
            asker.say("wallet", "Spinword")
        await asyncio.sleep(20)
        await ann.asks("!help", "!wheel opens a game")
        ann.rename("annie")
        bob.quit()
        server.enter("ann", "bob", user="mallory")
        await asyncio.sleep(300)
    assert [line.partition(":")[0] for line in server.notices] == ["annie"]
