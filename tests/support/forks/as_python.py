"""Stands in for `python -c CODE` as pytest starts a worker, and has a fork run the code."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
sys.path[0] = str(ROOT)

from tests.support.forks.lending import fork_of  # noqa: E402

streams = {"stdin": sys.stdin, "stdout": sys.stdout, "stderr": sys.stderr}
path, here = os.environ.get("PYTHONPATH", ""), {"env": os.environ, "cwd": Path.cwd()}
warm = "tests.support.forks.warm_pytest"
sys.exit(fork_of(warm, path, sys.argv[-1], [], seeded=False, **here, **streams).wait())
