"""Payments and batches.

Opening a payment moves its money from owed to sending. Closing it moves the money on to paid, or
back to owed. Each happens once, in the transaction that changes the payment's state.
"""

from collections.abc import Collection
from enum import StrEnum

from msgspec import Struct, convert
from msgspec.structs import asdict, replace
from sqlalchemy import ColumnElement, Connection, func, insert, or_, select, update

from spinword.store import counters
from spinword.store.money import approvals, ledger, restores, wallet_changes
from spinword.store.money.approvals import Approval
from spinword.store.money.carrying import carry_over
from spinword.store.money.ledger import Account
from spinword.store.money.tables import batches, payments

BOOKED = "(booked)"  # for the approver of what was paid after a backup, who is not known
_WITHDRAWN = " (withdrawn)"


class State(StrEnum):
    OPEN = "open"
    PAID = "paid"
    RETURNED = "returned"


class Payment(Struct, frozen=True, kw_only=True):
    number: int = 0
    player: str
    sats: int
    wallet: str
    approver: str
    state: State = State.OPEN
    opened_at: int
    closed_at: int | None = None
    batch: int | None = None
    invoice: str = ""
    payment_hash: str | None = None
    expires_at: int | None = None
    payer: str = ""
    fee_msat: int = 0
    note: str = ""
    erased: bool = False
    tried: bool = False
    stuck: bool = False
    restored: bool = False

    @property
    def approved(self) -> bool:
        return bool(self.approver) and not self.approver.endswith(_WITHDRAWN) and not self.restored

    @property
    def title(self) -> str:
        return f"batch {self.batch}" if self.batch else f"payment {self.number}"


class Batch(Struct, frozen=True):
    number: int
    state: State
    opened_at: int
    closed_at: int | None
    txid: str
    payments: tuple[Payment, ...]

    @property
    def sats(self) -> int:
        return sum(payment.sats for payment in self.payments)


def _payments(
    connection: Connection, *where: ColumnElement[bool], limit: int | None = None
) -> list[Payment]:
    query = select(payments).where(*where).order_by(payments.c.number.desc()).limit(limit)
    return [convert(row, Payment, from_attributes=True) for row in connection.execute(query)]


def find(connection: Connection, number: int) -> Payment | None:
    return next(iter(_payments(connection, payments.c.number == number)), None)


def latest(connection: Connection, player: str | None, limit: int) -> list[Payment]:
    return _payments(connection, *([payments.c.player == player] if player else []), limit=limit)


def still_open(connection: Connection, player: str | None = None) -> list[Payment]:
    """Lightning payments and lines of batches, oldest first."""
    whose = [payments.c.player == player] if player else []
    return _payments(connection, payments.c.state == State.OPEN.value, *whose)[::-1]


def open_lightning(connection: Connection, player: str | None = None) -> list[Payment]:
    return [payment for payment in still_open(connection, player) if not payment.batch]


def knows_hash(connection: Connection, payment_hash: str) -> bool:
    return bool(_payments(connection, payments.c.payment_hash == payment_hash))


def after(connection: Connection, player: str, number: int) -> list[Payment]:
    return _payments(connection, payments.c.player == player, payments.c.number > number)


def wallets_paid(connection: Connection, ids: Collection[str]) -> list[tuple[str, str]]:
    """Each of these players with each wallet that a payment of theirs was for."""
    used = select(payments.c.player, payments.c.wallet).distinct().where(payments.c.wallet != "")
    return [
        (player, wallet)
        for some in ledger.in_parts(ids)
        for player, wallet in connection.execute(used.where(payments.c.player.in_(some)))
    ]


def lock_opening(connection: Connection) -> None:
    """Keeps others from opening a payment or batch. Take it before any player's lock."""
    counters.count_up(connection, "payouts opened")


def automatic_since(connection: Connection, start: int) -> int:
    """Satoshis with no known approval that left since then, or that a payer may yet send."""
    sent_later = or_(payments.c.state == State.OPEN.value, payments.c.closed_at >= start)
    total = select(func.sum(payments.c.sats)).where(
        payments.c.approver.in_(("", BOOKED)),
        payments.c.state != State.RETURNED.value,
        or_(payments.c.opened_at >= start, payments.c.batch.is_(None) & sent_later),
    )
    return int(connection.scalar(total) or 0)


def open_payment(connection: Connection, draft: Payment) -> Payment:
    """It uses up that much of the approval. A hash that was used before raises IntegrityError."""
    player = draft.player
    ledger.lock(connection, player)
    payment = _insert(connection, replace(draft, state=State.OPEN))
    if approval := approvals.standing(connection, player).get(player):
        approvals.lower_to(connection, player, approval.sats - payment.sats)
    approvals.clear_snag(connection, player)
    return payment


def add_paid(connection: Connection, draft: Payment) -> Payment:
    """Records one that was made outside these books. What is left must be approved afresh."""
    erased = not ledger.lock(connection, draft.player).account
    paid = replace(draft, state=State.PAID, closed_at=draft.opened_at, erased=erased)
    payment = _insert(connection, paid)
    _post(connection, payment, Account.SENDING, Account.PAID, State.PAID.value, payment.opened_at)
    approvals.withdraw(connection, payment.player)
    _scrub(connection, payment.player)
    return payment


def _insert(connection: Connection, draft: Payment) -> Payment:
    row = asdict(draft) | {"state": draft.state.value}
    del row["number"]
    stored = connection.execute(insert(payments).returning(payments), row).one()
    payment = convert(stored, Payment, from_attributes=True)
    _post(connection, payment, Account.OWED, Account.SENDING, "sending", payment.opened_at)
    return payment


def change_open(connection: Connection, number: int, **values: str | int) -> bool:
    """False if it is closed."""
    if_open = update(payments).filter_by(number=number, state=State.OPEN.value)
    return connection.execute(if_open.values(values)).rowcount > 0


def close_payment(
    connection: Connection,
    payment: Payment,
    state: State,
    now: int,
    *,
    fee_msat: int = 0,
    note: str = "",
) -> bool:
    """False if it was closed already."""
    ledger.lock(connection, payment.player)
    closed: dict[str, str | int] = {"closed_at": now, "fee_msat": fee_msat, "note": note}
    if not change_open(connection, payment.number, state=state.value, stuck=False, **closed):
        return False
    onward = Account.PAID if state is State.PAID else Account.OWED
    _post(connection, payment, Account.SENDING, onward, state.value, now)
    carry_over(connection, payment.player, now)
    _scrub(connection, payment.player)
    return True


def withdraw_approval(connection: Connection, player: str) -> None:
    """Their open Lightning payment may still go through, but is not tried afresh if it returns."""
    for payment in open_lightning(connection, player):
        if payment.approved:
            marked = update(payments).filter_by(number=payment.number)
            connection.execute(marked.values(approver=payment.approver + _WITHDRAWN))


def approve_again(connection: Connection, number: int, now: int) -> None:
    """A returned payment's approval stands, unless a newer one names another wallet."""
    (payment,) = _payments(connection, payments.c.number == number)
    player = ledger.lock(connection, payment.player)
    newer = approvals.standing(connection, player.id).get(player.id)
    wallets = {player.wallet, newer.wallet if newer else player.wallet}
    if payment.approved and wallets == {payment.wallet}:
        sats = payment.sats + (newer.sats if newer else 0)
        approval = Approval(player.id, sats, payment.wallet, payment.approver, now)
        approvals.give(connection, approval)


def _post(
    connection: Connection, payment: Payment, debit: Account, credit: Account, reason: str, now: int
) -> None:
    player, sats = payment.player, payment.sats
    ledger.post(connection, player, sats, debit, credit, reason=reason, now=now, note=payment.title)


def forget(connection: Connection, player: str) -> None:
    """An open payment needs its address and invoice, so it loses them only when it closes."""
    wallet_changes.forget(connection, player)
    connection.execute(update(payments).filter_by(player=player).values(erased=True))
    _scrub(connection, player)


def _scrub(connection: Connection, player: str) -> None:
    erased = update(payments).filter_by(player=player, erased=True)
    closed = erased.where(payments.c.state != State.OPEN.value)
    connection.execute(closed.values(wallet="", invoice="", note=""))


def open_batch(connection: Connection, now: int) -> int:
    """Returns its number. The caller holds `lock_opening`."""
    last = connection.scalar(select(func.max(batches.c.number))) or 0
    number = max(last + 1, restores.latest(connection).first_batch)
    row = {"number": number, "state": State.OPEN.value, "opened_at": now, "txid": ""}
    connection.execute(insert(batches), row)
    return number


def _batches(
    connection: Connection, *where: ColumnElement[bool], limit: int | None = None
) -> list[Batch]:
    query = select(batches).where(*where).order_by(batches.c.number.desc()).limit(limit)
    found = []
    for number, state, opened_at, closed_at, txid in connection.execute(query).all():
        lines = _payments(connection, payments.c.batch == number)[::-1]
        found.append(Batch(number, State(state), opened_at, closed_at, txid, tuple(lines)))
    return found


def find_batch(connection: Connection, number: int) -> Batch | None:
    return next(iter(_batches(connection, batches.c.number == number)), None)


def latest_batches(connection: Connection, limit: int) -> list[Batch]:
    return _batches(connection, limit=limit)


def open_batches(connection: Connection) -> list[Batch]:
    return _batches(connection, batches.c.state == State.OPEN.value)


def paid_by(connection: Connection, txid: str) -> list[Batch]:
    return _batches(connection, batches.c.txid == txid)


def close_batch(connection: Connection, batch: Batch, state: State, txid: str, now: int) -> bool:
    """False if it was closed already."""
    if_open = update(batches).filter_by(number=batch.number, state=State.OPEN.value)
    closing = if_open.values(state=state.value, txid=txid, closed_at=now)
    if not connection.execute(closing).rowcount:
        return False
    for payment in sorted(batch.payments, key=lambda payment: payment.player):
        close_payment(connection, payment, state, now)
    return True
