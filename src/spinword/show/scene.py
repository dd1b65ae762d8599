"""What the narrator is given, and what it gives back."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from spinword.game.rules.schema import RuleSet
from spinword.game.teams import is_team
from spinword.game.view import View
from spinword.show.catalogue import Catalogue
from spinword.show.team_names import as_one_team

# A line, and what is said in its place in such a game.
_FOR_POINTS = {
    "abandoned.away": "for_points.away",
    "abandoned.disconnected": "for_points.disconnected",
    "abandoned.stopped": "owned.stopped",
    "game.stirred": "for_points.stirred",
    "help.sign_up": "for_points.sign_up",
    "refusal.no_more_phrases": "for_points.no_more_phrases",
}
_UNTIMED = {
    "game.resumed": "untimed.resumed",
    "hint.answer": "untimed.hint",
    "prompt.bonus_answer": "untimed.bonus_answer",
    "special.boarded": "untimed.boarded",
}

Milestone = tuple[int, int]  # the game and sequence of a move that a chat must not miss


class Line(Struct, frozen=True, gc=False):
    """One line of chat, in parts, so that a queue can drop the parts that have gone stale."""

    story: str = ""  # what happened: never dropped
    board: str = ""  # stale once a newer board is queued; alone, it is a toss-up tile
    ask: str = ""  # who is up, what they may do, how long they have: stale at the next prompt
    prompt: int | None = None  # report this to the room once the line has really been sent
    private: bool = False  # a reply that only the speaker should see
    key: str = ""  # of a reply's wording, with its fields, so that many can be summed up in one
    fields: tuple[tuple[str, object], ...] = ()
    milestone: Milestone | None = None  # whose story it ends: report it once the line has gone

    @property
    def text(self) -> str:
        return " ".join([part for part in (self.story, self.board, self.ask) if part])


class Proof(Struct, frozen=True, gc=False):
    seed: str
    events_hash: str


class Scene(Struct, frozen=True, gc=False):
    """One moment of a game, as the public knows it."""

    view: View
    rules: RuleSet
    names: Mapping[str, str]  # by player id
    catalogue: Catalogue
    prize_ppm: int = 0  # what the room owes, in millionths; 0 for practice
    commitment: str = ""
    proof: Proof | None = None  # once the game has ended

    def name(self, seat: int | None) -> str:
        return "" if seat is None else self.names[self.view.seats[seat].player]

    def called(self, seat: int | None) -> str:
        """In a sentence, whose verbs are singular."""
        if seat is None:
            return ""
        name = self.names[player := self.view.seats[seat].player]
        return as_one_team(name, self.catalogue) if is_team(player) else name

    def money(self, amount: int) -> str:
        return self.catalogue.money(self.rules, amount)

    def prize(self, amount: int) -> str:
        return self.catalogue.prize(self.rules, amount)

    def listed(self, seats: Iterable[int], last: str = "and") -> str:
        return self.catalogue.listed([self.name(seat) for seat in seats], last)

    def say(self, key: str, /, **fields: object) -> str:
        """The variant follows from public counters, so a replay tells it the same way."""
        turn = (self.view.prompt * 2654435761 + self.view.game * 40503) >> 7
        if key in _FOR_POINTS:
            points_stand = self.rules.crowd and key.startswith("abandoned.")
            key = _FOR_POINTS[key] if self.rules.for_points or points_stand else key
        elif key in _UNTIMED and self.rules.clocks.untimed:
            key = _UNTIMED[key]
        return self.catalogue.worded(key, turn, fields)


def keyed(catalogue: Catalogue, key: str, /, **fields: object) -> Line:
    return Line(catalogue.worded(key, 0, fields), key=key, fields=tuple(fields.items()))
