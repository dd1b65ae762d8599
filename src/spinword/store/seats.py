"""Who is in which live game. The journal knows too, but only one game at a time."""

from collections.abc import Collection

from sqlalchemy import Connection, bindparam, delete, select, update

from spinword.store.db.prepared import Prepared
from spinword.store.tables import players, seats
from spinword.store.upserts import replacing

_IN_GAME = seats.c.game == bindparam("number")
_STANDING = Prepared(
    select(players.c.id)
    .where(players.c.id == bindparam("player"), players.c.name != "")
    .with_for_update(key_share=True)
)
_TAKE = replacing(seats)
_GIVE_UP = delete(seats).where(_IN_GAME, seats.c.player == bindparam("who"))
_CLEAR = Prepared(delete(seats).where(_IN_GAME).returning(seats.c.player))


def take(connection: Connection, game: int, player: str, *, for_prizes: bool) -> bool:
    """False if they have been erased. It locks their row, so they take one seat at a time."""
    if not _STANDING.rows(connection, player=player):
        return False
    _TAKE.run(connection, game=game, player=player, seated=True, for_prizes=for_prizes)
    return True


def give_up(connection: Connection, game: int, player: str) -> None:
    connection.execute(_GIVE_UP, {"number": game, "who": player})


def hand_over(connection: Connection, game: int, player: str) -> None:
    connection.execute(update(seats).filter_by(game=game, player=player).values(seated=False))


def make_practice(connection: Connection, game: int) -> None:
    connection.execute(update(seats).filter_by(game=game).values(for_prizes=False))


def clear(connection: Connection, game: int) -> list[str]:
    """Returns everyone who played in it."""
    return _CLEAR.column(connection, number=game)


def game_of(connection: Connection, player: str) -> int | None:
    game: int | None = connection.scalar(select(seats.c.game).filter_by(player=player, seated=True))
    return game


def prize_games_of(connection: Connection, ids: Collection[str]) -> set[int]:
    found = select(seats.c.game).where(seats.c.player.in_(ids), seats.c.for_prizes)
    return set(connection.scalars(found))
