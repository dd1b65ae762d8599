"""Keeping a chat going. No trouble of its own reaches the server."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from spinword.errors import Problem
from spinword.host.api import metrics
from spinword.host.api.operating.connections import GaveUp
from spinword.retries import Retries

log = logging.getLogger(__name__)

# Slow, since a network that is asked again and again may turn a short ban into a long one.
FIRST_WAIT, LONGEST_WAIT = 30, 600


async def supervise(chat: Callable[[], Awaitable[None]]) -> None:
    """Runs it again after each failure, until it gives up. The log names each cause once."""
    retries = Retries(FIRST_WAIT, LONGEST_WAIT, jitter=0, level=logging.ERROR)
    while True:
        problem = ""
        try:
            await chat()
        except GaveUp as last:
            log.error("%s It stays off until the server is restarted.", last)
            return
        except Problem as refused:
            problem = f"{refused} It will be tried again every few minutes."
        except Exception:
            metrics.ERRORS.inc()
            log.exception("Unexpected error in a chat, which will be started again")
        await asyncio.sleep(retries.failed(problem, asyncio.get_running_loop().time()))
