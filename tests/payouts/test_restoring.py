import json
import signal
import subprocess
import sys
from contextlib import ExitStack, closing
from random import Random

import pytest
from typer.testing import CliRunner

from spinword.cli.app import app
from spinword.clock import wall_clock
from spinword.errors import Problem
from spinword.host.admin.restoring import id_in_backup
from spinword.host.people import People
from spinword.prizes import approving, batches, restoring, review
from spinword.prizes.lightning import recovering
from spinword.prizes.settings import PrizeSettings
from spinword.store import counters, erasure, players
from spinword.store.db import backup
from spinword.store.db.database import FILE_NAME, Database
from spinword.store.db.drafts import draft_in
from spinword.store.money import ledger
from tests.support.hosting import person
from tests.support.lightning.books import Books, address
from tests.support.lightning.lnbits_mock import Pretend
from tests.support.programs import wait_until

pytestmark = [pytest.mark.payouts, pytest.mark.parametrize("where", ["sqlite"], indirect=True)]

TXID, WHY = "ab" * 32, "restored from a backup"
AUTOMATIC = PrizeSettings(network="regtest", automatic_under=10_000)


@pytest.fixture(autouse=True)
def settings_here(tmp_path):
    (tmp_path / "spinword.toml").write_text(
        '[prizes]\nnetwork = "regtest"\nautomatic_under = 10000'
    )


@pytest.fixture
def restore(run, tmp_path, monkeypatch):
    """Restores the file `saved` to a new data folder, which commands then use."""

    def restore(name="restored"):
        monkeypatch.setenv("SPINWORD_DATA", str(tmp_path / name))
        assert WHY in run("restore", "saved")
        return Books(stack.enter_context(closing(Database(tmp_path / name / FILE_NAME))))

    with ExitStack() as stack:
        yield restore


def test_a_batch_paid_since_the_backup_is_not_exported_again_and_can_be_booked(books, run, restore):
    books.win("ann", 2000, address(1))
    books.win("bob", 3000, address(2), approved=False)
    run("backup", "saved")
    run("prizes", "export")
    run("prizes", "mark-paid", 1, TXID)
    books = restore()
    for command in (["list"], ["export"], ["pay", "--dry-run"]):
        assert WHY in run("prizes", *command)
        for_a_program = CliRunner().invoke(app, ["prizes", *command, "--json"])
        assert json.loads(for_a_program.stdout)
        assert WHY in for_a_program.stderr
    assert (books.of("ann"), books.of("bob")) == ((2000, 0, 0), (3000, 0, 0))
    for stale in (["mark-paid", 1, TXID], ["settle", 1, "--paid", "--reason", "sent"]):
        with pytest.raises(Problem, match="spinword prizes book"):
            run("prizes", *stale)
    books.win("ann", 50, None)
    run("prizes", "book", "ann", "bob", "--txid", TXID)
    assert (books.of("ann"), books.of("bob")) == ((50, 0, 2000), (0, 0, 3000))
    assert TXID in run("prizes", "history")
    for again in (["ann"], ["ann", "--sats", 50, "--txid", TXID], ["ann", "--sats", 51], []):
        with pytest.raises(Problem):
            run("prizes", "book", *again)
    assert books.of("ann") == (50, 0, 2000)


@pytest.mark.postgres
def test_no_batch_number_comes_round_again(books, postgres, tmp_path, monkeypatch):
    def export(books):
        books.approve("ann")
        due = books.do(batches.plan, AUTOMATIC, 2).due
        return books.do(batches.open_batch, AUTOMATIC, due, 2).number

    books.win("ann", 2000, address(1))
    backup.back_up(books.database, tmp_path / "saved")
    numbers = [export(books)]
    for seconds, place in enumerate((tmp_path / "first", postgres.new_database())):
        monkeypatch.setattr(
            backup.time, "time_ns", lambda s=seconds: (1_800_000_000 + 5 * s) * 10**9
        )
        with closing(Database(place)) as database:
            backup.restore(tmp_path / "saved", database)
            numbers.append(export(restored := Books(database)))
            restored.win("ann", 2000, address(1))
            numbers.append(export(restored))
    assert numbers == sorted(set(numbers))


def test_a_batch_that_was_open_in_the_backup_waits_for_every_line_to_be_approved(
    books, run, restore
):
    books.win("ann", 2000, address(1))
    books.win("bob", 3000, address(2))
    run("prizes", "export")
    run("backup", "saved")
    restore()
    assert "needs approval again (batch 1)" in run("prizes", "list")
    with pytest.raises(Problem, match="first close that"):
        run("prizes", "book", "ann")
    for name in ("ann", "bob"):
        with pytest.raises(Problem, match="may have been sent"):
            run("prizes", "export", "--batch", 1)
        assert "in batch 1" in run("prizes", "approve", name)
    assert "the same batch again" in run("prizes", "export", "--batch", 1)
    assert WHY not in run("prizes", "list")
    restore("again")
    assert "is now marked paid: 5,000" in run("prizes", "mark-paid", 1, TXID)


def come_back(books, *, erasing=""):
    if erasing:
        books.do(erasure.erase, erasing)
    people = People(books.database, books.do(counters.secret, Random(1)), wall_clock, print)
    player = books.do(people.enrol, person("ann"))[-1]
    books.do(players.set_wallet, player, "ann@wallet.example")
    return player


def test_a_sum_from_the_backup_is_still_known_as_one_after_an_erasure(books, run, restore):
    first = come_back(books)
    books.do(approving.correct, first, 1000, "won", 1)
    run("backup", "saved")
    books = restore()
    books.do(approving.correct, first, 50, "won since", 2)
    player = come_back(books, erasing=come_back(books, erasing=first))
    assert review.RESTORED in run("prizes", "list")
    run("prizes", "book", "ann", "--txid", TXID)
    assert books.do(ledger.balance, player) == ledger.Balance(owed=50, paid=1000)


@pytest.mark.parametrize("erased", ["before paying", "after restoring", "both"])
async def test_a_winner_whose_id_changed_by_erasure_is_not_left_to_be_paid_twice(
    books, run, restore, erased
):
    world, first = Pretend(books.database), come_back(books)
    books.do(approving.correct, first, 1000, "won", 1)
    run("backup", "saved")
    if erased != "after restoring":
        come_back(books, erasing=first)
    run("prizes", "approve", "ann")
    await world.pay()
    books, told = restore(), []
    player = first if erased == "before paying" else come_back(books, erasing=first)
    await recovering.book_from(world.lnbits(), books.database, world.now, told.append, id_in_backup)
    if erased != "before paying":
        assert told[0].needs_attention and "--sats 1000" in told[0].detail
        run("prizes", "book", "ann", "--sats", 1000)
    held = books.do(ledger.balances)
    assert (world.spent, held.pop(player)) == (1000, ledger.Balance(paid=1000))
    assert set(held.values()) <= {ledger.Balance()}


async def test_no_lightning_payment_goes_until_its_own_player_is_approved_again(
    books, run, restore
):
    world = Pretend(books.database)
    books.win("ann", 1000)
    world.replies["send"] = lambda request: world.usual_wallet(request)  # so it stays unsent
    await world.pay()
    world.replies.clear()
    books.win("bob", 200)
    books.win("cy", 30, approved=False)
    run("backup", "saved")
    books = restore()
    world.database = books.database
    books.win("di", 4, approved=False)

    async def spent():
        await world.pay(automatic_under=10_000)
        return world.spent

    assert await spent() == 0
    run("prizes", "approve", "bob")
    assert await spent() == 204
    run("prizes", "approve", "cy", "--sats", 10)
    assert [await spent(), await spent()] == [214, 214]
    assert WHY in run("prizes", "list")
    run("prizes", "approve", "--all")
    assert await spent() == 1234
    assert WHY not in run("prizes", "list")


def test_what_is_booked_counts_towards_the_days_automatic_budget(books, run, restore):
    books.win("ann", 900, approved=False)
    run("backup", "saved")
    books = restore()
    run("prizes", "book", "ann")
    books.win("bob", 1)
    books.win("cy", 101, approved=False)
    for budget, payable in ((1000, 0), (1001, 101)):
        assert books.claim("cy", automatic_under=1000, daily_budget=budget).payable == payable


def test_a_move_is_no_restore_and_lifts_no_hold(books, tmp_path):
    books.win("ann", 1000)
    books.database.close()
    with (
        closing(Database(tmp_path / "data" / FILE_NAME)) as old,
        closing(Database(tmp_path / "new")) as new,
    ):
        backup.move(old, new)
        moved = Books(new)
        assert (moved.claim("ann").payable, moved.do(restoring.notice)) == (1000, "")
        with pytest.raises(Problem, match="never restored"):
            moved.do(restoring.book, {"id-ann"}, wall_clock(), sats=None, txid=None)
        backup.back_up(new, tmp_path / "saved")
    with (
        closing(Database(tmp_path / "held")) as held,
        closing(Database(tmp_path / "onward")) as onward,
    ):
        backup.restore(tmp_path / "saved", held)
        backup.move(held, onward)
        assert Books(onward).claim("ann", automatic_under=10_000).payable == 0


def test_what_follows_a_restore_sees_its_rows_and_shares_its_transaction(books, tmp_path):
    def fail(connection):
        assert WHY in restoring.notice(connection)
        assert restoring.owed_from_backup(connection, "id-ann") == 1000
        raise Problem("Changed my mind.")

    books.win("ann", 1000)
    backup.back_up(books.database, tmp_path / "saved")
    with closing(Database(tmp_path / "new")) as database:
        empty = Books(database).everything()
        with pytest.raises(Problem, match="my mind"):
            backup.restore(tmp_path / "saved", database, fail)
        assert Books(database).everything() == empty


DIES_WITH_A_DRAFT = """
import os, signal, sys
from pathlib import Path
from spinword.store.db import backup, schema
from spinword.store.db.database import Database
database = Database(Path(sys.argv[1]))
schema.check_file = lambda draft, backup: print(draft.stat().st_size, flush=True) or os.killpg(0, 9)
backup.back_up(database, Path(sys.argv[2]))
"""


def test_a_killed_backup_leaves_no_draft(books, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    command = [sys.executable, "-c", DIES_WITH_A_DRAFT, tmp_path / "data" / FILE_NAME, folder / "b"]
    killed = subprocess.run(command, capture_output=True, start_new_session=True)
    assert (killed.returncode, int(killed.stdout) > 0) == (-signal.SIGKILL, True)
    wait_until(lambda: not any(folder.iterdir()))


def test_a_backup_removes_a_draft_that_a_power_cut_left_but_not_one_in_use(books, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    for name in (".spinword-abcd1234", ".spinword-notes"):
        (folder / name).mkdir()
        (folder / name / "draft").write_text("seeds")
    with draft_in(folder) as in_use:
        in_use.write_text("seeds")
        backup.back_up(books.database, folder / "b")
        assert in_use.exists()
    assert sorted(path.name for path in folder.iterdir()) == [".spinword-notes", "b"]
