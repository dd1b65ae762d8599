"""The operator's word: approvals and corrections. Each needs a connection from `Database.write`."""

from sqlalchemy import Connection

from spinword.errors import Problem
from spinword.prizes.settings import MAX_SATS
from spinword.store.money import approvals, ledger, payouts, restores
from spinword.store.money.approvals import Approval
from spinword.store.money.carrying import carry_over
from spinword.store.money.ledger import Account
from spinword.store.players import ERASED
from spinword.text import one_line

MAX_REASON = 200


def approve(
    connection: Connection, player: str, sats: int, wallet: str, *, approver: str, now: int
) -> None:
    """`sats` and `wallet` are what the operator was shown. It replaces any earlier approval."""
    known = ledger.lock(connection, player)
    name, owed = known.name or ERASED, ledger.balance(connection, player).owed
    if not owed:
        raise Problem(f"Nothing is owed to {name}, so there is nothing to approve.")
    if not known.wallet:
        raise Problem(f"{name} has no wallet yet: ask them to set one with !wallet.")
    if known.wallet != wallet:
        raise Problem(f"The wallet of {name} is now {known.wallet}: look again before approving.")
    if not 0 < sats <= owed:
        raise Problem(f"{name} is owed {owed:,} sats: approve from 1 up to that.")
    approvals.give(connection, Approval(player, sats, wallet, _signed(approver), now))
    restores.note_approval(connection)


def approve_restored(connection: Connection, player: str, number: int, *, approver: str) -> None:
    """Lets a payment, or a line of a batch, go on that was open in the backup."""
    ledger.lock(connection, player)
    if number not in {payment.number for payment in payouts.still_open(connection, player)}:
        raise Problem("That payment has closed meanwhile, so there is nothing to approve.")
    payouts.change_open(connection, number, restored=False, approver=_signed(approver))
    restores.note_approval(connection)


def _signed(approver: str) -> str:
    return one_line(approver) or "operator"  # no approver at all would mean automatic


def withdraw(connection: Connection, player: str) -> None:
    """A payment or batch that is already open is not called back."""
    ledger.lock(connection, player)
    approvals.withdraw(connection, player)
    payouts.withdraw_approval(connection, player)


def checked_reason(reason: str) -> str:
    if not 0 < len(tidy := one_line(reason)) <= MAX_REASON:
        raise Problem(f"Give a reason, in at most {MAX_REASON} characters.")
    return tidy


def correct(connection: Connection, player: str, sats: int, reason: str, now: int) -> str:
    """Adds to what is owed, or with negative `sats` takes from it. Returns the id that has it."""
    note = checked_reason(reason)
    if not 0 < abs(sats) <= MAX_SATS:
        raise Problem(f"A correction is from 1 to {MAX_SATS:,} sats.")
    player = carry_over(connection, player, now)
    sides = (Account.PRIZES, Account.OWED) if sats > 0 else (Account.OWED, Account.PRIZES)
    ledger.post(connection, player, abs(sats), *sides, reason=ledger.CORRECTION, now=now, note=note)
    # Otherwise the next prize would ride on the approval of money that was taken back.
    approvals.lower_to(connection, player, ledger.balance(connection, player).owed)
    return player
