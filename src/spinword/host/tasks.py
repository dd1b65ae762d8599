"""Background work. One room's failure never reaches another."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVarTuple

from spinword.host.api.guarding import guarded

Args = TypeVarTuple("Args")


class Tasks:
    def __init__(self) -> None:
        self._refusing = False
        self._running: set[asyncio.Task[None]] = set()
        self._wanted: dict[tuple[object, ...], bool] = {}  # whether asked for since it last began

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        if self._refusing:
            work.close()
            return
        task = asyncio.create_task(guarded(work))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        task.add_done_callback(lambda _: work.close())  # in case it was cancelled unstarted

    def coalesce(self, work: Callable[[*Args], Coroutine[Any, Any, object]], *args: *Args) -> None:
        """Spawns it. Calls that come while it runs share one more run, even if it fails."""
        key = (work, *args)

        async def repeat() -> None:
            try:
                while self._wanted[key]:
                    self._wanted[key] = False
                    await guarded(work(*args))
            finally:
                del self._wanted[key]

        if key not in self._wanted:
            self.spawn(repeat())
        self._wanted[key] = True

    def coalescing(self, *work_and_args: object) -> bool:
        return work_and_args in self._wanted

    def refuse_more(self) -> None:
        self._refusing = True

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)
