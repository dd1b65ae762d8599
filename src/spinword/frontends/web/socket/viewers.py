"""The sockets that are open on one room. An update is encoded once, whoever is watching."""

from collections.abc import Callable, Sequence

from spinword.frontends.web.socket.attendance import Attendance
from spinword.frontends.web.socket.broadcast import Broadcast
from spinword.frontends.web.socket.connection import Connection, framed
from spinword.frontends.web.socket.frames import Feed, Frame
from spinword.host.api.panels import Panel
from spinword.host.api.people import Person
from spinword.host.api.room import Room, Update


class Viewers:
    def __init__(self, room: Room, on_empty: Callable[[], object]) -> None:
        self.room = room
        self._connections: dict[Connection, str] = {}  # each with its player, unless it watches
        self._attendance = Attendance(room, self._end_if_empty)
        self._feed, self._broadcast = Feed(), Broadcast()
        self._on_empty = on_empty
        if scene := room.scene:
            self._feed.setting(scene)  # which everyone is given as they enter
        room.subscribe(self._take, self._attendance.find)

    def enter(self, connection: Connection, person: Person | None) -> None:
        """The state of play and the subscription come in one step, so no move falls between."""
        room = self.room
        for frame in Feed().state_of_play(room.scene, room.now(), room.closing):
            connection.put(frame)
        for panel in room.panels:
            connection.put(panel)
        self._broadcast.add(connection)
        self._connections[connection] = player = room.player_id(person) if person else ""
        if person:
            self._attendance.enter(connection, person, player)
            self.refresh()

    def leave(self, connection: Connection) -> None:
        self._broadcast.remove(connection)
        if player := self._connections.pop(connection):
            self._attendance.leave(connection, player)
        else:
            self._end_if_empty()

    def refresh(self) -> None:
        """A name can change without a move."""
        if scene := self.room.scene:
            self._tell(self._feed.setting(scene))

    def _end_if_empty(self) -> None:
        if not self._connections and not self._attendance:
            self.room.unsubscribe(self._take)
            self._on_empty()

    def _take(self, update: Update) -> None:
        if update.scene and not update.sequence:  # a name was erased
            self._tell(self._feed.state_of_play(update.scene, self.room.now(), self.room.closing))
        else:
            self._tell(self._feed.frames(update))
            self._attendance.watch()

    def _tell(self, frames: Sequence[Frame | Panel]) -> None:
        for frame in frames:
            self._broadcast.send(framed(frame))
