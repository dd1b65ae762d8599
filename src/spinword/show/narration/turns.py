"""How the host tells a turn: spins, letters, answers and the special wedges."""

from collections.abc import Iterable
from functools import lru_cache

from spinword.game import events as e
from spinword.game.rules.wheel import Wedge
from spinword.game.state import Question, Stage
from spinword.game.wedges import BY_QUESTION, WEDGES
from spinword.game.wedges.wedge import SpecialWedge, Told
from spinword.show.narration.telling import Telling, on


@lru_cache(maxsize=256)
def _top_of(wheel: tuple[Wedge, ...]) -> int:
    return max(wedge for wedge in wheel if isinstance(wedge, int))


def wedge_name(t: Telling, wedge: Wedge) -> str:
    if isinstance(wedge, int):
        return t.scene.money(wedge)
    return t.scene.say(f"wedge.{wedge.replace('-', '_')}")


def spun(t: Telling, event: e.Spun) -> None:
    scene, wedge, number = t.scene, event.wedge, event.number
    if event.seat is None:
        by_host = [each for each in t.events if isinstance(each, e.Spun) and each.seat is None]
        if event is by_host[0]:
            t.say("speed_up.explained")
            t.new_line()
        key = "speed_up.spin" if isinstance(wedge, int) else "speed_up.spin_again"
        t.say(key, number=number, wedge=wedge_name(t, wedge))
        return
    name, value = scene.called(event.seat), scene.money(event.value)
    if isinstance(wedge, int):
        key = "spin.top" if wedge == _top_of(scene.view.wheel) else "spin.money"
        t.say(key, name=name, number=number, value=value)
    else:
        key = f"spin.{wedge.replace('-', '_')}"
        if not t.memory.is_new(wedge) and f"{key}_again" in scene.catalogue:
            key += "_again"
        more = {k: t.words.text(v) for k, v in WEDGES[wedge].words(scene.rules.wheel).items()}
        t.say(key, name=name, number=number, value=value, **more)


def _called(t: Telling, event: e.Called) -> None:
    if not event.tiles:
        _missed(t, event)
        return
    t.board, t.misses = True, t.scene.view.speed_up
    count = t.words.appearances(len(event.tiles), event.letter)
    key = "letter.free" if not event.earned else "letter.many" if event.tiles[2:] else "letter.hit"
    t.say(key, name=t.scene.called(event.seat), count=count, money=t.scene.money(event.earned))
    if wedge := BY_QUESTION.get(t.scene.view.question):
        _special(t, event, [wedge])


def _special(t: Telling, event: e.Event, wedges: Iterable[SpecialWedge] = WEDGES.values()) -> None:
    scene = t.scene
    told = Told(t.events, scene.rules.wheel, scene.view.rate)
    for wedge in wedges:
        for key, fields in wedge.tell(event, told):
            words = {
                k: t.words.text(v) if isinstance(v, str) else scene.money(v)
                for k, v in fields.items()
            }
            t.say(key, name=scene.called(getattr(event, "seat", None)), **words)


def _vowel_bought(t: Telling, event: e.VowelBought) -> None:
    price = t.scene.money(event.price)
    t.say("letter.bought", name=t.scene.called(event.seat), letter=event.letter, price=price)
    if event.tiles:
        t.board = True
        t.say("letter.vowels", count=t.words.appearances(len(event.tiles), event.letter))
    else:
        _missed(t, event)


def _missed(t: Telling, event: e.Called | e.VowelBought) -> None:
    key = "letter.repeat" if event.repeat else "letter.miss"
    t.say(key, name=t.scene.called(event.seat), letter=event.letter)


def _letters_left(t: Telling, event: e.LettersLeft) -> None:
    if not t.has(e.Solved):
        t.say(f"left.{event.hidden}")


def _host_showed(t: Telling, event: e.HostShowed) -> None:
    t.say("turn.stalled", letter=event.letter)
    t.board = True


def _answered_wrong(t: Telling, event: e.AnsweredWrong) -> None:
    group = "bonus" if t.scene.view.question is Question.BONUS_ANSWER else "turn"
    key = f"{group}.wrong" if event.text else f"{group}.not_it"
    t.say(key, name=t.scene.called(event.seat), answer=t.scene.rules.letters.upper(event.text))


def _gave_up(t: Telling, event: e.Passed | e.TimedOut) -> None:
    key = "turn.passed" if isinstance(event, e.Passed) else "turn.time"
    t.say(key, name=t.scene.called(event.seat))
    t.board = t.scene.view.stage is Stage.BONUS


def _turn_ended(t: Telling, event: e.TurnEnded) -> None:
    """After a pass in a speed-up, the board has only just been shown."""
    t.board |= not (t.scene.view.speed_up and t.has(e.Passed))
    t.misses = t.new_turn = True


def _locked_out(t: Telling, event: e.LockedOut) -> None:
    if not t.has(e.SegmentEnded):
        t.say("toss_up.locked_out", name=t.scene.called(event.seat))
        t.board = True


def _tile_shown(t: Telling, event: e.TileShown) -> None:
    t.board = True


TELLERS = (
    on(e.Spun, spun),
    on(e.Called, _called),
    on(e.VowelBought, _vowel_bought),
    on(e.LettersLeft, _letters_left),
    on(e.HostShowed, _host_showed),
    on(e.AnsweredWrong, _answered_wrong),
    on(e.Passed, _gave_up),
    on(e.TimedOut, _gave_up),
    on(e.TurnEnded, _turn_ended),
    on(e.Buzzed, lambda t, event: t.say("toss_up.buzz", name=t.scene.called(event.seat))),
    on(e.LockedOut, _locked_out),
    on(e.TileShown, _tile_shown),
    *(on(kind, _special) for wedge in WEDGES.values() for kind in wedge.public),
)
