"""What the host remembers of a game. It follows from the events, so every node has the same."""

from collections.abc import Sequence

from msgspec import Struct

from spinword.game import events as e
from spinword.game.wedges import BY_EVENT

_MEMORABLE = frozenset((e.Spun, e.Dealt, e.Staged, e.Solved, e.Substituted, *BY_EVENT))


class Feat(Struct, frozen=True, gc=False):
    seat: int = -1
    money: int = 0
    round: int = 0


class Memory:
    __slots__ = ("banked", "behind", "best_solve", "leaders", "met", "round", "worst_loss")

    def __init__(self) -> None:
        self.round = 0  # 0 in a toss-up
        self.banked: dict[int, int] = {}  # by seat
        self.behind: dict[int, int] = {}  # the furthest that each seat has trailed
        self.leaders: list[int] = []  # each seat to have led alone, in turn
        self.best_solve = self.worst_loss = Feat()
        self.met: list[str] = []  # each category dealt and each special wedge that a player spun

    def note(self, events: Sequence[e.Event], seats: int) -> None:
        for event in events:
            if type(event) not in _MEMORABLE:
                continue
            if type(event) is e.Spun:
                if isinstance(event.wedge, str) and event.seat is not None:
                    self.met.append(event.wedge)
            elif type(event) is e.Dealt:
                self.met.append(event.puzzle.category)
            elif type(event) is e.Staged:
                self.round = event.round if event.stage == "round" else 0
            elif type(event) is e.Solved and event.banked:
                self._bank(event, seats)
            elif (wedge := BY_EVENT.get(type(event))) and (loss := wedge.loss(event)):
                if loss[1] > self.worst_loss.money:
                    self.worst_loss = Feat(*loss, self.round)
            elif type(event) is e.Substituted:
                self._forget(event.seat)

    def is_new(self, name: str) -> bool:
        """Whether the move just noted brought this category or wedge for the first time."""
        return self.met.count(name) == 1

    def _bank(self, event: e.Solved, seats: int) -> None:
        self.banked[event.seat] = self.banked.get(event.seat, 0) + event.banked
        if self.round and event.banked > self.best_solve.money:
            self.best_solve = Feat(event.seat, event.banked, self.round)
        totals = [self.banked.get(seat, 0) for seat in range(seats)]
        best = max(totals)
        for seat, total in enumerate(totals):
            self.behind[seat] = max(self.behind.get(seat, 0), best - total)
        if totals.count(best) == 1 and self.leaders[-1:] != [totals.index(best)]:
            self.leaders.append(totals.index(best))

    def _forget(self, seat: int) -> None:
        """A substitute takes over the money, but not the deeds."""
        self.behind.pop(seat, None)
        if self.best_solve.seat == seat:
            self.best_solve = Feat(money=self.best_solve.money)
        if self.worst_loss.seat == seat:
            self.worst_loss = Feat(money=self.worst_loss.money)
