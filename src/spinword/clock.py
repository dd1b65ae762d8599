"""The time of day, in milliseconds since 1970. Whatever needs it is given a `Clock`."""

import time
from collections.abc import Callable

Clock = Callable[[], int]


def wall_clock() -> int:
    return time.time_ns() // 1_000_000
