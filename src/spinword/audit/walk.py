"""A place in the record, and the audit's own books on the game so far."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, TypeVar

from spinword import fairness
from spinword.audit.board import Board
from spinword.audit.record import Mismatch, Stamped, quoted
from spinword.game import events as e
from spinword.game.rules.schema import RuleSet
from spinword.game.state import Hold

E = TypeVar("E", bound=e.Event)


@dataclass
class Seat:
    player: str
    computer: str
    round_money: int = 0
    carried: int = 0  # the worth of what was picked up from the wheel
    banked: int = 0
    timeouts: int = 0
    away: bool = False
    dropped: bool = False
    had_grace: bool = False
    locked_out: bool = False
    tokens: set[str] = field(default_factory=set)  # from wedges, kept from round to round

    @property
    def holding(self) -> int:
        return self.round_money + self.carried


class Trail:
    """What stands of the record so far. It outlasts a walk that an undoing cuts short."""

    def __init__(self) -> None:
        self.rulings: dict[tuple[int, str], None] = {}  # in order, and once however often read
        self.steps: list[int] = []  # where each begins
        # By where an undone step begins: where the record goes on, and the draws made by then.
        self.skips: dict[int, tuple[int, Counter[str]]] = {}
        # By where a loop begins: places that it reached, each with the books as they stood.
        self.bookmarks: dict[int, list[tuple[int, list[dict[str, Any]]]]] = {}

    def take_back(self, first: int, walk: "Walk") -> None:
        """All from there to where the walk has got."""
        self.skips[first] = walk.taken, walk.draws
        while self.rulings and next(reversed(self.rulings))[0] > first:
            self.rulings.popitem()
        for bookmarks in self.bookmarks.values():
            while bookmarks and bookmarks[-1][0] > first:
                bookmarks.pop()


class Ended(Exception):
    """The puzzle is over, wherever in a turn that came."""

    def __init__(self, ending: e.Ending, solver: int | None = None) -> None:
        self.ending = ending
        self.solver = solver


class GivenUp(Exception):
    """The game is being abandoned."""


class Walk:
    def __init__(self, events: list[Stamped], seed: bytes, rules: RuleSet, trail: Trail) -> None:
        self.events = events
        self.seed = seed
        self.rules = rules
        self.trail = trail
        self.taken = 0
        self.begun = False
        self.phrases: list[str] = []  # by seat
        self.added: dict[str, str] = {}  # phrases, by player
        self.key: fairness.Key | None = None  # from the first puzzle on
        self.removed: set[str] = set()
        self.seats: list[Seat] = []
        self.board: Board | None = None
        self.wrong: list[tuple[str, e.Solved]] = []  # who gave each, and what accepting it gives
        self.round = 0
        self.starter = -1
        self.final = False
        self.tied: tuple[int, ...] = ()
        self.tiebreaks = 0
        self.winner: int | None = None
        self.asked: int | None = None
        self.silent_votes = 0
        self.paused = False
        self.hold: Hold | None = None
        self.held_since = 0
        self.running_since = 0
        self.draws: Counter[str] = Counter()  # made so far, by label
        self.hosted = False
        self.segments = 0  # played so far
        self.toss_up_winner = 0

    def peek(self) -> e.Event:
        if self.taken == len(self.events):
            raise Mismatch("the record stops before the game ends", self.taken)
        following = self.events[self.taken]
        if following.n != self.taken + 1:
            reason = f"the record says n {following.n}: an event is missing, repeated or moved"
            raise Mismatch(reason, self.taken + 1)
        return following.event

    @property
    def last(self) -> e.Event:
        return self.events[self.taken - 1].event

    def expect(self, *kinds: type[e.Event]) -> e.Event:
        """The next event, which must be one of these, without taking it."""
        event = self.peek()
        if type(event) not in kinds:
            allowed = " or ".join(map(_name, kinds))
            reason = f"the record says {_name(type(event))}, but the rules give {allowed}"
            raise Mismatch(reason, self.taken + 1)
        return event

    def take(self, kind: type[E], **fields: object) -> E:
        event = self.expect(kind)
        assert isinstance(event, kind)
        self.taken += 1
        self.ruled(**fields)
        return event

    def ruled(self, **fields: object) -> None:
        """What the rules give for the event just taken."""
        self._compare("the rules give", fields)

    def drawn(self, **fields: object) -> None:
        """What the seed gives for the event just taken."""
        self._compare("the seed gives", fields)

    def _compare(self, source: str, fields: dict[str, object]) -> None:
        event = self.last
        for key, given in fields.items():
            if (said := getattr(event, key)) != given:
                claim = f"{_name(type(event))} with {key} {quoted(said)}"
                raise Mismatch(f"the record says {claim}, but {source} {quoted(given)}", self.taken)

    def require(self, holds: object, otherwise: str) -> None:
        """Something that the event just taken needs."""
        if not holds:
            name = _name(type(self.last))
            raise Mismatch(f"the record says {name}, but {otherwise}", self.taken)

    def seat(self, number: int) -> Seat:
        self.require(0 <= number < len(self.seats), f"there is no seat {number}")
        return self.seats[number]

    def ruling(self, what: str) -> None:
        self.trail.rulings[self.taken, what] = None

    def draw(self, label: str, below: int, counter: int | None = None) -> int:
        """Unless a counter is given, it is the number of earlier draws with this label."""
        earlier = self.draws[label]
        self.draws[label] += 1
        return fairness.draw(self.fix_key(), label, earlier if counter is None else counter, below)

    def fix_key(self) -> fairness.Key:
        """No phrase can be added after this."""
        self.key = self.key or fairness.mix(self.seed, [*self.phrases, *self.added.values()])
        return self.key

    def draw_tile(self, board: Board) -> int:
        return list(board.hidden)[self.draw("tile", len(board.hidden))]

    @property
    def present(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if not seat.away]

    @property
    def buzzers(self) -> list[int]:
        playing = [seat for seat in self.present if not self.tied or seat in self.tied]
        return [seat for seat in playing if not self.seats[seat].locked_out]

    @property
    def deserted(self) -> bool:
        humans = [seat for seat in self.seats if not seat.computer]
        return bool(self.seats) and all(seat.away for seat in humans or self.seats)

    @property
    def running_ms(self) -> int:
        return 0 if self.hosted else self.events[self.taken - 1].at - self.running_since


def _name(kind: type[e.Event]) -> str:
    return f'"{kind.__struct_config__.tag}"'
