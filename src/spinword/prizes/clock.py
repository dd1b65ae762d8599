"""Times are milliseconds since 1970, and are shown in UTC."""

import time

DAY_MS = 86_400_000


def moment(ms: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.gmtime(ms // 1000))


def monotonic() -> int:
    """For measuring a wait: setting the machine's clock does not move it."""
    return time.monotonic_ns() // 1_000_000
