"""Old games: as a record that anyone can check, and told again move by move."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection

from spinword import fairness
from spinword.errors import Problem
from spinword.game.events import in_format_2
from spinword.host.api.options import RoomSpec
from spinword.host.api.room import Update
from spinword.host.people import names_of, newcomers
from spinword.host.room import recovery
from spinword.host.room.announcer import tell
from spinword.host.room.table import Table
from spinword.show.catalogue import Catalogue
from spinword.store import games, journal, rooms
from spinword.store.gatherings.entries import best, count

_BEST = 3  # of a crowd, who are named


class Summary(msgspec.Struct, frozen=True):
    id: int
    announced_at: int
    room: str
    rules: str
    status: str
    players: list[str]
    winner: str | None


def _room_of(connection: Connection, game: games.StoredGame) -> RoomSpec:
    room = rooms.find(connection, id=game.room)
    assert room
    return msgspec.json.decode(room.spec, type=RoomSpec)


def outcome(
    connection: Connection, stored: games.StoredGame, community: str
) -> tuple[str, list[str], int | None, int | None]:
    """Its status, its players' names, the winner's place among them, and the size of a crowd."""
    try:
        _, game = recovery.replayed(connection, stored.number)
    except recovery.Damaged:
        return "damaged", [], None, None
    players, winner, crowd = [seat.player for seat in game.seats], game.winner, None
    if game.rules.crowd:
        players = [score.player for score in best(connection, stored.number, _BEST)]
        winner = 0 if players and stored.status == "over" else None
        crowd = count(connection, stored.number)
    names = names_of(connection, community, set(players))
    return stored.status, [names[player] for player in players], winner, crowd


def summaries(connection: Connection, limit: int) -> list[Summary]:
    found = []
    for stored in games.newest(connection, limit):
        room = _room_of(connection, stored)
        status, seated, won, _ = outcome(connection, stored, room.league)
        winner = None if won is None else seated[won]
        found.append(
            Summary(
                stored.number,
                stored.announced_at,
                room.key,
                stored.rules,
                status,
                seated,
                winner,
            )
        )
    return found


def make_record(seed: bytes, events: list[dict[str, Any]], names: Mapping[str, str]) -> bytes:
    """One event a line. The names are outside the hash, so erasing one breaks no proof."""
    head = {
        "format": 2 if any(map(in_format_2, events)) else 1,
        "game": events[0]["number"],
        "commitment": events[0]["commitment"],
        "seed": seed.hex(),
        "events_hash": fairness.hash_of(events),
        "names": dict(sorted(names.items())),
    }
    lines = b",\n".join(map(msgspec.json.encode, events))
    return msgspec.json.encode(head)[:-1] + b',"events":[\n' + lines + b"\n]}\n"


def unstored_record(
    seed: bytes, entries: Sequence[journal.JournalEntry], names: Mapping[str, str]
) -> bytes:
    moves = [(entry.at, msgspec.to_builtins(entry.events)) for entry in entries]
    return make_record(seed, journal.numbered(moves), names)


def stored_record(connection: Connection, number: int) -> bytes:
    game = find(connection, number)
    if game.status == "live":
        raise Problem(f"Game {number} is still being played: its record comes when it ends.")
    recovery.replayed(connection, number)
    events = journal.as_recorded(connection, number)
    people = {event["player"] for event in events if "player" in event}
    names = names_of(connection, _room_of(connection, game).league, people)
    return make_record(bytes.fromhex(game.seed), events, names)


def find(connection: Connection, number: int) -> games.StoredGame:
    if game := games.find(connection, number):
        return game
    raise Problem(f"There is no game {number}: see `spinword games list`.")


def retell(
    connection: Connection,
    number: int,
    catalogue: Catalogue,
    *,
    chat: bool,
    only: Callable[[journal.JournalEntry], bool] = lambda entry: True,
) -> Iterator[Update]:
    """As the public saw it, so a game in progress gives nothing away."""
    game = find(connection, number)
    entries = recovery.replayed(connection, number)[0]
    people = newcomers(event for entry in entries for event in entry.events)
    names = names_of(connection, _room_of(connection, game).league, people)
    table = Table(bytes.fromhex(game.seed), entries[0])
    table.events_hash = game.events_hash or ""
    for entry in entries:
        if entry.sequence > 1:
            table.apply(entry)
        if only(entry):
            yield tell(table, entry, names, catalogue, chat=chat)
