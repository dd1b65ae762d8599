"""How a game that a person runs is told, where that differs."""

from spinword.game import events as e
from spinword.game.state import Question
from spinword.show.narration import turns
from spinword.show.narration.telling import Telling, on
from spinword.show.scores import standings


def _step(t: Telling, event: e.Step) -> None:
    """The last puzzle is told as the last, though the game waits for one more Next."""
    t.asks = True
    if t.scene.view.question is Question.END:
        t.events = [*t.events, e.Finished(())]


def _spun(t: Telling, event: e.Spun) -> None:
    """Nobody names a number when the host spins for them."""
    if event.seat is None or e.Step(by_host=False) in t.events:
        turns.spun(t, event)
    else:
        wedge = turns.wedge_name(t, event.wedge)
        t.say("hosting.spun", name=t.scene.called(event.seat), wedge=wedge)


def _turn_given(t: Telling, event: e.TurnGiven) -> None:
    t.say("hosting.turn_given", name=t.scene.called(event.seat))


def _letter_turned(t: Telling, event: e.LetterTurned) -> None:
    t.say("hosting.letter_turned" if event.tiles else "hosting.letter_absent", letter=event.letter)


def _score_set(t: Telling, event: e.ScoreSet) -> None:
    t.say("hosting.score_set", name=t.scene.called(event.seat), money=t.scene.money(event.banked))


def _undone(t: Telling, event: e.Undone) -> None:
    t.say("hosting.undone")
    t.asks = True


def _phones_set(t: Telling, event: e.PhonesSet) -> None:
    t.say(f"hosting.phones_{event.phones}")
    t.asks = True


def _finished(t: Telling, event: e.Finished) -> None:
    t.sentences.append(standings(t.scene))
    t.say("hosting.over")


TELLERS = (
    on(e.Announced, lambda t, _: t.say("hosting.welcome")),
    on(e.Step, _step),
    on(e.Spun, _spun),
    on(e.TurnGiven, _turn_given),
    on(e.LetterTurned, _letter_turned),
    on(e.ScoreSet, _score_set),
    on(e.Undone, _undone),
    on(e.PhonesSet, _phones_set),
    on(e.Finished, _finished),
)
