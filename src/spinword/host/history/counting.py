"""What a game that has ended adds to its community's league tables.

That is written with its last move. A large crowd would keep every table waiting, so it is only
noted then, and added a few players at a time by its own node or, failing that, by any.
"""

import asyncio

from msgspec.structs import replace
from sqlalchemy import Connection

from spinword.game.league import AUDIENCE, CROWD, TEAMS, League
from spinword.game.state import Game, Stage
from spinword.game.teams import is_team
from spinword.store import league
from spinword.store.db.database import Database, brief
from spinword.store.gatherings import entries, teams, uncounted
from spinword.store.gatherings.uncounted import Uncounted

_EVERY_PUZZLE = 2**31 - 1
_PLAYERS_AT_ONCE = 25
_REST_SECONDS = 0.008  # between one part of a crowd and the next


def count(connection: Connection, community: str, game: Game, now: int) -> None:
    """Points count even if the game was stopped, which is how an endless crowd's game ends."""
    entered, over = entries.any_in(connection, game.number), game.stage is Stage.OVER
    if not entered and not over:
        return
    periods = league.periods_now(connection, community, now)
    if entered:
        table = League(community, rules=CROWD if game.rules.crowd else AUDIENCE)
        left = Uncounted(game.number, table, periods)
        # Streaks need the games in order.
        if entries.are_many(connection, game.number) or uncounted.oldest(connection):
            uncounted.save(connection, left)
        else:
            _add_players(connection, left, entries.PART_SIZE * 2)  # a part each of entries, scores
    if over and any(is_team(seat.player) for seat in game.seats):
        members = [each for each in teams.members_of(connection, game.number) if not each.gone]
        points = {each.player: game.seats[each.seat].banked for each in members}
        winners = {each.player for each in members if each.seat == game.winner}
        table = League(community, rules=TEAMS)
        league.add(connection, league.rows_in_points(table, periods, points, winners))
    elif over:
        league.add(connection, league.rows_for(community, game, now, periods))


async def score_in_parts(database: Database, game: int, up_to: int) -> None:
    for part in await database.reading(entries.parts, game, up_to):
        await database.writing(entries.score_part, part)
        await asyncio.sleep(_REST_SECONDS)
    await database.writing(entries.score, game, up_to)


async def count_crowds(database: Database) -> None:
    while left := await database.reading(brief(uncounted.oldest)):
        if not left.after:
            await score_in_parts(database, left.game, _EVERY_PUZZLE)
        await database.writing(_count_part, left)
        await asyncio.sleep(_REST_SECONDS)


def _count_part(connection: Connection, left: Uncounted) -> None:
    entries.lock(connection, left.game)
    if uncounted.oldest(connection) != left:  # another node has just done it
        return
    if rest := _add_players(connection, left, _PLAYERS_AT_ONCE):
        uncounted.save(connection, rest)
    else:
        uncounted.clear(connection, left.game)


def _add_players(connection: Connection, left: Uncounted, most: int) -> Uncounted | None:
    """Gives what may be left."""
    if not left.after:
        entries.score(connection, left.game, _EVERY_PUZZLE)
        left = replace(left, best=sum(top.points for top in entries.best(connection, left.game, 1)))
    points = entries.points_after(connection, left.game, left.after, most)
    winners = {player for player, own in points.items() if own == left.best > 0}
    league.add(connection, league.rows_in_points(left.league, left.periods, points, winners))
    return replace(left, after=[*points][-1]) if len(points) == most else None
