"""A command on its way to its handler."""

from collections.abc import Collection

from msgspec import Struct

from spinword.game.refusal import Reason, Refusal
from spinword.game.rules.alphabet import ENGLISH, Alphabet
from spinword.host.api.people import Person
from spinword.host.api.room import Reply, Seen
from spinword.host.room.room import Room
from spinword.show.catalogue import Catalogue
from spinword.show.scene import Line
from spinword.show.understanding.words import words_in


class Request(Struct, frozen=True, gc=False):
    room: Room
    person: Person
    player: str
    name: str
    argument: str
    private: bool = False
    seen: Seen | None = None
    alphabet: Alphabet = ENGLISH

    @property
    def lines(self) -> Catalogue:
        return self.room.announcer.catalogue

    @property
    def plain(self) -> str:
        """The argument, for comparing with the words that a command knows."""
        return self.argument.lower().strip(" .!")

    def keyword(self, among: Collection[str], typed: str | None = None) -> str:
        """Which of these the argument, or that part of it, means. Or else itself, in lower case."""
        return words_in(self.alphabet).keyword(self.plain if typed is None else typed, among)

    def text(self, key: str, /, **fields: object) -> str:
        return self.lines.say(key, **fields)

    def reply(self, key: str, /, **fields: object) -> Reply:
        return Reply([self.room.announcer.line(key, **fields)])

    def refuse(self, key: str, /, **fields: object) -> Reply:
        """In a line of its own, for what no `Reason` puts into words."""
        reason = self.text(key, **fields)
        line = self.room.announcer.line("refusal.line", name=self.person.shown_name, reason=reason)
        return Reply([line], Reason.NOT_NOW)

    def decline(self, key: str) -> Reply:
        """As `refuse`, for a line that is whole without the speaker's name."""
        return Reply(self.reply(key).lines, Reason.NOT_NOW)

    def check_operator(self) -> None:
        if not self.person.operator:
            raise Refusal(Reason.OPERATORS_ONLY)

    def reply_privately(self, key: str, /, **fields: object) -> Reply:
        return Reply([Line(self.text(key, **fields), private=True)])
