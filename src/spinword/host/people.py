"""Player ids. Each erasure ends an account's id, and only the secret leads to its next."""

from collections.abc import Callable, Iterable, Mapping

from sqlalchemy import Connection

from spinword.clock import Clock
from spinword.game import events as e
from spinword.game.teams import is_team
from spinword.host.api.people import Person
from spinword.store import erasure, names, players
from spinword.store.db.database import Database, brief
from spinword.store.gatherings import teams
from spinword.store.money.carrying import carry_over
from spinword.store.players import player_id

_COMPUTER = "computer-"
_COMPUTER_NAMES = ("Ada", "Chip", "Dot", "Echo", "Fizz", "Gizmo")


class People:
    def __init__(
        self, database: Database, secret: bytes, now: Clock, on_erased: Callable[[set[str]], None]
    ) -> None:
        self._database, self._secret, self._now, self._on_erased = database, secret, now, on_erased
        with database.read() as connection:
            self._erasures, self._erased = erasure.count(connection), erasure.erased(connection)

    def id_of(self, person: Person) -> str:
        return self.current(self._first(person))

    def current(self, player: str) -> str:
        while player in self._erased:
            player = player_id(self._secret, player)
        return player

    def ids_of(self, connection: Connection, person: Person) -> list[str]:
        """Oldest first. From the database, as this node may not have heard of an erasure yet."""
        ids = [self._first(person)]
        while (known := players.find(connection, ids[-1])) and not known.name:
            ids.append(player_id(self._secret, ids[-1]))
        return ids

    def enrol(self, connection: Connection, person: Person, community: str = "") -> list[str]:
        """Saves their account, and their name in a community. Returns their ids, oldest first."""
        ids = [self._first(person)]
        while not players.remember(connection, ids[-1], person.label, person.shown_name):
            ids.append(player_id(self._secret, ids[-1]))
        if community:
            names.give(connection, community, ids[-1], person.shown_name)
        for erased in ids[:-1]:
            carry_over(connection, erased, self._now())
        return ids

    def enrol_all(
        self, connection: Connection, by_id: Mapping[str, Person], community: str
    ) -> None:
        """For a crowd, under the ids that this node knows. No money is carried over."""
        if by_id:
            ordered = sorted(by_id.items(), key=lambda each: each[0])  # so that nodes lock alike
            players.remember_all(connection, [(id, p.label, p.shown_name) for id, p in ordered])
            names.give_all(connection, community, {id: p.shown_name for id, p in ordered})

    async def notice_erasures(self) -> None:
        """Rooms keep their players' names, and any process may have erased one since."""
        if (erasures := await self._database.reading(brief(erasure.count))) != self._erasures:
            fresh = await self._database.reading(erasure.erased) - self._erased
            self._erased |= fresh
            self._erasures = erasures
            self._on_erased(fresh)
            await self._database.drop_old_pages()

    def _first(self, person: Person) -> str:
        return player_id(self._secret, person.platform, person.network, person.account)


def computer_id(seat: int, level: str) -> str:
    return f"{_COMPUTER}{seat}-{level}"


def is_computer(player: str) -> bool:
    return player.startswith(_COMPUTER)


def computer_name(player: str) -> str:
    return f"{_COMPUTER_NAMES[int(player.split('-')[1])]} (bot)"


def newcomers(events: Iterable[e.Event]) -> set[str]:
    return {event.player for event in events if isinstance(event, e.Joined | e.Substituted)}


def names_of(connection: Connection, community: str, ids: set[str]) -> dict[str, str]:
    computers = {player: computer_name(player) for player in ids if is_computer(player)}
    sides = teams.named(connection, list(filter(is_team, ids)))
    humans = ids - computers.keys() - sides.keys()
    return computers | sides | (names.of(connection, community, humans) if humans else {})
