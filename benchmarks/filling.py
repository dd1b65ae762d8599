"""A database as a year of play would leave it, for timing things against.

A few games are really played, by the computer, and then stored over and over with other people in
the seats. Every table has its true size and shape, but the copies' hashes prove nothing.
"""

import itertools
import random
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, func, insert, select, text, update

from spinword.clock import wall_clock
from spinword.game import events as e
from spinword.game.state import Game
from spinword.host.api.options import LEVELS, RoomSpec
from spinword.rule_files import WITH_SEATS, load_rules
from spinword.simulation.games import Played, simulate
from spinword.store import counters, league, rooms, tables
from spinword.store.db.database import Database
from spinword.store.money import ledger
from spinword.store.players import player_id

YEAR_MS = 365 * 86_400_000
_MODELS_PER_RULE_SET = 4
_GAMES_PER_PLAYER = 5  # stored games, so each sits down about fifteen times
_AT_A_TIME = 1000
_AGAINST_COMPUTERS, _FOR_PRIZES = 0.2, 0.1

# The database copies a game's two hundred rows many times faster than it could be sent them.
_COPY_MOVES = text("""
    INSERT INTO journal (game, sequence, at, version, events)
    SELECT :number, sequence, at - ended_at + :ended, version, events
    FROM journal JOIN games ON games.number = journal.game
    WHERE game = :model AND sequence > 1
""")


def name_of(index: int) -> str:
    """The lower the index, the more they have played."""
    return f"Player {index}"


def fill(database: Database, games: int, keys: Sequence[str] = ("filled/#wheel",)) -> None:
    """Adds that many finished games to a database that has none, the last of them just now.

    They are shared among rooms with these keys, each its own community. 100,000 take 3.5 GB.
    """
    draw, end = random.Random(1), wall_clock()
    models = [
        played
        for rules in WITH_SEATS
        for played in simulate(load_rules(rules), LEVELS, _MODELS_PER_RULE_SET, "filling")
    ]
    with database.write() as connection:
        people = _add_players(connection, max(games // _GAMES_PER_PLAYER, 10))
        room_ids = {key: _add_room(connection, key, end - YEAR_MS) for key in keys}
        counters.count_up(connection, "game")
        connection.execute(update(tables.facts).filter_by(name="game").values(value=str(games)))
    regulars_first = list(itertools.accumulate(1 / (rank + 20) for rank in range(len(people))))
    for first in range(1, games + 1, _AT_A_TIME):
        batch = _Batch()
        for number in range(first, min(first + _AT_A_TIME, games + 1)):
            seated: list[str] = []
            while len(set(seated)) < 3:
                seated = draw.choices(people, cum_weights=regulars_first, k=3)
            kind, key, model = draw.random(), draw.choice(keys), (number - 1) % len(models)
            humans = seated[:1] if kind < _AGAINST_COMPUTERS else seated
            game = _recast(models[model].game, number, humans)
            at = end - (games - number) * YEAR_MS // games
            batch.add_game(game, models[model], room_ids[key], at, copy_of=model + 1)
            batch.tallies.append(league.rows_for(key, game, at))
            if kind > 1 - _FOR_PRIZES:
                batch.add_prizes(game, at)
        with database.write() as connection:
            batch.save(connection)
    with database.write() as connection:
        met = select(tables.tallies.c.player, tables.tallies.c.community).distinct().subquery()
        known = tables.players.c
        named = select(met, known.name, known.folded).join(tables.players, known.id == met.c.player)
        connection.execute(insert(tables.names).from_select(tables.names.c.keys(), named))
    if database.shared:  # as autovacuum would have done over the year
        with database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as direct:
            direct.execute(text("VACUUM ANALYZE"))


def _add_players(connection: Connection, count: int) -> list[str]:
    if connection.scalar(select(func.count()).select_from(tables.games)):
        raise SystemExit("That database has games already: fill an empty one.")
    secret = counters.secret(connection, random.SystemRandom())
    rows = [
        {
            "id": player_id(secret, "filled", "net", str(index)),
            "account": f"filled/net/{index}",
            "name": name_of(index),
            "folded": name_of(index).casefold(),
        }
        for index in range(count)
    ]
    connection.execute(insert(tables.players), rows)
    return [row["id"] for row in rows]


def _add_room(connection: Connection, key: str, at: int) -> int:
    spec = msgspec.json.encode(RoomSpec(key=key, title=key, medium="screen")).decode()
    return rooms.save(
        connection, key, {"spec": spec, "listed": True, "owner": ""}, at, random.Random(key)
    ).id


def _recast(game: Game, number: int, humans: list[str]) -> Game:
    """With these people in its first seats."""
    taken = zip(game.seats, humans, strict=False)
    seats = [replace(seat, player=player, computer="") for seat, player in taken]
    left = game.seats[len(humans) :]
    return replace(game, number=number, seats=(*seats, *left), had_computer=bool(left))


def _retold(event: e.Event, game: Game) -> e.Event:
    if isinstance(event, e.Joined):
        seat = game.seats[event.seat]
        return replace(event, player=seat.player, computer=seat.computer)
    return replace(event, number=game.number) if isinstance(event, e.Announced) else event


class _Batch:
    def __init__(self) -> None:
        self.games: list[dict[str, Any]] = []
        self.moves: list[tuple[list[dict[str, Any]], dict[str, int] | None]] = []
        self.tallies: list[list[dict[str, Any]]] = []
        self.prizes: list[dict[str, Any]] = []

    def add_game(self, game: Game, model: Played, room: int, at: int, copy_of: int) -> None:
        number, later = game.number, at - model.entries[-1].at
        self.games.append(
            {
                "number": number,
                "room": room,
                "rules": game.rules.name,
                "seed": model.seed.hex(),
                "announced_at": model.entries[0].at + later,
                "status": "over",
                "ended_at": at,
                "events_hash": "0" * 64,
            }
        )
        moves = []
        for entry in model.entries if number == copy_of else model.entries[:1]:
            events = msgspec.json.encode([_retold(event, game) for event in entry.events])
            place = {"game": number, "sequence": entry.sequence, "at": entry.at + later}
            moves.append(place | {"version": e.VERSION, "events": events.decode()})
        copy = {"number": number, "model": copy_of, "ended": at}
        self.moves.append((moves, None if number == copy_of else copy))

    def add_prizes(self, game: Game, at: int) -> None:
        entry = {"at": at, "game": game.number, "debit": "prizes", "credit": "owed", "note": ""}
        self.prizes += [
            entry | {"player": seat.player, "sats": sats, "reason": ledger.PRIZE}
            for seat, sats in zip(game.seats, game.prizes, strict=True)
            if sats
        ]

    def save(self, connection: Connection) -> None:
        connection.execute(insert(tables.games), self.games)
        for moves, copy in self.moves:  # in the key's order, which leaves the pages full
            connection.execute(insert(tables.journal), moves)
            if copy:
                connection.execute(_COPY_MOVES, copy)
        if self.prizes:
            connection.execute(insert(tables.ledger), self.prizes)
        for rows in self.tallies:
            league.add(connection, rows)
