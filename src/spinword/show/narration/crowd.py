"""How the host tells a crowd's game: one line for each vote, however many took part."""

from spinword.game import events as e
from spinword.game.state import Question
from spinword.game.view import BoardShown
from spinword.show.narration.telling import Telling, on


def _board_shown(t: Telling, event: BoardShown) -> None:
    view, rules = t.scene.view, t.scene.rules.crowd
    assert rules
    t.say("crowd.puzzle", number=view.round, puzzles=rules.puzzles)
    if view.round == 1:
        t.say("crowd.how", pause=t.words.duration(rules.pause_seconds))
    t.board = True


def _voted(t: Telling, event: e.Voted) -> None:
    found = t.words.appearances(len(event.tiles), event.letter)
    votes, total = event.votes.get(event.letter, 0), sum(event.votes.values())
    if not total:
        key = "no_votes"
    elif list(event.votes.values()).count(votes) > 1:
        key = "tied"
    else:
        key = "unanimous" if votes == total else "voted"
    number = t.words.number
    t.say(f"crowd.{key}", letter=event.letter, votes=number(votes), total=number(total))
    t.say("crowd.found" if event.tiles else "crowd.missed", found=found)
    t.board = t.misses = t.scene.view.question is Question.VOTE


def _segment_ended(t: Telling, event: e.SegmentEnded) -> None:
    key = event.ending if event.ending in ("solved", "skipped") else "unsolved"
    stopped = event.ending == "abandoned"  # when somebody may have had it
    t.say("ended.abandoned" if stopped else f"crowd.{key}", answer=event.answer)


def _finished(t: Telling, event: e.Finished) -> None:
    silent = any(isinstance(each, e.Voted) and not each.votes for each in t.events)
    t.say("crowd.deserted" if silent else "crowd.over")


def _clock_restarted(t: Telling, event: e.ClockRestarted) -> None:
    t.say("game.resumed")
    t.board = t.misses = True


def _untold(t: Telling, event: e.Event) -> None:
    pass


# In a crowd's game these take the place of the usual tellers.
TELLERS = (
    on(BoardShown, _board_shown),
    on(e.Voted, _voted),
    on(e.SegmentEnded, _segment_ended),
    on(e.Finished, _finished),
    on(e.ClockRestarted, _clock_restarted),
    *((kind, _untold) for kind in (e.Began, e.Staged, e.Spun)),
)
