import asyncio
from contextlib import closing

import psycopg
import pytest
from sqlalchemy import func, select, text

from spinword.errors import Problem, Unavailable
from spinword.store.db import backup, notify, poolers
from spinword.store.db.database import Database
from tests.support.postgres import pgbouncer
from tests.support.programs import free_port

pytestmark = pytest.mark.postgres


@pytest.fixture(scope="module")
def pooled(postgres):
    with pgbouncer(postgres.new_database(), "session") as url:
        yield url


def test_a_session_keeps_its_settings_and_prepared_statements(pooled):
    for _ in range(2):  # the second is given the server connection that the first left
        with closing(Database(pooled)) as database:
            for number in range(8):
                with database.read() as connection:
                    assert connection.scalar(select(func.abs(number))) == number
            with database.read() as connection:
                assert connection.scalar(text("SELECT count(*) FROM pg_prepared_statements"))
                assert connection.scalar(text("SHOW lock_timeout")) == "10s"
                assert connection.scalar(text("SHOW idle_in_transaction_session_timeout")) == "3s"


async def test_nodes_hear_each_other_in_session_mode(pooled):
    heard = asyncio.Queue()
    with closing(Database(pooled)) as database:
        listening = asyncio.create_task(notify.listen(database.url, "one", heard.put_nowait))
        assert await heard.get() is None
        await database.writing(notify.tell, "other", [7, 9])
        assert await heard.get() == [7, 9]
        await database.writing(notify.tell, "other", ["nonsense"])
        assert await asyncio.wait_for(heard.get(), 30) is None  # it is listening again
        listening.cancel()
        await asyncio.wait([listening])


def test_an_installation_can_be_moved_in_through_it(postgres, tmp_path):
    with closing(Database(tmp_path / "games.sqlite3")) as source:
        with source.write() as connection:
            connection.execute(text("INSERT INTO facts VALUES ('moved', 'whole')"))
        with pgbouncer(postgres.new_database(), "session") as url, closing(Database(url)) as target:
            backup.move(source, target)
            with target.read() as connection:
                assert ("moved", "whole") in connection.execute(text("SELECT * FROM facts")).all()


@pytest.mark.parametrize("mode", ["transaction", "statement"])
def test_other_modes_are_refused_by_name_before_any_table_is_made(postgres, mode, monkeypatch):
    monkeypatch.setattr(poolers, "HEARING_SECONDS", 0.2)
    with (
        pgbouncer(direct := postgres.new_database(), mode) as url,
        pytest.raises(Problem, match=f"in {mode} mode.*pool_mode = session"),
    ):
        Database(url)
    with psycopg.connect(direct) as connection:
        assert not connection.execute("SELECT FROM pg_stat_user_tables").fetchall()


def test_a_database_that_is_down_is_not_blamed_on_a_pooler():
    with pytest.raises(Unavailable, match="cannot be used"):
        Database(f"postgresql://spinword@127.0.0.1:{free_port()}/spinword")
