"""A room's panels, less any that belong to an earlier game or vote."""

from typing import TypeVar

from msgspec import Struct

from spinword.host.api.panels import Leaders, Named, Panel, Queue, Teams, Tournament, Votes
from spinword.host.api.room import Room

P = TypeVar("P", bound=Panel)


class Panels(Struct, frozen=True):
    votes: Votes | None = None
    leaders: Leaders | None = None
    teams: Teams | None = None
    queue: Queue | None = None
    tournament: Tournament | None = None

    @property
    def up(self) -> Named | None:
        """Whose go it is, in a team of several."""
        teams = [team for team in self.teams.teams if len(team.members) > 1] if self.teams else []
        return next((m for team in teams for m in team.members if m.player == team.up), None)

    @property
    def raffle(self) -> Queue | None:
        """The queue, while it waits for a draw."""
        return self.queue if self.queue and self.queue.raffle and self.queue.deadline else None

    @property
    def tournament_state(self) -> str:
        return self.tournament.state if self.tournament else ""


NONE = Panels()


def panels_of(room: Room) -> Panels:
    def find(kind: type[P]) -> P | None:
        return next((panel for panel in room.panels if isinstance(panel, kind)), None)

    game, cue = (room.scene.view.game, room.scene.view.cue) if room.scene else (0, 0)
    votes, leaders, teams = find(Votes), find(Leaders), find(Teams)
    return Panels(
        votes if votes and (votes.game, votes.cue) == (game, cue) else None,
        leaders if leaders and leaders.game == game else None,
        teams if teams and teams.game == game else None,
        find(Queue),
        find(Tournament),
    )
