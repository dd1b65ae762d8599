"""What a page may ask about the past, without disturbing a room."""

from sqlalchemy import Connection

from spinword.clock import Clock
from spinword.game.league import League
from spinword.host.api.history import Career, PastGame, Standings
from spinword.host.api.room import Room, Update
from spinword.host.history import records, standings
from spinword.store import games
from spinword.store.db.database import Database
from spinword.store.gatherings import seasons
from spinword.store.league import player_named


class History:
    def __init__(self, database: Database, now: Clock) -> None:
        self._read, self._now = database.reading, now

    async def ended_games(self, room: Room, before: int, limit: int) -> list[PastGame]:
        def read(connection: Connection) -> list[PastGame]:
            ended = games.ended(connection, room.id, before, limit)
            return [records.with_outcome(connection, game, room.spec.league) for game in ended]

        return await self._read(read)

    async def game(self, room: Room, number: int) -> PastGame | None:
        game = await self._read(games.find, number)
        return records.in_brief(game) if game and game.room == room.id else None

    async def retell(self, room: Room, game: PastGame) -> list[Update]:
        lines = room.catalogue
        return await self._read(lambda c: list(records.retell(c, game.number, lines, chat=False)))

    async def record(self, game: PastGame) -> bytes:
        return await self._read(records.stored_record, game.number)

    async def seasons(self, community: str) -> list[str]:
        return [season.name for season in await self._read(seasons.of, community)]

    async def standings(self, league: League, limit: int, you: str) -> Standings:
        return await self._read(standings.standings, league, self._now(), limit, you)

    async def career(self, league: League, player: str) -> Career | None:
        return await self._read(standings.career, league, self._now(), player)

    async def player_named(self, league: League, name: str) -> str | None:
        return await self._read(player_named, league.community, name)
