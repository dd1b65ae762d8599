"""A room, as a front end sees it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from spinword.game.events import Event
from spinword.game.refusal import Reason
from spinword.game.rules.alphabet import Alphabet
from spinword.game.rules.schema import RuleSet
from spinword.host.api.options import Level, RoomSpec
from spinword.host.api.panels import Panel
from spinword.host.api.people import Person
from spinword.show.catalogue import Catalogue
from spinword.show.parsing import Command, CommandSpec
from spinword.show.scene import Line, Milestone, Scene


class Update(Struct, frozen=True, gc=False):
    """One saved move. With no scene it is a notice, and with no sequence a name was erased."""

    lines: list[Line]
    scene: Scene | None = None
    events: list[Event] = []
    sequence: int = 0
    at: int = 0
    panel: Panel | None = None


class Reply(Struct, frozen=True, gc=False):
    """For the speaker. What a move did reaches everyone as an `Update` instead."""

    lines: list[Line] = []
    refusal: Reason | None = None

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])


class Standing(Struct, frozen=True):
    """What only this person is told."""

    queued: int = 0  # their place
    wallet: str = ""
    owed: int = 0
    points: int = 0  # in a crowd, or from playing along


# Called on the event loop in the order of the moves, so it must only queue, never wait.
Listener = Callable[[Update], None]
Finder = Callable[[str], Person | None]  # who is there under this name
Seen = tuple[int, int]  # the game and cue of the view that a button was drawn from


class Room(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def code(self) -> str: ...
    @property
    def url(self) -> str:
        """Of its page. Empty where the server has no address to give out."""

    @property
    def spec(self) -> RoomSpec: ...
    @property
    def owner(self) -> str:
        """The player who made a visitor's room."""

    @property
    def stand_in(self) -> str:
        """Who runs it while they are gone, if anyone does."""

    @property
    def catalogue(self) -> Catalogue: ...
    @property
    def alphabet(self) -> Alphabet: ...
    @property
    def commands(self) -> Mapping[str, CommandSpec]:
        """By each name and alias."""

    @property
    def rule_sets(self) -> Mapping[str, RuleSet]:
        """By name in lower case, the room's own first."""

    @property
    def scene(self) -> Scene | None:
        """Of the game in progress, or else of the last one."""

    @property
    def closing(self) -> Update | None:
        """The last game's last move, told again for a screen, until another game opens."""

    @property
    def panels(self) -> Collection[Panel]:
        """The latest of each kind. Later ones come as updates, and a new game ends its last's."""

    @property
    def live(self) -> bool: ...
    @property
    def awaited(self) -> list[str]:
        """The ids of the people whose absence would change the live game just now."""

    @property
    def connected(self) -> bool:
        """This node has the chat's connection, and no other can have taken it over."""

    def now(self) -> int:
        """The time that this room's deadlines go by."""

    def line(self, key: str, **fields: object) -> Line: ...
    def answer(self, name: str) -> Line:
        """What `!board` or `!score` would say just now."""

    def player_id(self, person: Person) -> str: ...
    def seat_of(self, person: Person) -> int | None: ...
    async def standing(self, person: Person) -> Standing: ...
    def subscribe(self, listener: Listener, find: Finder | None = None) -> None: ...
    def unsubscribe(self, listener: Listener) -> None: ...
    async def connect(self, present: Iterable[Person] | None) -> None:
        """The chat is connected, with these people in it; None if the platform does not say."""

    async def disconnect(self) -> None:
        """The game waits, without a limit, until the chat is connected again."""

    def attend(self, person: Person, present: bool = True) -> None:
        """They have come, gone or changed their name. Losing a connection is not leaving."""

    def rename(self, person: Person) -> None:
        """If they are in the queue or a tournament, where `attend` leaves a name as it is."""

    def hurry(self) -> None:
        """Plays at once, up to the next break or human's move, what only computers are playing."""

    def delivered(self, prompt: int) -> None:
        """The line that carried this prompt has been sent, so its clock starts now."""

    def told(self, milestone: Milestone) -> None:
        """The line that carried this milestone has been sent."""

    async def untold(self) -> list[Line]:
        """The milestones that were saved and never `told`, to be sent before `connect`."""

    def understand(self, person: Person, text: str, host_name: str = "") -> Command | None:
        """None is plain chat. `host_name` is what the bot is called there."""

    async def obey(
        self, person: Person, command: Command, *, private: bool = False, seen: Seen | None = None
    ) -> Reply:
        """`private` says that only the speaker sees the reply. With `seen`, a move that is sent
        twice counts once, and a late one never lands on a later question."""

    async def begin(self, rules: RuleSet, lineup: Sequence[Person | Level]) -> None:
        """Opens a game with every seat taken. Raises `Problem`."""

    async def erase(self, selves: Sequence[Person], *, anyway: bool) -> Reply:
        """As `!forget me`, for someone with several accounts: all of them or none."""
