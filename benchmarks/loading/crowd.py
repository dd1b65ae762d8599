"""A crowd's game beside ordinary tables, which are timed without it and then with it."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import loading
from loading.verdict import Figures, crowd_verdict
from spinword.game.league import CROWD
from spinword.store.db.database import FILE_NAME

TABLES = {"tables": 300, "rate": 200, "warm_up": 8}
ALONE_SECONDS = 25
GAME_SECONDS = 56  # all that crowd.js plays, and the scoring at its end
_TIMES = ("p50_ms", "p99_ms", "worst_ms", "generator_p99_ms", "cpu_ms")
_LEAGUE = "SELECT player, winnings FROM tallies WHERE rules = ? AND period = 'all'"


def trial(size: int) -> Figures:
    offered = 'rules = ["dollars", "satoshis", "crowd"]\nmax_sockets = 100000\n'
    with loading.scratch() as folder, loading.spinword(folder, more=offered) as server:
        alone = loading.load("spinword", [server], folder, seconds=ALONE_SECONDS, **TABLES)
        options = {"url": server.url, "size": size, "puzzles": str(folder / "puzzles.json")}
        # A process of its own, which gives way: a real crowd's screens take no CPU from the server.
        command = ["nice", "-n5", "node", str(loading.HERE / "crowd.js"), json.dumps(options)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes) as crowd:
            try:
                cpu, began = loading.cpu_seconds(server.process.pid), time.monotonic()
                if not crowd.stdout.readline():
                    sys.exit("The crowd could not get in.")
                arrivals = {
                    "arrivals_s": round(time.monotonic() - began, 1),
                    "arrival_cpu_ms": round(
                        (loading.cpu_seconds(server.process.pid) - cpu) * 1000 / size, 2
                    ),
                }
                beside = loading.load(
                    "spinword",
                    [server],
                    folder,
                    on_start=lambda: print(file=crowd.stdin, flush=True),
                    seconds=GAME_SECONDS,
                    **TABLES,
                )
                if not (report := crowd.stdout.readline()):
                    sys.exit("The crowd's generator failed.")
            finally:
                crowd.terminate()
        with closing(sqlite3.connect(f"{(folder / FILE_NAME).as_uri()}?mode=ro", uri=True)) as file:
            scored = dict(file.execute(_LEAGUE, [CROWD]))
    figures = json.loads(report)
    earned = figures.pop("points")
    figures["wrong_scores"] = sum(
        earned.get(player, 0) != scored.get(player, 0) for player in earned | scored
    )
    tables = {
        name: {figure: run[figure] for figure in _TIMES}
        for name, run in (("tables_alone", alone), ("tables_beside", beside))
    }
    size_of = {"sockets": size, "megabytes": beside["megabytes"]}
    return size_of | arrivals | figures | tables | crowd_verdict(figures, alone, beside)
