"""Paying Lightning addresses exactly once.

One invoice can be paid only once, however often it is sent. So an invoice is stored before it is
sent, and a player gets no other until this one is known to be paid, or never to be. Any step may
therefore be cut short, repeated, or run by two workers at once.
"""

import asyncio
from collections.abc import Callable

from msgspec.structs import replace
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from spinword.clock import Clock, wall_clock
from spinword.errors import Problem, Unavailable
from spinword.prizes import claims, clock, outcomes, restoring
from spinword.prizes.claims import Claim
from spinword.prizes.lightning import following, labels
from spinword.prizes.lightning.addresses import ask_for_invoice
from spinword.prizes.lightning.fetching import AddressProblem, Fetcher
from spinword.prizes.lightning.following import GRACE_MS, SEND_MARGIN_MS, Finding
from spinword.prizes.lightning.lnbits import Invoice, Lnbits, Progress, Unclear
from spinword.prizes.outcomes import Outcome, Result
from spinword.prizes.settings import PrizeSettings
from spinword.store.db.database import Database
from spinword.store.money import approvals, ledger, payouts, restores
from spinword.store.money.payouts import Payment, State

# A failed invoice ties the money up until it expires.
LONGEST_LIFE_MS = 31 * clock.DAY_MS

_AT_ONCE = 8
_FIRST_REST_MS, _LONGEST_REST_MS = 60_000, 3_600_000
_IDLE_RESTS_KEPT = 1000
_CURRENCIES = {"bitcoin": "bc", "testnet": "tb", "signet": "tbs", "regtest": "bcrt"}
_USED = "The address's server sent an invoice that was used before."


class Payer:
    def __init__(
        self,
        database: Database,
        settings: PrizeSettings,
        lnbits: Lnbits,
        fetcher: Fetcher,
        wall_clock: Clock = wall_clock,
        monotonic: Clock = clock.monotonic,
    ) -> None:
        self._database, self._settings = database, settings
        self._lnbits, self._fetcher = lnbits, fetcher
        self._now, self._monotonic = wall_clock, monotonic
        self._payer, self._funds_msat = "", 0
        # Both by the monotonic clock.
        self._rests: dict[tuple[str, str, int], tuple[int, int, Outcome]] = {}
        self._expiries: dict[str | None, int] = {}
        self.stopping = False  # once set, nothing more is begun

    async def pay_all(
        self, report: Callable[[Outcome], None], warn: Callable[[str], None] = lambda _: None
    ) -> None:
        """One round. Each outcome is reported as soon as it is known."""
        if notice := await self._database.reading(restoring.notice):
            warn(notice)
        wallet = await self._lnbits.wallet()
        self._payer, self._funds_msat = wallet.fingerprint, wallet.balance_msat
        todo = await self._database.reading(outcomes.next_round, self._settings, self._now())
        wallet.check_view(began=any(p.payer == self._payer for p in todo.unfinished))
        hashes = {payment.payment_hash for payment in todo.unfinished}
        self._expiries = {key: at for key, at in self._expiries.items() if key in hashes}
        self._trim_rests(todo.due)
        places = asyncio.Semaphore(_AT_ONCE)

        async def attend(task: Payment | Claim) -> None:
            async with places:
                if self.stopping:
                    return
                if isinstance(task, Payment):
                    report(await self._follow(task, todo.names[task.player]))
                else:
                    report(await self._pay(task))

        tasks: list[Payment | Claim] = [*todo.unfinished, *todo.due]
        await asyncio.gather(*map(attend, tasks))
        for outcome in todo.held:
            report(outcome)

    def _trim_rests(self, due: list[Claim]) -> None:
        """A rest stays while it runs or its claim is due. The latest of the others stay too, since
        a claim that comes back goes on from the length that its rest had reached."""
        wanted, now = set(map(_attempt, due)), self._monotonic()
        idle = sorted(
            (until, attempt)
            for attempt, (until, _, _) in self._rests.items()
            if until <= now and attempt not in wanted
        )
        for _, attempt in idle[:-_IDLE_RESTS_KEPT]:
            del self._rests[attempt]

    async def _pay(self, claim: Claim) -> Outcome:
        """An address that gave trouble is left alone for longer each time."""
        attempt = _attempt(claim)
        until, rest, last = self._rests.get(attempt, (0, 0, None))
        if last and self._monotonic() < until:
            return last
        try:
            try:
                opened = await self._open(claim)
            except AddressProblem as problem:
                await self._database.writing(_note_snag, claim, str(problem))
                outcome = outcomes.on(claim, Result.HELD, str(problem))
                rest = min(max(2 * rest, _FIRST_REST_MS), _LONGEST_REST_MS)
                self._rests[attempt] = (self._monotonic() + rest, rest, outcome)
                return outcome
        except (Unclear, Unavailable) as problem:
            return outcomes.on(claim, Result.UNCLEAR, str(problem))
        self._rests.pop(attempt, None)
        if isinstance(opened, Payment):
            return await self._follow(opened, claim.name)
        if opened.status is claims.Status.OVER_BUDGET:
            return outcomes.unapproved(opened)
        why = "Another worker took it, or the wallet or the approval has just changed."
        return outcomes.on(claim, Result.HELD, why)

    async def _open(self, claim: Claim) -> Payment | Claim:
        """The new payment or, if none may be opened any more, the claim as it now stands."""
        msat = claim.payable * 1000
        self._check_funds(msat)
        text = await ask_for_invoice(self._fetcher, claim.wallet, claim.payable)
        invoice = await self._lnbits.decode(text)
        self._check(invoice, msat)
        # Otherwise an old payment to this hash would pass for this one.
        if (await self._lnbits.look_up(invoice.payment_hash)).progress is not Progress.UNTRIED:
            raise AddressProblem(_USED)
        needed = msat + await self._lnbits.fee_reserve(text)
        draft = Payment(
            player=claim.player,
            sats=claim.payable,
            wallet=claim.wallet,
            approver=claim.approver,
            opened_at=self._now(),
            invoice=text,
            payment_hash=invoice.payment_hash,
            expires_at=invoice.expires_at,
            payer=self._payer,
        )
        self._check_funds(needed)
        self._funds_msat -= needed
        opened: Payment | Claim = claim
        try:
            opened = await self._database.writing(self._open_if_still_due, draft)
        except IntegrityError:
            raise AddressProblem(_USED) from None
        finally:
            self._funds_msat += 0 if isinstance(opened, Payment) else needed
        return opened

    def _open_if_still_due(self, connection: Connection, draft: Payment) -> Payment | Claim:
        payouts.lock_opening(connection)
        now = self._now()  # under the lock, so that it counts on the day whose budget it uses
        claim = claims.locked(connection, self._settings, draft.player, now)
        busy = any(not payment.batch for payment in claim.open_payments)
        if busy or claim.wallet != draft.wallet or claim.payable < draft.sats:
            return claim
        return payouts.open_payment(
            connection, replace(draft, approver=claim.approver, opened_at=now)
        )

    def _check_funds(self, msat: int) -> None:
        if msat > self._funds_msat:
            raise Unclear(
                "The LNbits wallet holds too little for this and LNbits' fee reserve "
                "(usually 1%, and at least 2 sats): top it up."
            )

    def _check(self, invoice: Invoice, msat: int) -> None:
        life = invoice.expires_at - self._now()
        if invoice.amount_msat != msat:
            fault = "for the wrong amount"
        elif invoice.currency != _CURRENCIES[self._settings.network]:
            fault = "for another network"
        elif life < 2 * SEND_MARGIN_MS:
            fault = "that has expired, or is about to"
        elif life > LONGEST_LIFE_MS:
            fault = "that lasts more than 31 days"
        else:
            return
        raise AddressProblem(f"The address's server sent an invoice {fault}.")

    async def _follow(self, payment: Payment, name: str) -> Outcome:
        try:
            found = await self._find_out(payment)
        except (Unclear, Unavailable) as problem:
            found = Finding(Result.UNCLEAR, str(problem), tried=False)
        try:
            await self._database.writing(following.record, payment, found, self._now())
        except Problem as problem:
            found = replace(found, result=Result.UNCLEAR, detail=str(problem))
        return outcomes.about(payment, name, found.result, found.detail, found.fee_msat)

    async def _find_out(self, payment: Payment) -> Finding:
        assert payment.expires_at
        if payment.payer != self._payer:
            raise Unclear("Another LNbits wallet began this payment: pay once with that one's key.")
        # The wall clock can be set either way, so the time left is measured by both clocks: the
        # invoice goes out only while both say that it lives, and lapses only when both say so.
        now, expires_at = self._now(), payment.expires_at
        left = expires_at - max(now, payment.opened_at)
        expiry = self._expiries.setdefault(payment.payment_hash, self._monotonic() + left)
        lapsed = max(expires_at - now, expiry - self._monotonic()) < -GRACE_MS

        async def may_send() -> bool:
            # Another worker, or the operator, may have given it up since the round began.
            stored = await self._database.reading(payouts.find, payment.number)
            life = min(expires_at - self._now(), expiry - self._monotonic())
            return stored is not None and stored.state is State.OPEN and life > SEND_MARGIN_MS

        label = labels.of(payment, await self._database.reading(restores.latest))
        return await following.find_out(
            self._lnbits, payment, now=now, lapsed=lapsed, may_send=may_send, label=label
        )


def _attempt(claim: Claim) -> tuple[str, str, int]:
    return claim.player, claim.wallet, claim.payable


def _note_snag(connection: Connection, claim: Claim, reason: str) -> None:
    if ledger.lock(connection, claim.player).wallet == claim.wallet:  # so, not erased meanwhile
        approvals.note_snag(connection, claim.player, claim.wallet, reason)
