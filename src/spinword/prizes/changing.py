"""Changing a player's wallet, and doubting a change that someone else may have made."""

from collections.abc import Sequence
from itertools import chain, pairwise

from sqlalchemy import Connection

from spinword.prizes.clock import DAY_MS
from spinword.store import players
from spinword.store.money import approvals, ledger, wallet_changes

SILENT_DAYS = 30  # IRC services can let an account expire after as few as these

AFTER_SILENCE = (
    "The wallet was changed after {days:,} days without a prize, "
    "in which time an account can expire and be taken over."
)
BY_CODE = "The wallet was set by a code said in chat, which a stranger may have supplied."


def change_wallet(
    connection: Connection, ids: Sequence[str], wallet: str, now: int, *, by_code: bool = False
) -> None:
    """`ids` are one person's, oldest first: all but the last were erased."""
    player = ids[-1]
    old = ledger.lock(connection, player).wallet
    if wallet == old:
        return  # or saying the old one again would hide a silence
    doubt = wallet_changes.doubts(connection, player).get(player, "")
    if (days := _longest_silence(connection, ids, now)) >= SILENT_DAYS:
        doubt = AFTER_SILENCE.format(days=days)
    elif by_code:
        doubt = doubt or BY_CODE
    if doubt:
        approvals.withdraw(connection, player)
    players.set_wallet(connection, player, wallet)
    wallet_changes.note(connection, player, now, doubt)


def _longest_silence(connection: Connection, ids: Sequence[str], now: int) -> int:
    """In days, since the last change: a newcomer cannot hide one by a game or an erasure first."""
    changed = wallet_changes.latest(connection, ids[-1])
    entries = chain.from_iterable(ledger.entries_of(connection, ids).values())
    signs = [e.at for e in entries if e.reason == ledger.PRIZE and e.at > (changed or 0)]
    times = sorted([*signs, now] if changed is None else [changed, *signs, now])
    return max((later - earlier for earlier, later in pairwise(times)), default=0) // DAY_MS
