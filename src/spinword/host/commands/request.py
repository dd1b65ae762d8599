"""A command on its way to its handler."""

from msgspec import Struct

from spinword.game.refusal import Reason, Refusal
from spinword.host.api.people import Person
from spinword.host.api.room import Reply, Seen
from spinword.host.room.room import Room
from spinword.show.catalogue import Catalogue
from spinword.show.scene import Line


class Request(Struct, frozen=True, gc=False):
    room: Room
    person: Person
    player: str
    name: str
    argument: str
    private: bool = False
    seen: Seen | None = None

    @property
    def lines(self) -> Catalogue:
        return self.room.announcer.catalogue

    @property
    def plain(self) -> str:
        """The argument, for comparing with the words that a command knows."""
        return self.argument.lower().strip(" .!")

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
