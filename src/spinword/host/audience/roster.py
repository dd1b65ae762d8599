"""Who plays for each podium in a game of teams, and whose go it is. The game knows only seats."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from sqlalchemy import Connection

from spinword.game.state import Question
from spinword.game.teams import team_id
from spinword.host.api.panels import Named, Team, Teams
from spinword.host.api.room import Update
from spinword.host.room.announcer import Announcer
from spinword.host.room.game_log import GameLog
from spinword.host.room.table import Table
from spinword.show.prompts import team_invitation
from spinword.store import names
from spinword.store.db.database import Database, brief
from spinword.store.gatherings import teams

STEP_IN_SECONDS = 10
_ANYONE = (Question.BUZZ, Question.BUZZ_ANSWER, Question.BONUS_ANSWER)


def _read(connection: Connection, community: str, game: int) -> list[Team]:
    if not (called := teams.names(connection, game)):
        return []
    members = [member for member in teams.members_of(connection, game) if not member.gone]
    known = names.of(connection, community, [member.player for member in members])
    return [
        Team(name, [Named(m.player, known[m.player]) for m in members if m.seat == seat], "")
        for seat, name in enumerate(called)
    ]


class Roster:
    def __init__(
        self, log: GameLog, announcer: Announcer, database: Database, present: Callable[[str], bool]
    ) -> None:
        self._log, self._announcer, self._database = log, announcer, database
        self._present = present
        self._game = 0
        self._teams: list[Team] = []
        self._coming: list[Team] = []
        self._seats: dict[str, int] = {}  # by player
        self._stepped_in = (0, 0, "")  # the seat, its go, and who has taken that over

    @property
    def teams(self) -> list[Team]:
        """By seat. There are none unless the game in progress is one of teams."""
        live = self._teams and self._log.live
        return self._teams if live and live.game.number == self._game else []

    def team_of(self, player: str) -> int | None:
        return self._seats.get(player) if self.teams else None

    def contestant(self, player: str) -> str:
        """What the game knows them by."""
        seat = self.team_of(player) if self._seats else None
        return player if seat is None else team_id(self._game, seat)

    def people_behind(self, contestant: str) -> list[str]:
        return [player for player in self._seats if self.contestant(player) == contestant]

    async def refresh(self) -> None:
        if (table := self._log.table) is None:
            return
        game = table.game.number
        found = await self._database.reading(brief(_read), self._log.spec.league, game)
        self._game, self._teams = game, found
        self._seats = {m.player: seat for seat, team in enumerate(found) for m in team.members}
        if found and table is self._log.table:
            for seat, team in enumerate(found):
                self._log.rename(team_id(game, seat), team.name)
            self.show(table)

    def up(self, table: Table) -> Named | None:
        """The right to move goes round those who are there. None where any of them may."""
        game, seat = table.game, table.game.control
        if seat is None or game.question in _ANYONE or not self.teams or game.hosting:
            return None
        if game.seats[seat].player != team_id(game.number, seat):
            return None
        members, go = self._teams[seat].members, table.goes[seat]
        if self._stepped_in[:2] == (seat, go):
            return next((each for each in members if each.player == self._stepped_in[2]), None)
        turn = [members[(go - 1 + step) % len(members)] for step in range(len(members))]
        elsewhere = self._database.shared and not self._log.spec.chat  # on another node, perhaps
        return next((each for each in turn if elsewhere or self._present(each.player)), None)

    def waits_for(self, table: Table, player: str) -> Named | None:
        """The teammate whose go it is, for as long as this player may not step in."""
        game, up = table.game, self.up(table)
        if up is None or up.player == player or self.team_of(player) != game.control:
            return None
        started = (game.clock.deadline or 0) - game.allowed_ms
        wait = min(STEP_IN_SECONDS * 1000, game.allowed_ms // 2)
        return up if game.hold or self._log.now() < started + wait else None

    def moves(self, table: Table, player: str) -> None:
        """Whoever steps in keeps that go, and so calls the consonant for their own spin."""
        if (seat := self.team_of(player)) is not None and seat == table.game.control:
            self._stepped_in = seat, table.goes[seat], player

    def expect(self, names: Sequence[str]) -> None:
        """The game about to be announced is for these teams, and its first line says so."""
        self._coming = [Team(name, [], "") for name in names]

    @property
    def invitation(self) -> str:
        """In place of the usual prompt to take a seat."""
        return team_invitation(self._announcer.catalogue, len(self._teams))

    def address(self, table: Table, update: Update) -> Update:
        """Adds whose go it is to the prompt."""
        if update.sequence == 1:
            self._game, self._teams, self._seats = table.game.number, self._coming, {}
            self._announcer.clear(Teams)
        if not self.teams:
            return update
        if update.sequence == 1:
            update.lines[-1] = replace(update.lines[-1], ask=self.invitation)
        up, lines = self.up(table), update.lines
        if up is None or not lines or not lines[-1].ask or table.game.hold:
            return update
        if len(self._teams[self._seats[up.player]].members) > 1:
            whose = self._announcer.line("teams.up", name=up.name).text
            lines[-1] = replace(lines[-1], ask=f"{lines[-1].ask} {whose}")
        return update

    def show(self, table: Table) -> None:
        if not self._teams or table.game.number != self._game:
            return
        up, control = self.up(table), table.game.control
        shown = [
            replace(team, up=up.player) if up and seat == control else team
            for seat, team in enumerate(self._teams)
        ]
        self._announcer.show(Teams(self._game, shown, STEP_IN_SECONDS))
