"""Guests who share one user@host."""

import asyncio

import pytest

from tests.support.chat.irc_loopback import bot
from tests.support.chat.irc_players import play
from tests.support.chat.irc_served import network, reach_first_round


@pytest.fixture
async def home(host, server):
    """Three of them are playing, with ann to spin, and dee is watching."""
    async with bot(host, network(server.port)):
        people = server.enter("ann", "bob", "cy", "dee", user="~u")
        await reach_first_round(*people[:3])
        yield people


async def test_each_has_a_seat_of_their_own(server, home):
    ann, bob, cy, dee = home
    await bob.asks("!pass", "bob: It's ann's turn")
    await dee.asks("!pass", "dee: You're not in this game")
    await ann.asks("!pass", r"bob.*\(30 s\)")
    await play(server.heard, [ann, bob, cy])
    assert "wins the bonus round" in " ".join(server.heard)


async def test_seats_are_kept_through_new_nicks_and_drops_in_any_order(server, home):
    ann, bob, cy, dee = home
    bob.rename("robert")
    for each in (ann, bob):
        each.quit()
    await dee.asks("!pass", "dee: You're not in this game")
    bob.join(), ann.join()
    await ann.asks("!pass", "ann passes")
    await bob.asks("!pass", "robert passes")
    await cy.asks("!pass", "cy passes")


async def test_a_restarted_bot_gives_each_seat_to_its_own_guest(host, server):
    async with bot(host, network(server.port)):
        people = ann, bob, cy, dee = server.enter("ann", "bob", "cy", "dee", user="~u")
        await reach_first_round(ann, bob, cy)
    host.unload_rooms()
    server.people.reverse()
    async with bot(host, network(server.port)):
        await dee.asks("!pass", "dee: You're not in this game")
        for player in people[:3]:
            await player.asks("!pass", f"{player.nick} passes")


async def test_whoever_is_back_before_their_old_connection_dies_keeps_the_seat(server, home):
    _, bob, *_ = home
    (spare,) = server.enter("ann_", user="~u")
    await spare.asks("!pass", "ann_ passes")

    (phone,) = server.enter("phone", user="~u")
    await phone.asks("!pass", "phone: You're not in this game")
    bob.quit()
    phone.rename("bob")
    await asyncio.sleep(1)
    await phone.asks("!pass", "bob passes")


async def figures(guest, when):
    return (await guest.asks(f"!stats {when}", "in 1 game")).partition(": ")[2]


async def played_once(server):
    """The figures of ann, bob and cy, who then go home."""
    people = server.enter("ann", "bob", "cy", user="~u")
    await reach_first_round(*people)
    await play(server.heard, people)
    theirs = [await figures(each, "week") for each in people]
    assert len(set(theirs)) == 3
    for each in people:
        each.quit()
    return theirs


async def each_is_themselves(server, theirs):
    dee, cy, bob, phone = server.enter("dee", "cy", "bob_", "phone", user="~u")
    phone.rename("ann")
    assert [await figures(each, "all") for each in (phone, bob, cy)] == theirs
    assert "1 game" not in await dee.asks("!stats", "dee")


async def test_statistics_stay_with_their_guest_whoever_comes_first_next_time(host, server):
    async with bot(host, network(server.port)):
        theirs = await played_once(server)
        await each_is_themselves(server, theirs)


async def test_statistics_stay_with_their_guest_after_a_restart(host, server):
    async with bot(host, network(server.port)):
        theirs = await played_once(server)
    host.unload_rooms()
    async with bot(host, network(server.port)):
        await each_is_themselves(server, theirs)


async def test_a_lone_player_keeps_their_statistics_under_a_new_nick_and_from_a_guest(host, server):
    async with bot(host, network(server.port)):
        people = [*server.enter("ann", user="~u"), *server.enter("bob", "cy")]
        await reach_first_round(*people)
        await play(server.heard, people)
        people[0].quit()
    host.unload_rooms()
    async with bot(host, network(server.port)):
        (zed,) = server.enter("zed", user="~u")
        await zed.asks("!stats", "in 1 game")
        (ann,) = server.enter("ann", user="~u")
        await ann.asks("!stats all", "in 1 game")
        assert "1 game" not in await zed.asks("!stats month", "zed")
