"""What each player is owed, and how much of it may go now.

Each function takes a connection. Names, accounts, wallets, notes and snags are other people's text,
to be escaped wherever they are shown.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection

from spinword.clock import wall_clock
from spinword.errors import Problem
from spinword.prizes import review
from spinword.prizes.clock import DAY_MS
from spinword.prizes.settings import PrizeSettings
from spinword.prizes.summaries import Summaries
from spinword.prizes.wallets import is_lightning
from spinword.store import players
from spinword.store.money import approvals, ledger, payouts, restores
from spinword.store.money.approvals import Approval
from spinword.store.money.ledger import Balance
from spinword.store.money.payouts import Payment
from spinword.store.players import ERASED, Player
from spinword.text import one_line


class Status(StrEnum):
    NOTHING_OWED = "nothing owed"
    NO_WALLET = "no wallet"
    NEEDS_APPROVAL = "needs approval"
    WALLET_CHANGED = "wallet changed since approval"
    PARTLY_APPROVED = "partly approved"
    APPROVED = "approved"
    AUTOMATIC = "under the automatic limit"
    OVER_BUDGET = "over today's budget"


class OnItsWay(Struct, frozen=True):
    """An open payment, or a line of an open batch, without its invoice."""

    number: int
    batch: int | None
    title: str
    sats: int
    wallet: str  # the one that it was opened for
    stuck: bool
    restored: bool  # it goes nowhere until it is approved again


class Claim(Struct, frozen=True, kw_only=True):
    """One player's money, in satoshis."""

    player: str
    name: str
    account: str
    wallet: str
    owed: int
    sending: int
    paid: int
    status: Status
    payable: int  # what may go to this wallet now
    approver: str  # empty unless `payable` rests on an approval
    snag: str = ""  # why the last try got nowhere
    review: tuple[str, ...] = ()  # why what is owed deserves a look
    open_payments: tuple[OnItsWay, ...] = ()

    @property
    def lightning(self) -> bool:
        return is_lightning(self.wallet)

    @property
    def wants_approval(self) -> bool:
        return bool(self.wallet) and self.payable < self.owed

    @property
    def restored(self) -> list[OnItsWay]:
        return [payment for payment in self.open_payments if payment.restored]

    @property
    def waits_for_operator(self) -> bool:
        return self.wants_approval or bool(self.restored)

    @property
    def stuck(self) -> bool:
        return any(payment.stuck for payment in self.open_payments)


def _claim(
    player: Player, held: Balance, approval: Approval | None, sending: Sequence[Payment], snag: str
) -> Claim:
    payable, approver = 0, ""
    if not held.owed:
        status = Status.NOTHING_OWED
    elif not player.wallet:
        status = Status.NO_WALLET
    elif approval and approval.wallet == player.wallet:
        payable, approver = min(approval.sats, held.owed), approval.approver
        status = Status.APPROVED if payable == held.owed else Status.PARTLY_APPROVED
    else:
        status = Status.WALLET_CHANGED if approval else Status.NEEDS_APPROVAL
    return Claim(
        player=player.id,
        name=player.name or ERASED,
        account=player.account,
        wallet=player.wallet or "",
        owed=held.owed,
        sending=held.sending,
        paid=held.paid,
        status=status,
        payable=payable,
        approver=approver,
        snag=next((p.note for p in sending if p.note), snag),
        open_payments=tuple(
            OnItsWay(p.number, p.batch, p.title, p.sats, p.wallet, p.stuck, p.restored)
            for p in sending
        ),
    )


def everyone(
    connection: Connection,
    settings: PrizeSettings,
    *,
    settled: bool = False,
    now: int | None = None,
) -> list[Claim]:
    """Those with money owed or on its way, most first. With `settled`, past winners too.

    Only a sum that could go automatically has its `review`: `reviewed` adds the others'.
    """
    balances = ledger.balances(connection)
    holders = ledger.holders(connection)
    standing = approvals.standing(connection)
    snags = approvals.snags_by_wallet(connection)
    sending = defaultdict(list)
    for payment in payouts.still_open(connection):
        sending[payment.player].append(payment)
    found = []
    for who, held in balances.items():
        if settled or held.owed or held.sending:
            snag = snags.get((who, holders[who].wallet or ""), "")
            found.append(_claim(holders[who], held, standing.get(who), sending[who], snag))
    found.sort(key=lambda claim: (-claim.owed, claim.name, claim.player))
    return _with_automatic(connection, settings, found, now)


def locked(
    connection: Connection, settings: PrizeSettings, player: str, now: int | None = None
) -> Claim:
    """One that stays true until the transaction ends, except that a new prize may add to it.

    What it says of the budget stays true only under `payouts.lock_opening`.
    """
    known = ledger.lock(connection, player)
    approval = approvals.standing(connection, player).get(player)
    sending = payouts.still_open(connection, player)
    claim = _claim(known, ledger.balance(connection, player), approval, sending, "")
    return _with_automatic(connection, settings, [claim], now)[0]


def budget_left(connection: Connection, settings: PrizeSettings, now: int) -> int:
    """What may still go today without an approval."""
    return settings.daily_budget - payouts.automatic_since(connection, now - now % DAY_MS)


def _with_automatic(
    connection: Connection, settings: PrizeSettings, claims: list[Claim], now: int | None
) -> list[Claim]:
    """Makes payable the small sums that nothing speaks against. Each fits the budget by itself."""
    small = [
        c for c in claims if c.wallet and not c.approver and 0 < c.owed < settings.automatic_under
    ]
    if not small or restores.latest(connection).unapproved:
        return claims
    reasons = review.reasons(
        connection, [claim.player for claim in small], Summaries(), every_game=True
    )
    left = budget_left(connection, settings, wall_clock() if now is None else now)

    def judged(claim: Claim) -> Claim:
        if reasons[claim.player]:
            return replace(claim, review=reasons[claim.player])
        if claim.owed > left:
            return over_budget(claim)
        return replace(claim, status=Status.AUTOMATIC, payable=claim.owed)

    return [judged(claim) if claim.player in reasons else claim for claim in claims]


def over_budget(claim: Claim) -> Claim:
    return replace(claim, status=Status.OVER_BUDGET, payable=0)


def sharing_budget(claims: list[Claim], left: int) -> list[Claim]:
    """The same, as they would be if the automatic ones were paid in this order."""
    shared = []
    for claim in claims:
        cost = 0 if claim.approver else claim.payable
        shared.append(claim if cost <= max(left, 0) else over_budget(claim))
        left -= cost if cost <= left else 0
    return shared


def reviewed(
    connection: Connection,
    claims: list[Claim],
    summaries: Summaries | None = None,
    *,
    waiting_only: bool = False,
) -> list[Claim]:
    """The same, with the reasons why each deserves a look, or each that waits for approval."""
    wanted = [c for c in claims if (c.wants_approval if waiting_only else c.owed)]
    unread = [claim.player for claim in wanted if not claim.review]
    reasons = review.reasons(connection, unread, summaries or Summaries())
    return [replace(claim, review=reasons.get(claim.player, claim.review)) for claim in claims]


def find_player(connection: Connection, text: str) -> Player:
    """By id or name. An id comes first, since anyone can take one as their name."""
    wanted = one_line(text)
    if known := players.find(connection, wanted):
        return known
    named = players.named(connection, wanted) if wanted else []
    if not named:
        raise Problem(f"No player is called {wanted}: `spinword prizes list --all` shows winners.")
    if len(named) > 1:
        choices = ", ".join(f"{p.id} ({one_line(p.account)})" for p in named[:10])
        raise Problem(f"{len(named)} players are called {wanted}, so give an id: {choices}.")
    return named[0]
