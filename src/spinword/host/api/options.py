"""How a room is set up. It is stored with the room, so that any node can open it."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct, json

from spinword.game.rules.schema import RuleSet
from spinword.game.state import FULL_SCALE, Terms
from spinword.host.api.nights import Night

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = ("easy", "normal", "hard")


class RoomOptions(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """The settings that every kind of room takes. A front end's own settings subclass it."""

    rules: str = "dollars"
    language: str = "en"  # a shipped language's code, or the path of a language's file
    more_rules: tuple[str, ...] | None = None  # for `!wheel NAME`; see `rule_choices`
    packs: Annotated[tuple[str, ...], Meta(min_length=1)] = ("standard",)
    top_up: bool = False  # for practice: once the packs are used up, the standard pack, not repeats
    break_seconds: Annotated[float, Meta(ge=0, le=600)] = 5
    computers: Annotated[tuple[Level, ...], Meta(min_length=1)] = ("normal",)
    operators_start: bool = False
    lines: str | None = None
    prefix: Annotated[str, Meta(pattern=r"\A[^\w\s/{}]{1,3}\Z")] = "!"
    relays: tuple[str, ...] = ()  # bots that pass on other people's lines
    nights: tuple[Night, ...] = ()
    listed: bool = True
    prizes: bool = False
    prize_scale: Annotated[float, Meta(ge=0.000001, le=1000)] = 1
    allow_standard_pack: bool = False

    @property
    def prize_ppm(self) -> int:
        return round(self.prize_scale * FULL_SCALE) if self.prizes else 0

    def shared(self) -> "RoomOptions":
        """Without what a subclass adds, which can be secret and must not be stored."""
        return RoomOptions(**{name: getattr(self, name) for name in RoomOptions.__struct_fields__})


class ShowSpec(Struct, frozen=True):
    """All of a saved show but its puzzles, which are secret."""

    rules: RuleSet
    teams: tuple[str, ...]  # a team with no name goes by its colour
    stamp: str  # the same for the same show, and no clue to its puzzles
    title: str = ""


class RoomSpec(Struct, frozen=True, kw_only=True, dict=True):
    key: str  # unique and stable, such as irc/example.net/#wheel
    title: str
    # In chat, a clock starts when the front end reports its prompt sent. On a screen, it starts
    # when the animation before it is over.
    medium: Literal["chat", "screen"]
    options: RoomOptions = RoomOptions()
    community: str = ""  # whose league table its games count in; its own by default
    owner: str = ""  # the player who made it; empty for a room that an operator set up
    waits_for_ever: bool = False
    by_video: bool = False  # its people see the board in a stream, seconds late
    locked: bool = False  # nobody new may sit down or queue in this visitor's room
    show: ShowSpec | None = None  # what every game here plays
    hosted: bool = False  # its owner runs every game of teams, who call out their moves
    links_ended: int = 0  # how often its host's secret link has been replaced

    def __post_init__(self) -> None:
        if self.hosted and (self.options.prizes or not self.owner or self.chat):
            raise ValueError("only a visitor's room, which has no prizes, can be hosted")

    @classmethod
    def from_json(cls, stored: str) -> "RoomSpec":
        return json.decode(stored, type=cls)

    def to_json(self) -> str:
        return json.encode(self).decode()

    @cached_property
    def chat(self) -> bool:
        return self.medium == "chat"

    @property
    def show_title(self) -> str:
        return self.show.title if self.show else ""

    @property
    def league(self) -> str:
        return self.community or self.key

    @property
    def terms(self) -> Terms:
        break_ms = round(self.options.break_seconds * 1000)
        return Terms(break_ms, self.waits_for_ever, self.options.prize_ppm)
