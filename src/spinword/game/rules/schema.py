"""A rule set: the numbers and the running order of one game, as its TOML file gives them.

A game's first event holds its whole rule set, so these names and defaults are a stored format.
A key that is unset is left out of it, so a game that uses none has a record in format 1.
"""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from spinword.game.rules.alphabet import ENGLISH, Alphabet

SAVED_SHOW = "show"  # the name of the rule set that a saved show makes
MOST_PUZZLES = 500  # in a crowd's game, which keeps its record within the verifier's limit

Money = Annotated[int, Meta(ge=0, le=100_000_000)]
Value = Annotated[int, Meta(ge=1, le=100_000_000)]
MOST_SECONDS = 3600
Seconds = Annotated[int, Meta(ge=1, le=MOST_SECONDS)]
Count = Annotated[int, Meta(ge=1, le=100)]
Label = Annotated[
    str, Meta(max_length=200, pattern=r"^[^\x00-\x1f\x7f]*\Z", description="one line of text")
]
Letters = Annotated[str, Meta(pattern=r"^[^\W\d_a-z]{0,10}\Z", description="up to 10 capitals")]
Face = Value | str  # "top", or the name of a special wedge


class Setting(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    pass


class Currency(Setting, frozen=True):
    prefix: Label = ""
    suffix: Label = ""
    vowel_price: Money = 250
    award: Money | UnsetType = UNSET  # for solving a round, on top of what was earned in it


class WheelRules(Setting, frozen=True):
    """A key with a wedge's name is what a consonant earns on it."""

    wedges: Annotated[tuple[Face, ...], Meta(min_length=6, max_length=36)]
    express: Value = 500
    mystery: Value = 500
    mystery_prize: Value = 5000
    prize: Value = 500
    prize_worth: Value = 3000
    prize_name: Label = "the golden teapot"

    @property
    def texts(self) -> dict[str, str]:
        """What the wedges give, by its key. These are translated."""
        return {key: value for key, value in asdict(self).items() if isinstance(value, str)}


class Clocks(Setting, frozen=True):
    decision: Seconds = 30
    answer: Seconds = 20
    tile: Seconds = 2
    buzz: Seconds = 20
    chance: Seconds = 20
    chance_answer: Annotated[int, Meta(ge=0, le=3600)] = 0
    sign_up: Seconds = 300
    reconnect: Seconds = 600
    untimed: bool | UnsetType = UNSET  # a contestant may take as long as they like


class Turns(Setting, frozen=True):
    open_with_spin: bool = False
    act_before_consonant: bool = False
    full_board_turns: Count = 3
    stalled_turns: Count = 9
    timeouts_until_away: Count = 3
    tiebreaks: Annotated[int, Meta(ge=0, le=100)] = 3


class SpeedUpRules(Setting, frozen=True):
    extra: Money = 0
    after_minutes: Annotated[int, Meta(ge=1, le=1440)] = 30


class Prizes(Setting, frozen=True):
    sats_per_point: Annotated[int, Meta(ge=0, le=10_000)] = 1
    minimum: Money = 0
    unit: Literal["sats", "mBTC", "points"] = "sats"


class Swap(Setting, frozen=True):
    replace: Face
    by: Face


class TossUp(Setting, frozen=True, tag_field="kind", tag="toss-up"):
    prize: Money


class Round(Setting, frozen=True, tag_field="kind", tag="round"):
    top: Value
    starter: Annotated[int, Meta(ge=1, le=6)] | Literal["toss-up", "next"] = "next"
    multiplier: Count = 1
    swaps: tuple[Swap, ...] = ()
    final_spin_chance: Annotated[int, Meta(ge=0, le=100)] = 0


class SpeedUp(Round, frozen=True, tag="speed-up"):
    pass


class Crowd(Round, frozen=True, tag="crowd"):
    """The only segment of a game with no seats, played once for each puzzle."""

    puzzles: Annotated[int, Meta(ge=1, le=MOST_PUZZLES)] = 10
    vote_seconds: Seconds = 10
    late_seconds: Seconds = 8
    pause_seconds: Seconds = 10
    tile_points: Value = 100
    silent_votes: Count = 4


class Bonus(Setting, frozen=True, tag_field="kind", tag="bonus"):
    seconds: Seconds = 30
    given: Letters = "RSTLNE"
    consonants: Annotated[int, Meta(ge=1, le=6)] = 3
    vowels: Annotated[int, Meta(ge=0, le=3)] = 1
    prize: Money = 0
    envelopes: Annotated[tuple[Value, ...], Meta(max_length=10)] = ()
    envelope_word: Letters = ""

    @property
    def labels(self) -> tuple[str, ...]:
        """What each envelope is picked by: a letter's second appearance is E2."""
        word = self.envelope_word
        repeats = [word[: i + 1].count(letter) for i, letter in enumerate(word)]
        return tuple(c if n == 1 else f"{c}{n}" for c, n in zip(word, repeats, strict=True))


Segment = TossUp | Round | SpeedUp | Crowd | Bonus


class RuleSet(Setting, frozen=True, dict=True):
    name: Annotated[
        str,
        Meta(
            pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]{0,31}\Z",
            description="one word of up to 32 letters A to Z, digits, - and _",
        ),
    ]
    wheel: WheelRules
    segments: Annotated[tuple[Segment, ...], Meta(min_length=1, max_length=100)]
    summary: Label = ""
    seats: Annotated[int, Meta(ge=0, le=6)] = 3
    money: Currency = Currency()
    clocks: Clocks = Clocks()
    turns: Turns = Turns()
    speed_up: SpeedUpRules = SpeedUpRules()
    prizes: Prizes = Prizes()
    clues: Literal["with-board", "on-request"] | UnsetType = UNSET
    alphabet: Alphabet | UnsetType = UNSET  # a room's language sets it

    @cached_property
    def letters(self) -> Alphabet:
        return self.alphabet or ENGLISH

    @property
    def award(self) -> int:
        return self.money.award or 0

    @property
    def for_points(self) -> bool:
        """Nothing can be won but the game, and the bonus round's prize joins the score."""
        return self.prizes.unit == "points"

    @property
    def bonus(self) -> Bonus | None:
        last = self.segments[-1]
        return last if isinstance(last, Bonus) else None

    @cached_property
    def crowd(self) -> Crowd | None:
        first = self.segments[0]
        return first if isinstance(first, Crowd) else None


def with_seats(rules: RuleSet, seats: int) -> RuleSet:
    segments = tuple(
        replace(each, starter=(each.starter - 1) % seats + 1)
        if isinstance(each, Round) and isinstance(each.starter, int)
        else each
        for each in rules.segments
    )
    return replace(rules, seats=seats, segments=segments)
