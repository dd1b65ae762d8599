"""The operator's view of the packs, in which a standard one is a pack like any other."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from sqlalchemy import Connection

from spinword.errors import Problem
from spinword.game.puzzle import Puzzle, fits
from spinword.host.api.options import RoomSpec
from spinword.languages import Language, load_language
from spinword.puzzles.standard_pack import STANDARD_PACKS, standard_pack
from spinword.store import packs, reserved, rooms
from spinword.store.db.database import Database


class Imported(Struct, frozen=True):
    added: int
    already: int
    too_long: int  # for the standard board; they are kept


class Listed(Struct, frozen=True):
    pack: str
    puzzles: int
    language: str


def language_for(connection: Connection, pack: str, asked: Language | None) -> Language:
    """What an import into this pack is read in: the pack's own language, once it has one."""
    if _is_standard(connection, pack):
        raise Problem(f"The {pack} pack comes with Spinword: import into a pack of your own.")
    own = packs.language(connection, pack)
    if own and asked and not own.alphabet.spells_like(asked.alphabet):
        raise Problem(
            f"The pack {pack!r} is in {own.told_from(asked)}: import into another pack, or leave "
            "--language out."
        )
    return asked or own or load_language("en")


def add(
    database: Database, pack: str, puzzles: Sequence[Puzzle], language: Language, *, dry_run: bool
) -> Imported:
    # Spelled beforehand, because live games wait while this transaction is open.
    cards = [(language.alphabet.spelling(puzzle.answer), puzzle) for puzzle in puzzles]
    with database.write() as connection:
        language_for(connection, pack, language)  # another import may have made it meanwhile
        have = packs.spellings(connection, pack)
        new = [card for card in cards if card[0] not in have]
        if not dry_run:
            packs.add(connection, pack, new, language)
    too_long = sum(not fits(puzzle.answer) for _, puzzle in new)
    return Imported(len(new), len(puzzles) - len(new), too_long)


def imported(connection: Connection) -> dict[str, int]:
    """Each one's size. Without the packs of visitors' rooms, whose names have a colon."""
    return {name: size for name, size in packs.sizes(connection).items() if ":" not in name}


def listing(connection: Connection) -> list[Listed]:
    sizes = {name: len(read(connection, name)) for name in STANDARD_PACKS} | imported(connection)
    return [Listed(name, size, language(connection, name).code) for name, size in sizes.items()]


def language(connection: Connection, pack: str) -> Language:
    if found := packs.language(connection, pack):
        return found
    if pack in STANDARD_PACKS:
        return load_language(STANDARD_PACKS[pack])
    raise Problem(f"There is no pack called {pack!r}: see `spinword puzzles list`.")


def read(connection: Connection, pack: str) -> list[Puzzle]:
    alphabet = language(connection, pack).alphabet
    if _is_standard(connection, pack):
        retired = packs.stock(connection).retired
        return [puzzle for key, puzzle in standard_pack(alphabet) if key not in retired]
    return [puzzle for _, puzzle in packs.read(connection, pack)]


def remove(
    connection: Connection, pack: str, answer: str | None, prize_packs: Collection[str]
) -> int:
    """A standard pack's files are not ours to edit, so its puzzles are retired instead."""
    spelling = language(connection, pack).alphabet.spelling
    standard = _is_standard(connection, pack)
    if answer is None:
        if standard:
            raise Problem(f"The {pack} pack cannot be removed: leave it out of a room's `packs`.")
        _check_unused(connection, pack, prize_packs)
        return packs.remove_pack(connection, pack)
    if game := reserved.holder(connection, key := spelling(answer)):
        raise Problem(f"Prize game {game} holds that puzzle: remove it once that game is over.")
    if standard and key in {spelling(puzzle.answer) for puzzle in read(connection, pack)}:
        packs.retire(connection, key)
    elif not packs.remove_puzzle(connection, pack, key):
        raise Problem(f"{pack} has no such puzzle: see `spinword puzzles export --pack {pack}`.")
    return 1


def _is_standard(connection: Connection, pack: str) -> bool:
    """An imported pack keeps its name, even if a standard one has been given it since."""
    return pack in STANDARD_PACKS and not packs.language(connection, pack)


def _check_unused(connection: Connection, pack: str, prize_packs: Collection[str]) -> None:
    """`prize_packs` are those of the settings file, which the server may not have read yet."""
    if (room := packs.uses(connection).prizes.get(pack)) or pack in prize_packs:
        raise Problem(
            f"{room or 'A prize room'} plays {pack!r} for prizes: take the pack out of that "
            "prize room's `packs` and restart the server first."
        )
    for game, stored in rooms.playing(connection).items():
        spec = RoomSpec.from_json(stored.spec)
        if pack in spec.options.packs:
            raise Problem(
                f"Game {game} in {spec.title} deals from {pack!r}: finish or stop it first."
            )
