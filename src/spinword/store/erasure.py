"""Forgetting who a player is. Events and the ledger hold only the id, so they stay as they are."""

from sqlalchemy import Connection, delete, select, update

from spinword.errors import Problem
from spinword.store import counters, seats
from spinword.store.gatherings import teams
from spinword.store.money import approvals, payouts
from spinword.store.shows import library, snapshots
from spinword.store.tables import games, invitations, names, players, queue, rooms

_ERASURES = "erasures"


class StillSeated(Problem):
    def __init__(self, game: int, room: str) -> None:
        super().__init__(
            f"They have a seat in game {game} (room {room}): erase them after that game."
        )
        self.room = room


def erase(connection: Connection, player: str) -> None:
    """The only way to erase. Raises `StillSeated`, and then the transaction must be undone."""
    # This takes the player's lock, so they take no seat and no payment opens or closes meanwhile.
    blank = {"account": "", "name": "", "folded": "", "wallet": None}
    connection.execute(update(players).filter_by(id=player).values(blank))
    if game := seats.game_of(connection, player):
        code = select(rooms.c.code).join_from(games, rooms).where(games.c.number == game)
        raise StillSeated(game, connection.scalars(code).one())
    for table in (names, queue):
        connection.execute(delete(table).filter_by(player=player))
    connection.execute(update(invitations).filter_by(player=player).values(revoked=True))
    approvals.withdraw(connection, player)
    approvals.clear_snag(connection, player)
    payouts.forget(connection, player)
    library.forget(connection, player)
    snapshots.forget(connection, player)
    teams.forget(connection, player)
    counters.count_up(connection, _ERASURES)


def count(connection: Connection) -> int:
    """A running node watches this, to know when a name that it holds may have to go."""
    return counters.counted(connection, _ERASURES)


def erased(connection: Connection) -> set[str]:
    return set(connection.scalars(select(players.c.id).filter_by(folded="")))
