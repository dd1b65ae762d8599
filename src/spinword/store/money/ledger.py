"""The ledger: append-only and double-entry, in whole satoshis.

An entry moves money from one account (the debit) to another (the credit), for one player. A prize
goes from `prizes` to `owed`, on to `sending` while a payment or batch is open, and then to `paid`.
"""

from collections import Counter
from collections.abc import Collection
from enum import StrEnum
from typing import TypeVar

from msgspec import Struct
from sqlalchemy import Connection, func, insert, select

from spinword.errors import Problem
from spinword.store.players import Player
from spinword.store.tables import ledger, players

T = TypeVar("T")

PRIZE = "prize"
CORRECTION = "correction"
CARRIED = "carried"  # from an erased player's old id to their new one

_AT_A_TIME = 5000


class Account(StrEnum):
    PRIZES = "prizes"
    OWED = "owed"
    SENDING = "sending"
    PAID = "paid"


class Balance(Struct, frozen=True):
    owed: int = 0
    sending: int = 0
    paid: int = 0


class Entry(Struct, frozen=True):
    id: int
    at: int
    player: str
    debit: str
    credit: str
    sats: int
    reason: str
    game: int | None
    note: str


def lock(connection: Connection, player: str) -> Player:
    """Until the transaction ends, nobody else can take from their balance or change their wallet.

    On SQLite a writing transaction already has the whole database to itself.
    """
    held = select(players).filter_by(id=player).with_for_update(key_share=True)
    if (row := connection.execute(held).first()) is None:
        raise Problem("There is no such player: `spinword prizes list --all` shows their ids.")
    return Player(*row)


def post(
    connection: Connection,
    player: str,
    sats: int,
    debit: Account,
    credit: Account,
    *,
    reason: str,
    now: int,
    game: int | None = None,
    note: str = "",
) -> None:
    """A second entry for the same game, player and reason raises IntegrityError."""
    if debit is not Account.PRIZES:
        lock(connection, player)
        held = getattr(balance(connection, player), debit.value)
        if sats > held:
            raise Problem(f"Only {held:,} sats are {debit.value}, so {sats:,} cannot be taken.")
    entry = {"player": player, "sats": sats, "debit": debit.value, "credit": credit.value}
    connection.execute(
        insert(ledger), entry | {"reason": reason, "at": now, "game": game, "note": note}
    )


def balances(connection: Connection, player: str | None = None) -> dict[str, Balance]:
    """Of one player, or of everyone with an entry."""
    sides = (ledger.c.player, ledger.c.debit, ledger.c.credit)
    totals = select(*sides, func.sum(ledger.c.sats)).group_by(*sides)
    held: dict[str, Counter[str]] = {}
    for who, debit, credit, sats in connection.execute(
        totals.filter_by(player=player) if player else totals
    ):
        accounts = held.setdefault(who, Counter())
        accounts[debit] -= int(sats)
        accounts[credit] += int(sats)
    return {
        who: Balance(accounts[Account.OWED], accounts[Account.SENDING], accounts[Account.PAID])
        for who, accounts in held.items()
    }


def balance(connection: Connection, player: str) -> Balance:
    return balances(connection, player).get(player, Balance())


def last_taken(connection: Connection, player: str) -> int:
    """The id of the latest entry that took from what they are owed, or 0."""
    taken = select(func.max(ledger.c.id)).filter_by(player=player, debit=Account.OWED.value)
    return connection.scalar(taken) or 0


def prizes_since(connection: Connection, start: int) -> int:
    won = select(func.sum(ledger.c.sats)).where(ledger.c.at >= start, ledger.c.reason == PRIZE)
    return int(connection.scalar(won) or 0)


def latest(connection: Connection, player: str | None, limit: int) -> list[Entry]:
    query = select(ledger).filter_by(player=player) if player else select(ledger)
    newest_first = query.order_by(ledger.c.id.desc()).limit(limit)
    return [Entry(*row) for row in connection.execute(newest_first)]


def entries_of(connection: Connection, ids: Collection[str]) -> dict[str, list[Entry]]:
    """Each of these players' entries, newest first."""
    found: dict[str, list[Entry]] = {player: [] for player in ids}
    for some in in_parts(ids):
        query = select(ledger).where(ledger.c.player.in_(some)).order_by(ledger.c.id.desc())
        for row in connection.execute(query):
            found[row.player].append(Entry(*row))
    return found


def in_parts(ids: Collection[T]) -> list[list[T]]:
    """Cuts a list into parts that one statement can take."""
    every = list(ids)
    return [every[start : start + _AT_A_TIME] for start in range(0, len(every), _AT_A_TIME)]


def holders(connection: Connection) -> dict[str, Player]:
    """Everyone with an entry."""
    entered = select(ledger.c.id).where(ledger.c.player == players.c.id).exists()
    return {row.id: Player(*row) for row in connection.execute(select(players).where(entered))}
