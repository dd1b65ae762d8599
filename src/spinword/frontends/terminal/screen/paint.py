"""The palette, and the little that every drawing needs. Text is never read as markup."""

from functools import lru_cache

from rich.console import Console
from rich.style import Style
from rich.text import Text

from spinword.text import one_line

NIGHT, DUSK, SLATE = "#140b34", "#231558", "#41309a"
WHITE, MIST, INK, GOLD = "#fff7e6", "#b3a8e6", "#0a0520", "#ffc93c"
RED, GREEN, SKY, VIOLET = "#c92f3c", "#14795f", "#55c2ff", "#7b45c9"

# In the order of the seats, each with the colour that reads on it.
PODIUMS = (
    (WHITE, RED),
    (INK, GOLD),
    (WHITE, "#2563d9"),
    (WHITE, GREEN),
    (WHITE, VIOLET),
    (INK, "#ff9238"),
)

_WRAPPER = Console()

Rows = list[Text]


@lru_cache(maxsize=4096)
def ink(colour: str, on: str = NIGHT, *, bold: bool = False, key: str = "") -> Style:
    """A click on something with a `key` presses that key."""
    return Style(color=colour, bgcolor=on, bold=bold, meta={"key": key} if key else None)


def centred(text: str | Text, width: int, style: Style) -> Text:
    line = Text(style=style).append(one_line(text) if isinstance(text, str) else text)
    line.truncate(max(width, 0), overflow="ellipsis")
    line.align("center", max(width, 0))
    return line


def wrapped(text: str, width: int, style: Style | str = "") -> Rows:
    return list(Text(one_line(text), style).wrap(_WRAPPER, max(width, 1)))


def in_the_middle(rows: Rows, height: int, blank: Text | None = None) -> Rows:
    spare, blank = max(height - len(rows), 0), blank or Text()
    return [*[blank] * (spare // 2), *rows, *[blank] * (spare - spare // 2)]


def half_blocks(top: str, bottom: str) -> tuple[str, Style]:
    """One cell as two square pixels."""
    return " " if top == bottom else "▀", ink(top, bottom)
