"""What cannot go on from a backup, and whom it knows by an earlier id."""

from sqlalchemy import Connection

from spinword.game.moves import Stop
from spinword.host.admin import sessions
from spinword.host.room import recovery, settlement
from spinword.host.room.table import Table
from spinword.store import counters, games, journal, leases, packs, players, reserved, rooms
from spinword.store.money import ledger
from spinword.store.players import player_id

_MOST_ERASURES = 10  # of one player, since a backup


def end_what_was_live(connection: Connection, now: int) -> list[int]:
    """Signs operators out, and abandons prize games, whose seeds and puzzles may have been shown
    since. Returns their numbers."""
    leases.drop_all_but(connection, sessions.PREFIX, "", now)
    abandoned = []
    for number, room in rooms.playing(connection).items():
        stored = games.find(connection, number)
        if stored is None or recovery.set_aside(connection, room.id, now):
            continue
        first, *rest = recovery.unbroken(connection, number)
        table = Table(bytes.fromhex(stored.seed), first)
        if not table.game.terms.prize_ppm:
            continue
        for entry in rest:
            table.apply(entry)
        for puzzle in reserved.waiting(connection, number):
            packs.note_dealt(connection, room.id, table.game.rules.letters.spelling(puzzle.answer))
        last = table.play(Stop(), max(now, table.moved_at))
        journal.append(connection, [(last, None)])
        settlement.end(connection, "", last, table.game)
        abandoned.append(number)
    return abandoned


def id_in_backup(connection: Connection, player: str) -> str:
    """A winner who was erased since the backup, and came back, was paid under a newer id."""
    if players.find(connection, player) or not (secret := counters.noted(connection, "secret")):
        return player
    key, known_as = bytes.fromhex(secret), {each: each for each in ledger.holders(connection)}
    for _ in range(_MOST_ERASURES):
        known_as = {player_id(key, newer): known for newer, known in known_as.items()}
        if player in known_as:
            return known_as[player]
    return player
