"""Giving a wallet without showing it, and changes that someone else may have made."""

import asyncio
import re

import httpx
import pytest

from spinword.frontends.web.app import make_app
from spinword.frontends.web.server import open_site
from spinword.frontends.web.settings import WebSettings
from spinword.frontends.web.site import WALLET_TRIES_AN_HOUR
from spinword.host.api.people import Person
from spinword.prizes import claims
from spinword.prizes.claims import Status
from spinword.prizes.clock import DAY_MS
from spinword.prizes.settings import PrizeSettings
from spinword.show.parsing import Command
from spinword.store.money import ledger, payouts, wallet_changes
from spinword.store.money.ledger import Account
from tests.support.hosting import Channel, open_host
from tests.support.lightning.books import Books
from tests.support.virtual_time import skip_idle_time

SITE = "https://wheel.example.net"


class Stream:
    def __init__(self, host, room, browser):
        self.host, self.room, self.browser, self.books = host, room, browser, Books(host.database)
        self.page = f"/rooms/{room.code}/wallet"

    async def say(self, name, argument="", command="wallet", platform="twitch", room=None):
        person = Person(platform, "net", name.lower(), name, verified=True)
        reply = await (room or self.room).obey(person, Command(command, argument))
        return " ".join(line.text for line in reply.lines)

    async def code(self, name="ann", address="annie@pay.example.net"):
        page = await self.browser.post(self.page, data={"name": name, "address": address})
        assert address not in page.text
        return re.search(r"!wallet ([\w-]+)", page.text)[1]

    def win(self):
        person = Person("twitch", "net", "ann", "ann")
        self.player = self.books.do(self.host._people.enrol, person)[-1]
        sides = (Account.PRIZES, Account.OWED)
        self.books.do(ledger.post, self.player, 50, *sides, reason="prize", now=self.host.now())

    def claim(self):
        return self.books.do(claims.locked, PrizeSettings(automatic_under=1000), self.player)


@pytest.fixture
async def stream(tmp_path, monkeypatch):
    async with open_host(tmp_path / "data", public_url=SITE) as host:
        skip_idle_time(monkeypatch)
        app = httpx.ASGITransport(await make_app(await open_site(host, WebSettings())))
        async with httpx.AsyncClient(transport=app, base_url=SITE) as browser:
            yield Stream(host, (await Channel.open(host)).room, browser)


async def test_a_code_sets_the_wallet_once_for_the_name_that_it_was_made_for(stream):
    assert f"{SITE}{stream.page} and never type" in await stream.say("Ann")
    assert "Get my code" in (await stream.browser.get(stream.page)).text
    code = await stream.code(" @ANN ")
    said = await stream.say("Ann", code.lower().replace("-", " ") + ".")
    assert said.startswith("Your prizes go to ann....net An operator must approve")
    assert "If someone else gave you that code" in said
    assert "not saved" in await stream.say("copycat", code)
    assert "not saved" in await stream.say("Ann", code)
    assert stream.books.everything().count("annie@pay.example.net") == 1


async def test_a_code_is_no_use_to_another_name_in_another_room_or_later(stream):
    elsewhere = (await Channel.open(stream.host, "test/#other")).room
    assert "not saved" in await stream.say("bob", await stream.code())
    assert "not saved" in await stream.say("ann", await stream.code(), room=elsewhere)
    late, _ = await stream.code(), await stream.code()
    stream.host.clock.jump(15 * 60_000)
    assert "not saved" in await stream.say("ann", late)
    await asyncio.sleep(16 * 60)
    assert "annie@" not in stream.books.everything()


async def test_the_page_refuses_a_secret_without_repeating_it_and_limits_tries(stream):
    form = {"name": "<b>ann", "address": "abandon " * 12}
    pages = [
        await stream.browser.post(stream.page, data=form) for _ in range(WALLET_TRIES_AN_HOUR + 1)
    ]
    assert [page.status_code for page in pages] == [400] * WALLET_TRIES_AN_HOUR + [429]
    assert "looks like a seed phrase" in pages[0].text
    assert "abandon" not in pages[0].text and "<b>" not in pages[0].text


@pytest.mark.parametrize("platform", ["twitch", "irc"])
@pytest.mark.parametrize(
    "typed", ["", "two words here", "bc1qmistyped", "lnurl1abcdef", "me@x.onion", "abandon " * 12]
)
async def test_no_reply_in_public_asks_for_an_address_there(stream, platform, typed):
    said = await stream.say("ann", typed, platform=platform)
    assert not re.search("give |copy ", said)
    assert ("never type an address" if platform == "twitch" else "private message") in said


@pytest.mark.parametrize("had_one", [True, False])
async def test_a_wallet_from_a_code_is_paid_only_when_approved_by_name(
    stream, run, had_one, tmp_path, monkeypatch
):
    monkeypatch.setenv("SPINWORD_DATA", str(tmp_path / "data"))
    stream.win()
    if had_one:
        await stream.say("ann", "ann@pay.example.net")
    said = await stream.say("ann", await stream.code(address="thief@pay.example.net"))
    assert "An operator must approve" in said
    assert stream.claim().payable == 0 and "set by a code" in stream.claim().review[0]
    run("prizes", "approve", "--all")
    assert stream.claim().payable == 0
    run("prizes", "approve", stream.player)
    assert stream.claim().payable == 50


@pytest.mark.parametrize("had_one", [True, False])
async def test_a_wallet_changed_after_long_silence_waits_for_an_approval(stream, had_one):
    stream.win()
    if had_one:
        await stream.say("ann", "ann@pay.example.net")
    stream.host.clock.jump(45 * DAY_MS)
    stream.win()  # none of what a newcomer can do hides the silence
    if had_one:
        await stream.say("ann", "ann@pay.example.net")
        assert stream.claim().status is Status.AUTOMATIC
    assert "changed after 45 days" in await stream.say("ann", "new@pay.example.net")
    assert "changed after 45 days" in await stream.say("ann", "newer@pay.example.net")
    claim = stream.claim()
    assert (claim.status, claim.payable) == (Status.NEEDS_APPROVAL, 0)
    assert "can expire and be taken over" in claim.review[0]

    terms = {"player": claim.player, "sats": 100, "wallet": claim.wallet, "approver": "op"}
    stream.books.do(payouts.add_paid, payouts.Payment(**terms, opened_at=stream.host.now()))
    stream.win()
    assert stream.claim().status is Status.AUTOMATIC
    assert "approve" not in await stream.say("ann", "newest@pay.example.net")


async def test_a_regular_s_change_is_not_doubted_and_erasure_leaves_no_trace_of_it(stream):
    for _ in range(3):
        stream.win()
        stream.host.clock.jump(29 * DAY_MS)
    assert "approve" not in await stream.say("ann", "ann@pay.example.net")
    assert stream.claim().status is Status.AUTOMATIC
    assert stream.books.do(wallet_changes.latest, stream.player)
    await stream.say("ann", "me", "forget")
    assert stream.books.do(wallet_changes.latest, stream.player) is None


@pytest.mark.parametrize(("days", "payable"), [(29, 50), (45, 0)])
async def test_erasing_oneself_hides_no_silence(stream, run, days, payable, tmp_path, monkeypatch):
    monkeypatch.setenv("SPINWORD_DATA", str(tmp_path / "data"))
    stream.win()
    stream.host.clock.jump(days * DAY_MS)
    for _ in range(2):
        await stream.say("ann", "me", "forget")
        await stream.say("ann", "new@pay.example.net")
    stream.player = stream.host.player_id(Person("twitch", "net", "ann", "ann"))
    run("prizes", "approve", "--all")
    assert (stream.claim().owed, stream.claim().payable) == (50, payable)
