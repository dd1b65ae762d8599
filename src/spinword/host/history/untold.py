"""What a chat must not miss: a game's commitment, each answer, and the result.

A move is saved before it is told, so a crash or a lost connection can come in between. The last
such milestone that went out is therefore stored, and any later ones are told on the host's return.
"""

import logging

from sqlalchemy import Connection

from spinword.errors import Problem
from spinword.host.api.panels import Leaders
from spinword.host.history.records import retell
from spinword.host.room.announcer import is_milestone
from spinword.host.room.room import Room
from spinword.show.catalogue import Catalogue
from spinword.show.scene import Line, Milestone
from spinword.store import games, rooms
from spinword.store.db.database import Database, brief

log = logging.getLogger(__name__)

_GAMES = 2  # the next may have opened while the last one's result was still waiting to go out


async def untold(database: Database, room: Room) -> list[Line]:
    table, scene = room.log.table, room.scene
    latest = (table.game.number, table.sequence) if table else (0, 0)
    try:
        if (told := await database.reading(brief(rooms.last_told), room.id)) is None:
            await database.writing(rooms.note_told, room.id, latest)
        if told is None or told >= latest or scene is None:
            return []
        lines = await database.reading(_since, room.id, told, scene.catalogue)
    except Problem as problem:
        log.warning("%s may have missed a result. %s", room.spec.key, problem)
        return []
    leaders = room.announcer.panel(Leaders)
    if lines and scene.proof and scene.rules.crowd and leaders and leaders.top:
        lines.insert(-1, Line(room.scoreboard.standings("crowd.result", leaders)))
    return [room.announcer.line("game.missed"), *lines] if lines else []


def _since(connection: Connection, room: int, told: Milestone, catalogue: Catalogue) -> list[Line]:
    """Only their stories, since their boards and prompts are stale."""
    return [
        Line(line.story, milestone=line.milestone)
        for game in reversed(games.newest(connection, _GAMES, room))
        if game.number >= told[0]
        for update in retell(
            connection,
            game.number,
            catalogue,
            chat=True,
            only=lambda entry: (entry.game, entry.sequence) > told and is_milestone(entry.events),
        )
        for line in update.lines
        if line.story
    ]
