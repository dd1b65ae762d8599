"""The winner's bonus round."""

from functools import partial
from typing import NoReturn

from spinword.audit import hosted
from spinword.audit.board import Board
from spinword.audit.bookmarks import laps
from spinword.audit.record import quoted
from spinword.audit.waiting import ANSWERS, ask, judge, play_puzzle
from spinword.audit.walk import Ended, Walk
from spinword.game import events as e
from spinword.game.rules.schema import Bonus
from spinword.game.state import Question, Stage


def bonus_round(walk: Walk, rules: Bonus, winner: int) -> int:
    """Gives the satoshis that it adds."""
    walk.take(e.Staged, stage=Stage.BONUS, index=len(walk.rules.segments) - 1, round=walk.round)
    try:
        picked = _pick(walk, rules, winner) if rules.envelopes else None
    except Ended:  # the winner has gone
        return 0
    solver = play_puzzle(walk, partial(_puzzle, walk, rules, winner))
    worth = rules.prize
    if picked is not None:
        walk.take(e.EnvelopeOpened)
        left = list(rules.envelopes)
        places = range(len(left))
        envelopes = tuple(left.pop(walk.draw("envelope", len(left), place)) for place in places)
        walk.drawn(envelopes=envelopes, amount=envelopes[picked])
        worth += envelopes[picked]
    return worth if solver == winner else 0


def _pick(walk: Walk, rules: Bonus, winner: int) -> int:
    if isinstance(ask(walk, Question.ENVELOPE, winner, e.EnvelopePicked, e.Passed), str):
        return walk.take(e.EnvelopePicked, index=0, by_host=True).index
    index = walk.take(e.EnvelopePicked, by_host=False).index
    walk.require(0 <= index < len(rules.envelopes), f"there is no envelope {index}")
    return index


def _puzzle(walk: Walk, rules: Bonus, winner: int, board: Board) -> NoReturn:
    walk.take(e.BonusLettersShown, given=True, letters=rules.given, tiles=board.turn(rules.given))
    choice = ask(walk, Question.BONUS_LETTERS, winner, e.BonusLettersShown, e.Passed)
    if not isinstance(choice, str):
        letters = walk.take(e.BonusLettersShown, given=False).letters
        new = set(letters) - board.called
        chosen = (len(new & board.consonants), len(new & board.vowels))
        fair = chosen == (rules.consonants, rules.vowels) and len(letters) == sum(chosen)
        walk.require(fair, f"{quoted(letters)} is not a choice that the rules allow")
        walk.ruled(tiles=board.turn(letters))
    for _ in laps(walk):
        if isinstance(ask(walk, Question.BONUS_ANSWER, winner, *ANSWERS, e.Passed), str):
            break
        if isinstance(walk.peek(), e.LetterTurned):
            hosted.turn_letter(walk, board)
        else:
            judge(walk, board, winner, rules.prize if walk.rules.for_points else 0)
    raise Ended("unsolved")
