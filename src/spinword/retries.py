"""How long to wait before trying again."""

import logging
import math
import random

from tenacity import RetryCallState, Retrying, wait_exponential

log = logging.getLogger(__name__)


def backoff(failures: int, first: float, longest: float) -> float:
    """The wait after so many failures in a row: `first` after one, doubling up to `longest`."""
    # Most of our retries are timers or stored times, so there is no call for tenacity to wrap.
    state = RetryCallState(Retrying(), None, (), {})
    state.attempt_number = failures
    return wait_exponential(multiplier=first, max=longest)(state)


class Retries:
    """Waits that double, and a log that names each cause once."""

    def __init__(
        self,
        first: float = 1,
        longest: float = 60,
        jitter: float = 0.2,
        level: int = logging.WARNING,
    ) -> None:
        self._first, self._longest, self._jitter, self._level = first, longest, jitter, level
        self._failures = 0
        self._tried_at = -math.inf
        self._said = ""

    def failed(self, sentence: str, now: float) -> float:
        """How long to wait. Only a success that has lasted starts the waits afresh.

        `sentence` is empty if the caller has logged the cause.
        """
        if now - self._tried_at > self._longest:
            self._failures, self._said = 0, ""
        if sentence and sentence != self._said:
            log.log(self._level, "%s", sentence)
        self._said = sentence
        self._failures += 1
        wait = backoff(self._failures, self._first, self._longest)
        wait *= random.uniform(1 - self._jitter, 1)
        self._tried_at = now + wait
        return wait

    def succeeded(self) -> None:
        self._said = ""
