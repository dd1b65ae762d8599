"""Everything there is to know about a game. It holds the answer, so only the host may see it."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from spinword.game.board import Board
from spinword.game.puzzle import Puzzle
from spinword.game.rules.schema import RuleSet, Segment
from spinword.game.rules.wheel import Wedge, Wheel

COLOURS = ("red", "yellow", "blue", "green", "purple", "orange")
FULL_SCALE = 1_000_000


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    TOSS_UP = "toss-up"
    ROUND = "round"
    TIEBREAK = "tiebreak"
    BONUS = "bonus"
    OVER = "over"
    ABANDONED = "abandoned"


class Question(StrEnum):
    """What the game is waiting for."""

    JOIN = "join"
    DEAL = "deal"  # the break before a segment
    BUZZ = "buzz"
    BUZZ_ANSWER = "buzz-answer"
    ACTION = "action"  # spin, buy or solve
    EXPRESS_OFFER = "express-offer"  # the same, or hop aboard
    CONSONANT = "consonant"
    ABOARD = "aboard"
    MYSTERY = "mystery"
    ANSWER = "answer"
    LETTER = "letter"  # in a speed-up
    CHANCE = "chance"  # to solve, in a speed-up
    ENVELOPE = "envelope"
    BONUS_LETTERS = "bonus-letters"
    BONUS_ANSWER = "bonus-answer"
    VOTE = "vote"  # a crowd's
    LAST_ANSWERS = "last-answers"  # after a crowd's first right one
    END = "end"  # a hosted game's last Next
    NOTHING = "nothing"


ANSWER_AWAITED = (Question.BUZZ_ANSWER, Question.ANSWER, Question.BONUS_ANSWER)


class Hold(StrEnum):
    PAUSED = "paused"
    EMPTY = "empty"  # no human player is connected, or one who is asked is having their grace


class Terms(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """What the room adds to the rule set."""

    break_ms: int = 0
    waits_for_ever: bool = False
    prize_ppm: int = 0  # millionths of each prize that are owed; 0 in a practice room


class Seat(Struct, frozen=True, omit_defaults=True, gc=False):
    """Holds no secret: the public view shows seats as they are."""

    player: str
    computer: str = ""  # its level
    round_money: int = 0
    banked: int = 0
    away: bool = False
    dropped: bool = False
    locked_out: bool = False
    free_spin: bool = False
    prize: int = 0  # the worth of the Prize wedge, while they hold it
    timeouts: int = 0
    toss_ups: int = 0

    @property
    def holding(self) -> int:
        """What solving the round would bank."""
        return self.round_money + self.prize


class Clock(Struct, frozen=True, gc=False):
    """Times are milliseconds since 1970. `prompt` tells a stale delivery from the current one."""

    prompt: int = 0
    seconds: int = 0
    deadline: int | None = None
    delivered: bool = False


class WrongAnswer(Struct, frozen=True, gc=False):
    """What an operator's `!accept` would need, since the turn has moved on by then."""

    seat: int
    player: str
    text: str
    stake: int


class Playing(Struct, frozen=True, gc=False):
    """What lasts for one puzzle."""

    spun: bool = False
    wedge: Wedge = 0
    rate: int = 0  # of a consonant: the pending spin's, the Express's or the speed-up's
    earned: int = 0  # by the last call, which is what a Mystery gamble puts up
    speed_up: bool = False
    aboard: bool = False
    prize_taken: bool = False
    turn_showed: bool = False
    stalled_turns: int = 0
    full_board_turns: int = 0
    wrong: tuple[WrongAnswer, ...] = ()


class Order(Struct, frozen=True, gc=False):
    """Where the game stands in its running order."""

    index: int = -1
    round: int = 0
    wheel: Wheel = Wheel()
    starter: int = -1  # of the last round that began
    started_round: int = 0
    toss_up_winner: int = 0
    final: bool = False
    tied: tuple[int, ...] = ()
    tiebreaks: int = 0
    envelope: int | None = None
    silent_votes: int = 0  # in a row, in a crowd's game


class Drawn(Struct, frozen=True, gc=False):
    """The counters of the draws. They never go back, so no draw is ever used twice."""

    spins: int = 0
    tiles: int = 0
    gambles: int = 0


Phones = Literal["off", "buzzers", "on"]  # which moves the teams may make for themselves
Place = tuple[Stage, int, int]  # of a puzzle: the segment's index, and the tiebreaks before it


class Hosting(Struct, frozen=True, gc=False):
    """What a game keeps when a person runs it. No undoing takes any of this back."""

    phones: Phones = "off"
    earlier: tuple["Game", ...] = ()  # as it stood before each of the latest steps
    dealt: tuple[tuple[Place, Puzzle], ...] = ()
    steps: int = 0
    undone: int = 0


class Game(Struct, frozen=True, gc=False):
    number: int
    rules: RuleSet
    commitment: str
    terms: Terms
    seats: tuple[Seat, ...] = ()
    phrases: tuple[str, ...] = ()  # by seat
    added_phrases: tuple[tuple[str, str], ...] = ()  # each with its player
    stage: Stage = Stage.SIGN_UP
    order: Order = Order()
    board: Board | None = None
    playing: Playing = Playing()
    drawn: Drawn = Drawn()
    question: Question = Question.NOTHING
    control: int | None = None
    cue: int = 0  # counts questions, so a repeated or late move can be told from a new one
    allowed_ms: int = 0  # the question's whole time, given again after a hold
    clock: Clock = Clock()
    paused: bool = False
    hold: Hold | None = None
    graced: tuple[int, ...] = ()  # the seats that have had their one grace
    in_grace: bool = False  # the hold is for the last of them
    running_since: int = 0  # moved forward by every hold
    held_since: int = 0
    had_computer: bool = False
    winner: int | None = None
    bonus_won: bool = False
    prizes: tuple[int, ...] = ()
    hosting: Hosting | None = None
    ended: bool = False  # over, or abandoned

    @property
    def segment(self) -> Segment:
        return self.rules.segments[self.order.index]

    @property
    def attended(self) -> bool:
        """Whether any human player is connected."""
        return any(not (seat.computer or seat.away or seat.dropped) for seat in self.seats)

    @property
    def for_prizes(self) -> bool:
        return self.terms.prize_ppm > 0 and not self.had_computer

    @property
    def owed(self) -> tuple[int, ...]:
        """Satoshis that the room owes each seat."""
        scale = self.terms.prize_ppm if self.for_prizes else 0
        return tuple(prize * scale // FULL_SCALE for prize in self.prizes)


E = TypeVar("E")
Recorder = tuple[type, Callable[[Game, Any], Game]]


def on(kind: type[E], record: Callable[[Game, E], Game]) -> Recorder:
    """A row of a table of recorders, checked against its event's type."""
    return kind, record


def with_seat(game: Game, seat: int, **changes: object) -> Game:
    seats = list(game.seats)
    seats[seat] = replace(seats[seat], **changes)
    return replace(game, seats=tuple(seats))


def with_playing(game: Game, **changes: object) -> Game:
    return replace(game, playing=replace(game.playing, **changes))
