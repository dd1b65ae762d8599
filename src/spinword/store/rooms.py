"""Rooms, with their queues and bans. What a room's `spec` says is the host's business."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec import Struct
from sqlalchemy import Connection, bindparam, delete, exists, func, insert, or_, select, update

from spinword.store import counters
from spinword.store.db.database import upsert
from spinword.store.db.prepared import Prepared
from spinword.store.gatherings.tables import members
from spinword.store.tables import (
    bans,
    dealt,
    facts,
    games,
    live_games,
    names,
    players,
    queue,
    retired,
    rooms,
    seats,
)
from spinword.store.upserts import keeping

CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # no vowels to spell with, and no look-alikes
CODE_LENGTH = 6
PLACE_KEPT_MS = 6 * 3_600_000  # or people who have gone for good would fill the queue

_FIND_BY = {
    by: Prepared(select(rooms).where(rooms.c[by] == bindparam("value")))
    for by in ("id", "key", "code")
}
_QUEUED = Prepared(
    select(*queue.c["player", "phrase", "seen_at", "called"])
    .where(queue.c.room == bindparam("room"), queue.c.joined_at >= bindparam("since"))
    .order_by(queue.c.joined_at)
)
_DEQUEUE = Prepared(
    delete(queue)
    .filter_by(room=bindparam("room"), player=bindparam("player"))
    .returning(queue.c.player)
)
_BAN = keeping(bans)
_BANNED = Prepared(select(bans.c.player).filter_by(room=bindparam("room")))


class StoredRoom(Struct, frozen=True):
    id: int
    key: str
    code: str
    listed: bool
    owner: str
    spec: str
    opened_at: int


class Queued(Struct, frozen=True):
    player: str
    phrase: str
    seen_at: int = 0
    called: bool = False


def save(
    connection: Connection, key: str, settings: Mapping[str, object], now: int, random: Random
) -> StoredRoom:
    """It keeps its id and its code when its `spec`, `listed` or `owner` changes."""
    changed = update(rooms).filter_by(key=key).values(**settings).returning(rooms)
    while not (row := connection.execute(changed).first()):
        code = "".join(random.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        fresh = upsert(connection, rooms).values(key=key, code=code, opened_at=now, **settings)
        connection.execute(fresh.on_conflict_do_nothing())
    return StoredRoom(**row._asdict())


def find(connection: Connection, /, **by: str | int) -> StoredRoom | None:
    """By `id`, `key` or `code`."""
    ((column, value),) = by.items()
    rows = _FIND_BY[column].rows(connection, value=value)
    return StoredRoom(*rows[0]) if rows else None


def held(connection: Connection, room: int) -> StoredRoom:
    """Locked until the transaction ends, so that two changes to its `spec` both count."""
    return StoredRoom(*connection.execute(select(rooms).filter_by(id=room).with_for_update()).one())


def set_spec(connection: Connection, room: int, spec: str) -> None:
    connection.execute(update(rooms).filter_by(id=room).values(spec=spec))


def note_upload(connection: Connection, room: int, report: str) -> None:
    counters.note(connection, f"upload/{room}", report)


def upload_report(connection: Connection, room: int) -> str | None:
    return counters.noted(connection, f"upload/{room}")


def note_told(connection: Connection, room: int, move: tuple[int, int]) -> None:
    """The game and sequence of the last milestone that went out to its chat."""
    counters.note(connection, f"told/{room}", f"{move[0]} {move[1]}")


def last_told(connection: Connection, room: int) -> tuple[int, int] | None:
    if not (noted := counters.noted(connection, f"told/{room}")):
        return None
    game, sequence = noted.split()
    return int(game), int(sequence)


def of_player(
    connection: Connection, player: str, prefix: str, limit: int
) -> list[tuple[StoredRoom, bool]]:
    """Where they have played, and whether they are seated there now. Those come first."""
    playing = select(live_games.c.room).join(seats, seats.c.game == live_games.c.game)
    on_team = select(live_games.c.room).join(members, members.c.game == live_games.c.game)
    seated = or_(
        rooms.c.id.in_(playing.where(seats.c.player == player, seats.c.seated)),
        rooms.c.id.in_(on_team.where(members.c.player == player, ~members.c.gone)),
    )
    found = (
        select(seated, rooms)
        .join_from(names, rooms, names.c.community == rooms.c.key)
        .where(names.c.player == player, rooms.c.key.startswith(prefix))
        .order_by(seated.desc(), rooms.c.id.desc())
    )
    return [(StoredRoom(*room), now) for now, *room in connection.execute(found.limit(limit))]


def queued(connection: Connection, room: int, now: int) -> list[Queued]:
    rows = _QUEUED.rows(connection, room=room, since=now - PLACE_KEPT_MS)
    return [Queued(*row) for row in rows]


def enqueue(connection: Connection, room: int, player: str, phrase: str, now: int) -> None:
    lapsed = queue.c.joined_at < now - PLACE_KEPT_MS
    connection.execute(delete(queue).filter_by(room=room).where(lapsed))
    last = connection.scalar(select(func.max(queue.c.joined_at)).filter_by(room=room)) or 0
    at = max(now, last + 1)  # no two share a place, even within one millisecond
    row = {"room": room, "player": player, "phrase": phrase, "joined_at": at, "seen_at": now}
    connection.execute(insert(queue), row)


def confirm(connection: Connection, room: int, player: str, now: int) -> bool:
    """False if they are not in the queue."""
    theirs = update(queue).filter_by(room=room, player=player)
    theirs = theirs.where(queue.c.joined_at >= now - PLACE_KEPT_MS)
    return connection.execute(theirs.values(seen_at=now, called=False)).rowcount > 0


def call(connection: Connection, room: int, called: Sequence[str]) -> None:
    connection.execute(update(queue).filter_by(room=room).values(called=queue.c.player.in_(called)))


def dequeue_called(connection: Connection, room: int) -> list[str]:
    called = delete(queue).filter_by(room=room, called=True).returning(queue.c.player)
    return sorted(connection.scalars(called))


def clear_queue(connection: Connection, room: int) -> None:
    connection.execute(delete(queue).filter_by(room=room))


def dequeue(connection: Connection, room: int, player: str) -> bool:
    return bool(_DEQUEUE.rows(connection, room=room, player=player))


def banned(connection: Connection, room: int) -> set[str]:
    return set(_BANNED.column(connection, room=room))


def banned_accounts(connection: Connection, room: int) -> list[str]:
    return list(connection.scalars(select(players.c.account).join(bans).where(bans.c.room == room)))


def ban(connection: Connection, room: int, player: str) -> None:
    _BAN.run(connection, room=room, player=player)
    dequeue(connection, room, player)


def unban(connection: Connection, room: int, player: str) -> None:
    connection.execute(delete(bans).filter_by(room=room, player=player))


def specs_under(connection: Connection, prefix: str) -> list[str]:
    """Of every room whose key starts with `prefix`, oldest first."""
    found = select(rooms.c.spec).where(rooms.c.key.startswith(prefix, autoescape=True))
    return list(connection.scalars(found.order_by(rooms.c.id)))


def busy_or_standing(connection: Connection, limit: int) -> list[tuple[Any, ...]]:
    """The operator's own rooms, and visitors' with a game on: the code, the spec, and that game's
    number, rules and time. Games come before empty rooms, and the operator's before visitors'."""
    live = select(live_games.c.room)
    wanted = (
        select(rooms.c.code, rooms.c.spec, games.c.number, games.c.rules, games.c.announced_at)
        .outerjoin_from(rooms, live_games, live_games.c.room == rooms.c.id)
        .outerjoin(games, games.c.number == live_games.c.game)
        .where(or_(rooms.c.owner == "", rooms.c.id.in_(live.correlate(None))))
        .order_by(rooms.c.owner != "", games.c.number.is_(None), games.c.number.desc(), rooms.c.key)
    )
    return [tuple(row) for row in connection.execute(wanted.limit(limit))]


def playing(connection: Connection) -> dict[int, StoredRoom]:
    """By the number of their live game."""
    rows = connection.execute(select(live_games.c.game, rooms).join_from(live_games, rooms))
    return {game: StoredRoom(*room) for game, *room in rows}


def count(connection: Connection, prefix: str) -> int:
    return connection.scalar(select(func.count()).where(rooms.c.key.startswith(prefix))) or 0


def idle(connection: Connection, prefix: str, since: int, limit: int) -> list[StoredRoom]:
    """Those whose key has this prefix, and that have had no game since then."""
    recent = or_(games.c.ended_at.is_(None), games.c.ended_at >= since)
    played = exists().where(games.c.room == rooms.c.id, recent)
    found = select(rooms).where(rooms.c.key.startswith(prefix), rooms.c.opened_at < since, ~played)
    return [StoredRoom(*row) for row in connection.execute(found.limit(limit))]


def close(connection: Connection, room: int, key: str, spec: str) -> None:
    """The room's row stays, because its games and their proofs do."""
    connection.execute(update(rooms).filter_by(id=room).values(key=key, spec=spec))
    connection.execute(delete(facts).filter_by(name=f"upload/{room}"))
    for table in (queue, bans, dealt, retired):
        connection.execute(delete(table).filter_by(room=room))
