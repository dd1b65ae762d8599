"""What a screen shows beside the game. A panel is public, and replaces the last of its kind."""

from typing import Literal

from msgspec import Struct

Outcome = Literal["", "won", "through", "out", "absent"]
TournamentState = Literal["sign-up", "running", "stopped", "over", "cancelled"]


class Panel(Struct, frozen=True, tag_field="type"):
    pass


class Named(Struct, frozen=True):
    player: str
    name: str


class Leader(Named, frozen=True):
    place: int  # players who are level share one
    points: int


class Votes(Panel, frozen=True, tag="votes"):
    """A crowd's vote so far."""

    game: int
    cue: int  # the view's, for as long as this vote is open
    votes: dict[str, int]


class Leaders(Panel, frozen=True, tag="leaders"):
    """Of a crowd, or of those who play along. It changes only once an answer has been shown."""

    game: int
    players: int
    top: list[Leader]
    solvers: int  # of the last puzzle
    quickest: list[str]


class Team(Struct, frozen=True):
    name: str
    members: list[Named]
    up: str  # the player whose go it is; empty where any of them may move


class Teams(Panel, frozen=True, tag="teams"):
    game: int
    teams: list[Team]  # by seat
    step_in_seconds: int  # into the clock, after which a teammate may move instead


class Queue(Panel, frozen=True, tag="queue"):
    size: int
    next: list[Named]  # the first few
    closed: bool
    raffle: bool  # the next table is drawn from the whole queue
    called: list[Named]  # who must say that they are here
    deadline: int | None  # for that, or for the draw


NO_QUEUE = Queue(0, [], False, False, [], None)


class Entrant(Named, frozen=True):
    total: int | None  # banked, once the heat is over
    outcome: Outcome


class Heat(Struct, frozen=True):
    entrants: list[Entrant]
    game: int  # 0 until it opens
    state: Literal["waiting", "called", "playing", "over"]


class Tournament(Panel, frozen=True, tag="tournament"):
    rules: str
    state: TournamentState
    entrants: list[Named]
    rounds: list[list[Heat]]  # those drawn so far
    heats_to_come: list[int]  # in each later round
    called: list[Named]  # who must say that they are here
    deadline: int | None  # for that, or for the end of sign-up
    champion: Named | None
