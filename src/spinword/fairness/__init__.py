"""Commitments and draws.

Every byte hashed here is specified in docs/fairness.md, and old records depend on it: a change is
a new scheme with a new name, never an edit.
"""

import hashlib
import hmac
from collections.abc import Iterable

import msgspec

Key = hmac.HMAC  # with no message yet, since copying one is quicker than making it from bytes

_SPAN = 2**32


def commitment_to(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def mix(seed: bytes, phrases: Iterable[str]) -> Key:
    """The key of a game's draws. Each phrase is hashed alone, so none can run into the next."""
    digests = b"".join(hashlib.sha256(phrase.encode()).digest() for phrase in phrases)
    return hmac.new(hmac.digest(seed, b"spinword-1" + digests, "sha256"), digestmod="sha256")


def draw(key: Key, label: str, counter: int, below: int) -> int:
    """A uniform number from 0 to below - 1. Rejecting the uneven tail removes modulo bias."""
    attempt = 0
    while True:
        (signing := key.copy()).update(f"{label}:{counter}:{attempt}".encode())
        number = int.from_bytes(signing.digest()[:4])
        if number < _SPAN - _SPAN % below:
            return number % below
        attempt += 1


def hash_of(events: object) -> str:
    """SHA-256 of the events as JSON with sorted keys and no white space."""
    return hashlib.sha256(msgspec.json.encode(events, order="sorted")).hexdigest()
