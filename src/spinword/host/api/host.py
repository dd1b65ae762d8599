"""The host, as a front end sees it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from typing import Literal, Protocol

from spinword.game.rules.schema import RuleSet
from spinword.host.api.history import History
from spinword.host.api.hosting import Hosting
from spinword.host.api.operating.admin import Games, Invitations, Players, Sessions
from spinword.host.api.operating.connections import Connections
from spinword.host.api.operating.credentials import Credentials
from spinword.host.api.operating.prizes import Prizes, WalletCodes
from spinword.host.api.options import RoomSpec
from spinword.host.api.people import Person
from spinword.host.api.room import Room
from spinword.host.api.shows import Shows
from spinword.host.api.visitor_rooms import VisitorRooms
from spinword.languages import Language
from spinword.languages.dictionaries import Lack
from spinword.show.catalogue import Catalogue
from spinword.show.parsing import CommandSpec

Rewording = Callable[[Catalogue], Catalogue]


class Host(Protocol):
    @property
    def public_url(self) -> str: ...
    @property
    def folder(self) -> Path:
        """Where the settings file is, which its relative paths start from."""

    @property
    def commands(self) -> Mapping[str, CommandSpec]: ...
    @property
    def visitor_rooms(self) -> VisitorRooms: ...
    @property
    def hosting(self) -> Hosting: ...
    @property
    def history(self) -> History: ...
    @property
    def shows(self) -> Shows: ...
    @property
    def games(self) -> Games: ...
    @property
    def prizes(self) -> Prizes: ...
    @property
    def players(self) -> Players: ...
    @property
    def invitations(self) -> Invitations: ...
    @property
    def sessions(self) -> Sessions: ...
    @property
    def connections(self) -> Connections: ...
    @property
    def credentials(self) -> Credentials: ...
    @property
    def wallet_codes(self) -> WalletCodes: ...
    def now(self) -> int: ...
    def language(self, name: str) -> Language:
        """By its code, or the path of its file. Raises `Problem`."""

    def rules(self, name: str, language: str = "en") -> RuleSet: ...
    def no_computers(self, language: str) -> Lack:
        """Why computer players cannot play this language, or "" if they can."""

    async def packs_in(self, language: str, names: Sequence[str]) -> list[str]:
        """Those of these packs that a room in this language can deal from."""

    def player_id(self, person: Person) -> str: ...
    async def names_on(self, platform: str, network: str) -> dict[str, str]:
        """What each account there was called when it last played."""

    def signing_key(self, purpose: Literal["visitor", "operator"]) -> bytes:
        """The same on every node. It does not lead back to the installation's secret."""

    async def check(self, spec: RoomSpec) -> None:
        """Raises `Problem` for settings that a room could not run on."""

    async def open_room(self, spec: RoomSpec, reword: Rewording | None = None) -> Room:
        """Makes the room, or brings its settings up to date."""

    async def find_room(self, **by: str | int) -> Room | None:
        """By `code`, `key` or `id`. Subscribe, or look it up again, before keeping it for long."""

    def rooms_in_memory(self) -> list[Room]: ...
    async def stored_specs(self, key_prefix: str) -> list[RoomSpec]: ...
    async def hold(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        """Runs `work`, such as a chat connection, on one node at a time."""

    async def check_health(self) -> None:
        """Raises `Unavailable` if the database cannot be read, or moves are not being saved."""

    async def close(self) -> None: ...
