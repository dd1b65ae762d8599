"""What players are called. A name belongs to the community where it was used."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, Text, bindparam, select

from spinword.store.db.prepared import Prepared
from spinword.store.players import ERASED
from spinword.store.tables import names, players

_OF = select(names.c.player, names.c.name).where(
    names.c.community == bindparam("community"),
    names.c.player.in_(bindparam("ids", expanding=True)),
)
_OF_ONE = Prepared(
    select(names.c.player, names.c.name).filter_by(
        community=bindparam("community"), player=bindparam("id")
    )
)
_COLUMNS = ("community", "name", "folded")
_STANDING = (
    select(players.c.id, *(bindparam(name, type_=Text) for name in _COLUMNS))
    .where(players.c.id == bindparam("player"), players.c.name != "")
    .with_for_update(read=True)
)
_GIVE = Prepared.upsert(
    lambda insert: (
        fresh := insert(names).from_select(["player", *_COLUMNS], _STANDING)
    ).on_conflict_do_update(
        index_elements=["player", "community"],
        set_={name: fresh.excluded[name] for name in _COLUMNS},
    )
)


def give(connection: Connection, community: str, player: str, name: str) -> None:
    """Unless the player has been erased meanwhile."""
    give_all(connection, community, {player: name})


def give_all(connection: Connection, community: str, by_player: Mapping[str, str]) -> None:
    rows = [
        {"player": player, "community": community, "name": name, "folded": name.casefold()}
        for player, name in by_player.items()
    ]
    _GIVE.run_each(connection, rows)


def of(connection: Connection, community: str, ids: Collection[str]) -> dict[str, str]:
    if len(ids) == 1:  # as for everyone who sits down
        found = _OF_ONE.rows(connection, community=community, id=next(iter(ids)))
    else:
        found = connection.execute(_OF, {"community": community, "ids": list(ids)}).all()
    return dict.fromkeys(ids, ERASED) | {row[0]: row[1] for row in found}


def called(connection: Connection, community: str, name: str) -> dict[str, str]:
    """Whoever goes by this name here, whatever its case, by id."""
    same = select(names.c.player, names.c.name).filter_by(folded=name.casefold())
    return dict(connection.execute(same.filter_by(community=community)).all())


def known_among(connection: Connection, community: str, ids: Collection[str]) -> set[str]:
    return set(connection.scalars(_OF, {"community": community, "ids": list(ids)}))


def known(connection: Connection, community: str, player: str) -> bool:
    return bool(_OF_ONE.rows(connection, community=community, id=player))
