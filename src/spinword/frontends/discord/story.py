"""The host's lines on their way to a channel. None is let go until Discord has shown it.

Play by play stays on the board's message for a few moves. What people may want to scroll back to
(the commitment, each result, the proof, a ruling) is posted as messages of its own.
"""

from spinword.frontends.discord import words
from spinword.game import events as e
from spinword.host.api.room import Update
from spinword.show.scene import Line, Milestone

RECENT = 4
_MAX_REPLIES_WAITING = 40
_WORTH_KEEPING = (e.Announced, e.SegmentEnded, e.Won, e.Finished, e.Abandoned, e.Substituted)


class Story:
    def __init__(self, site: str) -> None:
        self.lasting: list[str] = []
        self.milestones: list[Milestone] = []  # that are among those
        self.replies: list[str] = []  # to typed commands; they wait for the game's own lines
        self._site = site
        self._shown: list[str] = []
        self._unshown: list[str] = []
        self._showing: list[str] = []  # in the edit that is on its way

    def take(self, update: Update) -> bool:
        """Tells whether it was worth keeping, in which case the board moves below it."""
        lines = self._plain(update.lines)
        self.milestones += [line.milestone for line in update.lines if line.milestone]
        if any(isinstance(event, _WORTH_KEEPING) for event in update.events):
            self.lasting += self._unshown + lines
            self._shown, self._unshown = [], []
            return True
        (self._unshown if update.scene else self.lasting).extend(lines)
        return False

    def put_first(self, missed: list[Line]) -> None:
        """Of what was never told, the part from before this story began."""
        ends = {line.milestone: end for end, line in enumerate(missed, 1) if line.milestone}
        if earlier := [each for each in ends if each not in self.milestones]:
            self.lasting[:0] = self._plain(missed[: ends[earlier[-1]]])
            self.milestones[:0] = earlier

    def _plain(self, lines: list[Line]) -> list[str]:
        return [part for line in lines for part in words.plain_lines(line.story, self._site)]

    def reply(self, text: str) -> None:
        """In a flood of commands, repeats are answered once and the excess not at all."""
        for line in words.plain_lines(text, self._site):
            if line not in self.replies and len(self.replies) < _MAX_REPLIES_WAITING:
                self.replies.append(line)

    def make_room(self, room: int) -> None:
        """Unshown lines that the board's message cannot hold become lasting ones."""
        spilt = len(self._unshown) - words.fitting(reversed(self._unshown), room)
        if spilt:
            self.lasting += self._unshown[:spilt]
            self._shown, self._unshown = [], self._unshown[spilt:]

    def show(self, room: int) -> list[str]:
        """The lines for the board's message. They count as shown unless `not_shown` follows."""
        lines = (self._shown + self._unshown)[-max(RECENT, len(self._unshown)) :]
        self._shown = lines[len(lines) - words.fitting(reversed(lines), room) :]
        self._showing, self._unshown = self._unshown, []
        return list(self._shown)

    def not_shown(self) -> None:
        if self._shown:
            self._shown = self._shown[: len(self._shown) - len(self._showing)]
            self._unshown = self._showing + self._unshown
        else:  # something worth keeping came meanwhile, and these belong before it
            self.lasting[:0] = self._showing
