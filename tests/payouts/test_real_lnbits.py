import asyncio
import json
import os
import re
import signal
import threading
from contextlib import aclosing
from functools import partial

import pytest

from benchmarks.crashing.paying import wallet_errors
from spinword.errors import Problem
from spinword.prizes.lightning.lnbits import KEY_VARIABLE, Lnbits, Unclear
from spinword.prizes.lightning.paying import Payer
from spinword.prizes.settings import PrizeSettings
from tests.support.chat.irc_players import play
from tests.support.chat.irc_served import Harness, network, sign_up
from tests.support.chat.irc_servers import Inspircd
from tests.support.lightning.lnbits import real_lnbits
from tests.support.lightning.server import address_server
from tests.support.lightning.worker import STEPS, local_fetcher
from tests.support.programs import ROOT, fork, wait_until

pytestmark = pytest.mark.payouts

FUNDS = 100_000
WORKER = "from tests.support.lightning.worker import run; run()"
sqlite_only = pytest.mark.parametrize("where", ["sqlite"], indirect=True)


@pytest.fixture(scope="module")
def lnbits(tmp_path_factory):
    with real_lnbits(tmp_path_factory.mktemp("lnbits")) as running:
        yield running


class Stage:
    def __init__(self, books, lnbits, server, config):
        self.books, self.lnbits, self.server, self.config = books, lnbits, server, config
        self.purse, self.workers = lnbits.new_wallet(FUNDS), []
        url = books.database.url.render_as_string(hide_password=False)
        config.write_text(f'database = "{url}"\n[prizes]\nlnbits_url = "{lnbits.url}"\n')

    def start(self, *options, dying_at=""):
        local = [str(self.server.server_port), self.server.authority, dying_at]
        command = [*local, "prizes", "pay", "--config", self.config, *options]
        env = os.environ | {KEY_VARIABLE: self.purse["adminkey"]}
        # Nothing would get through this "proxy", so every test shows that it is ignored.
        env |= dict.fromkeys(("all_proxy", "http_proxy", "https_proxy"), self.lnbits.url)
        env |= {"no_proxy": ""}
        log = self.config.with_name(f"worker{len(self.workers)}.log")
        with log.open("w") as output:
            worker = fork(WORKER, command, cwd=ROOT, env=env, stdout=output, stderr=output)
        worker.said = partial(log.read_text, "utf-8")
        self.workers.append(worker)
        return worker

    async def pay(self, key=None):
        fetcher, outcomes = local_fetcher(self.server.server_port, self.server.authority), []
        wallet = Lnbits(self.lnbits.url, key or self.purse["adminkey"])
        async with aclosing(wallet), aclosing(fetcher):
            payer = Payer(self.books.database, PrizeSettings(), wallet, fetcher)
            await payer.pay_all(outcomes.append)
        return outcomes

    def assert_paid_once(self, **prizes):
        for name, sats in prizes.items():
            assert self.books.of(name) == (0, 0, sats)
            assert self.lnbits.sats(self.server.wallets[name]) == sats
        assert self.lnbits.sats(self.purse) == FUNDS - sum(prizes.values())


@pytest.fixture
def stage(books, lnbits, tmp_path):
    with address_server(lnbits, tmp_path) as server:
        stage = Stage(books, lnbits, server, tmp_path / "spinword.toml")
        yield stage
        for worker in stage.workers:
            worker.kill()
            worker.wait()


@sqlite_only
@pytest.mark.irc
async def test_a_prize_game_in_a_real_channel_is_paid_exactly_once(stage, tmp_path, run):
    async def operator(*arguments):
        return await asyncio.to_thread(run, *arguments)

    names, room = ("ann", "bob", "cy"), {"rules": "quick", "prizes": True}
    with Inspircd(services=True) as irc:
        async with Harness(tmp_path) as harness:
            served = await harness.serve(stage.config.read_text() + network(irc.port, room))
            players = await harness.people(irc.port, *names)
            heard = players[0].heard
            await players[0].asks("!wheel", "log in with NickServ")
            for player in players:
                await player.register()
            await sign_up(*players)
            proof = await play(heard, players)
            game = "\n".join(heard)
            announced = re.findall(r"(\w+) ([\d,]+) sats", re.search("Prizes: .*", game)[0])
            won = {name: int(sats.replace(",", "")) for name, sats in announced}
            assert won.keys() == set(names)
            prizes = {name: sats for name, sats in won.items() if sats}
            assert prizes

            for player in players:
                wallet = f"{player.nick}@wallet.example"
                await player.asks_aside(f"wallet {wallet}", f"Your prizes go to {wallet}")
            await stage.pay()
            assert stage.lnbits.sats(stage.purse) == FUNDS  # as nothing is approved yet
            await operator("prizes", "approve", "--all")
            for paid in (prizes, {}):
                worker = stage.start("--json")
                assert await asyncio.to_thread(worker.wait, 90) == 0, worker.said()
                said = worker.said()
                assert {each["name"]: each["sats"] for each in json.loads(said)} == paid
            for player in (each for each in players if each.nick in prizes):
                await player.asks_aside("balance", f"{won[player.nick]:,} sats")
            assert "wallet.example" not in "\n".join(heard) + served.log

    ledger = json.loads(await operator("prizes", "list", "--all", "--json"))
    held = {each["name"]: (each["owed"], each["sending"], each["paid"]) for each in ledger}
    assert held == {name: (0, 0, sats) for name, sats in prizes.items()}
    assert {name: stage.lnbits.sats(stage.server.wallets[name]) for name in names} == won
    assert stage.lnbits.sats(stage.purse) == FUNDS - sum(won.values())

    (record := tmp_path / "game.json").write_text(await operator("games", "export", 1), "utf-8")
    commitment = re.search(r"commitment (\w{64})", game)[1]
    events = re.search(r"events (\w{64})", proof)[1]
    verdict = await operator("verify", record, "--commitment", commitment, "--events-hash", events)
    assert all(f"{sats:,}" in verdict for sats in prizes.values()), verdict


# The databases differ only in what they do with a transaction that is cut short.
@pytest.mark.parametrize(
    ("where", "step"),
    [("sqlite", step) for step in STEPS]
    + [pytest.param("postgres", s, marks=pytest.mark.postgres) for s in STEPS if "committed" in s],
    indirect=["where"],
)
async def test_a_worker_killed_at_any_step_pays_exactly_once(stage, step):
    stage.books.win("ann", 1234)
    worker = stage.start(dying_at=step)
    assert worker.wait(60) == -signal.SIGKILL, worker.said()
    left = {0: (1234, 0, 0), 1: (1234, 0, 0), 6: (0, 0, 1234)}
    assert stage.books.of("ann") == left.get(STEPS.index(step), (0, 1234, 0))
    await stage.pay()
    await stage.pay()
    stage.assert_paid_once(ann=1234)
    assert len(stage.books.payments("ann")) == 1


@sqlite_only
async def test_the_crash_benchmarks_check_of_the_wallets_can_fail(stage):
    def errors(received, spent=700):
        return len(stage.books.do(lambda c: list(wallet_errors(c, received, spent))))

    stage.books.win("ann", 700)
    assert errors({"id-ann": 700}) == 1  # as the ledger still owes it
    await stage.pay()
    assert errors({"id-ann": 700}) == 0
    assert errors({}) == errors({"id-ann": 1400}) == errors({"id-ann": 700, "id-bob": 1}) == 1
    assert errors({"id-ann": 700}, spent=1400) == 1


def test_two_racing_workers_pay_every_prize_once(stage):
    prizes = {name: 100 + 7 * place for place, name in enumerate(("ann", "bob", "cy", "di"))}
    for name, sats in prizes.items():
        stage.books.win(name, sats)
    # Neither gets its invoice for a player until the other has one too.
    level = {name: threading.Barrier(2, timeout=60) for name in prizes}
    stage.server.before_reply = lambda name: level[name].wait()
    for worker in [stage.start("--json"), stage.start("--json")]:
        assert worker.wait(90) == 0, worker.said()
        assert len(json.loads(worker.said())) == len(prizes)
    stage.assert_paid_once(**prizes)


async def test_workers_racing_to_finish_one_payment_pay_it_once(stage):
    stage.books.win("ann", 500)
    assert stage.start(dying_at="stored but not sent").wait(60) == -signal.SIGKILL
    await asyncio.gather(*(stage.pay() for _ in range(4)))
    stage.assert_paid_once(ann=500)


@sqlite_only
def test_the_standing_worker_pays_new_prizes_and_stops_on_sigterm(stage):
    stage.books.win("bob", 50, wallet=None)
    stage.books.win("ann", 300)
    worker = stage.start("--watch", "--every", "0.1")
    wait_until(lambda: stage.books.claim("ann").paid == 300)
    stage.books.win("ann", 200)
    wait_until(lambda: stage.books.claim("ann").paid == 500)
    worker.terminate()
    assert worker.wait(60) == 0, worker.said()
    said = worker.said()
    stage.assert_paid_once(ann=500)
    assert "Paid: 200 sats for ann to ann@wallet.example (payment 2)." in said
    assert said.count("No wallet yet") == 1
    assert stage.purse["adminkey"] not in said + stage.books.everything()
    assert stage.purse["id"] not in stage.books.everything()


@sqlite_only
async def test_an_invoice_that_the_wallet_paid_before_is_not_taken_for_payment(stage):
    old = stage.server.fixed["ann"] = stage.lnbits.invoice(stage.server.wallets["ann"], 400)
    stage.lnbits.pay(stage.purse, old)
    stage.books.win("ann", 400)
    (outcome,) = await stage.pay()
    assert "used before" in outcome.detail
    assert stage.books.of("ann") == (400, 0, 0)


@sqlite_only
async def test_an_invoice_that_someone_else_paid_is_not_taken_for_payment(stage):
    old = stage.server.fixed["ann"] = stage.lnbits.invoice(stage.server.wallets["ann"], 400)
    stage.lnbits.pay(stage.lnbits.new_wallet(1000), old)
    stage.books.win("ann", 400)
    (outcome,) = await stage.pay()
    assert outcome.result == "waiting"
    assert stage.books.of("ann") == (0, 400, 0)
    assert stage.lnbits.sats(stage.purse) == FUNDS


@sqlite_only
async def test_only_the_wallets_admin_key_is_believed(stage):
    stage.books.win("ann", 400)
    with pytest.raises(Problem, match="no such wallet"):
        await stage.pay("0" * 32)
    with pytest.raises(Problem, match="admin key"):
        await stage.pay(stage.purse["inkey"])
    await stage.pay()
    async with aclosing(Lnbits(stage.lnbits.url, "0" * 32)) as stranger:
        with pytest.raises(Unclear):
            await stranger.look_up(stage.books.payments("ann")[0].payment_hash)


@sqlite_only
async def test_a_shared_key_that_can_send_but_not_look_pays_nothing(stage):
    stage.books.win("ann", 400)
    blind = stage.lnbits.share(stage.purse, "send-payments")
    with pytest.raises(Problem, match="cannot see the wallet's payments"):
        await stage.pay(blind["adminkey"])
    assert (stage.books.of("ann"), stage.lnbits.sats(stage.purse)) == ((400, 0, 0), FUNDS)


@sqlite_only
async def test_a_certificate_must_name_the_addresss_own_domain(stage):
    stage.books.win("ann", 400)
    stage.books.win("bob", 400, "bob@other.example")
    await stage.pay()
    stage.assert_paid_once(ann=400)
    assert (
        "certificate of the address's server was refused (Hostname mismatch"
        in stage.books.claim("bob").snag
    )
