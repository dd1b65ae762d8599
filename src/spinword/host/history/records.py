"""Old games: as a record that anyone can check, and told again move by move."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection

from spinword import fairness
from spinword.errors import Problem
from spinword.game.events import in_format_2
from spinword.host.api.history import PastGame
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
    return RoomSpec.from_json(room.spec)


def in_brief(stored: games.StoredGame) -> PastGame:
    return PastGame(stored.number, stored.rules, stored.status, stored.announced_at)


def with_outcome(connection: Connection, stored: games.StoredGame, community: str) -> PastGame:
    try:
        _, game = recovery.replayed(connection, stored.number)
    except recovery.Damaged:
        return replace(in_brief(stored), status="damaged")
    players, winner, crowd = [seat.player for seat in game.seats], game.winner, None
    if game.rules.crowd:
        players = [score.player for score in best(connection, stored.number, _BEST)]
        winner = 0 if players and stored.status == "over" else None
        crowd = count(connection, stored.number)
    names = names_of(connection, community, set(players))
    named = [names[player] for player in players]
    return replace(in_brief(stored), players=named, winner=winner, crowd=crowd)


def summaries(connection: Connection, limit: int) -> list[Summary]:
    def summary(stored: games.StoredGame) -> Summary:
        room = _room_of(connection, stored)
        game = with_outcome(connection, stored, room.league)
        winner = None if game.winner is None else game.players[game.winner]
        return Summary(
            game.number, game.announced_at, room.key, game.rules, game.status, game.players, winner
        )

    return list(map(summary, games.newest(connection, limit)))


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
