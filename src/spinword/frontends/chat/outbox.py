"""What a channel has yet to be told, and in what order.

The story of a game is never dropped or reordered. A board, a prompt or a toss-up tile is dropped
once a newer one makes it untrue, and the prompt's number passes to whatever replaced it.
"""

import logging
import math
from collections.abc import Callable
from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from spinword.frontends.chat.summary import Note, Summary
from spinword.game.events import SegmentEnded, TileShown
from spinword.game.state import Question
from spinword.host.api.room import Update
from spinword.show.scene import Line, Milestone

log = logging.getLogger(__name__)

MAX_REPLIES = 40  # in each lane
_PATIENCE = 8  # lines' worth of time before a waiting reply goes ahead of the game, once
_ECHO = 6  # and before the same answer is given again
SUMMARY_SECONDS = 10

# A platform's way to fit lines into as few messages as it can, for a reader or ("") the channel.
Layout = Callable[[list[Line], str], list[str]]


class Lane(IntEnum):
    GAME = 0
    CONTESTANTS = 1  # refusals to players, and whatever operators are told
    SUMMARY = 2  # joins, refusals and the like
    ANSWERS = 3  # help, rules, board and score
    OTHERS = 4
    AUDIENCE = 5  # replies to private guesses


_PATIENT = (Lane.SUMMARY, Lane.AUDIENCE)  # these never go ahead of the game


class Outgoing(Struct, frozen=True):
    """One message, ready to send."""

    text: str
    to: str = ""  # a person's name, if it is not for the channel
    prompt: int | None = None
    tile: bool = False
    milestone: Milestone | None = None


class Waiting(Struct, eq=False):
    line: Line
    to: str = ""
    due: float = 0
    tile: bool = False
    # A board or a score is worded when its turn comes, so that it is never behind the game.
    reword: Callable[[], Line] | None = None
    milestone: Milestone | None = None

    @property
    def gist(self) -> tuple[str, str, str]:
        return self.to, self.line.story, self.line.board


class Outbox:
    def __init__(self, rate: float, summary: Summary, told: Callable[[Milestone], None]) -> None:
        self.rate, self._summary, self._told = rate, summary, told
        self.buzzes = 0  # read but not yet ruled on; no tile goes out meanwhile
        self._lanes: dict[Lane, list[Waiting]] = {lane: [] for lane in Lane}
        self._served = dict.fromkeys(Lane, -math.inf)
        self._last_lane = Lane.GAME
        self._begun: list[Outgoing] = []  # the rest of a line that took several messages
        self._answered: dict[tuple[str, str, str], float] = {}
        self._moment: object = None

    def tell(self, update: Update) -> None:
        game = self._lanes[Lane.GAME]
        if update.sequence == 1:
            self._summary.drop_outdated()
        if any(isinstance(event, SegmentEnded) for event in update.events):
            self._lanes[Lane.AUDIENCE].clear()  # the channel now hears who had it
        if update.scene:
            view = update.scene.view
            moment = (view.game, view.prompt, view.question is Question.NOTHING)
            if moment != self._moment:
                self._moment = moment
                self._begun = [replace(outgoing, prompt=None) for outgoing in self._begun]
                for old in game:
                    board = "" if old.tile else old.line.board
                    old.line = Line(old.line.story, board)
        tile = any(isinstance(event, TileShown) for event in update.events)
        for line in update.lines:
            for old in game:
                was = old.line
                kept = Line(was.story, "" if line.board else was.board, "" if line.ask else was.ask)
                if kept.ask == was.ask and kept.text:
                    kept = replace(kept, prompt=was.prompt)
                elif line.prompt is None:
                    line = replace(line, prompt=was.prompt)
                old.line = kept
            game.append(Waiting(line, tile=tile and not line.story, milestone=line.milestone))
        game[:] = [each for each in game if each.line.text]

    def reply(self, lane: Lane, reply: Waiting, now: float) -> None:
        waiting = self._lanes[lane]
        if lane is Lane.AUDIENCE:  # a newer guess has replaced the older
            waiting[:] = [each for each in waiting if each.to != reply.to]
        if any(o.gist == reply.gist or (o.reword and o.reword == reply.reword) for o in waiting):
            return
        if len(waiting) >= MAX_REPLIES:
            log.info("A reply was left out: %d were waiting already", MAX_REPLIES)
            del waiting[0]
        reply.due = max(now, self._answered.get(reply.gist, now))
        waiting.append(reply)

    def sum_up(self, note: Note, now: float) -> None:
        """The first in a quiet spell is due at once."""
        self._summary.add(note)
        self._plan_summary(now)

    def _plan_summary(self, now: float) -> None:
        if self._summary and not (waiting := self._lanes[Lane.SUMMARY]):
            due = max(now, self._served[Lane.SUMMARY] + SUMMARY_SECONDS)
            waiting.append(Waiting(Line(), due=due, reword=self._summary.take))

    def put_back(self, outgoing: Outgoing) -> None:
        """The platform refused it. A tile is left to the next one, as a buzz may come first."""
        if not outgoing.tile:
            self._begun.insert(0, outgoing)

    def readdress(self, name: str, new_name: str | None) -> None:
        """A private reply follows its reader, and is never left for the name's next owner."""
        self._begun = [outgoing for outgoing in self._begun if outgoing.to != name]
        for waiting in self._lanes.values():
            for each in [each for each in waiting if each.to == name]:
                if new_name:
                    each.to = new_name
                else:
                    waiting.remove(each)

    def clear(self) -> None:
        self._begun.clear()
        self._summary.clear()
        for waiting in self._lanes.values():
            waiting.clear()

    def urgency(self, now: float) -> Lane | None:
        """Of the next message, if there is one. An overdue reply counts as a game line."""
        if self._begun:
            return Lane.GAME
        lane = self._next_lane(now)
        return Lane.GAME if lane and self._overdue(lane, now) else lane

    @property
    def warns(self) -> bool:
        """Whether the game's next line is about a clock that is running already."""
        game = self._lanes[Lane.GAME]
        return bool(game and game[0].line.ask and game[0].line == Line(ask=game[0].line.ask))

    def next_due(self, now: float) -> float:
        """When a reply that is being held back may go."""
        dues = (each.due for lane in self._lanes.values() for each in lane if each.due > now)
        return min(dues, default=math.inf)

    def take(self, now: float, layout: Layout, backlog: int) -> Outgoing:
        """Once `urgency` has said that there is one. Over `backlog` lines, they are merged."""
        if not self._begun:
            lane = self._next_lane(now)
            assert lane is not None
            self._served[lane], self._last_lane = now, lane
            self._begun = self._pack(lane, now, layout, backlog)
            self._plan_summary(now)
        if milestone := self._begun[0].milestone:
            self._told(milestone)
        return self._begun.pop(0)

    def _ready(self, lane: Lane, now: float) -> list[Waiting]:
        return [
            each
            for each in self._lanes[lane]
            if each.due <= now and not (self.buzzes and (each.tile or each.reword))
        ]

    def _overdue(self, lane: Lane, now: float) -> bool:
        since = max(self._ready(lane, now)[0].due, self._served[lane])
        return lane not in _PATIENT and now - since > _PATIENCE / self.rate

    def _next_lane(self, now: float) -> Lane | None:
        lanes = [lane for lane in Lane if self._ready(lane, now)]
        if Lane.GAME in lanes and self._last_lane is not Lane.GAME:
            return Lane.GAME
        overdue = [lane for lane in lanes if lane and self._overdue(lane, now)]
        return next(iter(overdue + lanes), None)

    def _pack(self, lane: Lane, now: float, layout: Layout, backlog: int) -> list[Outgoing]:
        ready = self._ready(lane, now)
        first, taken = ready[0], ready[:1]
        if first.reword:
            first.line = first.reword()
        texts = layout([first.line], first.to)
        if lane is Lane.ANSWERS:
            self._answered = {gist: due for gist, due in self._answered.items() if due > now}
            self._answered[first.gist] = now + _ECHO / self.rate
        elif len(ready) > backlog:
            for each in ready[1:]:
                merged = layout([one.line for one in (*taken, each)], first.to)
                if len(merged) > 1 or each.to != first.to:
                    break
                texts, taken = merged, [*taken, each]
        for each in taken:
            self._lanes[lane].remove(each)
        prompts = [each.line.prompt for each in taken if each.line.prompt is not None]
        *leading, last = texts or [""]
        messages = [Outgoing(text, first.to) for text in leading]
        prompt = prompts[-1] if prompts else None
        milestone = max((each.milestone for each in taken if each.milestone), default=None)
        return [*messages, Outgoing(last, first.to, prompt, first.tile, milestone)]
