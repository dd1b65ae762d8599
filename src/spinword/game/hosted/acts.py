"""What the person who runs a game may do. Between their acts, the usual rules play it.

A refusal that is this mode's own has a `case`, which names its line in the group `hosting`.
"""

from spinword.game import events as e
from spinword.game import moves as m
from spinword.game.play import attendance, bonus, contestant, rounds, rulings, toss_up
from spinword.game.play.deal import deal
from spinword.game.play.draft import Play
from spinword.game.play.running_order import abandon, next_segment, puzzle_in_play
from spinword.game.refusal import Reason, Refusal
from spinword.game.state import Game, Hosting, Phones, Question, Stage
from spinword.game.teams import is_team

MOST_SCORE = 100_000_000
# These keep a record within what the verifier will follow.
MOST_STEPS = 10_000
MOST_UNDONE = 500

# Nobody is away, and nothing waits for a connection.
_COMINGS_AND_GOINGS = (m.Connect, m.Recover, m.Leave, m.Back)


class HostedPlay(Play):
    """It starts no clock, and asks for one more Next where the game would end."""

    def __post_init__(self) -> None:
        # Time stands still, so that a long game brings no Final Spin.
        self.now = self.game.running_since or self.now

    def emit(self, event: e.Event) -> None:
        if isinstance(event, e.Asked):
            event = e.Asked(event.question, event.seat, 0, None)
        elif isinstance(event, e.Finished) and self.game.question is not Question.END:
            event = e.Asked(Question.END, None, 0, None)
        super().emit(event)


def _refusal(case: str) -> Refusal:
    return Refusal(Reason.NOT_NOW, case=case)


def begin(play: HostedPlay) -> None:
    if play.game.terms.prize_ppm or play.game.rules.crowd:
        raise _refusal("cannot_host")
    play.emit(e.Hosted())
    play.ask(Question.JOIN, None)


def phone_may(phones: Phones, move: m.ContestantMove) -> bool:
    return phones == "on" or (phones == "buzzers" and move == m.Buzz(move.seat))


def make(play: HostedPlay, hosting: Hosting, move: m.Move) -> None:
    match move:
        case _ if isinstance(move, _COMINGS_AND_GOINGS):
            pass
        case m.Join() if is_team(move.player):
            attendance.join(play, move)
        case m.Stop():
            abandon(play, "stopped")
        case m.SetPhones():
            if move.phones != hosting.phones:
                play.emit(e.PhonesSet(move.phones))
        case m.Undo():
            if not hosting.earlier or hosting.undone >= MOST_UNDONE:
                raise _refusal("undone_enough" if hosting.earlier else "nothing_to_undo")
            play.emit(e.Undone())
        case _ if play.game.stage is Stage.SIGN_UP:
            raise Refusal(Reason.NOT_BEGUN)
        case _ if hosting.steps >= MOST_STEPS:
            raise _refusal("too_long")
        case m.ContestantMove():
            if not phone_may(hosting.phones, move):
                raise _refusal("call_it_out")
            play.emit(e.Step(by_host=False))
            _for_team(play, move)
        case _:
            play.emit(e.Step(by_host=True))
            _act(play, move)


def _act(play: Play, move: m.Move) -> None:
    match move:
        case m.ForTeam():
            _for_team(play, move.move)
        case m.Deal():
            deal(play, move.puzzle)
        case m.Next() if play.game.question is Question.BUZZ:
            toss_up.show_tile(play)
        case m.Next() if play.game.question is Question.END:
            play.emit(e.Finished((0,) * len(play.game.seats)))
        case m.Judge():
            _judge(play, move.right)
        case m.GiveTurn():
            _give_turn(play, move.seat)
        case m.TurnLetter():
            _turn_letter(play, move.letter)
        case m.SetScore():
            _set_score(play, move)
        case m.ShowClue():
            rulings.show_clue(play)
        case m.GiveUp():
            _give_up(play)
        case _:
            raise Refusal(Reason.NOT_NOW)


def _check_seat(game: Game, seat: int) -> None:
    if not 0 <= seat < len(game.seats):
        raise _refusal("no_such_team")


def _for_team(play: Play, move: m.ContestantMove) -> None:
    _check_seat(play.game, move.seat)
    contestant.make(play, move)


def may_judge(game: Game) -> bool:
    """A team may call out the answer at any point in its turn."""
    choosing = game.question in (Question.ENVELOPE, Question.BONUS_LETTERS)
    return game.control is not None and not choosing


def _judge(play: Play, right: bool) -> None:
    if (seat := play.game.control) is None:
        raise _refusal("who_buzzed" if play.game.question is Question.BUZZ else "nobody_asked")
    if not may_judge(play.game):
        raise _refusal("choice_first")
    play.emit(e.Judged(seat, right))
    contestant.answered(play, seat, "judged", "", right=right)


def in_round(game: Game) -> bool:
    return game.stage is Stage.ROUND and puzzle_in_play(game)


def _give_turn(play: Play, seat: int) -> None:
    _check_seat(play.game, seat)
    if not in_round(play.game):
        raise _refusal("no_turn")
    if seat == play.game.control:
        raise _refusal("has_the_turn")
    play.emit(e.TurnGiven(seat))
    rounds.open_turn(play, seat)


def may_turn_letter(game: Game) -> bool:
    return in_round(game) or game.question in (Question.BUZZ, Question.BONUS_ANSWER)


def _turn_letter(play: Play, letter: str) -> None:
    """Nobody earns or pays for it, and the question stands."""
    game = play.game
    if not may_turn_letter(game):
        raise Refusal(Reason.NOT_NOW)
    board = play.board
    if len(letter) != 1 or letter not in board.alphabet.letters:
        raise Refusal(Reason.NOT_A_LETTER)
    play.emit(e.LetterTurned(letter, board.tiles_of(letter)))
    if game.stage is Stage.ROUND:
        rounds.announce_letters_left(play, board.hidden)
    play.ask(game.question, game.control)


def _set_score(play: Play, move: m.SetScore) -> None:
    """Once the totals have named a winner or a tie, they must go on bearing that out."""
    game = play.game
    _check_seat(game, move.seat)
    most_in_round = MOST_SCORE if in_round(game) else 0
    if not (0 <= move.banked <= MOST_SCORE and 0 <= move.round_money <= most_in_round):
        raise _refusal("bad_score")
    play.emit(e.ScoreSet(move.seat, move.banked, move.round_money))
    totals = [seat.banked for seat in play.game.seats]
    if game.winner is None and game.stage is Stage.TIEBREAK:
        raise _refusal("decided")
    if game.winner is not None and totals[game.winner] < max(totals):
        raise _refusal("decided")


def _give_up(play: Play) -> None:
    if not puzzle_in_play(play.game):
        raise Refusal(Reason.NO_PUZZLE)
    play.emit(e.GaveUp())
    if play.game.stage is Stage.BONUS:
        bonus.lose(play)
    elif play.game.stage is Stage.ROUND:
        play.end_segment("unsolved")
        next_segment(play)
    else:
        toss_up.end_unsolved(play)
