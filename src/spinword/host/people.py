"""People are accounts, never nicknames."""

import hmac
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from sqlalchemy import Connection

from spinword.game import events as e
from spinword.store import players
from spinword.text import one_line

MAX_NAME = 32
_COMPUTER = "computer-"
_COMPUTER_NAMES = ("Ada", "Chip", "Dot", "Echo", "Fizz", "Gizmo")


class Person(Struct, frozen=True, gc=False):
    platform: str
    network: str
    account: str
    name: str  # as they are called just now
    verified: bool = False  # the platform, or an invitation, vouches for the account
    operator: bool = False

    @property
    def label(self) -> str:
        return f"{self.platform}/{self.network}/{self.account}"

    @property
    def shown_name(self) -> str:
        return one_line(self.name)[:MAX_NAME] or "?"


@lru_cache(maxsize=8192)
def player_id(secret: bytes, platform: str, network: str, account: str) -> str:
    """Keyed, so that nobody can find an account in a public record by hashing guesses."""
    message = "\0".join(("player", platform, network, account)).encode(errors="surrogatepass")
    return hmac.digest(secret, message, "sha256")[:10].hex()


def computer_id(seat: int, level: str) -> str:
    return f"{_COMPUTER}{seat}-{level}"


def computer_name(player: str) -> str:
    return f"{_COMPUTER_NAMES[int(player.split('-')[1])]} (bot)"


def newcomers(events: Iterable[e.Event]) -> set[str]:
    return {
        event.player for event in events if type(event) is e.Joined or type(event) is e.Substituted
    }


def names_of(connection: Connection, ids: set[str]) -> dict[str, str]:
    computers = {player: computer_name(player) for player in ids if player.startswith(_COMPUTER)}
    humans = ids - computers.keys()
    return computers | (players.names(connection, humans) if humans else {})
