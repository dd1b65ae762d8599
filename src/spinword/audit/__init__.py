"""Checking a game's record with nothing but the record.

This is a second reading of the rules, written against docs/fairness.md. It shares the event types
and the hashes with the game, and none of its rules: mending one of those must not fail an old
record, and a fault in one must not vouch for itself.
"""

from spinword import fairness
from spinword.audit import hosted
from spinword.audit.account import Account, account_of
from spinword.audit.record import Mismatch, parse
from spinword.audit.running_order import whole_game
from spinword.audit.walk import Trail, Walk
from spinword.game import events as e

__all__ = ["Account", "Mismatch", "verify"]


def verify(data: bytes, commitment: str | None = None, events_hash: str | None = None) -> Account:
    """Raises `Mismatch`. The two hashes are the ones posted in the room, if they are known."""
    record, events, hashed = parse(data)
    seed, first = bytes.fromhex(record.seed), events[0].event
    if not isinstance(first, e.Announced):
        raise Mismatch("the record does not begin with the game's announcement", 1)
    committed = fairness.commitment_to(seed)
    _same("commitment", record.commitment, "the seed gives", committed)
    _same("commitment", record.commitment, "the room was told", commitment or committed)

    def start(trail: Trail) -> Walk:
        walk = Walk(events, seed, first.rules, trail)
        walk.take(e.Announced)
        walk.drawn(commitment=committed)
        _same("game", record.game, "its first event has", first.number)
        return walk

    walk = hosted.with_undoing(start, lambda walk: whole_game(walk, first))
    # Last, since any change spoils the hash, and the walk can say which change it was.
    _same("events_hash", record.events_hash, "its events give", hashed)
    _same("events_hash", record.events_hash, "the room was told", events_hash or hashed)
    return account_of(record, first, walk)


def _same(field: str, said: str | int, source: str, given: str | int) -> None:
    if said != given:
        raise Mismatch(f"the record says {field} {said}, but {source} {given}")
