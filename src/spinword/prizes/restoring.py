"""After a restore: telling the operator why paying is on hold, and booking what was paid since."""

from sqlalchemy import Connection

from spinword.errors import Problem
from spinword.prizes import batches, outcomes
from spinword.prizes.clock import moment
from spinword.prizes.outcomes import Outcome, Result
from spinword.store.money import approvals, ledger, payouts, restores
from spinword.store.money.payouts import Payment, State
from spinword.store.money.restores import Restore
from spinword.store.players import ERASED


def notice(connection: Connection) -> str:
    """Why paying is on hold. Empty once no sum that could be paid waits because of a restore."""
    restore = restores.latest(connection)
    if not restore.at or not (restore.unapproved or _holds_any(connection, restore)):
        return ""
    return (
        f"The books were restored from a backup on {moment(restore.at)} UTC, and do not show what "
        "was paid after it was made. So nothing that they owe is paid or exported until it is "
        "approved again, and nothing goes automatically before the first approval. First book "
        "what your wallets have paid since: `spinword prizes book --lnbits` for Lightning, "
        "`spinword prizes book PLAYER... --txid TXID` for a batch."
    )


def _holds_any(connection: Connection, restore: Restore) -> bool:
    if any(payment.restored for payment in payouts.still_open(connection)):
        return True
    approved, holders = approvals.standing(connection), ledger.holders(connection)
    waiting = [
        player
        for player, held in ledger.balances(connection).items()
        if held.owed and player not in approved and holders[player].wallet
    ]
    theirs = ledger.entries_of(connection, waiting).values()
    return any(restores.from_backup(entries, restore) for entries in theirs)


def owed_from_backup(connection: Connection, player: str) -> int:
    entries = ledger.entries_of(connection, [player])[player]
    return restores.from_backup(entries, required(connection))


def required(connection: Connection) -> Restore:
    if not (restore := restores.latest(connection)).at:
        raise Problem(
            "These books were never restored, so no payment is missing from them: "
            "for one that you made by hand, use `spinword prizes correct`."
        )
    return restore


def book(
    connection: Connection, ids: set[str], now: int, *, sats: int | None, txid: str | None
) -> list[Outcome]:
    """Books as paid what the backup owed these players, or `sats` of it, on the operator's word.

    With `txid` they make a paid batch.
    """
    restore = required(connection)
    payouts.lock_opening(connection)
    txid = None if txid is None else batches.checked_txid(txid)
    earlier = payouts.paid_by(connection, txid) if txid else []
    number = payouts.open_batch(connection, now) if txid else None
    booked = []
    for player in sorted(ids):
        name = ledger.lock(connection, player).name or ERASED
        if any(line.player == player for batch in earlier for line in batch.payments):
            raise Problem(f"That transaction is booked for {name} already.")
        for payment in payouts.still_open(connection, player):
            if payment.number <= restore.last_payment:
                closers = (
                    "`mark-paid` or `cancel`" if payment.batch else "`book --lnbits` or `settle`"
                )
                raise Problem(
                    f"{name} has money in {payment.title}: first close that, with {closers}."
                )
        owed = ledger.balance(connection, player).owed
        most = owed if sats else owed_from_backup(connection, player)
        if not most:
            raise Problem(
                f"Nothing from the backup is owed to {name}, so there is nothing to book."
            )
        if sats and sats > most:
            raise Problem(
                f"{name} is owed only {most:,} sats, so book that: "
                "the rest was won after the backup, and is not in these books."
            )
        draft = Payment(
            player=player,
            sats=sats or most,
            wallet="",  # the one in the backup need not be the one that was paid
            approver=payouts.BOOKED,
            opened_at=now,
            batch=number,
            note="Paid after the backup, and booked by hand.",
        )
        payment = payouts.add_paid(connection, draft)
        booked.append(outcomes.about(payment, name, Result.PAID, "It is now booked."))
    if number and txid:
        payouts.close_batch(connection, batches.find(connection, number), State.PAID, txid, now)
    return booked
