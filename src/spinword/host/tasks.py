"""Background work. One room's failure never reaches another."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from spinword.errors import Unavailable
from spinword.game.refusal import Refusal
from spinword.host.api import metrics

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._refusing = False
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        if self._refusing:
            work.close()
            return
        task = asyncio.create_task(guarded(work))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        task.add_done_callback(lambda _: work.close())  # in case it was cancelled unstarted

    def refuse_more(self) -> None:
        self._refusing = True

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)


async def guarded(work: Coroutine[Any, Any, object]) -> None:
    try:
        await work
    except Refusal:
        pass  # the game moved on first, or the room has already said that it cannot save
    except Unavailable as error:
        log.warning("%s", error)
    except Exception:
        metrics.ERRORS.inc()
        log.exception("Unexpected error")
