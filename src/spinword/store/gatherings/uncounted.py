"""Games that have ended, and whose crowd is not yet wholly in its league table."""

import msgspec
from msgspec import Struct
from sqlalchemy import Connection, delete, select

from spinword.game.league import League
from spinword.store import counters
from spinword.store.db.prepared import Prepared
from spinword.store.tables import facts

_NAME = "uncounted/{:010}"
_OLDEST = Prepared(
    select(facts.c.value)
    .where(facts.c.name.between(_NAME.format(0), _NAME.format(2**31)))
    .order_by(facts.c.name)
    .limit(1)
)


class Uncounted(Struct, frozen=True):
    game: int
    league: League
    periods: list[str]
    after: str = ""  # the players up to this one are in
    best: int = 0  # the winner's points, once any are in


def oldest(connection: Connection) -> Uncounted | None:
    stored = _OLDEST.scalar(connection)
    return msgspec.json.decode(stored, type=Uncounted) if stored else None


def save(connection: Connection, left: Uncounted) -> None:
    counters.note(connection, _NAME.format(left.game), msgspec.json.encode(left).decode())


def clear(connection: Connection, game: int) -> None:
    connection.execute(delete(facts).filter_by(name=_NAME.format(game)))
