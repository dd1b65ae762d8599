"""How boards are written, and counts and lists in English. A `Catalogue` knows any language."""

from collections.abc import Sequence


def spaced(board: str) -> str:
    """Readable without colour, in a proportional font, and where spaces are collapsed."""
    return " / ".join([" ".join(word) for word in board.split()])


def listed(items: Sequence[str], last: str = "and") -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
