"""Which moves a seat may make. Refusals and the buttons on a screen both come from here."""

from collections.abc import Mapping
from functools import cache
from itertools import filterfalse

from spinword.game.board import Hidden
from spinword.game.moves import Verb
from spinword.game.play.toss_up import may_buzz
from spinword.game.refusal import Reason
from spinword.game.state import Game, Question, Stage
from spinword.game.wedges import WEDGES

OFFERED: dict[Question, tuple[Verb, ...]] = {
    Question.BUZZ_ANSWER: ("solve", "pass"),
    Question.ACTION: ("spin", "buy", "solve", "pass"),
    Question.CONSONANT: ("call", "buy", "solve", "pass"),
    Question.ANSWER: ("solve",),
    Question.LETTER: ("call", "pass"),
    Question.CHANCE: ("solve", "pass"),
    Question.ENVELOPE: ("pick", "pass"),
    Question.BONUS_LETTERS: ("letters", "pass"),
    Question.BONUS_ANSWER: ("solve", "pass"),
    **dict(offer for wedge in WEDGES.values() for offer in wedge.offers),
}

_INSTEAD = {
    Question.CONSONANT: Reason.CONSONANT_FIRST,
    Question.LETTER: Reason.LETTER_FIRST,
    Question.ANSWER: Reason.ANSWER_AWAITED,
    Question.BUZZ_ANSWER: Reason.ANSWER_AWAITED,
    Question.BONUS_ANSWER: Reason.ANSWER_AWAITED,
}


def legal_moves(game: Game) -> tuple[tuple[Verb, ...], ...]:
    """For each seat."""
    legal: list[tuple[Verb, ...]] = [()] * len(game.seats)
    if game.paused:
        pass
    elif game.question is Question.BUZZ:
        legal = [("buzz",) if may_buzz(game, seat) else () for seat in range(len(legal))]
    elif (seat := game.control) is not None:
        in_the_way = _in_the_way(game, seat).__contains__
        legal[seat] = tuple(filterfalse(in_the_way, OFFERED[game.question]))
    return tuple(legal)


def objection(game: Game, seat: int, verb: Verb) -> Reason | None:
    question = game.question
    if game.stage is Stage.SIGN_UP:
        return Reason.NOT_BEGUN
    if game.paused:
        return Reason.PAUSED
    if game.seats[seat].away:
        return Reason.AWAY
    if question is Question.DEAL:
        return Reason.BETWEEN_SEGMENTS
    if question is Question.BUZZ:
        if game.seats[seat].locked_out:
            return Reason.LOCKED_OUT
        if not may_buzz(game, seat):
            return Reason.NOT_TIED
        return None if verb == "buzz" else Reason.BUZZ_FIRST
    if verb == "buzz" and question is not Question.BUZZ_ANSWER:
        return Reason.NO_TOSS_UP
    if seat != game.control:
        return Reason.NOT_YOUR_TURN
    if verb in OFFERED[question]:
        return _in_the_way(game, seat).get(verb)
    if verb == "buy" and question is Question.LETTER:
        return None  # vowels are free here, and a player who says "buy" means to call one
    for wedge in WEDGES.values():
        if reason := wedge.objection(game, verb):
            return reason
    if verb == "call" and "spin" in OFFERED[question]:
        return Reason.SPIN_FIRST
    return _INSTEAD.get(question, Reason.NOT_NOW)


def _in_the_way(game: Game, seat: int) -> Mapping[Verb, Reason]:
    """What stops each move that this question would otherwise allow."""
    if game.stage is not Stage.ROUND:
        return {}
    assert game.board
    rules = game.rules
    return _in_a_round(
        game.board.hidden,
        rules.turns.open_with_spin and not game.playing.spun,
        not rules.turns.act_before_consonant and game.question is Question.CONSONANT,
        game.seats[seat].round_money < rules.money.vowel_price,
    )


@cache
def _in_a_round(
    hidden: Hidden, spin_owed: bool, consonant_owed: bool, poor: bool
) -> Mapping[Verb, Reason]:
    can_spin = hidden in (Hidden.BOTH, Hidden.CONSONANTS)
    stops = {} if can_spin else {"spin": Reason.NO_CONSONANTS_LEFT}
    if spin_owed and can_spin:
        stops["buy"] = stops["solve"] = Reason.OPEN_WITH_SPIN
    elif consonant_owed:
        stops["buy"] = stops["solve"] = Reason.CONSONANT_FIRST
    elif hidden in (Hidden.CONSONANTS, Hidden.NONE):
        stops["buy"] = Reason.NO_VOWELS_LEFT
    elif poor:
        stops["buy"] = Reason.CANNOT_AFFORD_VOWEL
    return stops
