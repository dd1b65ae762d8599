"""Choosing letters."""

from collections import Counter
from collections.abc import Set

from spinword.bots.perception import may_be_hidden
from spinword.bots.turn import Turn
from spinword.game.rules.alphabet import BLANK
from spinword.game.rules.schema import Bonus
from spinword.languages.dictionaries import no_dictionary
from spinword.solver import bonus_letters

_SHARP = 5  # a player with this much focus picks bonus letters to suit the board
_LONG_SHOT = 0.001  # no letter is ever quite ruled out


def odds_of(turn: Turn, kind: Set[str]) -> dict[str, float]:
    """The chance of a hit, for each letter of this kind that could be hidden."""
    odds = turn.seen.reading.letter_odds
    return {
        c: odds[c] + _LONG_SHOT
        for c in odds
        if c in kind and may_be_hidden(turn.view, turn.rules.letters, c)
    }


def best_odds(turn: Turn, kind: Set[str]) -> float:
    return max(odds_of(turn, kind).values(), default=0)


def known(turn: Turn, kind: Set[str]) -> dict[str, int]:
    """The hidden letters of this kind in the answer that the player has seen, with their tiles."""
    if not turn.seen.answer:
        return Counter()
    tiles = zip(turn.view.board, turn.seen.answer.text, strict=True)
    return Counter(letter for tile, letter in tiles if tile == BLANK and letter in kind)


def choose(turn: Turn, kind: Set[str]) -> str:
    if tiles := known(turn, kind):
        return max(tiles, key=tiles.__getitem__)
    shown = turn.rules.letters.letters_of(turn.view.board)
    missed = [c for c in turn.view.called if c in kind and c not in shown]
    if missed and turn.random.random() < turn.level.forgetful:
        return turn.random.choice(missed)
    counts = turn.seen.reading.letter_counts
    # Keeping the turn comes first; more tiles are a bonus.
    appeal = {c: odds * (2 + counts[c]) for c, odds in odds_of(turn, kind).items()}
    return _pick(turn, appeal)


def for_bonus(turn: Turn, bonus: Bonus) -> str:
    view = turn.view
    if turn.level.focus >= _SHARP and not no_dictionary(turn.rules.letters):
        return bonus_letters(
            view.board,
            category=view.category,
            given=bonus.given,
            consonants=bonus.consonants,
            vowels=bonus.vowels,
            vocabulary=turn.level.vocabulary,
            language=turn.rules.letters.language,
        )
    counts, chosen = turn.seen.reading.letter_counts, ""
    for kind in [turn.consonants] * bonus.consonants + [turn.vowels] * bonus.vowels:
        free = sorted(kind - set(bonus.given + chosen))
        chosen += _pick(turn, {letter: counts.get(letter, 0) + _LONG_SHOT for letter in free})
    return chosen


def _pick(turn: Turn, appeal: dict[str, float]) -> str:
    weights = [value**turn.level.focus for value in appeal.values()]
    return turn.random.choices(list(appeal), weights)[0]
