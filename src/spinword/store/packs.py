"""Imported puzzles, and which puzzles each room has seen. A puzzle is known by its spelling."""

import secrets
from collections.abc import Collection, Sequence
from functools import lru_cache

import msgspec
from msgspec import Struct
from sqlalchemy import (
    Connection,
    Integer,
    bindparam,
    delete,
    exists,
    func,
    insert,
    literal,
    or_,
    select,
    union_all,
    update,
)

from spinword.game.puzzle import Puzzle
from spinword.languages import Language, load_language
from spinword.store import counters
from spinword.store.db.database import numbered, one_of, upsert
from spinword.store.db.prepared import Prepared
from spinword.store.tables import dealt, packs, puzzles, reserved, retired
from spinword.store.upserts import keeping, replacing

EVERY_ROOM = 0
_USES = "pack uses"

_DEALT, _RETIRE = replacing(dealt), keeping(retired)
_ROOM, _NONE = bindparam("room", type_=Integer), literal("")


@lru_cache(maxsize=16)
def _stock_of(count: int) -> Prepared:
    ours = or_(retired.c.room == EVERY_ROOM, retired.c.room == _ROOM)
    return Prepared(
        union_all(
            select(literal("seen"), dealt.c.spelling, _NONE).where(
                dealt.c.room == _ROOM, dealt.c.this_lap
            ),
            select(literal("retired"), retired.c.spelling, _NONE).where(ours),
            select(literal("reserved"), reserved.c.spelling, _NONE),
            select(_NONE, packs.c.name, packs.c.revision).where(one_of(packs.c.name, count)),
        )
    )


class Stock(Struct, frozen=True):
    """What a room's dealer needs to know."""

    revisions: dict[str, str]  # of those of its packs that exist
    seen: set[str]
    retired: set[str]
    reserved: set[str]  # by any prize game


class Uses(Struct):
    """The packs that the server's rooms deal from, each with the title of one such room."""

    prizes: dict[str, str] = {}
    practice: dict[str, str] = {}


def uses(connection: Connection) -> Uses:
    """As of the server's last start."""
    stored = counters.noted(connection, _USES)
    return msgspec.json.decode(stored or "{}", type=Uses)


def save_uses(connection: Connection, uses: Uses) -> None:
    counters.note(connection, _USES, msgspec.json.encode(uses).decode())


def spellings(connection: Connection, *names: str) -> set[str]:
    return set(connection.scalars(select(puzzles.c.spelling).where(puzzles.c.pack.in_(names))))


def language(connection: Connection, pack: str) -> Language | None:
    """None if there is no such pack."""
    if (row := connection.execute(select(packs.c.language).filter_by(name=pack)).first()) is None:
        return None
    return msgspec.json.decode(row[0], type=Language) if row[0] else load_language("en")


def add(
    connection: Connection,
    pack: str,
    spelled: Sequence[tuple[str, Puzzle]],
    language: Language | None = None,
) -> None:
    """Puzzles that the pack does not have yet, each with its spelling. A new pack takes the
    language."""
    if not spelled:
        return
    _revise(connection, pack, msgspec.json.encode(language).decode() if language else None)
    last = connection.scalar(select(func.max(puzzles.c.place)).filter_by(pack=pack)) or 0
    rows = [
        {"pack": pack, "spelling": key, "place": place, **msgspec.structs.asdict(puzzle)}
        for place, (key, puzzle) in enumerate(spelled, last + 1)
    ]
    connection.execute(insert(puzzles), rows)


def _revise(connection: Connection, pack: str, language: str | None = None) -> None:
    """Running hosts notice the new revision and read the pack again."""
    revision = {"revision": secrets.token_hex(8)}
    fresh = upsert(connection, packs).values(name=pack, language=language, **revision)
    connection.execute(fresh.on_conflict_do_update(index_elements=["name"], set_=revision))


def read(connection: Connection, pack: str) -> list[tuple[str, Puzzle]]:
    chosen = select(puzzles.c.spelling, puzzles.c.category, puzzles.c.answer, puzzles.c.clue)
    rows = connection.execute(chosen.filter_by(pack=pack).order_by(puzzles.c.place))
    return [(key, Puzzle(category, answer, clue or "")) for key, category, answer, clue in rows]


def stock(connection: Connection, room: int = EVERY_ROOM, names: Sequence[str] = ()) -> Stock:
    """In one statement, since it is asked before every puzzle."""
    found = Stock({}, set(), set(), set())
    for kind, key, revision in _stock_of(len(names)).rows(connection, room=room, **numbered(names)):
        if kind:
            getattr(found, kind).add(key)
        else:
            found.revisions[key] = revision
    return found


def sizes(connection: Connection) -> dict[str, int]:
    counted = select(packs.c.name, func.count(puzzles.c.pack)).outerjoin(puzzles)
    rows = connection.execute(counted.group_by(packs.c.name).order_by(packs.c.name))
    return dict(rows.all())


def remove_pack(connection: Connection, pack: str) -> int:
    removed = connection.execute(delete(puzzles).filter_by(pack=pack)).rowcount
    connection.execute(delete(packs).filter_by(name=pack))
    return removed


def remove_puzzle(connection: Connection, pack: str, spelling: str) -> bool:
    chosen = delete(puzzles).filter_by(pack=pack, spelling=spelling)
    if removed := connection.execute(chosen).rowcount > 0:
        _revise(connection, pack)
    return removed


def retire(connection: Connection, spelling: str, room: int = EVERY_ROOM) -> None:
    _RETIRE.run(connection, room=room, spelling=spelling)


def shown_anywhere(connection: Connection, names: Collection[str]) -> set[str]:
    """Every dealt puzzle ends up in a record that anyone can be given."""
    shown = exists().where(dealt.c.spelling == puzzles.c.spelling)
    chosen = select(puzzles.c.spelling).where(puzzles.c.pack.in_(names), shown)
    return set(connection.scalars(chosen))


def start_lap(connection: Connection, room: int) -> None:
    connection.execute(update(dealt).filter_by(room=room).values(this_lap=False))


def note_dealt(connection: Connection, room: int, spelling: str, *, new_lap: bool = False) -> None:
    if new_lap:
        start_lap(connection, room)
    _DEALT.run(connection, room=room, spelling=spelling, this_lap=True)
