"""Running the payer, once or until it is told to stop."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress

from spinword.errors import Unavailable
from spinword.prizes.lightning.fetching import Fetcher
from spinword.prizes.lightning.lnbits import Unclear, connect
from spinword.prizes.lightning.paying import Payer
from spinword.prizes.outcomes import Outcome
from spinword.prizes.settings import PrizeSettings
from spinword.stopping import on_stop
from spinword.store.db.database import Database

# Payments in hand get this long to finish. One that is cut short is picked up by the next run.
_LAST_SECONDS = 5

Report = Callable[[Outcome], None]


async def work(
    database: Database,
    settings: PrizeSettings,
    every: float | None,
    report: Report,
    complain: Callable[[str], None],
) -> None:
    """One round, or one `every` so many seconds. SIGTERM or Ctrl-C ends either."""
    async with aclosing(connect(settings)) as lnbits, aclosing(Fetcher()) as fetcher:
        payer, stop = Payer(database, settings, lnbits, fetcher), asyncio.Event()
        job = asyncio.create_task(
            watch(payer, every, stop, report, complain) if every else payer.pay_all(report)
        )
        loop = asyncio.get_running_loop()

        def wind_down() -> None:
            payer.stopping = True
            stop.set()
            loop.call_later(_LAST_SECONDS, job.cancel)

        with on_stop(wind_down):
            await asyncio.wait([job])
        if not job.cancelled():
            job.result()


async def watch(
    payer: Payer, every: float, stop: asyncio.Event, report: Report, complain: Callable[[str], None]
) -> None:
    """Outlasts an outage, and says nothing that it said in the round before."""
    said: set[Outcome | str] = set()
    saying: set[Outcome | str] = set()

    def tell(message: Outcome | str) -> None:
        saying.add(message)
        if message in said:
            return
        if isinstance(message, str):
            complain(message)
        else:
            report(message)

    while not stop.is_set():
        try:
            await payer.pay_all(tell, warn=tell)
        except (Unclear, Unavailable) as problem:
            tell(str(problem))
        said, saying = saying, set()
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), every)
