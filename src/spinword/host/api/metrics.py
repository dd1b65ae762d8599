"""What `/metrics` reports about the games."""

import time

from prometheus_client import REGISTRY, Counter, Gauge, Histogram
from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector


class _Moves(Collector):
    """A plain number, since a `Counter` takes a lock and a fiftieth of each move's time."""

    saved, _since = 0, time.time()

    def collect(self) -> list[CounterMetricFamily]:
        about = "spinword_moves", "Moves saved by this node"
        return [CounterMetricFamily(*about, self.saved, created=self._since)]


REGISTRY.register(MOVES := _Moves())
GAMES = Counter("spinword_games_ended", "Games ended by this node", ["status"])
SAVE_FAILURES = Counter("spinword_save_failures", "Moves that the database could not save")
ERRORS = Counter("spinword_errors", "Unexpected errors, each of which is also logged")
ROOMS = Gauge("spinword_rooms", "Rooms open on this node")
CLOCK_LATENESS = Histogram(
    "spinword_clock_lateness_seconds",
    "From a deadline to its expiry being saved and announced",
    buckets=(0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.25, 0.5, 1, 5),
)
