"""What the public may know. Front ends and computer players get this and nothing else.

Both the view and the events are built from allow-lists, so a new secret is private by default.
"""

from collections.abc import Iterable

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from spinword.game import events as e
from spinword.game.board import Board, Hidden
from spinword.game.moves import Verb
from spinword.game.near_miss import is_near
from spinword.game.play.legal import legal_moves
from spinword.game.rules.alphabet import Alphabet
from spinword.game.rules.wheel import Wedge
from spinword.game.state import Game, Hold, Phones, Question, Seat, Stage
from spinword.game.wedges import LOOKS, WEDGES
from spinword.game.wedges.look import Look


class BoardShown(e.Event, frozen=True, tag="board-shown"):
    category: str
    board: str


class RaffleDrawn(e.Event, frozen=True, tag="raffle-drawn"):
    entrants: int


class View(Struct, frozen=True, gc=False):
    game: int
    stage: Stage  # during a break, the one that is coming
    segment: int  # index into the rule set's segments
    round: int
    question: Question
    control: int | None
    cue: int
    prompt: int
    seconds: int
    deadline: int | None
    hold: Hold | None
    seats: tuple[Seat, ...]
    legal: tuple[tuple[Verb, ...], ...]
    category: str
    board: str  # `_` for each hidden letter; the last answer during a break
    called: str
    hidden: Hidden | None  # only in a round, where the host announces it
    wheel: tuple[Wedge, ...]
    rate: int  # of a consonant, while one is awaited and throughout a speed-up
    speed_up: bool
    final: bool
    aboard: bool
    winner: int | None
    envelope: int | None
    prizes: tuple[int, ...]  # satoshis, before the room's scale; 0 for a computer
    owed: tuple[int, ...]  # satoshis, once a game that owes prizes is over
    clue: str = ""  # once it is shown
    phones: Phones | UnsetType = UNSET  # only in a hosted game

    @property
    def mode(self) -> Look | None:
        """The wedge that has taken over the round, if any."""
        return next((look for look in LOOKS if look.mode and getattr(self, look.mode)), None)


_PRICED = (Question.CONSONANT, Question.VOTE)


def view_of(game: Game) -> View:
    board, playing, order, clock = game.board, game.playing, game.order, game.clock
    priced = playing.speed_up or playing.aboard or game.question in _PRICED
    return View(
        game.number,
        game.stage,
        order.index,
        order.round,
        game.question,
        game.control,
        game.cue,
        clock.prompt,
        clock.seconds,
        clock.deadline,
        game.hold,
        game.seats,
        legal_moves(game),
        board.puzzle.category if board else "",
        board.pattern if board else "",
        board.called if board else "",
        board.hidden if board and game.stage is Stage.ROUND and game.seats else None,
        order.wheel.wedges,
        playing.rate if priced else 0,
        playing.speed_up,
        order.final,
        playing.aboard,
        game.winner,
        order.envelope,
        _prizes(game) if game.prizes else (),
        game.owed if game.prizes and game.for_prizes else (),
        board.clue if board else "",
        game.hosting.phones if game.hosting else UNSET,
    )


def _prizes(game: Game) -> tuple[int, ...]:
    won = zip(game.seats, game.prizes, strict=True)
    return tuple(0 if seat.computer else prize for seat, prize in won)


_PUBLIC = frozenset({
    e.Announced, e.Joined, e.Withdrew, e.Began, e.WentAway, e.CameBack, e.Connected,
    e.Substituted, e.Asked, e.TimedOut, e.Paused, e.Held, e.ClockRestarted, e.Staged,
    e.RoundBegun, e.SegmentEnded, e.TileShown, e.Buzzed, e.LockedOut, e.Spun, e.Called,
    e.VowelBought, e.LettersLeft, e.Committed, e.Passed,
    e.TurnEnded, e.HostShowed, e.FinalSpinCalled, e.SpeedUpBegun, e.Tied, e.Won,
    e.EnvelopePicked, e.BonusLettersShown, e.EnvelopeOpened, e.Finished, e.Abandoned,
    e.PhraseAdded, e.Removed, e.Reconsidered, e.Voted, e.CrowdSolved, e.ClueShown,
    *e.HOSTED,
    *(kind for wedge in WEDGES.values() for kind in wedge.public),
})  # fmt: skip


def public_events(events: Iterable[e.Event], alphabet: Alphabet, board: str = "") -> list[e.Event]:
    """A wrong answer loses its words unless they are near `board`, which only a screen gives.

    In a chat the host may be a moderator, whose lines pass the filters that a player's do not.
    """
    public: list[e.Event] = []
    for event in events:
        if type(event) in _PUBLIC or (type(event) is e.Solved and event.how != "accepted"):
            public.append(event)
        elif type(event) is e.AnsweredWrong or type(event) is e.Solved:
            near = is_near(event.text, board, alphabet)
            public.append(event if near else replace(event, text=""))
        elif type(event) is e.Raffled:
            public.append(RaffleDrawn(len(event.entrants)))
        elif type(event) is e.Dealt:
            blank = Board.blank(event.puzzle, alphabet)
            public.append(BoardShown(event.puzzle.category, blank.pattern))
    return public
