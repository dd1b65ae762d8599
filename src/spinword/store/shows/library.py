"""Shows, and who may edit each."""

from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from spinword.store.shows.tables import editors, shows
from spinword.store.upserts import keeping

_ADMIT = keeping(editors)
_UNTOUCHED = (shows.c.revision == 0) & (shows.c.puzzles == 0)  # made empty, and never edited


class StoredShow(Struct, frozen=True):
    id: str
    maker: str
    title: str
    puzzles: int
    revision: int
    issue: int
    used_at: int
    draft: str


def add(connection: Connection, show: StoredShow) -> None:
    connection.execute(insert(shows), asdict(show))
    admit(connection, show.id, show.maker)


def held(connection: Connection, show: str) -> StoredShow | None:
    """Locked until the transaction ends, so that two windows' changes both count."""
    row = connection.execute(select(shows).filter_by(id=show).with_for_update()).first()
    return StoredShow(*row) if row else None


def change(connection: Connection, show: str, /, **columns: object) -> None:
    connection.execute(update(shows).filter_by(id=show).values(**columns))


def admit(connection: Connection, show: str, player: str) -> None:
    _ADMIT.run(connection, show=show, player=player)


def may_edit(connection: Connection, show: str, player: str) -> bool:
    return connection.scalar(select(editors.c.show).filter_by(show=show, player=player)) is not None


def editor_count(connection: Connection, show: str) -> int:
    return connection.scalar(select(func.count()).select_from(editors).filter_by(show=show)) or 0


def shut_out_others(connection: Connection, show: str, *kept: str) -> None:
    connection.execute(delete(editors).filter_by(show=show).where(editors.c.player.not_in(kept)))


def of_editor(connection: Connection, player: str) -> list[tuple[str, str, int, int]]:
    """The id, title, number of puzzles and time of last use of each, the latest first."""
    found = select(*shows.c["id", "title", "puzzles", "used_at"]).join(editors)
    found = found.where(editors.c.player == player).order_by(shows.c.used_at.desc(), shows.c.id)
    return [tuple(row) for row in connection.execute(found)]


def count(connection: Connection, **by: str) -> int:
    return connection.scalar(select(func.count()).select_from(shows).filter_by(**by)) or 0


def remove(connection: Connection, show: str) -> None:
    _remove(connection, shows.c.id == show)


def untouched(connection: Connection, maker: str) -> str | None:
    found: str | None = connection.scalar(
        select(shows.c.id).filter_by(maker=maker).where(_UNTOUCHED)
    )
    return found


def remove_unused(connection: Connection, since: int, untouched_since: int) -> None:
    _remove(connection, shows.c.used_at < since)
    _remove(connection, shows.c.used_at < untouched_since, _UNTOUCHED)


def forget(connection: Connection, player: str) -> None:
    connection.execute(delete(editors).filter_by(player=player))
    _remove(connection, shows.c.maker == player)


def _remove(connection: Connection, *which: ColumnElement[bool]) -> None:
    ids = select(shows.c.id).where(*which).with_for_update()
    connection.execute(delete(editors).where(editors.c.show.in_(ids)))
    connection.execute(delete(shows).where(*which))
