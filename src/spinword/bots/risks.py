"""Whether to bank or push on, and whether to take the risk that a special wedge offers."""

from math import prod

from spinword.bots.letters import known, odds_of
from spinword.bots.turn import Turn
from spinword.game.rules.alphabet import BLANK
from spinword.game.rules.schema import Bonus, Round
from spinword.game.rules.wheel import Wheel, value_of, wheel_for
from spinword.game.wedges import BY_VERB, WEDGES

_COMEBACK = 0.25  # the chance of still winning a round after losing the turn late in it
_IN_CONTROL = 0.55  # and of winning one from here, with the turn but not the answer
_CALLS_TO_SEE = 3  # letters that a rider must get right before the answer comes to them
_CONSONANT_SHARE = 0.6
_WHIM = 0.5


def pushes_on(turn: Turn) -> bool:
    """With the answer seen: is one more spin better than solving?"""
    tiles = known(turn, turn.consonants)
    if not tiles or not turn.seen.answer:
        return False
    wheel, stake, behind = _wheel(turn), turn.me.holding, _behind_at_the_end(turn)
    if behind is not None and behind < max(wheel.values) * sum(tiles.values()):
        return behind >= 0  # the game can still be won, and nothing else counts
    gain = sum(wheel.values) * max(tiles.values()) * turn.seen.answer.probability
    special = [WEDGES[name] for name in wheel.wedges if isinstance(name, str)]
    if all(seat.holding == seat.round_money for seat in turn.view.seats):
        prizes = [each.jackpot(turn.rules.wheel) for each in special if each.jackpot_once_a_round]
        gain += sum(prizes) * wheel.multiplier
    # A lost round costs this stake, and lets a rival bank theirs.
    theirs = max((seat.holding for seat in turn.rivals), default=0)
    keeps_turn = turn.me.free_spin or not turn.rivals
    lost = 0 if keeps_turn else 1 - _COMEBACK
    award = turn.rules.award * 2  # not won here, and won by a rival
    risk = sum(
        (stake if wedge.takes_money else lost * stake) + lost * (theirs + award)
        for wedge in special
        if wedge.ends_turn
    )
    return gain > risk * turn.level.caution


def holds_out(turn: Turn) -> bool:
    """In a speed-up: solving now would lose the game, and the consonants left could win it."""
    behind = _behind_at_the_end(turn)
    best = max(known(turn, turn.consonants).values(), default=0)
    return behind is not None and 0 <= behind < best * turn.view.rate


def _boards_express(turn: Turn) -> bool:
    if turn.seen.answer:
        return bool(known(turn, turn.consonants))  # they pay as on the wheel, with no risk
    if not turn.level.calculates:
        return turn.random.random() < _WHIM
    affords = turn.me.round_money >= turn.rules.money.vowel_price
    odds = odds_of(turn, turn.consonants | turn.vowels if affords else turn.consonants)
    survives = prod(sorted(odds.values())[-_CALLS_TO_SEE:])
    wheel, stake = _wheel(turn), turn.me.holding + turn.rules.award
    tiles = turn.view.board.count(BLANK) * _CONSONANT_SHARE
    riding = survives * (stake + tiles * turn.rules.wheel.express * wheel.multiplier)
    return riding > _IN_CONTROL * (stake + tiles / 2 * _mean_spin(wheel))


def _gambles(turn: Turn) -> bool:
    if not turn.level.calculates:
        return turn.random.random() < _WHIM
    view, rules, wheel, stake = turn.view, turn.rules.wheel, _wheel(turn), turn.me.holding
    wedge = BY_VERB["gamble"]
    hits = turn.rules.letters.letters_of(view.board).count(view.called[-1])
    rise = (wedge.jackpot(rules) - value_of(rules, wedge.look.name) * hits) * wheel.multiplier
    if turn.seen.answer and (behind := _behind_at_the_end(turn)) is not None:
        return 0 <= behind < rise
    the_turn = 0 if turn.me.free_spin or not turn.rivals else 2 * _mean_spin(wheel)
    return rise > stake + the_turn  # the chances are even


# A wedge's move that is not here is made whenever it is the first on offer.
CHOICES = {"express": _boards_express, "gamble": _gambles}


def _behind_at_the_end(turn: Turn) -> int | None:
    """In the last round, how far short of the leader solving now would leave this player."""
    view = turn.view
    last = view.final or all(isinstance(s, Bonus) for s in turn.rules.segments[view.segment + 1 :])
    if not (last and turn.level.calculates and turn.rivals):
        return None
    solved = turn.me.banked + turn.me.holding + turn.rules.award
    return max(seat.banked for seat in turn.rivals) - solved


def _wheel(turn: Turn) -> Wheel:
    segment = turn.rules.segments[turn.view.segment]
    assert isinstance(segment, Round)
    return wheel_for(turn.rules.wheel, segment)


def _mean_spin(wheel: Wheel) -> float:
    return sum(wheel.values) / len(wheel.values)
