"""What a visitor may ask of a room, and under which name."""

from msgspec.structs import replace

from spinword.frontends.web.language import N_, _
from spinword.game.refusal import Reason
from spinword.host.api.names import distinct
from spinword.host.api.panels import Named, Queue, Teams, Tournament
from spinword.host.api.people import Person
from spinword.host.api.room import Reply, Room
from spinword.host.api.visitor_rooms import VisitorRooms
from spinword.show.parsing import Command
from spinword.show.scene import Line

WATCH_ONLY = N_("This room can only be watched from here.")
CLOSED = N_("This room has closed: make a new one.")


def owns(room: Room, person: Person) -> bool:
    """Its creator always does, and so does whoever stands in while they are gone."""
    return room.player_id(person) in (room.owner, room.stand_in)


def _beside_the_seats(room: Room) -> list[Named]:
    people: list[Named] = []
    for panel in room.panels:
        if isinstance(panel, Teams) and room.live:
            people += [member for team in panel.teams for member in team.members]
        elif isinstance(panel, Tournament) and panel.state not in ("over", "cancelled"):
            people += panel.entrants
        elif isinstance(panel, Queue):
            people += panel.next
    return people


class Asking:
    def __init__(self, visitor_rooms: VisitorRooms) -> None:
        self._visitor_rooms = visitor_rooms
        # Names on their way to a seat, so that two Anns who ask in the same instant still differ.
        self._claims: dict[int, dict[str, str]] = {}

    def as_known(self, room: Room, person: Person) -> Person:
        """A seat keeps its name, and a second Ann becomes Ann 2."""
        player = room.player_id(person)
        taken = {
            each.player: each.name for each in _beside_the_seats(room) if each.player != player
        }
        taken |= self._claims.get(room.id, {})
        if room.live and (scene := room.scene):
            taken |= {seat.player: scene.name(n) for n, seat in enumerate(scene.view.seats)}
        wanted = taken.pop(player, person.name)
        return replace(person, name=distinct(wanted, taken.values()))

    async def ask(self, room: Room, person: Person, command: Command) -> Reply:
        """Anything but a contestant's move, or the audience's."""
        spec, player = room.commands[command.name], room.player_id(person)
        if spec.topic == "seat" and room.spec.owner and not room.live:
            await self._visitor_rooms.refresh(room)
            if not self._visitor_rooms.is_open(room):
                return Reply([Line(_(CLOSED))], Reason.NO_GAME)
        ruling = spec.who != "operator" and owns(room, person)
        person = replace(self.as_known(room, person), operator=ruling)
        claims = self._claims.setdefault(room.id, {})
        claims[player] = person.name
        try:
            return await room.obey(person, command, private=True)
        finally:
            claims.pop(player, None)
            if not self._claims.get(room.id):
                self._claims.pop(room.id, None)
