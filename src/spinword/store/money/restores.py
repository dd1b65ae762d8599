"""The hold that a restore puts on paying.

A backup does not know what was paid after it was made, so whatever it shows as owed or on its way
may have been paid already.
"""

import msgspec
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, delete, func, select, update

from spinword.store import counters
from spinword.store.money.ledger import CARRIED, Account, Entry
from spinword.store.money.tables import approvals, batches, payments
from spinword.store.tables import ledger

FROM_BACKUP = "from the backup"  # notes such a sum as it is carried over an erasure

_FACT = "restore"
_START_OF_2026 = 1_767_225_600


class Restore(Struct, frozen=True):
    """The latest one. Books that were never restored have the defaults."""

    at: int = 0
    previous_at: int = 0  # of the restore that the backup itself had been through
    last_entry: int = 0  # the backup's ledger ends here
    last_entry_at: int = 0
    last_payment: int = 0
    first_batch: int = 1
    unapproved: bool = False  # nothing at all has been approved since

    def covers(self, entry: Entry) -> bool:
        return entry.id <= self.last_entry or (entry.reason, entry.note) == (CARRIED, FROM_BACKUP)


def latest(connection: Connection) -> Restore:
    stored = counters.noted(connection, _FACT)
    return msgspec.json.decode(stored, type=Restore) if stored else Restore()


def from_backup(entries: list[Entry], restore: Restore) -> int:
    """Of what a player is owed, the part that cannot have been gained since the restore."""
    owed = sum(e.sats * ((e.credit == Account.OWED) - (e.debit == Account.OWED)) for e in entries)
    later = (e.sats for e in entries if e.debit == Account.PRIZES and not restore.covers(e))
    return max(owed - sum(later), 0)


def hold_payments(connection: Connection, now: int) -> None:
    """Takes back every approval, those of open payments and batches too."""
    connection.execute(delete(approvals))
    connection.execute(update(payments).filter_by(state="open").values(restored=True))
    last_entry, last_entry_at, last_payment, last_batch = (
        connection.scalar(select(func.max(column))) or 0
        for column in (ledger.c.id, ledger.c.at, payments.c.number, batches.c.number)
    )
    previous = latest(connection)
    # Nobody knows how many batches were made since, perhaps after another restore of this very
    # backup. They were not made at more than one a second, so the time is a number not yet used.
    first_batch = max(now // 1000 - _START_OF_2026, max(last_batch, previous.first_batch) + 10_000)
    restore = Restore(
        at=max(now, previous.at + 1),
        previous_at=previous.at,
        last_entry=last_entry,
        last_entry_at=last_entry_at,
        last_payment=last_payment,
        first_batch=first_batch,
        unapproved=True,
    )
    _save(connection, restore)


def note_approval(connection: Connection) -> None:
    if (restore := latest(connection)).unapproved:
        _save(connection, replace(restore, unapproved=False))


def _save(connection: Connection, restore: Restore) -> None:
    counters.note(connection, _FACT, msgspec.json.encode(restore).decode())
