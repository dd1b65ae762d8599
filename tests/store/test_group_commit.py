"""Writes that share a commit still succeed or fail one by one."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import UNSET
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError, OperationalError

from spinword.errors import Unavailable
from spinword.store import counters, journal
from spinword.store.db import engines, transactions
from spinword.store.db.database import Database, brief
from spinword.store.db.group_commit import Overtaken


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "file")) as database:
        yield database


def count_then(connection, name, statement="SELECT 1"):
    counters.count_up(connection, name)
    return connection.scalar(text(statement))


async def counts(database, names):
    return [await database.reading(counters.counted, name) for name in names]


async def together(database, **statements):
    writes = [database.writing(count_then, *each) for each in statements.items()]
    return [type(each) for each in await asyncio.gather(*writes, return_exceptions=True)]


async def test_a_write_that_fails_is_undone_alone(database):
    assert await together(database, a="SELECT 1", b="NONSENSE", c="SELECT 'c'") == [
        int,
        OperationalError,
        str,
    ]
    assert await together(database, d="NONSENSE") == [OperationalError]
    assert await counts(database, "abcd") == [1, 0, 1, 0]


async def test_a_write_that_undoes_the_whole_transaction_still_fails_alone(database):
    undoing = "INSERT OR ROLLBACK INTO facts VALUES ('b', 'again')"
    outcomes = await together(database, a="SELECT 1", b=undoing, c="SELECT 1")
    assert outcomes == [int, IntegrityError, int]
    assert await counts(database, "abc") == [1, 0, 1]


async def test_a_write_that_is_refused_only_at_the_commit_fails_alone(database):
    with database.write() as connection:
        late = "name REFERENCES facts DEFERRABLE INITIALLY DEFERRED"
        connection.execute(text(f"CREATE TABLE late ({late})"))
    orphan = "INSERT INTO late VALUES ('nobody') RETURNING name"
    outcomes = await together(database, a="SELECT 1", b=orphan, c="SELECT 1")
    assert outcomes == [int, IntegrityError, int]
    assert await counts(database, "abc") == [1, 0, 1]


async def test_when_the_disk_is_full_none_is_reported_saved(database):
    filling = "INSERT INTO facts VALUES ('large', zeroblob(100000))"
    outcomes = await together(database, a="PRAGMA max_page_count = 1", b=filling, c="SELECT 1")
    assert outcomes == [Unavailable] * 3
    assert await counts(database, "abc") == [0, 0, 0]


def save(database, game, also=None):
    return database.saving(game, journal.JournalEntry(game, 1, 0, []), None, also)


async def test_moves_and_other_writes_share_a_commit_which_no_reader_sees_early(database):
    def seen_by_others(_):
        with database.read() as other:
            return len(journal.read(other, 1)), counters.counted(other, "a")

    writes = [database.writing(count_then, "a"), database.writing(seen_by_others)]
    tasks = [asyncio.ensure_future(write) for write in writes]
    assert await asyncio.gather(*tasks, save(database, 1)) == [1, (0, 0), None]
    assert await database.reading(brief(seen_by_others)) == (1, 1)


async def test_moves_are_written_in_the_order_of_their_games_though_nobody_waits(where):
    with closing(Database(where)) as database:
        order = []
        for game in (3, 1, 2):
            save(database, game, lambda _, game=game: order.append(game)).cancel()
        await database.finish()
        assert order == [1, 2, 3]
        assert [len(await database.reading(journal.read, game)) for game in order] == [1, 1, 1]


async def save_bare(database, *games):
    saves = [database.saving(g, journal.JournalEntry(g, 1, 0, []), UNSET) for g in games]
    return [type(each) for each in await asyncio.gather(*saves, return_exceptions=True)]


async def test_of_bare_moves_only_the_overtaken_one_fails(database):
    await save(database, 1)
    assert await save_bare(database, 2, 3) == [type(None)] * 2
    assert await save_bare(database, 4, 1, 5, 5) == [type(None), Overtaken, type(None), Overtaken]
    assert [len(await database.reading(journal.read, game)) for game in range(1, 6)] == [1] * 5


async def test_bare_moves_wait_for_another_process_and_report_a_full_disk(database):
    await save(database, 1)
    with closing(sqlite3.connect(database.url.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        saving = asyncio.ensure_future(save_bare(database, 2))
        assert await asyncio.wait([saving], timeout=0.05) == (set(), {saving})
    assert await saving == [type(None)]
    await database.writing(count_then, "a", "PRAGMA max_page_count = 1")
    assert await save_bare(database, *range(3, 500)) == [Unavailable] * 497
    assert await database.reading(journal.read, 3) == []


async def test_a_long_read_holds_up_no_move_and_no_brief_read(where):
    def linger(connection):
        journal.read(connection, 1)
        reading.set()
        return finished.wait(30)

    reading, finished = threading.Event(), threading.Event()
    with closing(Database(where)) as database:
        long_read = asyncio.ensure_future(database.reading(linger))
        await asyncio.to_thread(reading.wait)
        await save(database, 1)
        assert len(await database.reading(brief(journal.read), 1)) == 1
        finished.set()
        assert await long_read


async def test_it_waits_for_another_process_without_stopping_the_loop(database, monkeypatch):
    with closing(sqlite3.connect(database.url.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        with monkeypatch.context() as impatient, pytest.raises(Unavailable, match="locked"):
            impatient.setattr(engines, "LOCK_SECONDS", 0.02)
            await database.writing(count_then, "a")
        writing = asyncio.ensure_future(database.writing(count_then, "b"))
        await asyncio.sleep(0.05)
        assert not writing.done()
    await writing
    assert await counts(database, "ab") == [0, 1]


async def write_until(database, done):
    """Returns how many writes it took: far too few for SQLite to begin a checkpoint by itself."""
    for count in range(1, 20):
        await database.writing(count_then, "a")
        if done():
            return count
    pytest.fail("No checkpoint was finished.")


def log_header(database):
    """It changes only when the log is begun again."""
    return Path(f"{database.url.database}-wal").read_bytes()[:32]


async def test_the_log_starts_afresh_though_commits_never_pause(database, monkeypatch):
    monkeypatch.setattr(transactions, "ROWS_PER_CHECKPOINT", 5)
    first = log_header(database)
    written = await write_until(database, lambda: log_header(database) != first)
    assert await counts(database, "a") == [written]


async def test_a_commit_stands_when_the_checkpoint_after_it_fails(database, monkeypatch):
    monkeypatch.setattr(transactions, "ROWS_PER_CHECKPOINT", 5)
    refused = []

    def refuse_checkpoints(action, name, *rest):
        if name != "wal_checkpoint":
            return sqlite3.SQLITE_OK
        refused.append(name)
        return sqlite3.SQLITE_DENY

    await database.writing(lambda c: c.connection.set_authorizer(refuse_checkpoints))
    written = await write_until(database, lambda: refused)
    assert await counts(database, "a") == [written]
