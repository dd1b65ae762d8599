"""Telling one move: what happened, the board if it is wanted, and who is up.

It reads only public events, the view after them and what has gone before, so it gives nothing away.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from spinword.game import events as e
from spinword.game.state import Question
from spinword.game.view import BoardShown
from spinword.show import answers
from spinword.show.line_files import english
from spinword.show.narration import crowd, hosted, race, segments, turns
from spinword.show.narration.memory import Memory
from spinword.show.narration.telling import Telling
from spinword.show.prompts import prompt
from spinword.show.scene import Line, Scene

_TELLERS = dict((*segments.TELLERS, *turns.TELLERS))  # an event that is not here goes untold
_CROWD_TELLERS = _TELLERS | dict(crowd.TELLERS)
_HOSTED_TELLERS = _TELLERS | dict(hosted.TELLERS)
_EXPLAINED = [key.partition(".")[2] for key in english("chat") if key.startswith("category.")]
_RESTARTS = frozenset((e.Held, e.ClockRestarted))


def narrate(
    events: Sequence[e.Event], scene: Scene, memory: Memory, now: int, *, boards: bool = True
) -> list[Line]:
    """A screen draws its own board, so it passes `boards=False`."""
    view, telling = scene.view, Telling(events, scene, memory, scene.catalogue)
    tellers = _CROWD_TELLERS if scene.rules.crowd else _HOSTED_TELLERS if view.phones else _TELLERS
    fresh = False
    for event in events:
        if (kind := type(event)) in tellers:
            tellers[kind](telling, event)
        if kind in _RESTARTS:
            fresh = telling.asks = True
        elif type(event) is e.Asked:
            fresh = event.deadline is not None
            telling.asks = type(events[0]) is not e.TileShown
    race.stakes(telling)
    if telling.has(BoardShown):
        _explain_category(telling)
    shown = boards and telling.board and answers.has_board(scene)
    board = answers.board(scene, misses=telling.misses) if shown else ""
    left = None if fresh or view.deadline is None else max(view.deadline - now, 0) // 1000
    ask = prompt(scene, left, new_turn=telling.new_turn) if telling.asks else ""
    if boards and view.control is not None and view.seats[view.control].computer and not view.hold:
        ask = ""  # nobody needs telling what a computer may type
    story = " ".join(telling.sentences)
    number = None if view.question is Question.NOTHING else view.prompt
    if board and ask and not scene.rules.crowd:
        return [*telling.lines, Line(story, board), Line(ask=ask, prompt=number)]
    if story or board or ask:
        return [*telling.lines, Line(story, board, ask, number)]
    return telling.lines


def _explain_category(t: Telling) -> None:
    """Comes last, to be next to the board."""
    category = t.scene.view.category
    if t.memory.is_new(category):
        for kind in _EXPLAINED:
            if _plain(category) in map(_plain, t.words[f"category_name.{kind}"]):
                t.say(f"category.{kind}")


@lru_cache(maxsize=256)
def _plain(category: str) -> list[str]:
    return re.findall(r"\w+", category.casefold().replace("&", " and "))
