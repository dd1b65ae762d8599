import asyncio

import httpx
import pytest

from spinword.errors import Problem
from spinword.prizes import approving
from spinword.prizes.lightning import settling, worker
from spinword.prizes.lightning.following import GRACE_MS
from spinword.store import erasure
from tests.support.lightning.lnbits_mock import KEY, Pretend
from tests.support.programs import until

pytestmark = pytest.mark.payouts

EXPIRY_MS = 600_000
LAPSED_MS = EXPIRY_MS + GRACE_MS + 1
sqlite_only = pytest.mark.parametrize("where", ["sqlite"], indirect=True)


def says(status, **body):
    return lambda request: httpx.Response(status, **body)


def hangs_up(request):
    raise httpx.ReadError("gone")


GARBAGE = {
    "html": says(200, text="<html>hello</html>"),
    "a proxy's 404": says(404, json={"detail": "Not Found"}),
    "an error": says(500, json={"detail": "Oops"}),
    "a rate limit": says(429),
    "null": says(200, text="null"),
    "not text": says(200, content=b'{"detail": "\xff", "pr": "\xff", "status": "\xff"}'),
    "deep nesting": says(200, text='{"a":' + "[" * 200_000),
    "paid, without details": says(200, json={"paid": True}),
    "failed, without details": says(200, json={"paid": False, "status": "failed"}),
    "silence": hangs_up,
}


@pytest.fixture
def world(books):
    books.win("ann", 1000)
    return Pretend(books.database)


async def test_a_prize_is_paid_once_and_its_routing_fee_is_noted(world, books):
    world.fee = 2500
    (outcome,) = await world.pay()
    assert (outcome.result, outcome.fee_msat) == ("paid", 2500)
    assert await world.pay() == []
    assert (books.of("ann"), world.spent) == ((0, 0, 1000), 1000)
    assert books.payments("ann")[0].fee_msat == 2500


async def test_a_pending_payment_is_waited_for_however_long_it_takes(world, books):
    world.next_status = "pending"
    await world.pay()
    world.now += 100 * LAPSED_MS
    books.win("ann", 50)
    await world.pay()
    assert (books.of("ann"), len(world.sent)) == ((50, 1000, 0), 1)
    world.settle_all("success")
    await world.pay()
    assert books.of("ann") == (50, 0, 1000)


async def test_a_new_invoice_is_fetched_only_when_the_old_has_failed_and_expired(world, books):
    world.next_status = "failed"  # though the reply is 201
    await world.pay()
    world.next_status = "success"
    world.now += LAPSED_MS - 1
    await world.pay()
    assert (books.of("ann"), len(world.invoices)) == ((0, 1000, 0), 1)
    world.now += 1
    assert [outcome.result for outcome in await world.pay()] == ["returned"]
    await world.pay()
    assert (books.of("ann"), world.spent) == ((0, 0, 1000), 1000)


async def test_a_returned_payments_approval_does_not_pass_to_a_new_wallet(world, books):
    world.next_status = "failed"
    await world.pay()
    books.set_wallet("ann", "thief@wallet.example")
    world.now += LAPSED_MS
    await world.pay()
    await world.pay()
    assert (books.of("ann"), len(world.invoices)) == ((1000, 0, 0), 1)


async def test_a_withdrawn_approval_does_not_come_back_with_a_returned_payment(world, books):
    world.next_status = "failed"
    await world.pay()
    world.now += LAPSED_MS
    world.after["lookup"] = lambda: books.do(approving.withdraw, "id-ann")
    await world.pay()
    world.next_status = "success"
    await world.pay()
    assert (books.of("ann"), world.spent) == ((1000, 0, 0), 0)
    assert books.payments("ann")[0].approver == "op (withdrawn)"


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


@pytest.mark.parametrize(
    "change",
    [
        lambda books: books.set_wallet("ann", "new@wallet.example"),
        lambda books: books.do(approving.withdraw, "id-ann"),
        lambda books: books.do(approving.correct, "id-ann", -1, "miscounted", 1),
        lambda books: books.do(erasure.erase, "id-ann"),
    ],
)
async def test_a_change_while_the_invoice_is_fetched_stops_the_payment(world, books, change):
    world.after["invoice"] = lambda: change(books)
    await world.pay()
    assert (books.payments("ann"), world.sent) == ([], [])


@sqlite_only
async def test_only_a_balance_under_the_limit_is_paid_without_approval(world, books):
    books.win("bob", 99, approved=False)
    books.win("cy", 100, approved=False)
    await world.pay()
    assert books.of("bob") == (99, 0, 0)
    await world.pay(automatic_under=100)
    assert (books.of("bob"), books.of("cy")) == ((0, 0, 99), (100, 0, 0))


@sqlite_only
async def test_no_payment_opens_that_the_wallet_cannot_cover(world, books):
    books.win("bob", 1000)
    world.wallet["balance"] = 1_500_000
    outcomes = await world.pay()
    assert sorted(outcome.result for outcome in outcomes) == ["paid", "unclear"]
    assert sorted([books.of("ann"), books.of("bob")]) == [(0, 0, 1000), (1000, 0, 0)]


async def test_another_wallet_cannot_give_up_a_payment_but_the_operator_can_settle_it(world, books):
    world.next_status = "pending"
    await world.pay()
    with pytest.raises(Problem, match="can still be paid"):
        books.do(settling.settle, 1, "guess", world.now, paid=False)
    world.wallet["id"], world.records = "another", {}
    world.now += LAPSED_MS
    (outcome,) = await world.pay()
    assert "Another LNbits wallet" in outcome.detail
    books.do(settling.settle, 1, "seen in the old wallet", world.now, paid=True)
    with pytest.raises(Problem, match="closed already"):
        books.do(settling.settle, 1, "on second thoughts", world.now, paid=False)
    assert books.of("ann") == (0, 0, 1000)


async def test_an_erased_players_open_payment_finishes_and_then_loses_its_address(world, books):
    await world.pay()
    books.win("ann", 500)
    world.replies["send"] = hangs_up
    await world.pay()
    books.win("ann", 20)
    books.do(erasure.erase, "id-ann")
    assert [bool(payment.invoice) for payment in books.payments("ann")] == [False, True]
    world.replies.clear()
    await world.pay()
    assert (books.of("ann"), world.spent) == ((20, 0, 1500), 1500)
    assert "wallet.example" not in books.everything()
    assert "lnbc" not in books.everything()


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
async def test_a_pending_payment_is_stuck_after_an_hour_however_long_its_invoice_lasts(world):
    world.next_status, world.invoice_terms = "pending", {"expiry": 86_400}
    results = []
    for passed in (0, 3_600_000, 1):
        world.now += passed
        results += [outcome.result for outcome in await world.pay()]
    assert results == ["waiting", "waiting", "stuck"]


@sqlite_only
async def test_setting_the_clock_back_does_not_lengthen_an_addresss_rest(world, books):
    payer, world.terms = world.payer(), {"tag": "out of order"}
    await world.pay(payer)
    world.terms, world.clock_set_by = {}, -3_600_000
    world.now += 60_000
    await world.pay(payer)
    assert books.of("ann") == (0, 0, 1000)


@sqlite_only
@pytest.mark.parametrize("step", [-86_400_000, 86_400_000])
async def test_setting_the_clock_gives_up_no_invoice_early_and_sends_none_late(world, books, step):
    payer = world.payer()
    world.replies["send"] = hangs_up
    await world.pay(payer)
    world.clock_set_by = step
    await world.pay(payer)
    assert books.of("ann") == (0, 1000, 0)
    world.now += EXPIRY_MS
    world.replies.clear()
    await world.pay(payer)
    assert (books.of("ann"), world.sent) == ((0, 1000, 0), [])
    world.now += GRACE_MS + 1
    world.clock_set_by = 0
    assert [outcome.result for outcome in await world.pay(payer)] == ["returned"]


@sqlite_only
async def test_a_worker_whose_clock_is_behind_sends_nothing_that_was_given_up(world, books):
    world.replies["send"] = hangs_up
    await world.pay()
    world.replies.clear()
    later = world.now + LAPSED_MS
    world.after["lookup"] = lambda: books.do(settling.settle, 1, "unsent", later, paid=False)
    await world.pay()
    assert (books.of("ann"), world.sent) == ((1000, 0, 0), [])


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
