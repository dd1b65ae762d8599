"""A contestant's move, or their silence, sent to the rule that it falls under."""

from typing import Literal

from spinword.game import events as e
from spinword.game import moves as m
from spinword.game.play import bonus, rounds, toss_up, turn
from spinword.game.play.draft import Play
from spinword.game.play.legal import objection
from spinword.game.refusal import Reason, Refusal
from spinword.game.state import ANSWER_AWAITED, Question, Stage
from spinword.game.wedges import BY_VERB


def make(play: Play, move: m.ContestantMove) -> None:
    seat, game = move.seat, play.game
    if isinstance(move, m.Buzz) and move.answer and game.question is Question.BUZZ_ANSWER:
        move = m.Solve(seat, move.answer)
    if reason := objection(game, seat, move.verb):
        raise Refusal(reason)
    if game.seats[seat].timeouts:
        play.emit(e.Stirred(seat))
    if game.seats[seat].dropped:
        play.emit(e.Connected(seat, True))
    match move:
        case m.Spin():
            turn.spin(play, seat, move.number)
        case m.Call():
            turn.call(play, seat, move.letter)
        case m.Buy():
            turn.buy(play, seat, move.letter)
        case m.Solve(answer=""):
            if game.question in ANSWER_AWAITED:
                raise Refusal(Reason.ANSWER_AWAITED)
            turn.commit_to_solving(play, seat)
        case m.Solve():
            _judge(play, seat, move.answer)
        case m.Buzz():
            toss_up.buzz(play, seat)
            if move.answer:
                _judge(play, seat, move.answer)
        case m.Pass():
            play.emit(e.Passed(seat))
            give_up(play, seat, "passed")
        case m.Pick():
            bonus.pick(play, move.label)
        case m.CallBonusLetters():
            bonus.call_letters(play, move.letters)
        case _:
            turn.go_on(play, seat, BY_VERB[move.verb].choose(play, seat, move.verb))


def _judge(play: Play, seat: int, answer: str) -> None:
    if not play.board.alphabet.spelling(answer):
        raise Refusal(Reason.EMPTY_ANSWER)
    answered(play, seat, "answer", answer, right=play.board.is_solved_by(answer))


def answered(play: Play, seat: int, how: str, answer: str, *, right: bool) -> None:
    if not right:
        play.emit(e.AnsweredWrong(seat, answer))
    match play.game.stage, right:
        case Stage.ROUND, True:
            rounds.win_round(play, seat, how, answer)
        case Stage.ROUND, False:
            rounds.lose_turn(play, seat, "wrong")
        case Stage.BONUS, True:
            bonus.win(play, seat, how, answer)
        case Stage.BONUS, False:
            play.ask_on_same_clock(Question.BONUS_ANSWER)
        case _, True:
            toss_up.win(play, seat, how, answer)
        case _:
            toss_up.lock_out(play, seat)


def give_up(play: Play, seat: int, cause: Literal["passed", "time", "left", "removed"]) -> None:
    """Passing, silence and leaving all forfeit whatever was asked."""
    question = play.game.question
    if play.game.stage is Stage.ROUND:
        rounds.lose_turn(play, seat, cause)
    elif question is Question.BUZZ_ANSWER:
        toss_up.lock_out(play, seat)
    elif question is Question.BONUS_ANSWER or play.game.seats[seat].away:
        bonus.lose(play)
    elif question is Question.ENVELOPE:
        bonus.pick_for_winner(play)
    else:
        bonus.start_clock(play)
