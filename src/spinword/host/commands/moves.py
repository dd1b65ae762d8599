"""From a command's argument to a move.

A malformed argument is passed on, so that the game can first say whose turn it is.
"""

from collections.abc import Callable, Sequence

from msgspec import Struct

from spinword.game import moves as m
from spinword.game.play.rulings import acceptable
from spinword.game.refusal import Reason, Refusal
from spinword.game.rules.alphabet import ENGLISH, Alphabet
from spinword.game.state import COLOURS, Game
from spinword.show.understanding.arguments import Typed
from spinword.show.understanding.words import words_in
from spinword.text import one_line

MAX_PHRASE = 64
_PUNCTUATION = " .,!?'\"‘’“”#()<>[]"


class Said(Struct, frozen=True, gc=False):
    game: Game
    names: Callable[[], Sequence[str]]  # by seat
    speaker: int | None  # their seat
    text: str

    @property
    def seat(self) -> int:
        if self.speaker is None:
            raise Refusal(Reason.NOT_PLAYING)
        return self.speaker

    @property
    def bare(self) -> str:
        return self.text.strip(_PUNCTUATION)

    @property
    def typed(self) -> Typed:
        return Typed(self.text, self.game.board.pattern if self.game.board else "", self.game.rules)

    @property
    def answer(self) -> str:
        return self.typed.answer()


MoveMaker = Callable[[Said], m.Move]


def by_seat(move: Callable[[int], m.Move]) -> MoveMaker:
    return lambda said: move(said.seat)


def by_anyone(move: Callable[[], m.Move]) -> MoveMaker:
    return lambda _: move()


def choose(choice: str) -> MoveMaker:
    return lambda said: m.Choose(said.seat, choice)


def spin(said: Said) -> m.Move:
    return m.Spin(said.seat, said.typed.number())


def call(said: Said) -> m.Move:
    return m.Call(said.seat, said.typed.letter())


def buy(said: Said) -> m.Move:
    return m.Buy(said.seat, said.typed.letter())


def solve(said: Said) -> m.Move:
    return m.Solve(said.seat, said.answer)


def buzz(said: Said) -> m.Move:
    return m.Buzz(said.seat, said.answer if said.bare else "")


def pick(said: Said) -> m.Move:
    return m.Pick(said.seat, said.typed.letter() or said.bare.replace(" ", "").upper())


def letters(said: Said) -> m.Move:
    return m.CallBonusLetters(said.seat, said.typed.bonus_letters())


def stir(said: Said) -> m.Move:
    if not said.text:
        raise Refusal(Reason.STIR_USAGE)
    return m.AddPhrase(said.seat, phrase_in(said.text))


def accept(said: Said) -> m.Move:
    """The last wrong answer, or a player's last, or the one with this number."""
    if not said.text or said.text.isdecimal():
        return m.Accept(int(said.text or 0))
    if (seat := seat_named(said.text, said.names(), said.game.rules.letters)) is None:
        raise Refusal(Reason.WHO, said.text)
    theirs = [number for number, wrong in acceptable(said.game).items() if wrong.seat == seat]
    if not theirs:
        raise Refusal(Reason.NO_WRONG_ANSWER)
    return m.Accept(theirs[-1])


def phrase_in(text: str) -> str:
    if len(phrase := one_line(text)) > MAX_PHRASE:
        raise Refusal(Reason.TOO_LONG, str(MAX_PHRASE))
    return phrase


def bare_name(typed: str) -> str:
    return typed.strip("@:, ")


def seat_named(name: str, names: Sequence[str], alphabet: Alphabet = ENGLISH) -> int | None:
    """By the player's name, a computer's first name, or the podium's colour."""
    for known in (names, [each.removesuffix(" (bot)") for each in names]):
        for seat, each in enumerate(known):
            if each.casefold() == bare_name(name).casefold():
                return seat
    colour = words_in(alphabet).keyword(bare_name(name), COLOURS)
    return COLOURS.index(colour) if colour in COLOURS[: len(names)] else None


def split_sub(argument: str, names: Sequence[str], alphabet: Alphabet) -> tuple[int, str]:
    """OLD's seat, and NEW. Either name may hold spaces."""
    words = argument.split()
    if len(words) < 2:
        raise Refusal(Reason.SUB_USAGE)
    for cut in range(len(words) - 1, 0, -1):
        if (seat := seat_named(" ".join(words[:cut]), names, alphabet)) is not None:
            return seat, " ".join(words[cut:])
    raise Refusal(Reason.WHO, words[0])
