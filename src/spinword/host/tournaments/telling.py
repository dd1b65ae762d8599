"""A tournament in the host's words, and as a panel."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from spinword.host.api import panels
from spinword.host.api.panels import Entrant, Named
from spinword.host.lobby import queue
from spinword.host.room.room import Room
from spinword.host.tournaments.bracket import Bracket, Heat, rounds_after
from spinword.show.scene import Line
from spinword.store import names

_HEATS_NAMED = 5  # in one line of chat


class Teller:
    def __init__(self, connection: Connection, room: Room) -> None:
        self._connection, self._room = connection, room
        self._said: list[str] = []

    @property
    def lines(self) -> list[Line]:
        return [Line(" ".join(self._said))] if self._said else []

    def text(self, key: str, /, **fields: object) -> str:
        return self._room.announcer.line(f"tournament.{key}", **fields).text

    def say(self, key: str, /, **fields: object) -> None:
        self._said.append(self.text(key, **fields))

    def names(self, players: Sequence[str]) -> str:
        known = names.of(self._connection, self._room.spec.league, players)
        return self._room.announcer.catalogue.listed([known[player] for player in players])

    def drawn(self, bracket: Bracket) -> None:
        if not bracket.live:
            self.standing(bracket)
        elif len(heats := bracket.rounds[-1]) > 1:
            self.say("round", round=len(bracket.rounds), count=len(heats))
            self._heats(bracket, 0)

    def _heats(self, bracket: Bracket, first: int) -> None:
        heats = bracket.rounds[-1]
        for number, heat in enumerate(heats[first : first + _HEATS_NAMED], first + 1):
            if due := [player for player in heat.players if player not in bracket.absent]:
                self.say("lineup", number=number, names=self.names(due))
        if (more := len(heats) - first - _HEATS_NAMED) > 0:
            self.say("more_heats", count=more)
        if self._room.url and self._room.spec.chat:
            self.say("page", url=f"{self._room.url}/bracket")

    def _title(self, bracket: Bracket) -> str:
        heats = bracket.rounds[-1]
        if len(heats) == 1:
            return self.text("final")
        return self.text("heat", number=sum(heat.over for heat in heats) + 1, count=len(heats))

    def called(self, bracket: Bracket, missing: Sequence[str]) -> None:
        time = self._room.announcer.catalogue.duration(queue.CALL_MS // 1000)
        self.say("called", heat=self._title(bracket), names=self.names(missing), time=time)

    def heat(self, bracket: Bracket, heat: Heat) -> None:
        self.say("begins", heat=self._title(bracket), names=self.names(heat.players))

    def standing(self, bracket: Bracket, player: str = "") -> None:
        if bracket.state == "sign-up":
            self.say("signing_up", rules=bracket.rules, count=len(bracket.seen))
        elif bracket.champion:
            self.say("champion", name=self.names([bracket.champion]))
        elif not bracket.live:
            self.say("no_champion")
        else:
            heats = bracket.rounds[-1]
            self.say("standing", round=len(bracket.rounds), heat=self._title(bracket))
            if winners := [heat.winner for heat in heats if heat.winner]:
                self.say("winners", names=self.names(winners[-2 * _HEATS_NAMED :]))
            self._heats(bracket, sum(heat.over for heat in heats))
            for number, heat in enumerate(heats, 1):
                if player in heat.players and not heat.over and player not in bracket.absent:
                    self.say("yours", name=self.names([player]), number=number)


def panel(connection: Connection, room: Room, bracket: Bracket, now: int) -> panels.Tournament:
    known = names.of(connection, room.spec.league, bracket.seen)

    def named(players: Collection[str]) -> list[Named]:
        return [Named(player, known[player]) for player in players]

    def shown(heat: Heat, later: Collection[str]) -> panels.Heat:
        entrants = [
            Entrant(p, known[p], heat.totals.get(p), _outcome(bracket, heat, p, later))
            for p in heat.players
        ]
        entrants += [Entrant(p, known[p], None, "absent") for p in heat.missed]
        if heat.over or heat.game:
            return panels.Heat(entrants, heat.game, "over" if heat.over else "playing")
        return panels.Heat(entrants, 0, "called" if called and heat is bracket.heat else "waiting")

    called = [
        player
        for player in (bracket.heat.players if bracket.heat and bracket.deadline else ())
        if now - bracket.seen[player] >= queue.FRESH_MS
        or not queue.is_here(connection, room, player)
    ]
    fields = [{player for heat in heats for player in heat.players} for heats in bracket.rounds]
    last = len(bracket.rounds[-1]) if bracket.rounds and bracket.live else 0
    return panels.Tournament(
        bracket.rules,
        bracket.state,
        named(bracket.seen),
        [
            [shown(heat, later) for heat in heats]
            for heats, later in zip(bracket.rounds, [*fields[1:], set()], strict=False)
        ],
        rounds_after(last, bracket.seats),
        named(called),
        bracket.deadline,
        named([bracket.champion])[0] if bracket.champion else None,
    )


def _outcome(bracket: Bracket, heat: Heat, player: str, later: Collection[str]) -> panels.Outcome:
    """A runner-up's fate is open until the next round is drawn."""
    if player == heat.winner:
        return "won"
    if player in later:
        return "through"
    if player in bracket.absent and player not in heat.totals:
        return "absent"
    return "out" if later or not bracket.live else ""
