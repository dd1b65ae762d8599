"""A crowd's game. Each vote's count, and that somebody had the answer, are the host's word."""

from functools import partial
from typing import NoReturn

from spinword.audit.board import Board
from spinword.audit.rounds import spin, wheel_of
from spinword.audit.waiting import play_puzzle, wait
from spinword.audit.walk import Ended, Walk
from spinword.game import events as e
from spinword.game.rules.schema import Crowd
from spinword.game.state import Question, Stage


def crowd_game(walk: Walk, rules: Crowd) -> None:
    walk.take(e.Began)
    walk.begun = True
    while walk.round < rules.puzzles and walk.silent_votes < rules.silent_votes:
        walk.round += 1
        walk.take(e.Staged, stage=Stage.ROUND, index=0, round=walk.round)
        play_puzzle(walk, partial(_puzzle, walk, rules))
    walk.take(e.Finished, prizes=())


def _puzzle(walk: Walk, rules: Crowd, board: Board) -> NoReturn:
    wheel = wheel_of(walk, rules)
    while board.hidden and walk.silent_votes < rules.silent_votes:
        spin(walk, wheel, None)
        if isinstance(wait(walk, Question.VOTE, e.Voted, e.CrowdSolved), e.CrowdSolved):
            walk.take(e.CrowdSolved)
            walk.silent_votes = 0
            wait(walk, Question.LAST_ANSWERS, e.SegmentEnded)
            raise Ended("solved")
        _vote(walk, board)
    raise Ended("unsolved")


def _vote(walk: Walk, board: Board) -> None:
    voted = walk.take(e.Voted)
    votes = voted.votes
    walk.require(not walk.hold, "the clock was stopped")
    uncalled = board.letters - board.called
    walk.require(votes.keys() <= uncalled, "a vote is for a letter not yet called")
    walk.require(all(count > 0 for count in votes.values()), "each letter listed has a vote")
    popular = [letter for letter, count in votes.items() if count == max(votes.values())]
    level = sorted(popular or set(board.hidden.values()))
    walk.drawn(letter=level[walk.draw("vote", len(level), walk.draws["wheel"] - 1)])
    walk.ruled(tiles=board.turn(voted.letter))
    walk.silent_votes = 0 if votes else walk.silent_votes + 1
