"""Wiring and settings. A command imports what it needs when it runs, so `--help` is quick."""

import gc
import sys
from io import TextIOWrapper

from spinword.errors import Problem


def main() -> None:
    gc.set_threshold(50_000, 20, 100)  # collecting more often slows a start
    from spinword.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="spinword")
    except Problem as problem:
        print(problem, file=sys.stderr)
        sys.exit(1)
