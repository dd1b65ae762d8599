"""A puzzle, and how it is laid out on a tile board."""

from functools import lru_cache

from msgspec import Struct

STANDARD_BOARD = (12, 14, 14, 12)
MAX_CLUE = 200


class Puzzle(Struct, frozen=True, omit_defaults=True, gc=False):
    """The answer is upper case, NFC, with single spaces and no underscore."""

    category: str
    answer: str
    clue: str = ""  # as secret as the answer, until it is shown

    def __repr__(self) -> str:
        # Keeps answers out of logs and tracebacks.
        return f"Puzzle({self.category!r})"


def fits(answer: str) -> bool:
    """Whether the answer fits the standard board without splitting a word."""
    return _wrap(answer.split(), STANDARD_BOARD) is not None


@lru_cache(maxsize=4096)
def lay_out(text: str) -> tuple[str, ...]:
    """Every row of the smallest board that holds the text, padded with spaces to its width."""
    words = text.split()
    widths: tuple[int, ...] = STANDARD_BOARD
    while (rows := _centred(words, widths)) is None:
        wide = widths[1] + 2
        widths = (wide - 2, *[wide] * (wide // 4 - 1), wide - 2)
    return rows


def _centred(words: list[str], widths: tuple[int, ...]) -> tuple[str, ...] | None:
    """As few rows as will do, in the middle of the board."""
    for count in range(1, len(widths) + 1):
        top = (len(widths) - count) // 2
        if (lines := _wrap(words, widths[top : top + count])) is not None:
            lines = [""] * top + lines + [""] * (len(widths) - top - len(lines))
            # Rows share a left edge, as on a real board; the short outer rows start one tile in.
            indent = (max(widths) - max(map(len, lines))) // 2
            rows = []
            for line, width in zip(lines, widths, strict=True):
                margin = min(max(indent - (max(widths) - width) // 2, 0), width - len(line))
                rows.append((" " * margin + line).ljust(width))
            return tuple(rows)
    return None


def _wrap(words: list[str], widths: tuple[int, ...]) -> list[str] | None:
    lines = [""]
    for word in words:
        while len(longer := f"{lines[-1]} {word}".lstrip()) > widths[len(lines) - 1]:
            if len(lines) == len(widths):
                return None
            lines.append("")
        lines[-1] = longer
    return lines
