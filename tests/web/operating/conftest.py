"""Two nodes on one PostgreSQL: the players use one node, and the operator the other."""

import re
from contextlib import ExitStack, closing

import pytest

from spinword.store.db.database import Database
from tests.support.hosting import stock
from tests.support.lightning.books import Books
from tests.support.operating import PASSWORD, Reader
from tests.support.programs import Server

RULES = """
name = "long"
seats = 2
[wheel]
wedges = [300, 400, 500, 600, 700, 800, 900, 950]
[clocks]
decision = 600
[[segments]]
kind = "round"
top = 1000
[[segments]]
kind = "round"
top = 1000
final_spin_chance = 1
[[segments]]
kind = "round"
top = 1000
"""
SETTINGS = """
database = "{url}"
[prizes]
cooldown_minutes = 0
[web]
rules = ["long.toml"]
packs = ["known"]
break_seconds = 0
proxies = ["127.0.0.1"]
[[web.rooms]]
name = "Prize <club>"
rules = "long.toml"
packs = ["standard"]
allow_standard_pack = true
break_seconds = 0
prizes = true
"""
SECRETS = {
    "SPINWORD_OPERATOR_PASSWORD": PASSWORD,
    "SPINWORD_METRICS_TOKEN": "for-prometheus",
    "SPINWORD_LNBITS_KEY": "the-wallet-key",
}


@pytest.fixture(scope="module")
def books(postgres):
    with closing(Database(url := postgres.new_database())) as database:
        stock(database)
        books = Books(database)
        books.url = url
        yield books


@pytest.fixture(scope="module")
def nodes(books, tmp_path_factory):
    with ExitStack() as stack:
        nodes = []
        for _ in range(2):
            node = Server(tmp_path_factory.mktemp("node"), SETTINGS.format(url=books.url), SECRETS)
            (node.folder / "long.toml").write_text(RULES)
            nodes.append(stack.enter_context(node))
        yield nodes
        assert not any("ERROR" in node.log or PASSWORD in node.log for node in nodes)


@pytest.fixture
def visit(nodes):
    with ExitStack() as stack:
        yield lambda node=0: stack.enter_context(Reader(nodes[node]))


@pytest.fixture
def olga(visit):
    """She signs in at the players' node, and works at the other."""
    (first := visit(0)).sign_in()
    (second := visit(1)).cookies = first.cookies
    return second


@pytest.fixture
def club(nodes):
    return re.search(r"Prize <club>: \S+/(\w+)", nodes[0].log)[1]
