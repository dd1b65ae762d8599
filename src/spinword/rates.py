"""How often things may be done. Times are seconds on any clock that never steps back."""

import math


class Bucket:
    """Allows `burst` at once, and `rate` a second after that."""

    def __init__(self, rate: float, burst: float) -> None:
        self.rate, self.burst = rate, burst
        self._full_at = -math.inf

    def credit(self, now: float) -> float:
        return self.burst - max(self._full_at - now, 0) * self.rate

    def wait(self, now: float, wanted: int = 1) -> float:
        short = wanted - self.credit(now)
        return short / self.rate if short > 1e-6 else 0

    def spend(self, now: float) -> None:
        """It may go into debt, for what cannot wait."""
        self._full_at = max(self._full_at, now) + 1 / self.rate

    def take(self, now: float) -> bool:
        """Spends one if there is one, and tells whether there was."""
        if self._full_at <= now and self.burst >= 1:  # as it mostly is
            self._full_at = now + 1 / self.rate
            return True
        if allowed := not self.wait(now):
            self.spend(now)
        return allowed
