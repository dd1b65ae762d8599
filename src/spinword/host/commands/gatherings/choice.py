"""Who answers a command about seats, which depends on what the room is doing."""

from dataclasses import dataclass

from spinword.host.api.panels import Queue, Tournament
from spinword.host.api.room import Reply
from spinword.host.commands.gatherings.audience import Audience, crowd_of
from spinword.host.commands.gatherings.queueing import Queueing
from spinword.host.commands.gatherings.teams import TeamSeating
from spinword.host.commands.gatherings.tournament import TournamentSeating
from spinword.host.commands.request import Request
from spinword.host.commands.seating import Seating
from spinword.host.house_rules import HouseRules
from spinword.host.tournaments.organiser import Organiser


@dataclass
class Seats:
    _seating: Seating
    audience: Audience
    teams: TeamSeating
    queueing: Queueing
    tournament: TournamentSeating
    _house_rules: HouseRules
    _organiser: Organiser

    def _in_charge(self, request: Request) -> object:
        room = request.room
        shown = room.announcer.panel(Tournament)
        if request.name == "join" and shown and shown.state == "sign-up":
            return self.tournament  # as everyone has just been told, whatever they are playing
        if room.roster.teams:
            bystander = request.name == "leave" and room.roster.team_of(request.player) is None
            return self._seating if bystander else self.teams
        if room.in_tournament and room.seat_of(request.person) is None:
            return self.tournament
        if room.in_tournament and request.name == "start":
            return self.tournament
        if crowd_of(request):
            return self.audience
        choosing = (queue := room.announcer.panel(Queue)) and queue.deadline
        return self.queueing if choosing else self._seating

    async def obey(self, request: Request) -> Reply | None:
        """For `!join`, `!start`, `!leave`, `!back` and `!here`. Each has a method of its name."""
        await self._organiser.drop_if_forgotten(request.room)
        return await self._hand_on(request)

    async def _hand_on(self, request: Request) -> Reply | None:
        room = request.room
        if request.name == "start" and room.spec.show and room.spec.owner and not room.log.live:
            return await self.teams.open(request, room.spec.show.rules)
        usual = self.queueing if request.name == "here" else self._seating
        handler = getattr(self._in_charge(request), request.name, None)
        reply: Reply | None = await (handler or getattr(usual, request.name))(request)
        return reply

    async def wheel(self, request: Request) -> Reply | None:
        room = request.room
        await self._organiser.drop_if_forgotten(room)
        if room.log.live or self._in_charge(request) is not self._seating:
            return await self._hand_on(request)
        if room.spec.options.operators_start and not request.person.operator:
            return await self._seating.wheel(request)
        if room.spec.show and room.spec.owner:
            return await self.teams.open(request, room.spec.show.rules)
        choices = self._house_rules.choices(room.spec.options)
        words = [request.keyword([*choices, "teams"], word) for word in request.plain.split()]
        named = [word for word in words if word in choices or word != "teams"]
        rules = choices.get(named[0] if named else next(iter(choices)))
        if rules and len(named) < len(words):
            return await self.teams.open(request, rules)
        if rules and rules.crowd:
            length = [word for word in named[1:] if word != "again"]
            return await self.audience.open(request, rules, "".join(length))
        if room.announcer.panel(Queue) and await self.queueing.calls_first(request):
            reply = await self.queueing.join(request)
            room.lobby.run(room)
            return reply
        return await self._seating.wheel(request)
