"""The puzzles that a show's room deals, which no later edit changes."""

from msgspec import json
from sqlalchemy import Connection, delete, select

from spinword.store.rooms import set_spec
from spinword.store.shows.tables import snapshots
from spinword.store.tables import rooms
from spinword.store.upserts import replacing

_SAVE = replacing(snapshots)


def save(connection: Connection, room: int, owner: str, puzzles: str) -> None:
    _SAVE.run(connection, room=room, owner=owner, puzzles=puzzles)


def read(connection: Connection, room: int) -> str | None:
    puzzles: str | None = connection.scalar(select(snapshots.c.puzzles).filter_by(room=room))
    return puzzles


def remove(connection: Connection, room: int) -> None:
    connection.execute(delete(snapshots).filter_by(room=room))


def forget(connection: Connection, owner: str) -> None:
    """Their shows' rooms become ordinary ones. A room's spec has the title and the teams' names."""
    connection.execute(delete(snapshots).filter_by(owner=owner))
    theirs = select(rooms.c.id, rooms.c.spec).filter_by(owner=owner).with_for_update(key_share=True)
    for room, stored in connection.execute(theirs).all():
        if (spec := json.decode(stored)).pop("show", None):
            set_spec(connection, room, json.encode(spec).decode())
