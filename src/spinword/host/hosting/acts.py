"""From what a host presses to a move, and what there is to press."""

from collections.abc import Callable
from itertools import takewhile

import msgspec

from spinword.game import moves as m
from spinword.game.hosted import acts
from spinword.game.hosted.history import dealt_before
from spinword.game.play.legal import legal_moves
from spinword.game.play.running_order import puzzle_in_play
from spinword.game.refusal import Reason, Refusal
from spinword.game.state import Game, Phones, Question
from spinword.game.wedges import BY_VERB
from spinword.host.api.hosting import Act

_WAITING_FOR_NEXT = (Question.JOIN, Question.DEAL, Question.BUZZ, Question.END)
_BY_LETTER = {"call", "buy", "pick", "letters"}


def _asked(game: Game) -> int:
    if game.control is None:
        case = "who_buzzed" if game.question is Question.BUZZ else "nobody_asked"
        raise Refusal(Reason.NOT_NOW, case=case)
    return game.control


def _next(game: Game, act: Act) -> m.Move:
    if game.question is Question.DEAL and (puzzle := dealt_before(game)):
        return m.Deal(puzzle)
    if game.question not in _WAITING_FOR_NEXT:
        raise Refusal(Reason.NOT_NOW, case="still_in_play")
    return m.Next()


def _letter(game: Game, act: Act) -> m.Move:
    """A vowel is bought. Before the bonus round it is an envelope, and then all of the letters."""
    seat, alphabet = _asked(game), game.rules.letters
    if game.question is Question.ENVELOPE:
        return m.ForTeam(m.Pick(seat, alphabet.upper(act.text)))
    if game.question is Question.BONUS_LETTERS:
        return m.ForTeam(m.CallBonusLetters(seat, "".join(map(alphabet.called, act.text))))
    if not (letter := alphabet.called(act.text)):
        raise Refusal(Reason.NOT_A_LETTER)
    return m.ForTeam(m.Buy(seat, letter) if letter in alphabet.vowels else m.Call(seat, letter))


def _team(game: Game, act: Act) -> m.Move:
    buzzing = game.question is Question.BUZZ
    return m.ForTeam(m.Buzz(act.seat)) if buzzing else m.GiveTurn(act.seat)


def _phones(game: Game, act: Act) -> m.Move:
    try:
        return m.SetPhones(msgspec.convert(act.text, Phones))
    except msgspec.ValidationError:
        raise Refusal(Reason.NOT_NOW) from None


def _choice(game: Game, act: Act) -> m.Move:
    return m.ForTeam(m.Choose(_asked(game), act.do))


MOVES: dict[str, Callable[[Game, Act], m.Move]] = {
    "next": _next,
    "spin": lambda game, _: m.ForTeam(m.Spin(_asked(game), 1)),  # no number is better
    "letter": _letter,
    "pass": lambda game, _: m.ForTeam(m.Pass(_asked(game))),
    "right": lambda *_: m.Judge(right=True),
    "wrong": lambda *_: m.Judge(right=False),
    "team": _team,
    "turn-letter": lambda game, act: m.TurnLetter(game.rules.letters.called(act.text)),
    "score": lambda _, act: m.SetScore(act.seat, act.banked, act.round_money),
    "clue": lambda *_: m.ShowClue(),
    "give-up": lambda *_: m.GiveUp(),
    "undo": lambda *_: m.Undo(),
    "phones": _phones,
    "stop": lambda *_: m.Stop(),
    **dict.fromkeys(BY_VERB, _choice),
}


def stop_in_secret(game: Game) -> list[m.Move]:
    """Stopping shows the answer, so a puzzle that may be played again is first taken back.

    Where that takes more undoing than there is, the game refuses these moves, and shows nothing.
    """
    assert game.hosting
    states = (game, *reversed(game.hosting.earlier))
    return [*(m.Undo() for _ in takewhile(puzzle_in_play, states)), m.Stop()]


def possible(game: Game) -> list[str]:
    legal = () if game.control is None else legal_moves(game)[game.control]
    board = game.board if puzzle_in_play(game) else None
    holds = {
        "next": game.question in _WAITING_FOR_NEXT,
        "letter": not _BY_LETTER.isdisjoint(legal),
        "right": acts.may_judge(game),
        "wrong": acts.may_judge(game),
        "team": game.question is Question.BUZZ or acts.in_round(game),
        "turn-letter": acts.may_turn_letter(game),
        "score": game.seats,
        "clue": board and board.clue != board.puzzle.clue,
        "give-up": board,
        "undo": game.hosting and game.hosting.earlier,
        "phones": True,
        "stop": True,
    }
    return [*(do for do in MOVES if holds.get(do, do in legal)), "restart"]
