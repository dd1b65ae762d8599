"""The accounts and wallets behind the opaque player ids. An erased row is never filled in again."""

import hmac
from collections.abc import Collection, Sequence
from functools import lru_cache

from msgspec import Struct
from sqlalchemy import Connection, bindparam, func, or_, select, update

from spinword.store.db.prepared import Prepared
from spinword.store.tables import names as community_names
from spinword.store.tables import players

ERASED = "(erased)"

_FIND = Prepared(select(players).filter_by(id=bindparam("id")))
_REMEMBER = Prepared.upsert(
    lambda insert: (
        (fresh := insert(players))
        .on_conflict_do_update(
            index_elements=["id"],
            set_={name: fresh.excluded[name] for name in ("account", "name", "folded")},
            where=players.c.name != "",
        )
        .returning(players.c.id)
    )
)


class Player(Struct, frozen=True):
    id: str
    account: str
    name: str
    wallet: str | None = None
    played_for_prizes: int | None = None
    folded: str = ""


@lru_cache(maxsize=8192)
def player_id(secret: bytes, *account: str) -> str:
    """Keyed, so that nobody can find an account in a public record by hashing guesses."""
    message = "\0".join(("player", *account)).encode(errors="surrogatepass")
    return hmac.digest(secret, message, "sha256")[:10].hex()


def _row(player: str, account: str, name: str) -> dict[str, str]:
    return {"id": player, "account": account, "name": name, "folded": name.casefold()}


def remember(connection: Connection, player: str, account: str, name: str) -> bool:
    """False if this id was erased. Otherwise it cannot be until the transaction ends."""
    return bool(_REMEMBER.rows(connection, **_row(player, account, name)))


def remember_all(connection: Connection, people: Sequence[tuple[str, str, str]]) -> None:
    """Each id, account and name. Anyone who has been erased stays so."""
    _REMEMBER.run_each(connection, [_row(*each) for each in people])


def find(connection: Connection, player: str) -> Player | None:
    rows = _FIND.rows(connection, id=player)
    return Player(*rows[0]) if rows else None


def named(connection: Connection, name: str) -> list[Player]:
    """In any community."""
    somewhere = select(community_names.c.player).filter_by(folded=name.casefold())
    same = or_(players.c.folded == name.casefold(), players.c.id.in_(somewhere))
    return [Player(*row) for row in connection.execute(select(players).where(same))]


def names(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    """For operators. What a community may be shown is in `names`."""
    rows = connection.execute(select(players.c.id, players.c.name).where(players.c.id.in_(ids)))
    return {player: name or ERASED for player, name in rows}


def names_under(connection: Connection, prefix: str) -> dict[str, str]:
    """The latest name of each account that starts with `prefix`, by the rest of the account."""
    under = players.c.account.startswith(prefix, autoescape=True)
    rows = connection.execute(select(players.c.account, players.c.name).where(under))
    return {account[len(prefix) :]: name for account, name in rows}


def set_wallet(connection: Connection, player: str, wallet: str | None) -> None:
    connection.execute(update(players).filter_by(id=player).values(wallet=wallet))


def start_cooldown(connection: Connection, ids: Collection[str], now: int) -> None:
    connection.execute(update(players).where(players.c.id.in_(ids)).values(played_for_prizes=now))


def last_played_for_prizes(connection: Connection, ids: Collection[str]) -> int | None:
    last = select(func.max(players.c.played_for_prizes)).where(players.c.id.in_(ids))
    at: int | None = connection.scalar(last)
    return at
