"""Drops, silence and closed doors, on a scripted server."""

import asyncio
import re
import tomllib
from contextlib import closing, suppress
from itertools import pairwise
from unittest.mock import ANY

import msgspec
import pytest

from spinword.errors import Problem
from spinword.frontends.irc.network import prepare
from spinword.frontends.irc.settings import IrcSettings
from tests.support.chat.irc_loopback import Extra, bot, warnings
from tests.support.chat.irc_players import board_in, play
from tests.support.chat.irc_served import network, reach_first_round
from tests.support.programs import free_port, until
from tests.support.virtual_time import now


async def standing(host):
    (status,) = await host.connections.statuses()
    return status.state, status.detail


async def test_a_silent_server_is_pinged_and_then_dropped(host, server, caplog):
    async with bot(host, network(server.port)):
        server.send("PING :are-you-there")
        await asyncio.sleep(100)
        assert b"PONG are-you-there\r\n" in [line for _, line in server.raw]
        assert len(server.calls) == 1

        server.answers["PING"] = lambda _: None
        silent_at = now()
        await until(lambda: len(server.calls) == 2)
    assert 15 <= round(server.calls[1] - silent_at, 6) <= 31
    assert warnings(caplog) == [
        f"Lost the connection to 127.0.0.1:{server.port}: no answer to PING within 30 s; "
        "trying again."
    ]


async def test_waits_double_up_to_a_minute_and_the_cause_is_logged_once(host, server, caplog):
    server.answers["USER"] = lambda *_: server.send("ERROR :Too many connections")
    async with bot(host, network(server.port), wait=False):
        await asyncio.sleep(250)
        waits = [later - earlier for earlier, later in pairwise(server.calls)]
        server.answers.clear()
        await asyncio.sleep(60)
        await server.enter("ann")[0].asks("!help", "!wheel")
    for wait, longest in zip(waits[:9], [1, 2, 4, 8, 16, 32, 60, 60, 60], strict=True):
        assert 0.79 * longest <= wait <= longest + 0.01
    (said,) = warnings(caplog)
    assert said.endswith(': the server said "Too many connections"; trying again.')


@pytest.mark.parametrize("manner", ["silence", "greeting", "hanging up"])
async def test_tls_on_a_plain_port_names_the_setting(host, server, caplog, manner):
    async def answer(reader, writer):
        with closing(writer), suppress(OSError):
            await reader.read(4096)
            writer.write(b":irc.test NOTICE * :Hello\r\n" * (manner == "greeting"))
            if manner != "hanging up":
                await reader.read()

    with closing(await asyncio.start_server(answer, "127.0.0.1", port := free_port())):
        async with bot(host, network(port, tls=True), wait=False):
            said, *_ = await until(lambda: warnings(caplog))
    assert said.endswith("a port without TLS needs `tls = false`; trying again.")


async def test_the_game_waits_as_long_as_the_bot_is_cut_off(host, server):
    async with bot(host, network(server.port)):
        players = ann, _, _ = server.enter("ann", "bob", "cy")
        await reach_first_round(*players)
        board, since = board_in(server.heard), len(server.heard)
        await asyncio.sleep(15)

        server.answers["USER"] = lambda *_: server.hang_up()
        server.hang_up()
        await asyncio.sleep(3600)
        server.answers.clear()
        await asyncio.sleep(61)

        back, prompt, *_ = server.heard[since:]
        assert back.startswith("And we're back, with a fresh clock. Banked: ann $500")
        assert board_in([back]) == board
        assert re.search(r"ann.*!spin 1-24 \(30 s\)", prompt)
        await ann.hears("Time's up, ann|clock beats ann")


async def test_a_netsplit_holds_the_game_and_gives_the_seats_back(host, server):
    async with bot(host, network(server.port)):
        players = ann, _, _ = server.enter("ann", "bob", "cy")
        await reach_first_round(*players)
        for player in players:
            player.quit("hub.test leaf.test")
        await ann.hears(r"the game waits for them \(10 min\)")
        await asyncio.sleep(500)

        stranger = Extra(server, "ann", user="mallory").join()
        await stranger.asks("!spin 3", "not in this game")
        players = [Extra(server, f"{each.nick}_", each.user).join() for each in players]
        await ann.hears(r"ann_.*!spin 1-24 \(30 s\)")
        await play(server.heard, players)
    assert "wins the bonus round" in " ".join(server.heard)
    assert not re.search("Time's up|clock beats", " ".join(server.heard))


async def test_a_game_that_nobody_comes_back_to_is_abandoned(host, server):
    async with bot(host, network(server.port)):
        await reach_first_round(*(players := server.enter("ann", "bob", "cy")))
        for player in players:
            player.quit()
        await asyncio.sleep(610)
    waited = server.time_of("Nobody came back") - server.time_of("waits for them")
    assert waited == pytest.approx(600, abs=0.1)


@pytest.mark.parametrize(("code", "remedy"), [(404, "so give"), (415, "`cert_file`, or give")])
async def test_a_silenced_bot_holds_the_game_until_it_has_a_voice(
    host, server, caplog, code, remedy
):
    async with bot(host, network(server.port)):
        players = ann, _, _ = server.enter("ann", "bob", "cy")
        await reach_first_round(*players)
        refusal = f":irc.test {code} Spinword #wheel :Cannot send to channel"
        server.answers["PRIVMSG"] = lambda *_: server.send(refusal)
        await asyncio.sleep(600)
        server.answers.clear()
        since = len(server.heard)
        ann.send("MODE #wheel +v Spinword")
        await ann.hears(r"ann.*!spin 1-24 \(30 s\)", since)
    (said,) = warnings(caplog)
    assert said.startswith("Cannot speak in #wheel")
    assert f"{remedy} the bot a voice" in said
    assert not re.search("Time's up|clock beats", " ".join(server.heard))


@pytest.mark.parametrize("trouble", ["banned this host", "refused the SASL login"])
async def test_after_a_refusal_the_same_game_goes_on_when_the_bot_is_run_again(
    host, server, monkeypatch, trouble
):
    monkeypatch.setenv("SASL", "sesame")
    verdict = "903"
    welcome = ":irc.test 001 Spinword :Welcome"
    caps = {"LS": "CAP * LS :sasl", "REQ": "CAP * ACK :sasl", "END": welcome}
    server.answers = {
        "USER": lambda *_: None,
        "CAP": lambda step, *_: server.send(caps[step]),
        "AUTHENTICATE": lambda text: server.send(
            "AUTHENTICATE +" if text == "PLAIN" else f":irc.test {verdict} Spinword :No"
        ),
    }
    config = tomllib.loads(network(server.port, sasl_password_env="SASL"))
    run = await prepare(host, msgspec.convert(config["irc"][0], IrcSettings))
    running = asyncio.ensure_future(run())
    await until(lambda: host.rooms_in_memory()[0].connected)
    players = ann, _, _ = server.enter("ann", "bob", "cy")
    await reach_first_round(*players)

    verdict = "465" if "banned" in trouble else "904"
    server.hang_up()
    for attempt in (running, run()):
        with pytest.raises(Problem, match=trouble):
            await attempt
        assert await standing(host) == ("refused", ANY)
        await asyncio.sleep(300)
    assert len(server.calls) == 3

    verdict, since = "903", len(server.heard)
    running = asyncio.ensure_future(run())
    await ann.hears(r"ann.*!spin 1-24 \(30 s\)", since)
    await ann.asks("!pass", "ann passes")
    assert await standing(host) == ("connected", "")
    running.cancel()
    await asyncio.wait([running])


async def test_the_link_s_state_is_reported_with_each_channel_s_trouble(host, server):
    async with bot(host, network(server.port)):
        assert await standing(host) == ("connected", "")
        server.answers["JOIN"] = lambda name: server.send(f":irc.test 474 Spinword {name} :No")
        server.send(":op!op@home.test KICK #wheel Spinword :out")
        await asyncio.sleep(10)
        state, detail = await standing(host)
        assert state == "connected"
        assert re.match(r"Cannot join #wheel on \S+ the bot is banned", detail)

        server.answers = {"USER": lambda *_: server.send("ERROR :Full")}
        server.hang_up()
        await asyncio.sleep(10)
        state, detail = await standing(host)
        assert state == "waiting"
        assert '"Full"' in detail

        server.answers.clear()
        await asyncio.sleep(60)
        assert await standing(host) == ("connected", "")


@pytest.mark.parametrize(
    ("ignored", "trouble"), [("JOIN", "Cannot join #wheel"), ("WHO", "Cannot see who is in #wheel")]
)
async def test_a_request_that_gets_no_answer_is_named_and_made_again(
    host, server, caplog, ignored, trouble
):
    server.answers[ignored] = lambda *_: None
    async with bot(host, network(server.port), wait=False):
        await asyncio.sleep(30)
        server.answers.clear()
        await asyncio.sleep(30)
        await server.enter("ann")[0].asks("!help", "!wheel")
    (said,) = warnings(caplog)
    assert said.startswith(trouble)


@pytest.mark.parametrize(
    ("supports", "wanted", "modes"), [("BOT=b", True, 1), ("BOT=b", False, 0), ("WHOX", True, 0)]
)
async def test_bot_mode_is_set_where_the_server_has_one(host, server, supports, wanted, modes):
    server.supports, server.answers["WHO"] = supports, lambda *_: None
    async with bot(host, network(server.port, bot_mode=wanted), wait=False):
        await until(lambda: any(line.startswith(b"WHO") for _, line in server.raw))
    sent = [line for _, line in server.raw if line.startswith(b"MODE Spinword")]
    assert sent == [b"MODE Spinword +b\r\n"] * modes


async def test_the_channel_knows_the_bot_s_current_nick(host, server, monkeypatch):
    async with bot(host, network(server.port)):
        (room,), names = host.rooms_in_memory(), []
        (ann,) = server.enter("ann")
        monkeypatch.setattr(type(room), "understand", lambda *given: names.append(given[-1]))
        ann.say("!help")
        await until(lambda: names)
        server.send(":Spinword!spinword@bot.test NICK Guest42")
        ann.say("!help")
        await until(lambda: names[1:])
    assert names == ["Spinword", "Guest42"]


async def test_history_is_skipped_but_a_step_back_of_the_servers_clock_is_not(host, server):
    joined = "@time=2030-01-01T12:00:00.000Z :Spinword!spinword@bot.test JOIN #wheel"
    earlier = "@time=2030-01-01T11:00:00.000Z :ann!ann@home.test PRIVMSG #wheel :"
    server.answers["JOIN"] = lambda *_: server.send(joined, earlier + "!wheel")
    async with bot(host, network(server.port)):
        (ann,) = server.enter("ann")
        await asyncio.sleep(30)
        server.send(earlier + "!help")
        await ann.hears("!wheel opens a game")
