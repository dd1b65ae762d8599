"""Waking the other nodes. A notification carries no state: readers go and read the journal."""

import asyncio
import logging
from collections.abc import Callable, Sequence

from sqlalchemy import URL, Connection, bindparam, func, select

log = logging.getLogger(__name__)

_CHANNEL = "spinword"
_ROOMS_PER_NOTICE = 500  # a payload holds 8,000 bytes
_NOTIFY = select(func.pg_notify(_CHANNEL, bindparam("payload")))


def tell(connection: Connection, node: str, rooms: Sequence[int]) -> None:
    if connection.dialect.name != "postgresql":
        return
    for start in range(0, len(rooms), _ROOMS_PER_NOTICE):
        payload = " ".join([node, *map(str, rooms[start : start + _ROOMS_PER_NOTICE])])
        connection.execute(_NOTIFY, {"payload": payload})


def tell_aside(connection: Connection, node: str, room: int) -> None:
    """Of a change that is not in the journal, such as a vote. It goes as the room's id negated."""
    tell(connection, node, [-room])


async def listen(url: URL, node: str, heard: Callable[[list[int] | None], None]) -> None:
    """For ever. `heard(None)` means that news of any room may have been missed."""
    import psycopg

    address = url.set(drivername="postgresql").render_as_string(hide_password=False)
    warned = False
    while True:
        try:
            opening = psycopg.AsyncConnection.connect(
                address,
                autocommit=True,
                connect_timeout=5,
                keepalives_idle=5,  # it only listens, so nothing else would find a dead link
                keepalives_interval=2,
                keepalives_count=3,
            )
            async with await opening as connection:
                await connection.execute(f"LISTEN {_CHANNEL}")
                warned = False
                heard(None)
                async for notice in connection.notifies():
                    sender, *rooms = notice.payload.split()
                    if sender != node:
                        heard([int(room) for room in rooms])
        except Exception as error:  # of any kind, or this node would never hear again
            if not warned:
                cause = str(error).partition("\n")[0]
                log.warning("Lost the database's notifications, and trying again: %s", cause)
            warned = True
            await asyncio.sleep(1)
