"""The host's words as Discord needs them: never Markdown, never too long, true to the controls."""

import re
import textwrap
from collections.abc import Iterable
from functools import cache

from spinword.show.catalogue import SLASH, Catalogue, with_prefix

MAX_MESSAGE = 2000
_MAX_LINE = 900  # escaping at most doubles it

# A colon before a word could begin a link or an emoji; the rest matter only at a line's start.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|:(?=\S)|^[-+]|(?<=^\d)\.|(?<=^\d\d)\.")
# No escape disarms these. An invitation is a link even with no scheme before it.
_ALWAYS_LIVE = re.compile(r"@(?=everyone|here)|(?i:discord(?:app)?(?=\.(?:gg|com)/))")


def plain(text: str, site: str = "") -> str:
    """Shown exactly as written. Only a page of `site`, the host's own, becomes a link."""
    # Without the slash, someone could carry on into another host's name.
    parts = re.split(rf"({re.escape(site)}/[/A-Za-z0-9]*)", text) if site else [text]
    parts[::2] = [_MARKUP.sub(r"\\\g<0>", part) for part in parts[::2]]
    return _ALWAYS_LIVE.sub("\\g<0>\N{ZERO WIDTH SPACE}", "".join(parts))


def when(seconds: int) -> str:
    """Discord counts down to it, in each reader's own language."""
    return f"<t:{seconds}:R>"


def size(text: str) -> int:
    """An emoji counts as two, which is the stricter way to count."""
    return len(text.encode("utf-16-le")) // 2


def plain_lines(text: str, site: str = "") -> list[str]:
    """Each fits in a message."""
    return [plain(part, site) for part in textwrap.wrap(text, _MAX_LINE, break_on_hyphens=False)]


def fitting(lines: Iterable[str], room: int = MAX_MESSAGE) -> int:
    """How many of the first lines fit in `room` characters."""
    count = 0
    for line in lines:
        if (room := room - size(line) - 1) < 0:
            break
        count += 1
    return count


def messages(lines: list[str]) -> list[str]:
    packed = []
    while lines:
        count = fitting(lines)
        packed.append("\n".join(lines[:count]))
        lines = lines[count:]
    return packed


@cache
def reworded(catalogue: Catalogue, commands: frozenset[str], *, typing: bool) -> Catalogue:
    """A prompt drops its "(30 s)", since the board counts down. A community's own lines stay."""
    shipped, screen = catalogue.shipped("chat"), catalogue.shipped("screen")
    if not typing:
        shipped, catalogue = (with_prefix(each, SLASH, commands) for each in (shipped, catalogue))
    prompts = {
        key: screen[key] for key in screen if key.startswith(("prompt.", "option.", "untimed."))
    }
    for_buttons = {
        key: lines
        for key, lines in (prompts | catalogue.shipped("discord")).items()
        if catalogue[key] == shipped[key] and (not typing or key.startswith("audience."))
    }
    return catalogue.but(for_buttons).rewritten(lambda line: line.replace(" ({time})", ""))
