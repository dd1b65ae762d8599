"""Each host that a test starts has a seed of its own, the same every time the test is run."""

import os
from collections import Counter
from pathlib import Path

SITE = Path(__file__).with_name("seeded")
_drawn = Counter()


def next_seed():
    """None outside a test, as in a benchmark."""
    if test := os.environ.get("PYTEST_CURRENT_TEST"):
        _drawn[test] += 1
        return f"{test} {_drawn[test]}"
    return None


def seeded(env):
    """The environment for a Spinword process."""
    if (seed := next_seed()) is None:
        return env
    path = os.pathsep.join(filter(None, [str(SITE), env.get("PYTHONPATH")]))
    return {**env, "PYTHONPATH": path, "TEST_SEED": seed}
