"""A show's room deals its list in order."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from sqlalchemy import Connection

from spinword.game.puzzle import Puzzle
from spinword.host.api.options import RoomSpec, ShowSpec
from spinword.host.room.table import Table
from spinword.puzzles.dealer import Hand
from spinword.puzzles.standard_pack import has_standard_pack
from spinword.store.shows import snapshots


class Playable(Struct, frozen=True):
    spec: ShowSpec
    puzzles: list[Puzzle]


def keep(connection: Connection, room: int, owner: str, puzzles: Sequence[Puzzle]) -> None:
    snapshots.save(connection, room, owner, msgspec.json.encode(puzzles).decode())


def next_hand(connection: Connection, room: int, spec: RoomSpec, table: Table) -> Hand | None:
    """None leaves it to the room's packs: in any other game, and once a puzzle has been skipped,
    since its answer was shown. A language with no standard pack can only play it again."""
    game = table.game
    if not spec.show or game.rules.segments != spec.show.rules.segments:
        return None
    puzzles = msgspec.json.decode(snapshots.read(connection, room) or "[]", type=list[Puzzle])
    if not puzzles:
        return None
    due, last = puzzles[game.order.index], game.board and game.board.puzzle
    skipped = last == due or (last and last not in puzzles and due in table.played)
    return None if skipped and has_standard_pack(game.rules.letters) else Hand(due, new_lap=False)
