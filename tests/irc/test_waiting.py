"""New nicks and logins of those who wait in the queue or for their heat."""

import asyncio

import pytest

from spinword.host.api.panels import Tournament
from tests.support.chat.irc_loopback import bot
from tests.support.chat.irc_players import play
from tests.support.chat.irc_served import network


@pytest.fixture
def config(server, dash):
    return network(server.port, dash, operators=["op@*"])


async def enter_four(server):
    op, *players = server.enter("op", "ann", "bob", "cy", "dee")
    await op.asks("!tournament", "Say !join")
    for player in players:
        await player.asks("!join", f"{player.nick} is entered")
    return op, players


def log_in(player, *, unseen=False):
    if unseen:
        player.send("QUIT :*.net *.split")
        player.send(f"JOIN #wheel {player.nick} :someone")
    else:
        player.send(f"ACCOUNT {player.nick}")


@pytest.mark.parametrize("when", ["before", "in a netsplit", "after a restart"])
async def test_entrants_who_log_in_play_to_the_final(host, server, config, when):
    async with bot(host, config):
        op, players = await enter_four(server)
        if when != "after a restart":
            return await log_in_and_finish(host, op, players, unseen=when != "before")
    host.unload_rooms()
    async with bot(host, config):
        return await log_in_and_finish(host, op, players, unseen=False)


async def log_in_and_finish(host, op, players, *, unseen):
    for player in players:
        log_in(player, unseen=unseen)
    await asyncio.sleep(1)
    op.say("!start")
    await play(op.heard, players, stop="goes through", seconds=100)
    for player in players:
        player.say("!here")
    ending = await play(op.heard, players, stop="wins the tournament|say !here", seconds=100)
    assert "wins the tournament" in ending


async def test_an_absent_entrant_s_place_is_not_for_others_at_their_address(host, server, config):
    async with bot(host, config):
        _, (ann, *_) = await enter_four(server)
        ann.quit()
        ann.nick = "zed"
        ann.send("JOIN #wheel zed :someone")
        await ann.asks("!join", "zed is entered")


async def test_an_earlier_login_ends_with_the_tournament(host, server, config):
    async with bot(host, config):
        op, (ann, *_) = await enter_four(server)
        log_in(ann)
        await op.asks("!tournament cancel", "tournament")
        await asyncio.sleep(1)
        await op.asks("!ban ann", "has banned ann")
        await ann.asks("!wheel", "ann: .*(banned|can't)")


async def test_an_entrant_is_drawn_by_their_new_nick(host, server, config):
    async with bot(host, config):
        _, (ann, *_) = await enter_four(server)
        ann.rename("annie")
        await asyncio.sleep(1)
        (room,) = host.rooms_in_memory()
        (panel,) = (each for each in room.panels if isinstance(each, Tournament))
        assert {each.name for each in panel.entrants} == {"annie", "bob", "cy", "dee"}


async def test_the_queue_is_seated_under_its_new_nicks_and_logins(host, server, config):
    async with bot(host, config):
        *players, dee, eve = server.enter("ann", "bob", "cy", "dee", "eve")
        for player in players:
            player.say("!wheel")
        await dee.hears("!buzz as soon")
        await dee.asks("!join", "number 1")
        await eve.asks("!join", "number 2")
        dee.rename("delia")
        log_in(eve, unseen=True)
        await players[0].asks("!buzz", "ann")
        (room,) = host.rooms_in_memory()
        await asyncio.sleep(200)
        assert room.scene.view.game == 2
        assert [room.scene.names[seat.player] for seat in room.scene.view.seats] == ["delia", "eve"]


async def test_an_entrant_who_returns_has_their_place_back_from_a_housemate(host, server, config):
    async with bot(host, config):
        _, (ann, *_) = await enter_four(server)
        ann.quit()
        (zed,) = server.enter("zed", user="ann")
        ann.join()
        await zed.asks("!join", "zed is entered, which makes 5")
