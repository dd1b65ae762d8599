"""LNbits, or an address's server, answers wrongly or not at all."""

import asyncio

import pytest

from spinword.errors import Problem
from spinword.prizes.lightning import paying, worker
from spinword.prizes.lightning.following import GRACE_MS
from tests.payouts.replies import EXPIRY_MS, GARBAGE, LAPSED_MS, hangs_up, says, sqlite_only
from tests.support.lightning.lnbits_mock import KEY
from tests.support.programs import until

pytestmark = pytest.mark.payouts


@sqlite_only
async def test_a_failed_payment_that_the_node_made_after_all_is_not_paid_again(world, books):
    world.next_status = "failed"
    await world.pay()
    world.after["send"] = lambda: world.settle_all("success")  # as LNbits does, on asking its node
    await world.pay()
    assert (books.of("ann"), len(world.invoices)) == ((0, 0, 1000), 1)


@sqlite_only
async def test_the_first_cause_of_a_failure_stays_on_show(world, books):
    world.next_status = "failed"
    no_route = says(520, json={"detail": "No route."})
    world.replies["send"] = lambda request: world.usual_send(request) and no_route(request)
    await world.pay()
    world.replies.clear()
    for _ in range(2):
        await world.pay()
        assert books.claim("ann").snag.startswith("It failed (No route).")
        world.now += EXPIRY_MS


@sqlite_only
async def test_a_key_that_stops_seeing_payments_gives_none_up(world, books):
    world.next_status = "pending"
    await world.pay()
    world.wallet["balance"], world.records = 0, {}
    world.replies["listing"] = says(200, json=[])
    world.now += LAPSED_MS
    with pytest.raises(Problem, match="cannot see"):
        await world.pay()
    assert books.of("ann") == (0, 1000, 0)


async def test_an_unsent_invoice_is_sent_again_but_never_once_it_has_expired(world, books):
    world.replies["send"] = says(520, json={"detail": f"No funds for {KEY}.\x1b[2J"})
    (outcome,) = await world.pay()
    assert "(No funds for KEY.[2J)" in outcome.detail
    await world.pay()
    assert (world.asked.count("send"), len(world.invoices)) == (2, 1)
    world.now += EXPIRY_MS
    await world.pay()
    assert (world.asked.count("send"), books.of("ann")) == (2, (0, 1000, 0))
    world.now += GRACE_MS + 1
    await world.pay()
    assert books.of("ann") == (1000, 0, 0)


@sqlite_only
@pytest.mark.parametrize("garbage", GARBAGE)
async def test_the_reply_to_a_payment_counts_for_nothing(world, books, garbage):
    world.replies["send"] = says(201, json={"status": "success", "paid": True})
    await world.pay()
    assert books.of("ann") == (0, 1000, 0)
    world.replies["send"] = lambda request: world.usual_send(request) and GARBAGE[garbage](request)
    await world.pay()
    assert (books.of("ann"), world.spent) == ((0, 0, 1000), 1000)


@sqlite_only
@pytest.mark.parametrize("garbage", GARBAGE)
async def test_a_garbled_lookup_neither_closes_nor_returns_a_payment(world, books, garbage):
    world.after["send"] = lambda: world.replies.update(lookup=GARBAGE[garbage])
    await world.pay()
    world.now += LAPSED_MS
    assert [outcome.result for outcome in await world.pay()] == ["unclear"]
    assert books.of("ann") == (0, 1000, 0)
    world.replies.clear()
    await world.pay()
    assert (books.of("ann"), world.spent) == ((0, 0, 1000), 1000)


@sqlite_only
@pytest.mark.parametrize("step", ["terms", "invoice", "decode", "lookup"])
async def test_garbage_before_a_payment_opens_leaves_the_money_owed(world, books, step):
    for garbage in GARBAGE.values():
        world.replies[step] = garbage
        (outcome,) = await world.pay()
        assert outcome.detail
        assert (books.of("ann"), world.sent) == ((1000, 0, 0), [])


@sqlite_only
@pytest.mark.parametrize(
    "change",
    [{"amount": 1_000_000}, {"amount": -1000}, {"payment_hash": "0" * 64}, {"status": "odd"}],
)
async def test_a_lookup_that_shows_some_other_payment_is_not_believed(world, books, change):
    world.after["send"] = lambda: next(iter(world.records.values())).update(change)
    await world.pay()
    world.now += LAPSED_MS
    assert [outcome.result for outcome in await world.pay()] == ["unclear"]
    assert books.of("ann") == (0, 1000, 0)


@sqlite_only
@pytest.mark.parametrize(
    ("terms", "invoice", "reason"),
    [
        ({}, {"amount_msat": 1_000_001}, "wrong amount"),
        ({}, {"amount_msat": None}, "wrong amount"),
        ({}, {"date": 1}, "expired"),
        ({}, {"expiry": 5}, "about to"),
        ({}, {"expiry": 10**30}, "more than 31 days"),
        ({}, {"currency": "tb"}, "another network"),
        ({"minSendable": 1_000_001}, {}, "at least 1,001 sats"),
        ({"maxSendable": "999999"}, {}, "at most 999 sats"),
        ({"tag": "withdrawRequest"}, {}, "does not take payments"),
        ({"status": "ERROR", "reason": "No such\nuser."}, {}, 'saying "No such user"'),
        ({"callback": "https://private.example/callback"}, {}, "not on the public internet"),
        ({"callback": "http://wallet.example/callback"}, {}, "not plain HTTPS"),
    ],
)
async def test_bad_terms_or_a_bad_invoice_are_not_paid(world, books, terms, invoice, reason):
    world.terms, world.invoice_terms = terms, invoice
    await world.pay()
    assert reason in books.claim("ann").snag
    assert (books.of("ann"), world.sent) == ((1000, 0, 0), [])


async def test_a_prize_over_the_addresss_limit_is_paid_in_approved_parts(world, books):
    world.terms = {"maxSendable": 600_000}
    for part in (600, 400):
        books.approve("ann", part)
        await world.pay()
    assert (books.of("ann"), books.claim("ann").snag) == ((0, 0, 1000), "")


@pytest.mark.parametrize("lnbits_forgot", [False, True])
async def test_a_hash_that_was_used_is_never_used_again(world, books, lnbits_forgot):
    world.invoice_terms = {"payment_hash": "a" * 64}
    await world.pay()
    if lnbits_forgot:
        world.records.clear()
    books.win("bob", 1000)
    await world.pay()
    assert "used before" in books.claim("bob").snag
    assert (books.of("bob"), books.claim("bob").payable) == ((1000, 0, 0), 1000)


@sqlite_only
async def test_a_bad_address_holds_up_nobody_and_is_tried_less_and_less(world, books):
    books.win("bob", 5000, "bob@private.example")
    world.terms = {"minSendable": 2000}
    books.win("cy", 1)
    payer = world.payer()
    await world.pay(payer)
    assert books.of("ann") == (0, 0, 1000)
    world.asked.clear()
    for _ in range(8):
        world.now += 60_000
        await world.pay(payer)
    assert world.asked.count("terms") == 3


@sqlite_only
async def test_only_attempts_that_are_long_past_are_forgotten(world, books, monkeypatch):
    async def tries(wallet, minutes):
        books.set_wallet("ann", f"{wallet}@wallet.example")
        books.approve("ann")
        world.asked.clear()
        world.now += minutes * 60_000
        await world.pay(payer)
        return world.asked.count("terms")

    monkeypatch.setattr(paying, "_IDLE_RESTS_KEPT", 2)
    payer, world.terms = world.payer(), {"tag": "out of order"}
    assert [await tries(wallet, 0) for wallet in "abcda"] == [1, 1, 1, 1, 0]
    assert [await tries(wallet, 60) for wallet in "efgh"] == [1, 1, 1, 1]
    assert len(payer._rests) == 3
    assert [await tries("g", 1) for _ in range(3)] == [1, 0, 1], "its second rest is the longer"


@sqlite_only
@pytest.mark.parametrize("garbage", GARBAGE)
async def test_a_failed_payment_is_not_given_up_without_the_nodes_word(world, books, garbage):
    world.next_status = "failed"
    await world.pay()
    world.now += LAPSED_MS
    world.replies["send"] = GARBAGE[garbage]
    assert [outcome.result for outcome in await world.pay()] == ["stuck"]
    assert books.of("ann") == (0, 1000, 0)


@sqlite_only
async def test_a_payment_that_lnbits_forgets_is_stuck_and_an_outage_does_not_hide_it(world, books):
    world.next_status = "pending"
    await world.pay()
    world.records.clear()
    world.now += LAPSED_MS
    await world.pay()
    world.replies["lookup"] = hangs_up
    await world.pay()
    assert (books.of("ann"), books.claim("ann").stuck) == ((0, 1000, 0), True)
    assert "lost its record" in books.claim("ann").snag


@sqlite_only
async def test_setting_the_clock_back_does_not_lengthen_an_addresss_rest(world, books):
    payer, world.terms = world.payer(), {"tag": "out of order"}
    await world.pay(payer)
    world.terms, world.clock_set_by = {}, -3_600_000
    world.now += 60_000
    await world.pay(payer)
    assert books.of("ann") == (0, 0, 1000)


@sqlite_only
async def test_the_standing_worker_outlasts_an_outage_and_mentions_it_once(world, books):
    world.replies["wallet"] = hangs_up
    stop, said = asyncio.Event(), []
    job = asyncio.create_task(worker.watch(world.payer(), 0.001, stop, said.append, said.append))
    await until(lambda: len(world.asked) > 3)
    world.replies.clear()
    await until(lambda: world.spent)
    stop.set()
    await job
    assert said[0].startswith("LNbits did not answer")
    assert [outcome.result for outcome in said[1:]] == ["paid"]


@sqlite_only
async def test_only_lnbits_own_word_that_the_wallet_is_gone_ends_the_standing_worker(world, books):
    answers = iter([*GARBAGE.values(), world.usual_wallet])
    gone = says(404, json={"detail": "Wallet not found."})
    world.replies["wallet"] = lambda request: next(answers, gone)(request)
    with pytest.raises(Problem, match="no such wallet"):
        await worker.watch(world.payer(), 0, asyncio.Event(), print, print)
    assert books.of("ann") == (0, 0, 1000)
