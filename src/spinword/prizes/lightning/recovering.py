"""After a restore: booking the payments that LNbits has made since the backup. It pays nothing."""

from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from datetime import UTC

from msgspec.structs import replace
from sqlalchemy import Connection

from spinword.prizes import outcomes, restoring
from spinword.prizes.clock import moment
from spinword.prizes.lightning import following, labels
from spinword.prizes.lightning.following import GRACE_MS, Finding
from spinword.prizes.lightning.lnbits import Listed, Lnbits, Progress
from spinword.prizes.outcomes import Outcome, Result
from spinword.store import players
from spinword.store.db.database import Database
from spinword.store.money import ledger, payouts
from spinword.store.money.ledger import Account
from spinword.store.money.payouts import Payment
from spinword.text import one_line

KnownAs = Callable[[Connection, str], str]  # from the id on a label to the one in these books


async def book_from(
    lnbits: Lnbits,
    database: Database,
    now: int,
    report: Callable[[Outcome], None],
    known_as: KnownAs,
) -> None:
    """Repeating it, or cutting it short, is harmless: a payment's hash is booked only once."""
    async with aclosing(lnbits):
        async for outcome in _bookings(lnbits, database, now, known_as):
            report(outcome)


async def _bookings(
    lnbits: Lnbits, database: Database, now: int, known_as: KnownAs
) -> AsyncIterator[Outcome]:
    restore = await database.reading(restoring.required)
    wallet = await lnbits.wallet()
    was_open = [
        payment
        for payment in await database.reading(payouts.open_lightning)
        if payment.number <= restore.last_payment
    ]
    wallet.check_view(began=any(payment.payer == wallet.fingerprint for payment in was_open))
    # These first: one that was given up since is owed again, and may then have been paid afresh.
    for payment in was_open:
        if payment.payer == wallet.fingerprint:
            found = await _ask(lnbits, payment, now)
            await database.writing(following.record, payment, found, now)
        else:
            found = Finding(Result.UNCLEAR, "Another LNbits wallet began it: use that one's key.")
        name = (await database.reading(players.names, [payment.player]))[payment.player]
        yield outcomes.about(payment, name, found.result, found.detail, found.fee_msat)

    for listed in await lnbits.outgoing():
        label = labels.read(listed.external_id)
        since = (
            label.restored_at >= restore.previous_at
            if label
            else _at(listed) >= restore.last_entry_at
        )
        if not since or await database.reading(payouts.knows_hash, listed.payment_hash):
            continue
        draft = Payment(
            player=await database.reading(known_as, label.player) if label else "",
            sats=-listed.amount // 1000,
            wallet="",
            approver=payouts.BOOKED,
            opened_at=now,
            invoice=listed.bolt11,
            payment_hash=listed.payment_hash,
            payer=wallet.fingerprint,
            note="Paid after the backup, as LNbits shows.",
        )
        if label:
            draft = replace(draft, expires_at=(await lnbits.decode(listed.bolt11)).expires_at)
            found = await _ask(lnbits, draft, now)
            if found.result is not Result.RETURNED:
                yield await database.writing(_book, draft, found)
        elif (await lnbits.look_up(listed.payment_hash)).progress is not Progress.FAILED:
            memo = one_line(listed.memo or "")[:80]
            why = (
                f'LNbits sent this on {moment(_at(listed))} UTC ("{memo}") with no player\'s '
                "label. If it was a prize: spinword prizes book PLAYER --sats N"
            )
            yield _not_booked(draft, "someone unknown", why)


def _at(listed: Listed) -> int:
    return int(listed.time.replace(tzinfo=listed.time.tzinfo or UTC).timestamp() * 1000)


async def _ask(lnbits: Lnbits, payment: Payment, now: int) -> Finding:
    async def never() -> bool:
        return False

    assert payment.expires_at
    lapsed = now > payment.expires_at + GRACE_MS
    return await following.find_out(lnbits, payment, now=now, lapsed=lapsed, may_send=never)


def _book(connection: Connection, draft: Payment, found: Finding) -> Outcome:
    if players.find(connection, draft.player) is None:
        return _not_booked(draft, draft.player, "They first played after the backup.", Result.HELD)
    name = players.names(connection, [ledger.lock(connection, draft.player).id])[draft.player]
    assert draft.payment_hash
    if payouts.knows_hash(connection, draft.payment_hash):
        return _not_booked(draft, name, "It has just been booked.", Result.HELD)
    restore = restoring.required(connection)
    last = restore.last_payment
    since = payouts.after(connection, draft.player, last)
    if any(p.approver == payouts.BOOKED and not (p.payment_hash or p.batch) for p in since):
        why = "You booked a payment of theirs by hand, and this may be that one."
        return _not_booked(draft, name, why, Result.HELD)
    entries = ledger.entries_of(connection, [draft.player])[draft.player]
    if any(entry.reason == ledger.CARRIED and entry.id > restore.last_entry for entry in entries):
        why = (
            "An erasure has carried their money to a new id since the restore. If it arrived, "
            f"book it there, once: spinword prizes book PLAYER --sats {draft.sats}"
        )
        return _not_booked(draft, name, why)
    if any(payment.number <= last for payment in payouts.still_open(connection, draft.player)):
        why = "It may hold the money of a payment or batch that is still open: close that first."
        return _not_booked(draft, name, why)
    if found.result is not Result.PAID:
        return _reopen(connection, draft, name)
    # The games that it paid for may be gone, but the books should show what the wallet does.
    _owe_in_full(connection, draft)
    payment = payouts.add_paid(connection, replace(draft, fee_msat=found.fee_msat))
    return outcomes.about(payment, name, Result.PAID, "It is now booked.", found.fee_msat)


def _reopen(connection: Connection, draft: Payment, name: str) -> Outcome:
    """One that may yet arrive ties its money up again, so that no approval can send it twice."""
    if payouts.open_lightning(connection, draft.player):
        why = "It may yet arrive, and so may another of theirs: approve nothing for them yet."
        return _not_booked(draft, name, why)
    _owe_in_full(connection, draft)
    why = "It was sent after the backup, and may yet arrive."
    erased = not ledger.lock(connection, draft.player).account
    payment = payouts.open_payment(connection, replace(draft, tried=True, note=why, erased=erased))
    return outcomes.about(payment, name, Result.WAITING, why)


def _owe_in_full(connection: Connection, draft: Payment) -> None:
    if (more := draft.sats - restoring.owed_from_backup(connection, draft.player)) > 0:
        ledger.post(
            connection,
            draft.player,
            more,
            Account.PRIZES,
            Account.OWED,
            reason=ledger.CORRECTION,
            now=draft.opened_at,
            note="sent after the backup, beyond what it owed",
        )


def _not_booked(draft: Payment, name: str, why: str, result: Result = Result.UNCLEAR) -> Outcome:
    return Outcome(draft.player, name, draft.sats, "", result, f"Not booked. {why}")
