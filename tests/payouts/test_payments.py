"""One Lightning payment: when it may open, and when it is paid or given up."""

import pytest

from spinword.errors import Problem
from spinword.prizes import approving
from spinword.prizes.lightning import settling
from spinword.prizes.lightning.following import GRACE_MS
from spinword.store import erasure
from tests.payouts.replies import EXPIRY_MS, LAPSED_MS, hangs_up, sqlite_only

pytestmark = pytest.mark.payouts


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
async def test_a_pending_payment_is_stuck_after_an_hour_however_long_its_invoice_lasts(world):
    world.next_status, world.invoice_terms = "pending", {"expiry": 86_400}
    results = []
    for passed in (0, 3_600_000, 1):
        world.now += passed
        results += [outcome.result for outcome in await world.pay()]
    assert results == ["waiting", "waiting", "stuck"]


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
