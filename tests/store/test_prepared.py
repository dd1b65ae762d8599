"""A prepared statement gives what SQLAlchemy would, on both databases."""

from contextlib import closing

import pytest
from sqlalchemy import bindparam, insert, literal, select
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from spinword.store.db.database import Database, numbered, one_of
from spinword.store.db.prepared import Prepared
from spinword.store.tables import rooms

ADD = Prepared(insert(rooms).values(owner="", spec="'; --", opened_at=2**40))
ROOMS = [{"key": key, "code": key.upper(), "listed": key == "a"} for key in "ab"]


@pytest.fixture
def database(where):
    with closing(Database(where)) as database:
        with database.write() as connection:
            ADD.run_each(connection, ROOMS)
        yield database


@pytest.mark.parametrize("keys", ["", "b", "abc"])
def test_rows_have_the_same_values_and_types(database, keys):
    chosen = select(rooms, literal("x"), rooms.c.id > 1).where(one_of(rooms.c.key, len(keys)))
    chosen = chosen.order_by(rooms.c.id).limit(5)
    with database.read() as connection:
        ours = Prepared(chosen).rows(connection, **numbered(keys))
        theirs = connection.execute(chosen, numbered(keys)).all()
    assert len(ours) == len(set(keys) - {"c"})
    assert repr(list(map(tuple, ours))) == repr(list(map(tuple, theirs)))


def test_a_missing_value_and_a_broken_constraint_are_refused(database):
    with pytest.raises(SQLAlchemyError, match="required"), database.read() as connection:
        Prepared(select(rooms).filter_by(key=bindparam("key"))).rows(connection)
    with pytest.raises(IntegrityError) as refused, database.write() as connection:
        ADD.run(connection, key="a", code="SECRET", listed=False)
    assert "SECRET" not in str(refused.value)
