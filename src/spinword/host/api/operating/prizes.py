"""Prizes, for an operator's page. Paying is not here, so nor is the wallet's key."""

from collections.abc import Mapping
from typing import Literal, Protocol

HISTORY = 50  # of each kind of entry
CODE_MINUTES = 15

Done = Literal["approved", "resumed", "withdrawn"]


class Prizes(Protocol):
    """What it returns as an `object` is only for a template to show. An approval names the
    latest restore that its page knew of, and is refused if there has been one since."""

    async def owing(self, page: int) -> object: ...
    async def history(self, player: str | None = None) -> Mapping[str, object]: ...
    async def approve(
        self, operator: str, player: str, sats: int, wallet: str, restored_at: int, last_taken: int
    ) -> None: ...
    async def approve_restored(
        self, operator: str, player: str, payment: int, restored_at: int
    ) -> None: ...
    async def withdraw_approval(self, operator: str, player: str) -> None: ...

    async def banner(self, done: Done, player: str, sats: int) -> str:
        """What a form has just done, to whom, and what happens next."""


class WalletCodes(Protocol):
    async def issue(self, room: int, name: str, address: str) -> str:
        """A code that sets this wallet when that name says it there. Raises `Problem`."""


def short_id(player: str) -> str:
    return player[:6]
