"""Waiting for the disk: on a thread or, while commits are many, small and quick, in place.

Handing a commit to a thread and hearing back costs more CPU time than a quick disk takes over it,
and the thread queues for the GIL at every step. Moves wait for the commit either way. A large
commit shares that cost among many, and mostly comes of a loop that is behind and cannot wait.
"""

import asyncio
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

BUSY_SECONDS = 0.02  # commits this close together make the saving worth having
IDLE_SECONDS = 0.25  # and this ends it, since a loop that has fallen behind commits less often too
QUICK_SECONDS = 0.002  # on average, or the loop has better things to do than wait
SLOW_FOR_SECONDS = 2  # before a slow disk is tried again
MANY_ROWS = 10
_AVERAGE_OF = 20


class Disk:
    def __init__(self, seconds: Callable[[], float] = time.monotonic) -> None:
        self._thread, self._seconds = ThreadPoolExecutor(1, "database-commit"), seconds
        self._last_at = self._slow_until = -math.inf
        self._average, self.in_demand = 0.0, False
        self._latest: asyncio.Future[object] | None = None

    @property
    def at_work(self) -> bool:
        return self._latest is not None and not self._latest.done()

    def run(self, job: Callable[[], object]) -> asyncio.Future[object]:
        """On the thread, in order, and to its end even if nobody waits."""
        self._latest = asyncio.get_running_loop().run_in_executor(self._thread, job)
        return asyncio.shield(self._latest)

    async def commit(self, job: Callable[[], object], rows: int) -> None:
        began = self._seconds()
        self.in_demand = began - self._last_at < (IDLE_SECONDS if self.in_demand else BUSY_SECONDS)
        if began < self._slow_until or not self.in_demand or rows >= MANY_ROWS:
            await self.run(job)
            self._last_at = self._seconds()
            return
        job()
        self._last_at = self._seconds()
        self._average += (self._last_at - began - self._average) / _AVERAGE_OF
        if self._average > QUICK_SECONDS:
            self._average, self._slow_until = 0, self._last_at + SLOW_FOR_SECONDS

    def close(self) -> None:
        """After what it has been given."""
        self._thread.shutdown()
