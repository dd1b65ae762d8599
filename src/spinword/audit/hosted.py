"""A game that a person ran: their rulings, and the steps that they took back.

A step that was undone must have followed the rules too. So the record is walked as far as the
undoing, and then again from the last bookmark before that step, stepping over what was undone but
not over its draws.
"""

from collections.abc import Callable
from itertools import pairwise

from spinword.audit.board import Board
from spinword.audit.record import Mismatch, Stamped, quoted
from spinword.audit.walk import Ended, Trail, Walk
from spinword.game import events as e
from spinword.game.state import COLOURS, Question

MOST_UNDONE = 500
MOST_SCORE = 100_000_000

_HOST_ONLY = (
    e.Judged, e.TurnGiven, e.LetterTurned, e.ScoreSet, e.GaveUp, e.Dealt, e.TileShown, e.Finished,
)  # fmt: skip
_NEVER = (
    e.Withdrew, e.PhraseAdded, e.Raffled, e.WentAway, e.Removed, e.Connected, e.Substituted,
    e.Delivered, e.TimedOut, e.Paused, e.Held, e.ClockRestarted, e.Reconsidered,
)  # fmt: skip
# What the host may answer each question with. Any other is one of a round's.
_IN_A_ROUND = (e.Judged, e.TurnGiven, e.LetterTurned)
_ELSEWHERE: dict[Question, tuple[type[e.Event], ...]] = {
    Question.DEAL: (),
    Question.BUZZ: (e.LetterTurned,),
    Question.BUZZ_ANSWER: (e.Judged,),
    Question.ENVELOPE: (),
    Question.BONUS_LETTERS: (),
    Question.BONUS_ANSWER: (e.Judged, e.LetterTurned),
    Question.END: (),
}


class _Slip(Exception):
    """The next event is an undoing."""


def with_undoing(start: Callable[[Trail], Walk], play: Callable[[Walk], None]) -> Walk:
    """Gives the walk that reached the end. For any other game, that is the first."""
    trail = Trail()
    while True:
        walk = start(trail)
        try:
            play(walk)
        except _Slip:
            while isinstance(walk.peek(), e.Undone):
                walk.take(e.Undone)
                walk.require(trail.steps, "there is no step to take back")
                first = trail.steps.pop()
            trail.take_back(first, walk)
        else:
            return walk


def begin(walk: Walk, first: e.Announced) -> None:
    walk.take(e.Hosted)
    walk.require(not first.terms.prize_ppm, "a game for prizes cannot be hosted")
    walk.require(not first.rules.crowd, "a crowd's game cannot be hosted")
    walk.hosted = True
    if not walk.trail.skips:
        _check_who_acted(walk.events)


def _check_who_acted(events: list[Stamped]) -> None:
    phones, undone = "off", 0
    for place, (earlier, later) in enumerate(pairwise(events), 2):
        before, event = earlier.event, later.event
        phones = event.phones if isinstance(event, e.PhonesSet) else phones
        undone += isinstance(event, e.Undone)
        by_phone = phones == "on" or (phones == "buzzers" and isinstance(event, e.Buzzed))
        if _is_foreign(event):
            reason = "a hosted game has no such event"
        elif isinstance(event, _HOST_ONLY) and before != e.Step(by_host=True):
            reason = "only the host's own step can begin with it"
        elif before == e.Step(by_host=False) and not by_phone:
            reason = f"the phones were set to {quoted(phones)}"
        elif undone > MOST_UNDONE:
            reason = f"at most {MOST_UNDONE} steps can be undone"
        else:
            continue
        raise Mismatch(f'the record says "{event.__struct_config__.tag}", but {reason}', place)


def _is_foreign(event: e.Event) -> bool:
    match event:
        case e.Solved(how="accepted") | e.SegmentEnded(ending="skipped"):
            return True
        case e.FinalSpinCalled():
            return event.cause != "roll"
        case e.Asked():
            return event.deadline is not None
        case e.Joined():
            return bool(event.computer)
    return isinstance(event, _NEVER)


def acts(walk: Walk, question: Question) -> tuple[type[e.Event], ...]:
    return _ELSEWHERE.get(question, _IN_A_ROUND) if walk.hosted else ()


def aside(walk: Walk, question: Question) -> bool:
    """Takes the next event if it is the host's and leaves the question open."""
    match walk.peek():
        case e.Step() if walk.taken in walk.trail.skips:
            walk.taken, draws = walk.trail.skips[walk.taken]
            walk.draws = draws.copy()
            walk.ruling("took back a move")
        case e.Step():
            if walk.trail.steps[-1:] < [walk.taken]:  # or it was noted on an earlier walk
                walk.trail.steps.append(walk.taken)
            walk.take(e.Step)
        case e.Undone():
            raise _Slip
        case e.PhonesSet():
            walk.take(e.PhonesSet)
        case e.ScoreSet():
            _set_score(walk, question)
        case e.GaveUp():
            walk.take(e.GaveUp)
            walk.require(walk.board, "no puzzle is in play")
            raise Ended("unsolved")
        case _:
            return False
    return True


def _set_score(walk: Walk, question: Question) -> None:
    event = walk.take(e.ScoreSet)
    seat, in_round = walk.seat(event.seat), question not in _ELSEWHERE
    walk.require(0 <= event.banked <= MOST_SCORE, "no score can be that")
    walk.require(0 <= event.round_money <= MOST_SCORE * in_round, "no round money can be that")
    seat.banked, seat.round_money = event.banked, event.round_money
    if walk.winner is None:
        walk.require(not walk.tied, "a tie is being broken")
    else:
        best = max(each.banked for each in walk.seats)
        walk.require(walk.seats[walk.winner].banked == best, "the winner has been named")
    walk.ruling(f"set the {COLOURS[event.seat]} score to {event.banked:,}")


def give_turn(walk: Walk) -> int:
    seat = walk.take(e.TurnGiven).seat
    walk.seat(seat)
    walk.ruling(f"gave the turn to {COLOURS[seat]}")
    return seat


def turn_letter(walk: Walk, board: Board) -> None:
    letter = walk.take(e.LetterTurned).letter
    walk.require(letter in board.letters, f"{quoted(letter)} is not a letter")
    walk.ruled(tiles=board.turn(letter))
    walk.ruling(f"turned the letter {quoted(letter)}")
