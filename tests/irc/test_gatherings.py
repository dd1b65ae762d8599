"""Playing along, crowds, teams and tournaments on IRC."""

import asyncio
import re

import pytest

from spinword.game.puzzle import Puzzle
from spinword.host.api.panels import Teams
from tests.support.chat.irc_loopback import Extra, StrictNetwork, bot, in_fast_time
from tests.support.chat.irc_players import board_in, play
from tests.support.chat.irc_served import network, reach_first_round
from tests.support.hosting import answer_to, stock
from tests.support.programs import until
from tests.support.virtual_time import now


@pytest.fixture
async def server(host, caplog):
    async with in_fast_time(StrictNetwork(), caplog) as server:
        yield server
    assert not server.floods


def paced(server, *rooms):
    return network(server.port, *rooms, lines_per_second=None, operators=["op@*"])


async def test_sixty_play_along_in_private_and_no_line_of_the_game_waits(host, server):
    async with bot(host, paced(server)):
        fans = server.enter(*(f"fan{number}" for number in range(60)))
        players = ann, bob, _ = server.enter("ann", "bob", "cy")
        await reach_first_round(*players)
        assert sum("/msg Spinword guess" in line for line in server.heard) == 1
        answer = answer_to(board_in(server.heard))
        await bob.asks_aside(f"guess {answer}", "bob: .*You're playing this one")
        await Extra(server, "stranger").asks_aside(f"guess {answer}", "Join the channel")
        await fans[0].asks("!guess what", "fan0: Guesses count only in private: /msg Spinword")
        for fan in fans:
            fan.say(f"guess {answer}", "Spinword")
        await fans[0].hears("Got it", lines=server.notices)
        await asyncio.sleep(5)
        spun_at = now()
        await ann.asks("!spin 7", "ann spins 7")
        assert server.times[-1] == spun_at
        await play(server.heard, players, stop="In the audience, fan.* 57 more")
        told = len(server.notices)
        await play(server.heard, players)
        await asyncio.sleep(10)
        assert len(server.notices) == told
    assert not [line for line in server.notices if "a lot of commands" in line]


async def test_a_private_guess_goes_to_the_channel_whose_board_it_fits(host, server):
    async with bot(host, paced(server, {}, {"channel": "#other"})):
        (fan,) = server.enter("fan")
        server.enter("fan", channel="#other")
        tables = [server.enter("ann", "bob", "cy"), server.enter(*"xyz", channel="#other")]
        for players in tables:
            await reach_first_round(*players)
        answers = {answer_to(board_in(players[0].heard)) for players in tables}
        assert len(answers) == 2
        for answer in answers:
            await fan.asks_aside(f"!guess {answer}", "Got it")


async def test_a_small_crowd_plays_at_the_default_pace(host, server):
    async with bot(host, paced(server, {"break_seconds": 5})):
        ann, bob, cy = server.enter("ann", "bob", "cy")
        await ann.asks("!wheel crowd 2", "Puzzle 1 of 2")
        ann.say("e"), bob.say("E!")
        await cy.asks_aside("t", "Your vote is T")
        await ann.hears("2 of 3")
        await cy.asks(answer_to(board_in(server.heard)), "cy solved it")
        await ann.hears("Puzzle 2 of 2")
        await bob.asks(answer_to(board_in(server.heard)), "Final scores, of 3 players")


@pytest.mark.parametrize(
    ("said", "reply"),
    [
        *((each, "That's it") for each in ("top hat", "!solve top hat", "guess top hat")),
        ("call t", "Your vote is T"),
        ("wallet", "Set where prizes go"),  # which has as many letters as the board
    ],
)
async def test_a_crowd_s_private_answer_counts_whatever_its_first_word(host, server, said, reply):
    stock(host.database, "hats", [Puzzle("Thing", "TOP HAT")])
    async with bot(host, paced(server, {"packs": ["hats"]})):
        (ann,) = server.enter("ann")
        await ann.asks("!wheel crowd 1", "_ _ _")
        assert reply in await ann.asks_aside(said, "ann: ")


async def test_a_team_s_members_are_seated_whatever_their_nicks(host, server):
    async with bot(host, paced(server)):
        ann, bob, cy = server.enter("ann", "bob", "cy", user="~u")
        await ann.asks("!wheel teams", "ann is on Red")
        await bob.asks("!team red", "bob is on Red")
        await cy.asks("!team yellow", "cy is on Yellow")
        await ann.asks("!start", "!buzz as soon")
        bob.rename("robert")
        (room,) = host.rooms_in_memory()
        await asyncio.sleep(0.1)
        teams = next(each.teams for each in room.panels if isinstance(each, Teams))
        assert [member.name for member in teams[0].members] == ["ann", "robert"]
        ann.quit()
        await bob.asks(f"!buzz {answer_to(board_in(server.heard))}", r"Red.*!spin 1-24")
    host.unload_rooms()
    server.people.reverse()
    async with bot(host, paced(server)):
        await cy.asks("!pass", "cy: It's Red's turn")
        await bob.asks("!pass", "Red passes")


async def test_whoever_is_called_is_heard_however_much_they_have_said(host, server, dash):
    async with bot(host, paced(server, dash)):
        op, *players = server.enter("op", "ann", "bob", "cy", "dee")
        await op.asks("!tournament", "Say !join")
        for player in players:
            player.say("!join")
        await asyncio.sleep(601)
        called = await op.asks("!start", "say !here")
        for player in players:
            for _ in range(10):
                player.say("!queue")
            player.say("!here")
        await op.hears("!buzz as soon")
        assert now() - server.time_of(called) < 10
        assert "go on without" not in " ".join(server.heard)


async def test_a_notice_outlives_the_prompts_that_follow_it(host, server, dash):
    async with bot(host, network(server.port, dash, lines_per_second=0.1, operators=["op@*"])):
        op, *players = server.enter("op", "ann", "bob", "cy", "dee")
        (room,), notices = host.rooms_in_memory(), []
        room.subscribe(lambda update: notices.extend(() if update.scene else update.lines))
        op.say("!tournament")
        for player in players:
            player.say("!join")
        op.say("!start")
        await until(lambda: room.live and room.scene.view.board)
        for player in players:
            player.say(f"!buzz {answer_to(room.scene.view.board)}")
        await asyncio.sleep(120)
        stories = [line.story for line in notices if line.story]
    assert "On to heat 2 of 2" in " ".join(stories)
    assert [story for story in stories[:4] if story not in " ".join(server.heard)] == []


@pytest.mark.irc
async def test_twelve_play_a_tournament_on_a_real_server_with_a_kill(harness, ngircd, dash):
    config = network(ngircd.port, dash, operators=["~op@127.0.0.*"])
    served = await harness.serve(config)
    nicks = [f"player{number:02}" for number in range(12)]
    op, *players = await harness.people(ngircd.port, "op", *nicks)
    await op.asks("!tournament", "Say !join to enter")
    for player in players:
        await player.does("PRIVMSG #wheel :!join\r\nPING :said", "PONG")
    await op.asks("!start", "Round 1 has 4 heats")
    third = await play(op.heard, players, stop="On to heat 3 of 4")
    await op.hears("!buzz as soon", op.heard.index(third))

    served.kill()
    await harness.serve(config)
    await op.hears("And we're back")
    crowned = await play(op.heard, players, stop="wins the tournament")

    told = " ".join(op.heard)
    heats = re.findall(r"On to (?:heat \d of \d|the final): (\w+), (\w+) and (\w+)!", told)
    assert len(heats) == told.count("Proof of game") == 7
    assert sorted(nick for heat in heats[:4] for nick in heat) == nicks
    through = re.findall(r"(\w+) goes through", told)
    assert set(through[:4]) <= {*heats[4], *heats[5]}
    assert set(through[4:]) <= set(heats[6])
    assert re.search(r"(\w+) wins the tournament", crowned)[1] in heats[6]
