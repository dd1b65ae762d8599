"""Who plays for which podium."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from sqlalchemy import ColumnElement, Connection, bindparam, case, func, insert, select, update

from spinword.game.rules.schema import SAVED_SHOW
from spinword.game.state import COLOURS
from spinword.game.teams import team_id
from spinword.store import counters
from spinword.store.gatherings.tables import members, teams
from spinword.store.tables import games, players, rooms
from spinword.store.upserts import replacing

_NAMES = select(teams.c.name).filter_by(game=bindparam("game")).order_by(teams.c.seat)
_JOIN = replacing(members)
_COLOUR = case(dict(enumerate(map(str.title, COLOURS))), value=teams.c.seat)
_NAMED_BY = "team name/{}/"


class Member(Struct, frozen=True):
    player: str
    seat: int
    gone: bool


def found(connection: Connection, game: int, names: Sequence[str]) -> None:
    rows = [{"game": game, "seat": seat, "name": name} for seat, name in enumerate(names)]
    connection.execute(insert(teams), rows)


def names(connection: Connection, game: int, *, lock: bool = False) -> list[str]:
    """By seat. There are none unless it is a game of teams."""
    return list(connection.scalars(_NAMES.with_for_update() if lock else _NAMES, {"game": game}))


def named(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    games = {int(team.split("-")[1]) for team in ids}
    every = {team_id(g, s): name for g in games for s, name in enumerate(names(connection, g))}
    return {team: every[team] for team in ids}


def rename(connection: Connection, game: int, seat: int, name: str, by: str) -> None:
    connection.execute(update(teams).filter_by(game=game, seat=seat).values(name=name))
    counters.note(connection, f"{_NAMED_BY.format(by)}{game}/{seat}", f"{game} {name}")


def forget(connection: Connection, player: str) -> None:
    """Teams that they named, in a show or by hand, go by their colours."""

    def unname(*which: ColumnElement[bool]) -> None:
        connection.execute(update(teams).where(*which).values(name=_COLOUR))

    theirs = select(games.c.number).join(rooms).where(rooms.c.owner == player)
    unname(teams.c.game.in_(theirs.where(games.c.rules == SAVED_SHOW)))
    for noted in counters.take_under(connection, _NAMED_BY.format(player)):
        game, name = noted.split(" ", 1)
        # A sign-up that lapses hands its names on to the room's next.
        room = connection.scalar(select(games.c.room).filter_by(number=int(game)))
        since = select(games.c.number).where(games.c.room == room, games.c.number >= int(game))
        unname(teams.c.game.in_(since), teams.c.name == name)


def members_of(connection: Connection, game: int) -> list[Member]:
    """In the order in which they joined. Whoever has been erased is gone."""
    gone = members.c.gone | (players.c.name == "")
    rows = select(members.c.player, members.c.seat, gone).where(
        members.c.game == game, players.c.id == members.c.player
    )
    return [Member(*row) for row in connection.execute(rows.order_by(members.c.joined_at))]


def join(connection: Connection, game: int, player: str, seat: int, now: int) -> None:
    last = connection.scalar(select(func.max(members.c.joined_at)).filter_by(game=game)) or 0
    at = max(now, last + 1)
    _JOIN.run(connection, game=game, player=player, seat=seat, joined_at=at, gone=False)


def leave(connection: Connection, game: int, player: str) -> None:
    connection.execute(update(members).filter_by(game=game, player=player).values(gone=True))
