"""The latest ledger entries, payments and batches, and their tables."""

from msgspec import Struct
from sqlalchemy import Connection

from spinword.prizes.clock import moment
from spinword.prizes.reports import Table, fee
from spinword.store import players
from spinword.store.money import ledger, payouts
from spinword.store.money.ledger import CARRIED, CORRECTION, Account, Entry
from spinword.store.money.payouts import Batch, Payment, State


class History(Struct, frozen=True):
    """Newest first."""

    ledger: list[Entry]
    payments: list[Payment]
    batches: list[Batch]
    names: dict[str, str]  # of every player above, by id


def read(connection: Connection, player: str | None = None, limit: int = 50) -> History:
    """With `player`, there are no batches: their own lines of them are among the payments."""
    entries = ledger.latest(connection, player, limit)
    payments = payouts.latest(connection, player, limit)
    batches = [] if player else payouts.latest_batches(connection, limit)
    ids = {entry.player for entry in entries} | {payment.player for payment in payments}
    ids |= {payment.player for batch in batches for payment in batch.payments}
    return History(entries, payments, batches, players.names(connection, ids))


def _cause(entry: Entry) -> str:
    if entry.reason == CARRIED:
        arriving = entry.credit == Account.OWED
        return "carried over from before an erasure" if arriving else "carried to a new player id"
    if entry.game:
        return f"game {entry.game}"
    return f"correction: {entry.note}" if entry.reason == CORRECTION else entry.note


def tables(history: History) -> dict[str, Table]:
    names = history.names
    entries = [
        (e.id, moment(e.at), names[e.player], e.sats, f"{e.debit} > {e.credit}", _cause(e))
        for e in history.ledger
    ]
    payments = [
        (
            p.number,
            moment(p.opened_at),
            names[p.player],
            p.sats,
            fee(p.fee_msat) if p.state is State.PAID and not p.batch else "",
            "stuck" if p.stuck else p.state.value,
            p.approver or "(automatic)",
            p.wallet or "(erased)",
            p.title if p.batch else p.note,
        )
        for p in history.payments
    ]
    batches = [
        (b.number, moment(b.opened_at), len(b.payments), b.sats, b.state.value, b.txid)
        for b in history.batches
    ]
    paying = ("No.", "Opened (UTC)", "Player", "Sats", "Fee", "State", "Approver", "Wallet", "Note")
    return {
        "Ledger": (("No.", "When (UTC)", "Player", "Sats", "Moved", "For"), entries),
        "Payments": (paying, payments),
        "Batches": (("No.", "Opened (UTC)", "Lines", "Sats", "State", "Transaction"), batches),
    }
