"""A toss-up, for money or to break a tie."""

from typing import NoReturn

from spinword.audit import hosted
from spinword.audit.board import Board
from spinword.audit.bookmarks import laps
from spinword.audit.waiting import ANSWERS, ask, judge, wait
from spinword.audit.walk import Ended, Walk
from spinword.game import events as e
from spinword.game.state import Question


def toss_up(walk: Walk, prize: int, board: Board) -> NoReturn:
    for _ in laps(walk):
        if not walk.buzzers:
            break
        due = e.TileShown if len(board.hidden) > 1 else e.SegmentEnded  # the last is never shown
        event = wait(walk, Question.BUZZ, e.Buzzed, due)
        if isinstance(event, e.SegmentEnded):
            break
        if isinstance(event, e.LetterTurned):
            hosted.turn_letter(walk, board)
            continue
        if isinstance(event, e.TileShown):
            walk.take(e.TileShown)
            walk.drawn(tile=walk.draw_tile(board))
            del board.hidden[event.tile]
            continue
        seat = walk.take(e.Buzzed).seat
        walk.require(seat in walk.buzzers and not walk.paused, f"seat {seat} may not buzz")
        walk.require(not walk.seats[seat].timeouts, 'the rules give "stirred"')
        if not isinstance(ask(walk, Question.BUZZ_ANSWER, seat, *ANSWERS, e.Passed), str):
            judge(walk, board, seat, prize)
        walk.take(e.LockedOut, seat=seat)
        walk.seats[seat].locked_out = True
    raise Ended("unsolved")
