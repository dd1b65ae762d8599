"""Counters, and the installation's secret."""

from random import Random

from sqlalchemy import BigInteger, Connection, Text, bindparam, cast, delete, select

from spinword.store.db.prepared import Prepared
from spinword.store.tables import facts
from spinword.store.upserts import keeping, replacing

_VALUE = Prepared(select(facts.c.value).filter_by(name=bindparam("name")))
_NOTE, _NOTE_ONCE = replacing(facts), keeping(facts)
_COUNT_UP = Prepared.upsert(
    lambda insert: (
        insert(facts)
        .values(name=bindparam("name"), value="1")
        .on_conflict_do_update(
            index_elements=["name"], set_={"value": cast(cast(facts.c.value, BigInteger) + 1, Text)}
        )
        .returning(facts.c.value)
    )
)


def secret(connection: Connection, random: Random) -> bytes:
    """Made once. It keys player ids and signs cookies, the same on every node."""
    _NOTE_ONCE.run(connection, name="secret", value=random.randbytes(32).hex())
    return bytes.fromhex(str(noted(connection, "secret")))


def count_up(connection: Connection, name: str) -> int:
    """Without gaps, unlike a sequence: the row stays locked until the transaction ends."""
    return int(_COUNT_UP.scalar(connection, name=name))


def counted(connection: Connection, name: str) -> int:
    return int(noted(connection, name) or 0)


def note(connection: Connection, name: str, value: str) -> None:
    _NOTE.run(connection, name=name, value=value)


def noted(connection: Connection, name: str) -> str | None:
    value: str | None = _VALUE.scalar(connection, name=name)
    return value


def noted_under(connection: Connection, prefix: str) -> list[str]:
    return list(connection.scalars(select(facts.c.value).where(facts.c.name.startswith(prefix))))


def take_under(connection: Connection, prefix: str) -> list[str]:
    taken = delete(facts).where(facts.c.name.startswith(prefix)).returning(facts.c.value)
    return list(connection.scalars(taken))


def lock(connection: Connection, name: str) -> None:
    """As counting up would, until the transaction ends."""
    connection.execute(select(facts.c.name).filter_by(name=name).with_for_update())
