"""A clock that jumps ahead whenever nothing is going on, so minutes pass exactly and at once."""

import asyncio
import math
import selectors
from typing import Any

# Beyond this a float is coarser than asyncio's margin, and a timer that is due would never fire.
_COARSE_SECONDS = 2**23


class _Selector(selectors.DefaultSelector):
    def __init__(self, passed: float | None) -> None:
        super().__init__()
        self.passed = passed  # seconds skipped, once skipping has begun
        self.working: set[asyncio.Future[Any]] = set()

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if self.passed is None:
            return super().select(timeout)
        if timeout is None or self.working:
            return super().select(timeout and 0.01)
        if not (ready := super().select(0)):
            self.passed += timeout
            if self.passed > _COARSE_SECONDS:
                self.passed = math.nextafter(self.passed, math.inf)
        return ready


class Loop(asyncio.SelectorEventLoop):
    """It keeps real time until `waits.passed` is set. Time stands still while a thread works."""

    def __init__(self, passed: float | None = None) -> None:
        self.waits, self.began = _Selector(passed), 0.0
        super().__init__(self.waits)

    def time(self) -> float:
        return super().time() if self.waits.passed is None else self.began + self.waits.passed

    def run_in_executor(self, *arguments: Any) -> asyncio.Future[Any]:  # type: ignore[override]
        self.waits.working.add(work := super().run_in_executor(*arguments))
        work.add_done_callback(self.waits.working.discard)
        return work
