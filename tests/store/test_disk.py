"""Where a commit waits for the disk, on a clock that only the commits move."""

import threading
from contextlib import closing

import pytest

from spinword.store.db.disk import (
    BUSY_SECONDS,
    IDLE_SECONDS,
    MANY_ROWS,
    QUICK_SECONDS,
    SLOW_FOR_SECONDS,
    Disk,
)


class Timed:
    def __init__(self):
        self.now = 0
        self.disk = Disk(lambda: self.now)

    async def in_place(self, takes, after=0, rows=1):
        def commit():
            self.now += takes
            threads.append(threading.current_thread())

        self.now, threads = self.now + after, []
        await self.disk.commit(commit, rows)
        return threads == [threading.current_thread()]


@pytest.fixture
def timed():
    with closing((timed := Timed()).disk):
        yield timed


async def test_only_commits_that_follow_closely_are_made_in_place(timed):
    gaps = [1, 2 * BUSY_SECONDS, BUSY_SECONDS / 2, 0, 2 * IDLE_SECONDS, 0]
    made = [await timed.in_place(QUICK_SECONDS / 2, gap) for gap in gaps]
    assert made == [False, False, True, True, False, True]


async def test_a_loop_that_falls_behind_is_not_taken_for_an_idle_one(timed):
    """Or it would get slower commits and more checkpoints just when it can least afford them."""
    await timed.in_place(0)
    gaps = [0, *[3 * BUSY_SECONDS] * 10]
    assert [await timed.in_place(0, gap) for gap in gaps] == [True] * 11


async def test_the_loop_gets_on_with_other_work_during_a_large_commit(timed):
    await timed.in_place(0)
    made = [await timed.in_place(0, rows=rows) for rows in (MANY_ROWS - 1, MANY_ROWS, 1)]
    assert made == [True, False, True]


@pytest.mark.parametrize("takes", [0.005, 0.02, 1])
async def test_a_slow_disk_seldom_keeps_the_loop_waiting(timed, takes):
    made = [await timed.in_place(takes) for _ in range(round(SLOW_FOR_SECONDS / takes))]
    assert 1 <= sum(made) <= max(0.06 / takes, 1)


async def test_one_hiccup_changes_nothing_and_a_disk_that_recovers_is_trusted_again(timed):
    await timed.in_place(0)
    assert [await timed.in_place(takes) for takes in (0.01, 0, 1, 0)] == [True] * 3 + [False]
    await timed.in_place(0, after=SLOW_FOR_SECONDS)
    assert await timed.in_place(0)
