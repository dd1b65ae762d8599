"""Copying SQLite's log into its main file, without holding up the commits.

Left to itself, SQLite does all of that inside one commit, and every table waits. Here a thread does
most of it alongside the commits. The log only starts afresh if the last of it is copied between two
of them, so one commit is left that little to do. No move's safety rests on any of this.
"""

import sqlite3
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from sqlalchemy import URL

from spinword.store import engines

COMMITS_APART = 200
_PASSES = 3  # each copies what was committed during the one before


class Checkpoints:
    def __init__(self, url: URL) -> None:
        self._kept = engines.KeptOpen(url)
        self._thread = ThreadPoolExecutor(1, "database-checkpoint")
        self._copying: Future[None] | None = None
        self._commits = 0

    def after_commit(self, writer: sqlite3.Connection) -> None:
        """On the committing thread, before the next write begins."""
        self._commits += 1
        if self._copying and self._copying.done():
            self._copying, self._commits = None, 0
            _copy(writer)
        elif not self._copying and self._commits >= COMMITS_APART:
            self._copying = self._thread.submit(self._copy_most)

    def close(self) -> None:
        self._thread.shutdown()
        self._kept.close()

    def _copy_most(self) -> None:
        for _ in range(_PASSES):
            _copy(self._kept.driver)


def _copy(connection: sqlite3.Connection) -> None:
    with suppress(sqlite3.Error):  # the commit stands, and the next one will report a bad disk
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
