from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event

from spinword.errors import Problem
from spinword.host.lobby import eligibility
from spinword.prizes import approving, batches, claims, history
from spinword.prizes.claims import Status
from spinword.prizes.settings import PrizeSettings
from spinword.store import erasure, games, players, rooms
from spinword.store.tables import metadata
from tests.support.lightning.books import address

pytestmark = pytest.mark.payouts

REGTEST = PrizeSettings(network="regtest")
TXID = "ab" * 32


def export(books):
    plan = books.do(batches.plan, REGTEST, 2)
    return books.do(batches.open_batch, REGTEST, plan.due, 2)


def at_once(*jobs):
    """What each returned, or None if it was refused."""
    level = Barrier(len(jobs))

    def run(job):
        level.wait()
        try:
            return job()
        except Problem:
            return None

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_the_migrations_make_the_tables_that_the_code_describes(database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_an_approval_covers_neither_later_winnings_nor_another_wallet(books):
    books.win("ann", 1000)
    books.win("ann", 500, approved=False)
    assert (books.claim("ann").status, books.claim("ann").payable) == (Status.PARTLY_APPROVED, 1000)
    books.set_wallet("ann", "new@wallet.example")
    assert (books.claim("ann").status, books.claim("ann").payable) == (Status.WALLET_CHANGED, 0)
    with pytest.raises(Problem, match="look again"):
        books.do(approving.approve, "id-ann", 1500, "ann@wallet.example", approver="op", now=1)
    with pytest.raises(Problem, match="is owed 1,500"):
        books.approve("ann", 1501)


def test_a_new_prize_does_not_ride_on_the_approval_of_one_taken_back(books):
    books.win("ann", 1000)
    books.do(approving.correct, "id-ann", -900, "cheated", 2)
    books.win("ann", 800, approved=False)
    assert books.claim("ann").payable == 100


def test_a_correction_is_a_new_entry_with_a_reason_and_cannot_overdraw(books):
    books.win("ann", 1000)
    for sats, reason in ((-1001, "too much"), (5, " "), (0, "nothing"), (10**19, "vast")):
        with pytest.raises(Problem):
            books.do(approving.correct, "id-ann", sats, reason, 2)
    books.do(approving.correct, "id-ann", -1000, "a\nsolver", 2)
    entries = [(e.debit, e.credit, e.sats, e.note) for e in books.do(history.read).ledger]
    assert entries == [("owed", "prizes", 1000, "a solver"), ("prizes", "owed", 1000, "")]


def test_a_player_is_named_by_id_or_by_a_name_that_is_theirs_alone(books):
    books.win("ann", 1)
    assert books.do(claims.find_player, " ANN ").id == "id-ann"
    books.do(players.remember, "other", "irc/net/other", "Ann")
    books.do(players.remember, "sly", "irc/net/sly", "id-ann")
    with pytest.raises(Problem, match="2 players are called ann"):
        books.do(claims.find_player, "ann")
    assert books.do(claims.find_player, "id-ann").id == "id-ann"


def test_a_batch_takes_only_approved_money_that_is_more_than_dust(books):
    books.win("ann", 1000, address(1))
    books.win("bob", 999, address(2))
    books.win("cy", 5000, address(3), approved=False)
    books.win("di", 5000)
    books.win("ed", 5000, address(4, "BITCOIN"))
    assert [(line.player, line.sats) for line in export(books).payments] == [("id-ann", 1000)]
    books.win("bob", 1, address(2))
    assert [(line.player, line.sats) for line in export(books).payments] == [("id-bob", 1000)]


def test_money_in_an_open_batch_cannot_go_another_way(books):
    books.win("ann", 2000, address(1))
    export(books)
    books.set_wallet("ann", "ann@wallet.example")
    assert books.claim("ann", automatic_under=10**6).payable == 0
    with pytest.raises(Problem, match="Only 0 sats are owed"):
        books.do(approving.correct, "id-ann", -1, "oops", 3)


def test_a_batch_is_marked_paid_once_and_by_one_transaction(books):
    for name in ("ann", "bob"):
        books.win(name, 2000, address(1))
        export(books)
    with pytest.raises(Problem, match="64 hexadecimal"):
        books.do(batches.mark_paid, 1, TXID[1:], 3)
    assert books.do(batches.mark_paid, 1, f" {TXID.upper()}\n", 3)
    assert not books.do(batches.mark_paid, 1, TXID, 4)
    for refused in (
        (batches.mark_paid, 1, "c" * 64, 5),
        (batches.cancel, 1, 5),
        (batches.find_to_send, 1),
    ):
        with pytest.raises(Problem, match="Batch 1 was paid"):
            books.do(*refused)
    with pytest.raises(Problem, match="paid batch 1"):
        books.do(batches.mark_paid, 2, TXID, 5)
    assert books.do(batches.mark_paid, 2, TXID, 5, shared=True)
    assert books.of("ann") == books.of("bob") == (0, 0, 2000)


def test_a_cancelled_batch_is_owed_again_and_needs_new_approval(books):
    books.win("ann", 2000, address(1))
    export(books)
    assert [books.do(batches.cancel, 1, 3) for _ in range(2)] == [True, False]
    with pytest.raises(Problem, match="cancelled"):
        books.do(batches.mark_paid, 1, TXID, 4)
    assert (books.of("ann"), books.claim("ann").status) == ((2000, 0, 0), Status.NEEDS_APPROVAL)


def test_racing_operators_move_the_money_once(books):
    books.win("ann", 2000, address(1))
    made = at_once(*[lambda: export(books)] * 4)
    assert (sum(map(bool, made)), books.of("ann")) == (1, (0, 2000, 0))
    closers = [
        lambda: books.do(batches.mark_paid, 1, TXID, 3),
        lambda: books.do(batches.cancel, 1, 3),
    ]
    assert sum(map(bool, at_once(*closers * 2))) == 1
    assert books.of("ann") in ((2000, 0, 0), (0, 0, 2000))
    books.win("bob", 1000)
    at_once(*[lambda: books.do(approving.correct, "id-bob", -600, "twice", 3)] * 4)
    assert books.of("bob") == (400, 0, 0)


@pytest.mark.postgres
@pytest.mark.parametrize("where", ["postgres"], indirect=True)
def test_a_game_that_ends_while_the_budget_is_checked_still_counts(books):
    room = books.do(
        rooms.save, "irc/#wheel", {"spec": "{}", "listed": False, "owner": ""}, 1, Random(0)
    ).id
    books.do(games.begin, games.StoredGame(1, room, "quick", "00", 1), 1000)

    def end_game(*_):
        books.win("ann", 1000)
        books.do(games.end, 1, "over", 1, "")

    with books.database.read() as connection:
        event.listen(connection, "after_cursor_execute", end_game, once=True)
        assert eligibility.budget_left(connection, PrizeSettings(daily_budget=1500), 2) <= 500


def test_erasure_clears_addresses_once_their_batches_close_and_keeps_the_totals(books):
    books.win("ann", 2000, address(1))
    books.do(batches.mark_paid, export(books).number, TXID, 3)
    books.win("ann", 3000, address(2))
    export(books)
    books.win("ann", 4000, address(3))
    books.do(erasure.erase, "id-ann")
    assert [address(n) in books.everything() for n in (1, 2, 3)] == [False, True, False]
    books.do(players.remember, "id-ann", "irc/net/ann", "back again")
    books.do(batches.mark_paid, 2, "c" * 64, 4)
    assert "bcrt1" not in books.everything()
    assert books.of("ann") == (4000, 0, 5000)
    assert [batch.sats for batch in books.do(history.read).batches] == [3000, 2000]
