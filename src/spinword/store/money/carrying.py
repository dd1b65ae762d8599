"""What an erased player was owed is still theirs, though the games that won it are not."""

from sqlalchemy import Connection

from spinword.store import counters, players
from spinword.store.money import ledger, restores
from spinword.store.money.ledger import CARRIED, Account


def carry_over(connection: Connection, player: str, now: int) -> str:
    """If this id is erased and its person has come back, moves what it is owed to their new one.
    Returns the id that has the money."""
    if ledger.lock(connection, player).name or not (heir := _heir(connection, player)):
        return player
    entries = ledger.entries_of(connection, [player])[player]
    restored = restores.from_backup(entries, restores.latest(connection))
    rest = ledger.balance(connection, player).owed - restored
    owed, prizes = Account.OWED, Account.PRIZES
    for sats, note in ((restored, restores.FROM_BACKUP), (rest, "")):
        if sats:
            ledger.post(connection, player, sats, owed, prizes, reason=CARRIED, now=now)
            ledger.post(connection, heir, sats, prizes, owed, reason=CARRIED, now=now, note=note)
    return heir


def _heir(connection: Connection, erased: str) -> str | None:
    secret = bytes.fromhex(counters.noted(connection, "secret") or "")
    if known := players.find(connection, players.player_id(secret, erased)):
        return known.id if known.name else _heir(connection, known.id)
    return None
