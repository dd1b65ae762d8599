"""Who is who, on real servers."""

import re
import urllib.request

import pytest

from spinword.frontends.chat import outbox
from tests.support.chat.irc_loopback import bot
from tests.support.chat.irc_served import network, reach_first_round

pytestmark = pytest.mark.irc


async def test_without_services_a_player_is_their_user_at_host(harness, ngircd):
    config = network(ngircd.port, operators=["~op@127.0.0.*"])
    served = await harness.serve(config)
    op, *players = await harness.people(ngircd.port, "op", "ann", "bob", "cy")
    ann, bob, cy = players
    await reach_first_round(*players)

    await ann.rename("annie")
    stranger = await (await harness.client(ngircd.port, "ann", user="mallory")).join()
    await stranger.asks("!pass", "ann: You're not in this game")
    await ann.asks("!pass", "annie passes")

    await bob.quit()
    bob = await (await harness.client(ngircd.port, "robert", user="bob")).join()
    await bob.asks("!pass", "robert passes")

    served.kill()
    await cy.rename("cyril")
    await harness.serve(config)
    await op.hears("And we're back")
    await cy.asks("!pass", "cyril passes")

    await stranger.asks("!sub annie ann", "ann: Only an operator")
    await op.asks("!sub annie robert", "One seat each")
    await op.asks("!sub annie ANN", "gives annie's seat to ann")
    await ann.asks("!pass", "annie: You're not in this game")
    await stranger.asks("!score", r"ann \$500")


async def test_with_services_a_player_is_their_account(harness, host, inspircd, monkeypatch):
    monkeypatch.setattr(outbox, "SUMMARY_SECONDS", 0)  # or each refusal waits ten real seconds
    async with bot(host, network(inspircd.port, operators=["Boss"])):
        boss, *players = await harness.people(inspircd.port, "boss", "ann", "bob", "cy")
        ann, bob, _ = players
        await ann.register()
        await reach_first_round(*players)

        await ann.quit()
        stranger = await (await harness.client(inspircd.port, "ann", user="ann")).join()
        await stranger.asks("!pass", "ann: You're not in this game")
        ann = await harness.client(inspircd.port, "away", user="phone")
        await ann.log_in("ann")
        await (await ann.join()).asks("!pass", "away passes")

        await bob.register()  # in mid-game, which must not cost the seat
        await bob.asks("!pass", "bob passes")

        await boss.asks("!pause", "boss: Only an operator")
        await boss.register()
        await boss.rename("chief")
        await boss.asks("!pause", "paused the game")
        await boss.does("PRIVMSG NickServ :LOGOUT", "901")
        await boss.asks("!resume", "chief: Only an operator")


async def test_one_account_on_two_nicks_gets_one_seat(harness, host, inspircd):
    async with bot(host, network(inspircd.port)):
        ann, twin = await harness.people(inspircd.port, "ann", "twin")
        await ann.register()
        await twin.log_in("ann")
        await ann.asks("!wheel", "2 seats open")
        await twin.asks("!join", "twin: One seat each")


async def test_only_operators_have_the_operators_commands(harness, host, ngircd):
    rooms = {"operators_start": True, "rules": "satoshis"}
    async with bot(host, network(ngircd.port, rooms, operators=["*op@*"])):
        ann, op, bob = await harness.people(ngircd.port, "ann", "op", "bob")
        await ann.asks("!wheel", "ann: Only an operator")
        await op.asks("!wheel", "2 seats open")
        await ann.asks("!join", "1 seat open")
        await bob.asks("!join", "!spin 1-24")
        for command, answer in {
            "!pause": "paused the game",
            "!resume": "we're back",
            "!accept": "no wrong answer",
            "!finalspin": "can't come in this segment",
            "!skip": "thrown out this puzzle",
            "!sub bob ann": "One seat each",
            "!ban bob": "has banned bob",
            "!unban bob": "bob may play here again",
            "!stop": "stopped the game",
        }.items():
            await ann.asks(command, "ann: Only an operator")
            await op.asks(command, answer)


async def test_after_a_kick_the_bot_comes_back_to_the_same_game(harness, host, ngircd, caplog):
    players = ann, _, _ = [(await harness.people(ngircd.port, n))[0] for n in ("ann", "bob", "cy")]
    async with bot(host, network(ngircd.port)):
        await reach_first_round(*players)
        ann.send("KICK #wheel Spinword :oops")
        await ann.hears(r"And we're back, with a fresh clock. Banked: ann \$500")
        await ann.asks("!pass", "ann passes")
    assert 'kicked by "ann" ("oops"); trying again.' in caplog.text


async def test_a_wallet_is_set_in_private_and_the_big_screen_is_linked(harness, inspircd):
    url, address = "https://wheel.example.net", "annie@pay.example.net"
    served = await harness.serve(f'public_url = "{url}/"\n' + network(inspircd.port))
    ann, bob = await harness.people(inspircd.port, "ann", "bob")

    await ann.asks_aside(f"!wallet {address}", f"Your prizes go to {address}")
    await ann.asks_aside("wallet nonsense", "That wallet was not saved")
    await ann.asks_aside("!wallet", r"go to ann\.\.\.\.net", to="#wheel")
    await ann.asks_aside("!wheel", "Games are played in the channel")
    await bob.asks_aside("!wallet", "Set where prizes go")
    assert ann.heard == []
    assert address not in served.log

    link = await ann.asks("!wheel", "Watch on a big screen")
    page = served.url + re.search(rf"{url}(/rooms/[\w-]+/screen)( |$)", link)[1]
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(page) as screen:
        assert (screen.url, screen.headers.get_content_type()) == (page, "text/html")


async def test_an_address_alone_in_private_sets_a_winners_wallet(harness, inspircd):
    await harness.serve(network(inspircd.port, {"rules": "quick", "prizes": True}))
    (ann,) = await harness.people(inspircd.port, "ann")
    await ann.register()
    for address in ("top@pay.example.net", "bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4"):
        await ann.asks_aside(address, f"Your prizes go to {address}")
    await ann.asks_aside("mine is ann@pay.example.net", "not saved. I need one address")
    assert ann.heard == []


async def test_a_guest_in_a_prize_channel_and_another_is_told_to_log_in(host, server):
    rooms = {"packs": ["standard"]}, {"channel": "#prizes", "rules": "quick", "prizes": True}
    async with bot(host, network(server.port, *rooms)):
        (ann,) = server.enter("ann")
        server.enter("ann", channel="#prizes")
        assert "not saved" in await ann.asks_aside("wallet ann@pay.example.net", "ann: ")
