"""The lines of one move as they are put together."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from spinword.game import events as e
from spinword.show.catalogue import Catalogue
from spinword.show.narration.memory import Memory
from spinword.show.scene import Line, Scene

E = TypeVar("E", bound=e.Event)


class Telling(Struct, gc=False):
    events: Sequence[e.Event]
    scene: Scene
    memory: Memory
    words: Catalogue
    lines: list[Line] = []
    sentences: list[str] = []
    board: bool = False
    misses: bool = False
    asks: bool = False
    new_turn: bool = False

    def say(self, key: str, /, **fields: object) -> None:
        self.sentences.append(self.scene.say(key, **fields).strip())  # a field may be empty

    def new_line(self) -> None:
        if self.sentences:
            self.lines.append(Line(" ".join(self.sentences)))
            self.sentences = []

    def has(self, kind: type[e.Event]) -> bool:
        return kind in map(type, self.events)


Teller = Callable[[Telling, Any], None]


def on(kind: type[E], teller: Callable[[Telling, E], None]) -> tuple[type, Teller]:
    """A row of a table of tellers, checked against its event's type."""
    return kind, teller
