"""One move being decided: the events so far, and the game as they leave it."""

from collections.abc import Callable

from msgspec import Struct

from spinword.game.board import Board
from spinword.game.draws import Draws
from spinword.game.events import Asked, Ending, Event, SegmentEnded
from spinword.game.state import Game, Question

Evolve = Callable[[Game, Event], Game]


class Play(Struct, gc=False):
    """A scratch pad. A refusal throws it away, which is why a refusal changes nothing."""

    game: Game
    now: int
    draws: Draws
    evolve: Evolve  # passed in, as it uses the wedges and they use this
    events: list[Event] = []

    @property
    def board(self) -> Board:
        assert self.game.board
        return self.game.board

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.game = self.evolve(self.game, event)

    def ask(self, question: Question, seat: int | None, seconds: int | None = None) -> None:
        """Start a fresh clock: a decision's, unless another length is given."""
        if seat is not None and self.game.rules.clocks.untimed:
            self.emit(Asked(question, seat, 0, None))
            return
        ms = (seconds or self.game.rules.clocks.decision) * 1000
        self.emit(Asked(question, seat, ms, self.now + ms))

    def ask_on_same_clock(self, question: Question) -> None:
        self.emit(Asked(question, self.game.control, self.game.allowed_ms, None))

    def take_break(self) -> None:
        ms = self.game.terms.break_ms
        self.emit(Asked(Question.DEAL, None, ms, self.now + ms))

    def end_segment(self, ending: Ending) -> None:
        self.emit(SegmentEnded(ending, self.board.puzzle.answer))
