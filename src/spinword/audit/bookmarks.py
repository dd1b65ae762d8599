"""Walking a hosted game again after an undoing, without reading all of it again.

The walk keeps its place on Python's stack, which cannot be copied. So it starts afresh, and each
loop that it enters jumps to the last bookmark that it left there.
"""

from collections.abc import Iterator
from copy import copy, deepcopy
from itertools import repeat
from typing import Any

from spinword.audit.walk import Walk

EVENTS_APART = 100

# No loop replaces the first five. Wrong answers are kept for accepting, which a host cannot do.
_LEFT_ALONE = {"walk", "board", "events", "rules", "trail", "wrong"}


def laps(walk: Walk, *holders: object) -> Iterator[None]:
    """A loop with no end. All that it changes must be in the walk, its board or these holders."""
    if not walk.hosted:
        return repeat(None)
    return _bookmarked(walk, [walk, *filter(None, [walk.board]), *holders])


def _bookmarked(walk: Walk, holders: list[object]) -> Iterator[None]:
    entered = latest = walk.taken  # no two loops begin at the same event
    if bookmarks := walk.trail.bookmarks.get(entered):
        latest, states = bookmarks[-1]
        for holder, state in zip(holders, states, strict=True):
            vars(holder).update(_copied(state))
    while True:
        yield
        if walk.taken >= latest + EVENTS_APART:
            latest, states = walk.taken, [_copied(vars(holder)) for holder in holders]
            walk.trail.bookmarks.setdefault(entered, []).append((latest, states))


def _copied(state: dict[str, Any]) -> dict[str, Any]:
    return {
        name: deepcopy(value) if name == "seats" else copy(value)
        for name, value in state.items()
        if name not in _LEFT_ALONE
    }
