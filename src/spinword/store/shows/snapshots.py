"""The puzzles that a show's room deals, which no later edit changes."""

from sqlalchemy import Connection, delete, select

from spinword.store.shows.tables import snapshots
from spinword.store.tables import live_games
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
    """A game in progress keeps its puzzles until its room closes."""
    idle = snapshots.c.room.not_in(select(live_games.c.room))
    connection.execute(delete(snapshots).filter_by(owner=owner).where(idle))
