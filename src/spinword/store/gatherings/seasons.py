"""A community's named seasons. At most one is running."""

from msgspec import Struct
from sqlalchemy import Connection, bindparam, insert, select, update

from spinword.store.db.prepared import Prepared
from spinword.store.gatherings.tables import seasons

_ALL = Prepared(
    select(*seasons.c["number", "name", "running"])
    .filter_by(community=bindparam("community"))
    .order_by(seasons.c.number)
)


class Season(Struct, frozen=True):
    number: int
    name: str
    running: bool


def of(connection: Connection, community: str) -> list[Season]:
    """Oldest first."""
    return [Season(*row) for row in _ALL.rows(connection, community=community)]


def running(connection: Connection, community: str) -> Season | None:
    return next((season for season in of(connection, community) if season.running), None)


def end(connection: Connection, community: str) -> None:
    connection.execute(update(seasons).filter_by(community=community).values(running=False))


def begin(connection: Connection, community: str, name: str) -> None:
    end(connection, community)
    row = {"community": community, "number": len(of(connection, community)) + 1, "name": name}
    connection.execute(insert(seasons).values(running=True, **row))
