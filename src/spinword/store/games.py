"""A game's row from announcement to end, and the claiming of games that nobody is running."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select, update

from spinword.store.db.prepared import Prepared
from spinword.store.tables import games, journal, live_games, rooms

_BEGIN, _GO_LIVE = Prepared(insert(games)), Prepared(insert(live_games))
_END = Prepared(update(games).filter_by(number=bindparam("game")))
_NOT_LIVE = Prepared(delete(live_games).filter_by(game=bindparam("game")))
_OVERDUE = Prepared(select(live_games).where(live_games.c.wake_at < bindparam("now")).limit(1))
_FIND = select(games).filter_by(number=bindparam("game"))
_NEWEST = select(games).order_by(games.c.number.desc()).limit(bindparam("limit"))
_NEWEST_IN_ROOM = _NEWEST.filter_by(room=bindparam("room"))


class StoredGame(Struct, frozen=True):
    number: int
    room: int
    rules: str
    seed: str
    announced_at: int
    status: str = "live"
    ended_at: int | None = None
    events_hash: str | None = None

    def __repr__(self) -> str:
        return f"StoredGame({self.number})"  # never the seed


def begin(connection: Connection, game: StoredGame, reserve: int) -> None:
    """Raises IntegrityError if the room already has a live game."""
    _BEGIN.run(connection, **asdict(game))
    _GO_LIVE.run(connection, game=game.number, room=game.room, reserve=reserve)


def end(connection: Connection, number: int, status: str, now: int, events_hash: str) -> None:
    _END.run(connection, game=number, status=status, ended_at=now, events_hash=events_hash)
    _NOT_LIVE.run(connection, game=number)


def find(connection: Connection, number: int) -> StoredGame | None:
    if not 0 < number < 2**31:
        return None
    row = connection.execute(_FIND, {"game": number}).first()
    return StoredGame(*row) if row else None


def newest(connection: Connection, limit: int, room: int | None = None) -> list[StoredGame]:
    chosen = _NEWEST if room is None else _NEWEST_IN_ROOM
    rows = connection.execute(chosen, {"room": room, "limit": limit})
    return [StoredGame(*row) for row in rows]


def rooms_on_the_clock(connection: Connection) -> list[int]:
    """Those whose game any node may move on, which leaves out chats and terminals."""
    ticking = select(live_games.c.room).where(live_games.c.wake_at.is_not(None))
    return list(connection.scalars(ticking.order_by(live_games.c.game)))


def left_alone(connection: Connection, since: int) -> list[tuple[int, str]]:
    """Visitors' rooms, each with its spec, whose game has no clock and no move since then."""
    moved = exists().where(journal.c.game == live_games.c.game, journal.c.at >= since)
    found = select(rooms.c.id, rooms.c.spec).join(live_games, live_games.c.room == rooms.c.id)
    found = found.where(live_games.c.wake_at.is_(None), rooms.c.owner != "", ~moved)
    return [(room, spec) for room, spec in connection.execute(found)]


def reserved(connection: Connection) -> int:
    return int(connection.scalar(select(func.sum(live_games.c.reserve))) or 0)


def any_overdue(connection: Connection, now: int) -> bool:
    return bool(_OVERDUE.rows(connection, now=now))


def claim_overdue(connection: Connection, now: int, until: int, limit: int) -> list[int]:
    """The rooms of games whose deadline no node has met. Each goes to one claimant."""
    due = select(live_games.c.game).where(live_games.c.wake_at < now).limit(limit)
    claimed = list(connection.scalars(due.with_for_update(skip_locked=True)))
    put_off = update(live_games).where(live_games.c.game.in_(claimed)).values(wake_at=until)
    return list(connection.scalars(put_off.returning(live_games.c.room)))


def ended(connection: Connection, room: int, before: int, limit: int) -> list[StoredGame]:
    chosen = select(games).filter_by(room=room)
    chosen = chosen.where(games.c.number < before, games.c.status != "live")
    rows = connection.execute(chosen.order_by(games.c.number.desc()).limit(limit))
    return [StoredGame(*row) for row in rows]


def live_count(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(live_games)).scalar_one()
