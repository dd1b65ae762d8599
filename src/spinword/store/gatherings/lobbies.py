"""How a room's queue is being run, and its tournament. What `state` says is the host's business."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, bindparam, select

from spinword.store.gatherings.tables import lobbies, tournaments
from spinword.store.tables import rooms
from spinword.store.upserts import replacing

_LOCK = select(rooms.c.id).filter_by(id=bindparam("room")).with_for_update(key_share=True)
_LOBBY = select(*lobbies.c["closed", "raffle", "deadline"]).filter_by(room=bindparam("room"))
_TOURNAMENT = select(tournaments.c.state).filter_by(room=bindparam("room"))
_SAVE, _SAVE_TOURNAMENT = replacing(lobbies), replacing(tournaments)


class Lobby(Struct, frozen=True):
    closed: bool = False
    raffle: bool = False
    deadline: int | None = None


def lock(connection: Connection, room: int) -> None:
    """Before reading anything here that is going to be saved again."""
    connection.execute(_LOCK, {"room": room})


def read(connection: Connection, room: int) -> Lobby:
    row = connection.execute(_LOBBY, {"room": room}).first()
    return Lobby(*row) if row else Lobby()


def save(connection: Connection, room: int, lobby: Lobby) -> None:
    _SAVE.run(connection, room=room, **asdict(lobby))


def tournament(connection: Connection, room: int) -> str | None:
    state: str | None = connection.scalar(_TOURNAMENT, {"room": room})
    return state


def save_tournament(connection: Connection, room: int, state: str, reserve: int) -> None:
    _SAVE_TOURNAMENT.run(connection, room=room, state=state, reserve=reserve)


def reserves(connection: Connection) -> list[tuple[str, int]]:
    """Each tournament that has satoshis set aside for games yet to open, and how many."""
    holding = select(*tournaments.c["state", "reserve"]).where(tournaments.c.reserve > 0)
    return [(state, reserve) for state, reserve in connection.execute(holding)]
