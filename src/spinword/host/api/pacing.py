"""How long a screen is given to show a move. The next clock starts only after that."""

from collections.abc import Iterable

from spinword.game import events as e

SPIN_MS = 3400
HOST_SPIN_MS = 3400
LETTER_MS = 500
TILE_MS = 350
BOARD_MS = 1500
MOMENT_MS = 2000
READING_MS = 2500  # for a result, since its caption comes only once the animation is over

_FIXED: dict[type[e.Event], int] = {
    e.Dealt: BOARD_MS,
    e.Bankrupted: 1000,
    e.Boarded: MOMENT_MS,
    e.Gambled: MOMENT_MS,
    e.FinalSpinCalled: MOMENT_MS,
    e.Solved: MOMENT_MS,
    e.Tied: 1500,
    e.Won: 2600,
    e.EnvelopeOpened: 2 * MOMENT_MS,
}
_TURNS_TILES = frozenset((e.Called, e.Voted, e.VowelBought, e.HostShowed, e.BonusLettersShown))


def screen_time(events: Iterable[e.Event]) -> int:
    total = 0
    for event in events:
        if type(event) is e.Spun:
            total += HOST_SPIN_MS if event.seat is None else SPIN_MS
        elif type(event) in _TURNS_TILES:  # `isinstance` is slow to say no
            total += LETTER_MS + TILE_MS * len(event.tiles)  # type: ignore[attr-defined]
            if type(event) is e.BonusLettersShown:
                total += BOARD_MS  # to take in the new board
        elif type(event) is e.SegmentEnded:
            total += READING_MS if event.ending == "solved" else MOMENT_MS + READING_MS
        else:
            total += _FIXED.get(type(event), 0)
    return total
