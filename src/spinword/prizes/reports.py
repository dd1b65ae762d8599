"""Claims and outcomes, worded for the operator."""

from collections.abc import Sequence

from spinword.prizes import review
from spinword.prizes.claims import Claim, OnItsWay
from spinword.prizes.outcomes import Outcome
from spinword.prizes.settings import PrizeSettings
from spinword.store.money.payouts import Batch
from spinword.text import one_line

Table = tuple[Sequence[str], Sequence[Sequence[object]]]  # its header and its rows


def sats(amount: int) -> str:
    return f"{amount:,} sat" if amount == 1 else f"{amount:,} sats"


def fee(msat: int) -> str:
    return f"{msat // 1000:,}.{msat % 1000:03}".rstrip("0").rstrip(".") + " sats"


def outcome_line(outcome: Outcome) -> str:
    line = f"{outcome.result.capitalize()}: {sats(outcome.sats)} for {outcome.name}"
    line += f" to {outcome.wallet}" if outcome.wallet else ""
    line += f" (payment {outcome.payment})." if outcome.payment else "."
    line += f" Routing fee: {fee(outcome.fee_msat)}." if outcome.fee_msat else ""
    return one_line(f"{line} {outcome.detail}")


def approval_line(claim: Claim, settings: PrizeSettings) -> str:
    line = f"Approved {sats(claim.payable)} for {claim.name} to {claim.wallet}"
    if is_dust(claim, settings):
        line += f" (it waits until it adds up to {sats(settings.batch_minimum)})"
    return one_line(line)


def reapproval_line(claim: Claim, payment: OnItsWay) -> str:
    line = f"Approved {sats(payment.sats)} for {claim.name} to {payment.wallet}"
    return one_line(f"{line}, in {payment.title}")


def withdrawal_line(claim: Claim) -> str:
    line = f"No approval stands for {claim.name}."
    if claim.payable:
        line += f" The {sats(claim.payable)} owed are under `automatic_under`, and need none."
    if claim.sending:
        line += f" The {sats(claim.sending)} already on the way may still arrive."
    return one_line(line)


def open_batch_line(batch: Batch) -> str:
    line, closing = f"Batch {batch.number} is open, for {sats(batch.sats)}.", "Once it is sent"
    if any(payment.restored for payment in batch.payments):
        line, closing = f"{line} {review.WAS_OPEN}", "If your wallet shows it"
    return f"{line} {closing}: spinword prizes mark-paid {batch.number} TXID"


def is_dust(claim: Claim, settings: PrizeSettings) -> bool:
    return not claim.lightning and 0 < claim.payable < settings.batch_minimum


def next_steps(claims: list[Claim], settings: PrizeSettings) -> list[str]:
    ready = [claim for claim in claims if claim.payable and not is_dust(claim, settings)]
    restored = sum(payment.sats for claim in claims for payment in claim.restored)
    amounts = {
        "approve --all": sum(c.owed - c.payable for c in claims if c.wants_approval) + restored,
        "pay": sum(claim.payable for claim in ready if claim.lightning),
        "export": sum(claim.payable for claim in ready if not claim.lightning),
    }
    steps = [f"Waiting for `spinword prizes {to}`: {sats(n)}." for to, n in amounts.items() if n]
    return steps + without_wallets(claims)


def without_wallets(claims: list[Claim]) -> list[str]:
    owed = sum(claim.owed for claim in claims if not claim.wallet)
    return [f"Waiting for winners to set a wallet with !wallet: {sats(owed)}."] if owed else []


def remarks(claim: Claim) -> list[str]:
    lines = [one_line(f"{claim.name}: {claim.snag}")] if claim.snag else []
    return [*lines, review_line(claim)] if claim.review else lines


def left_out_line(claim: Claim, doubt: str) -> str:
    return (
        f"Not approved: {one_line(claim.name)}. {doubt} Once they confirm that {claim.wallet} is "
        f"theirs, run: spinword prizes approve {claim.player}"
    )


def review_line(claim: Claim) -> str:
    return one_line(f"The sum for {claim.name} deserves a look. {' '.join(claim.review)}")


def claims_table(claims: list[Claim], settings: PrizeSettings) -> Table:
    """Money on its way has a row of its own, since it keeps the wallet that it was opened for."""
    header = ("ID", "Name", "Account", "Owed", "Sending", "Paid", "Status", "Wallet")
    rows = []
    for claim in claims:
        parts = [(0, p.sats, f"{progress(p)} ({p.title})", p.wallet) for p in claim.open_payments]
        if claim.owed or not parts:
            parts.insert(0, (claim.owed, 0, status(claim, settings), claim.wallet))
        for place, (owed, sending, *rest) in enumerate(parts):
            paid = 0 if place else claim.paid
            rows.append((claim.player, claim.name, claim.account, owed, sending, paid, *rest))
    return header, rows


def progress(payment: OnItsWay) -> str:
    if payment.restored:
        return "needs approval again"
    return "stuck" if payment.stuck else "on its way"


def status(claim: Claim, settings: PrizeSettings) -> str:
    if claim.payable == claim.owed and is_dust(claim, settings):
        return "too small for a batch"
    return f"{claim.payable:,} approved" if 0 < claim.payable < claim.owed else claim.status.value
