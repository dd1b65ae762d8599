"""A result that was saved, and had not gone out when the bot stopped."""

import asyncio

import pytest

from tests.support.chat.irc_loopback import bot
from tests.support.chat.irc_served import network, reach_first_round, sign_up
from tests.support.hosting import answer_to, hear, person

MISSED = "In case you missed it"


async def restarted(host, server):
    """What the bot says on its return."""
    host.unload_rooms()
    since = len(server.heard)
    async with bot(host, network(server.port)):
        await asyncio.sleep(2)
    return " ".join(server.heard[since:])


@pytest.mark.parametrize("ruling", ["!skip", "!stop"])
async def test_what_ended_unheard_is_told_once_on_return(host, server, ruling):
    async with bot(host, network(server.port)):
        await reach_first_round(*server.enter("ann", "bob", "cy"))
        (room,) = host.rooms_in_memory()
    answer = answer_to(room.scene.view.board)
    assert not (await hear(room, person("op", operator=True), ruling)).refusal
    said = await restarted(host, server)
    assert said.startswith(f"I was cut off. {MISSED}") and said.count(answer) == 1
    assert "commitment" not in said
    assert ruling == "!skip" or room.scene.proof.seed in said
    assert MISSED not in await restarted(host, server)


async def test_a_solve_that_was_waiting_its_turn_is_told_before_the_next_prompt(host, server):
    async with bot(host, network(server.port, lines_per_second=0.5)):
        ann, *_ = players = server.enter("ann", "bob", "cy")
        await sign_up(*players)
        (room,) = host.rooms_in_memory()
        answer = answer_to(room.scene.view.board)
        ann.say(f"!buzz {answer}")
        await asyncio.sleep(0.1)
    assert room.scene.view.seats[0].banked and answer not in " ".join(server.heard)
    said = await restarted(host, server)
    assert said.index(MISSED) < said.index(answer) < said.index("we're back")


async def test_nothing_that_was_heard_is_told_again(host, server):
    async with bot(host, network(server.port)):
        await reach_first_round(*server.enter("ann", "bob", "cy"))
    assert MISSED not in await restarted(host, server)
