from contextlib import closing

import pytest

from spinword.store.db.database import Database
from tests.support.lightning.books import Books
from tests.support.lightning.lnbits_mock import Pretend


@pytest.fixture
def database(where):
    """The SQLite one is where the command line looks by default."""
    with closing(Database(where)) as database:
        yield database


@pytest.fixture
def books(database):
    return Books(database)


@pytest.fixture
def world(books):
    books.win("ann", 1000)
    return Pretend(books.database)
