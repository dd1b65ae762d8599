"""New names for those who wait, in the queue or a tournament. A seat sees to its own."""

from sqlalchemy import Connection

from spinword.host.lobby import queue
from spinword.host.room.room import Room
from spinword.host.tasks import Tasks
from spinword.host.tournaments.entrants import current_bracket
from spinword.store import names
from spinword.store.db.database import Database


class Renaming:
    def __init__(self, database: Database, tasks: Tasks) -> None:
        self._database, self._tasks = database, tasks
        self._heard: dict[Room, dict[str, str]] = {}

    def note(self, room: Room, player: str, name: str) -> None:
        """A whole channel may come back at once, so many share one reading."""
        self._heard.setdefault(room, {})[player] = name
        self._tasks.coalesce(self._rename, room)

    async def _rename(self, room: Room) -> None:
        if fresh := await self._database.reading(_changed, room, self._heard.pop(room, {})):
            await self._database.writing(names.give_all, room.spec.league, fresh)
            room.lobby.changed(room)


def _changed(connection: Connection, room: Room, heard: dict[str, str]) -> dict[str, str]:
    waiting = set(queue.players_in(connection, room, room.log.now()))
    if room.in_tournament and (bracket := current_bracket(connection, room)):
        waiting.update(bracket.seen)
    known = names.of(connection, room.spec.league, waiting & heard.keys())
    return {player: heard[player] for player in sorted(known) if heard[player] != known[player]}
