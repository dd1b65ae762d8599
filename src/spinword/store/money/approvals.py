"""An approval is for so many satoshis to one wallet. Change one only under `ledger.lock`."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, delete, insert, select, update

from spinword.store.money.tables import approvals, snags


class Approval(Struct, frozen=True):
    player: str
    sats: int
    wallet: str
    approver: str
    at: int


def standing(connection: Connection, player: str | None = None) -> dict[str, Approval]:
    query = select(approvals).filter_by(player=player) if player else select(approvals)
    return {row.player: Approval(*row) for row in connection.execute(query)}


def give(connection: Connection, approval: Approval) -> None:
    """In place of any earlier one."""
    withdraw(connection, approval.player)
    connection.execute(insert(approvals), asdict(approval))


def withdraw(connection: Connection, player: str) -> None:
    connection.execute(delete(approvals).filter_by(player=player))


def lower_to(connection: Connection, player: str, sats: int) -> None:
    if sats <= 0:
        withdraw(connection, player)
    else:
        higher = update(approvals).filter_by(player=player).where(approvals.c.sats > sats)
        connection.execute(higher.values(sats=sats))


def snags_by_wallet(connection: Connection) -> dict[tuple[str, str], str]:
    return {(player, wallet): why for player, wallet, why in connection.execute(select(snags))}


def note_snag(connection: Connection, player: str, wallet: str, reason: str) -> None:
    clear_snag(connection, player)
    connection.execute(insert(snags), {"player": player, "wallet": wallet, "reason": reason})


def clear_snag(connection: Connection, player: str) -> None:
    connection.execute(delete(snags).filter_by(player=player))
