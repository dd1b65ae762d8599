"""What goes without an approval stays within the day's budget."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier

import pytest

from spinword.errors import Problem
from spinword.prizes import batches, claims
from spinword.prizes.clock import DAY_MS
from spinword.prizes.settings import PrizeSettings
from tests.support.lightning.books import address
from tests.support.lightning.lnbits_mock import Pretend

pytestmark = pytest.mark.payouts

sqlite_only = pytest.mark.parametrize("where", ["sqlite"], indirect=True)
BUDGET = {"automatic_under": 5000, "daily_budget": 2500}


def export(books, now, planned=None):
    settings = PrizeSettings(network="regtest", **BUDGET)
    due = planned or books.do(batches.plan, settings, now).due
    with suppress(Problem):
        return books.do(batches.open_batch, settings, due, now).sats
    return 0


async def test_lightning_and_batches_share_the_days_budget(books):
    world = Pretend(books.database)
    books.win("ann", 1000, address(1), approved=False)
    assert export(books, world.now) == 1000
    for name in ("bob", "cy", "di"):
        books.win(name, 1000, approved=False)
    books.win("ed", 4000)
    held = [outcome.detail for outcome in await world.pay(**BUDGET) if outcome.result == "held"]
    assert (world.spent, len(held)) == (1000 + 4000, 2)
    assert held[0].startswith("Over today's budget")
    books.win("ann", 1000, address(1), approved=False)
    assert export(books, world.now) == 0
    world.clock_set_by = -DAY_MS
    await world.pay(**BUDGET)
    assert world.spent == 5000
    world.now += DAY_MS
    world.clock_set_by = 0
    await world.pay(**BUDGET)
    assert world.spent == 7000


@sqlite_only
async def test_a_payment_that_may_still_go_out_counts_on_the_next_day_too(books):
    world = Pretend(books.database)
    books.win("ann", 2000, approved=False)
    world.next_status = "pending"
    await world.pay(**BUDGET)
    world.now += DAY_MS
    books.win("bob", 2000, approved=False)
    await world.pay(**BUDGET)
    assert books.of("bob") == (2000, 0, 0)


def test_racing_workers_and_exports_keep_to_the_budget(books, monkeypatch):
    world, names = Pretend(books.database), ("ann", "bob", "cy", "di")
    for place, name in enumerate(names):
        books.win(name, 1500, address(place) if place else "", approved=False)
    planned = books.do(claims.everyone, PrizeSettings(**BUDGET), now=world.now)[1:]
    level, budget_left = Barrier(3, timeout=60), claims.budget_left

    def slowly(connection, *arguments):
        left = budget_left(connection, *arguments)
        if books.database.shared:  # room for the others to read the same figure
            connection.exec_driver_sql("SELECT pg_sleep(0.1)")
        return left

    monkeypatch.setattr(claims, "budget_left", slowly)
    with ThreadPoolExecutor(3) as pool:
        world.after["decode"] = level.wait
        jobs = [pool.submit(asyncio.run, world.pay(**BUDGET))]
        for claim in planned[:2]:
            jobs.append(pool.submit(lambda c=claim: (level.wait(), export(books, world.now, [c]))))
        for job in jobs:
            job.result()
    assert sum(books.of(name)[0] for name in names) == 3 * 1500
