"""When the moves that nobody types are due: deadlines, and the warnings before them."""

import asyncio

from spinword.game.refusal import Refusal
from spinword.game.state import Question
from spinword.host.api import metrics
from spinword.host.api.room import Update
from spinword.host.room.announcer import Announcer, scene_of
from spinword.host.room.autoplay import Autoplay
from spinword.host.room.game_log import GameLog
from spinword.host.room.presence import Presence
from spinword.host.room.table import Table
from spinword.host.tasks import Tasks
from spinword.show import prompts
from spinword.show.scene import Line, Scene

# The node that saved the last move goes first, so that nodes seldom race for the next one.
_DEFER_MS = 400
# Waking this late means that the host was frozen or asleep, which must not cost a turn.
_OVERSLEPT_MS = 5000
# After a shorter stall, a move that was sent in time is still unread, and goes first.
_STALLED_MS, _READ_SECONDS = 250, 0.02
# A prompt that has not gone out by now was lost, and is given again.
_UNDELIVERED_MS = 120_000
RETRY_MS = 5000  # after an unexpected error, which must not leave a game with no clock


class Timers:
    def __init__(
        self, log: GameLog, presence: Presence, announcer: Announcer, auto: Autoplay, tasks: Tasks
    ) -> None:
        self._log, self._presence, self._announcer = log, presence, announcer
        self._auto, self._tasks = auto, tasks
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0
        self._due: int | None = None
        self._prompt = self._warned = (0, 0)

    def reschedule(self, update: Update | None = None, *, ours: bool = True) -> None:
        """After every change to the game."""
        chat, self._due = self._log.spec.chat, None
        if (table := self._log.live) is None or (chat and not self._presence.connected):
            return
        game, clock = table.game, table.game.clock
        last_prompt, self._prompt = self._prompt, (game.number, clock.prompt)
        if clock.deadline is None:
            return
        if chat and not clock.delivered:
            silent = update and not any(line.prompt for line in update.lines)
            if silent and self._prompt != last_prompt:
                self._auto.deliver(clock.prompt)
            self._set(table.moved_at + _UNDELIVERED_MS)
        else:
            defer = 0 if ours or chat else _DEFER_MS
            self._set(clock.deadline + defer - self._warning_ms(table))
            if game.had_computer and not game.hold:
                self._auto.cue_computers(table, defer)

    def stop(self) -> None:
        self._due = None
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _scene(self, table: Table) -> Scene:
        return scene_of(table, self._log.names, self._announcer.catalogue)

    def _warning_ms(self, table: Table) -> int:
        if not self._log.spec.chat or self._warned == self._prompt:
            return 0
        return prompts.warning_seconds(self._scene(table)) * 1000

    def _set(self, due: int) -> None:
        """Most moves put the deadline off, so a timer that is already set is left to run."""
        self._due = due
        if self._timer and self._timer_at <= due:
            return
        if self._timer:
            self._timer.cancel()
        self._timer_at = due
        seconds = (due - self._log.now()) / 1000
        self._timer = asyncio.get_running_loop().call_later(seconds, self._fire)

    def _fire(self) -> None:
        self._timer, log = None, self._log
        if self._due is None or log.troubled or (table := log.live) is None:
            return
        late, game = log.now() - self._due, table.game
        overslept = late > _OVERSLEPT_MS and not game.hold and game.question is not Question.JOIN
        if late < 0:
            self._set(self._due)
        elif overslept or (log.spec.chat and not game.clock.delivered):
            self._tasks.spawn(log.play(self._presence.roll_call))
        elif self._warning_ms(table):
            self._warned = self._prompt
            self._announcer.send(Update([Line(ask=prompts.warning(self._scene(table)))]))
            self.reschedule()
        else:
            self._tasks.spawn(self._expire(table, self._due))

    async def _expire(self, table: Table, due: int) -> None:
        try:
            if self._log.now() - due > _STALLED_MS:
                await asyncio.sleep(_READ_SECONDS)
                if self._due != due:
                    return
            await self._auto.expire(table)
        except Refusal:
            self.reschedule()
        except Exception:
            if self._due == due:
                self._set(self._log.now() + RETRY_MS)
            raise
        else:
            metrics.CLOCK_LATENESS.observe((self._log.now() - due) / 1000)
