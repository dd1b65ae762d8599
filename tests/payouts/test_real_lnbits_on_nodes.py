"""Real LNbits over mock nodes. Payments begin two hours ago, so their invoices really expire."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, aclosing, closing

import httpx
import pytest
from typer.testing import CliRunner

from spinword.cli.app import app
from spinword.clock import wall_clock
from spinword.prizes.lightning.fetching import Fetcher
from spinword.prizes.lightning.lnbits import KEY_VARIABLE, Lnbits
from spinword.prizes.lightning.paying import Payer
from spinword.prizes.settings import PrizeSettings
from spinword.store.db.database import FILE_NAME, Database
from tests.support.lightning.books import Books
from tests.support.lightning.lnbits import real_lnbits
from tests.support.lightning.nodes import mock_node

pytestmark = [pytest.mark.payouts, pytest.mark.parametrize("where", ["sqlite"], indirect=True)]

KINDS = ("CLNRestWallet", "PhoenixdWallet")
EARLIER = 7_200_000


@pytest.fixture(scope="module")
def node():
    with mock_node() as node:
        yield node


@pytest.fixture(scope="module")
def lnbits_over(node, tmp_path_factory):
    starts = [real_lnbits(tmp_path_factory.mktemp(kind), **node.funding(kind)) for kind in KINDS]
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        yield dict(zip(KINDS, pool.map(stack.enter_context, starts), strict=True))


class Operator:
    def __init__(self, books, node, lnbits, folder, monkeypatch):
        self.books, self.node, self.lnbits, self.folder = books, node, lnbits, folder
        self.wallet, self.monkeypatch = lnbits.new_wallet(10_000), monkeypatch
        node.reset()
        (folder / "spinword.toml").write_text(f'[prizes]\nlnbits_url = "{lnbits.url}"\n')
        monkeypatch.chdir(folder)
        monkeypatch.setenv(KEY_VARIABLE, self.wallet["adminkey"])
        books.win("ann", 1000)

    def pay(self, ago=0):
        """The results of one round."""

        def address_server(request):
            if amount := request.url.params.get("amount"):
                invoice = self.node.invoice(int(amount), (wall_clock() - ago) // 1000)
                return httpx.Response(200, json={"pr": invoice})
            terms = {"tag": "payRequest", "callback": "https://wallet.example/callback"}
            return httpx.Response(200, json=terms | {"minSendable": 1, "maxSendable": 10**9})

        async def resolver(host):
            return ["1.2.3.4"]  # never connected to

        async def one_round():
            fetcher = Fetcher(resolver, httpx.MockTransport(address_server))
            async with aclosing(Lnbits(self.lnbits.url, self.wallet["adminkey"])) as lnbits:
                database, settings = self.books.database, PrizeSettings()
                payer = Payer(database, settings, lnbits, fetcher, lambda: wall_clock() - ago)
                await payer.pay_all(outcomes.append)

        outcomes = []
        asyncio.run(one_round())
        return [outcome.result for outcome in outcomes]

    def run(self, *arguments, fails=False):
        result = CliRunner().invoke(app, arguments)
        assert bool(result.exit_code) == fails, (result.output, result.exception)
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    def restore(self, stack, name="restored"):
        self.monkeypatch.setenv("SPINWORD_DATA", str(self.folder / name))
        self.run("restore", "saved")
        self.books = Books(stack.enter_context(closing(Database(self.folder / name / FILE_NAME))))


@pytest.fixture
def cln(books, node, lnbits_over, tmp_path, monkeypatch):
    return Operator(books, node, lnbits_over["CLNRestWallet"], tmp_path, monkeypatch)


@pytest.fixture
def phoenixd(books, node, lnbits_over, tmp_path, monkeypatch):
    return Operator(books, node, lnbits_over["PhoenixdWallet"], tmp_path, monkeypatch)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def fail_once(operator, status="failed"):
    operator.node.next_status = status
    assert operator.pay(EARLIER) == ["waiting"]
    operator.node.next_status = "complete"


def test_a_node_that_says_failed_between_attempts_and_settles_later_pays_once(cln, node):
    fail_once(cln)
    assert cln.books.claim("ann").snag.startswith("It failed")
    node.settle_all("pending")
    assert cln.pay() == ["stuck"]
    node.settle_all("complete")
    assert cln.pay() + cln.pay() == ["paid"]
    assert (cln.books.of("ann"), node.spent) == ((0, 0, 1000), 1000)
    assert cln.lnbits.sats(cln.wallet) == 10_000 - 1001


def test_a_payment_is_given_up_when_the_node_confirms_the_failure(cln, node):
    fail_once(cln)
    assert cln.pay() + cln.pay() == ["returned", "paid"]
    assert (cln.books.of("ann"), node.spent) == ((0, 0, 1000), 1000)


@pytest.mark.parametrize("left", [999, 1009])
def test_low_funds_hide_the_nodes_answer_so_nothing_is_given_up(cln, node, left):
    fail_once(cln)
    node.settle_all("complete")
    cln.lnbits.credit(cln.wallet, left - 10_000)
    assert "Top the wallet up" in cln.run("prizes", "pay", fails=True)
    assert cln.books.of("ann") == (0, 1000, 0)
    cln.lnbits.credit(cln.wallet, 1010 - left)
    assert cln.pay() + cln.pay() == ["paid"]
    assert node.spent == 1000


def test_a_failure_that_the_node_has_no_record_of_is_the_operators_to_settle(cln):
    fail_once(cln, None)
    assert cln.pay() == ["stuck"]
    assert "its node has not confirmed that" in cln.books.claim("ann").snag


def test_no_payment_opens_without_lnbits_fee_reserve(cln):
    cln.lnbits.credit(cln.wallet, 1009 - 10_000)
    assert (cln.pay(), cln.books.of("ann")) == (["unclear"], (1000, 0, 0))
    cln.lnbits.credit(cln.wallet, 1)
    assert cln.pay() == ["paid"]


def test_a_failure_on_phoenixd_is_reported_as_stuck_and_its_remedy_works(phoenixd, node):
    fail_once(phoenixd)
    (outcome,) = phoenixd.run("prizes", "pay", "--json", fails=True)
    assert outcome["result"] == "stuck"
    assert phoenixd.books.payments("ann")[0].payment_hash in outcome["detail"]
    listed = phoenixd.run("prizes", "list")
    assert "stuck (payment 1)" in listed
    assert "spinword prizes settle 1 --unpaid" in listed
    assert phoenixd.run("prizes", "list", "--json")[0]["open_payments"][0]["stuck"]
    phoenixd.run("prizes", "settle", "1", "--unpaid", "--reason", "the node says so")
    phoenixd.run("prizes", "approve", "ann")
    assert phoenixd.pay() == ["paid"]
    assert (phoenixd.books.of("ann"), node.spent) == ((0, 0, 1000), 1000)


def test_a_stuck_payment_that_arrives_after_all_closes_by_itself(phoenixd, node):
    fail_once(phoenixd, "pending")
    assert phoenixd.pay() == ["stuck"]
    node.settle_all("complete")
    assert phoenixd.pay() == ["paid"]


def test_one_command_books_what_lnbits_paid_since_the_backup(cln, node, stack):
    fail_once(cln)  # open in the backup, and later given up and paid afresh
    for name in ("bob", "cy", "di"):
        cln.books.win(name, 500, approved=False)
    cln.run("backup", "saved")
    cln.books.win("bob", 70)
    cln.books.win("newcomer", 30)
    assert sorted(cln.pay() + cln.pay()).count("paid") == 3
    cln.books.approve("cy")
    node.next_status = "pending"
    cln.pay()
    node.next_status, spent = "complete", node.spent

    cln.restore(stack)
    cln.books.win("bob", 5, approved=False)
    assert set(cln.pay()) == {"held"}
    assert "first played after the backup" in cln.run("prizes", "book", "--lnbits")
    cln.run("prizes", "book", "--lnbits")
    assert {name: cln.books.of(name) for name in ("ann", "bob", "cy", "di")} == {
        "ann": (0, 0, 1000),
        "bob": (5, 0, 570),
        "cy": (0, 500, 0),
        "di": (500, 0, 0),
    }
    assert node.spent == spent
    node.pays[cln.books.payments("cy")[0].payment_hash] = "complete"
    cln.run("prizes", "approve", "--all")
    assert cln.pay() == ["paid"] * 3
    assert node.spent == 1000 + 575 + 500 + 500 + 30

    cln.restore(stack, "restored again")
    cln.run("prizes", "book", "--lnbits")
    assert cln.run("prizes", "list").endswith("Nothing is owed.\n")


def test_a_payment_without_a_label_is_shown_and_not_booked(cln, node, stack):
    cln.run("backup", "saved")
    cln.lnbits.pay(cln.wallet, node.invoice(1_000_000, wall_clock() // 1000))
    cln.restore(stack)
    assert "1,000 sats for someone unknown" in cln.run("prizes", "book", "--lnbits", fails=True)
    assert cln.books.of("ann") == (1000, 0, 0)
