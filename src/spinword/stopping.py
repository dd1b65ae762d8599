"""Being told to stop, by SIGTERM or Ctrl-C."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def on_stop(wind_down: Callable[[], object]) -> Iterator[None]:
    """Only the first signal counts, up to the end of the process. A second would cut the winding
    down short, and is common: `make` passes on a signal that its command got too."""
    loop, told = asyncio.get_running_loop(), False

    def stop(*_: object) -> None:
        nonlocal told
        if not told:
            told = True
            loop.call_soon_threadsafe(wind_down)

    before = {number: signal.signal(number, stop) for number in (signal.SIGTERM, signal.SIGINT)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, signal.SIG_IGN if told else handler)
