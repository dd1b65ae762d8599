"""What a chat needs to know of a room's crowd, teams, queue and tournament."""

from msgspec.structs import replace

from spinword.errors import Unavailable
from spinword.game.state import Stage
from spinword.host.api.panels import Named, Queue, Team, Teams, Tournament
from spinword.host.api.people import Person
from spinword.host.api.room import Room
from spinword.show.parsing import IN_A_CROWD, Command
from spinword.show.understanding.fit import fit_of

_FOR_A_CROWD = {*IN_A_CROWD, *IN_A_CROWD.values()}


def under_way(room: Room) -> bool:
    scene = room.scene if room.live else None
    return scene is not None and scene.view.stage is not Stage.SIGN_UP


def is_crowds(room: Room, command: Command) -> bool:
    """Whether it is a vote or an answer in a crowd's game, to which a channel gets no reply."""
    scene = room.scene if room.live and command.name in _FOR_A_CROWD else None
    return scene is not None and scene.rules.crowd is not None


def as_entry(room: Room, command: Command) -> Command:
    """In a crowd's game a call is a vote, and a solve a guess."""
    if is_crowds(room, command):
        return replace(command, name=IN_A_CROWD.get(command.name, command.name))
    return command


def fits_board(room: Room, answer: str, *, word_for_word: bool = False) -> bool:
    scene = room.scene if room.live else None
    if scene is None or not scene.view.board:
        return False
    fit = fit_of(answer, scene.view.board, scene.rules.letters)
    return fit.exact if word_for_word else not fit.off


def teams(room: Room) -> list[Team]:
    return next((each.teams for each in room.panels if isinstance(each, Teams) and room.live), [])


def is_one_of_many(room: Room, person: Person) -> bool:
    """Whether they have teammates, and it is not their own go."""
    seat, sides = room.seat_of(person), teams(room)
    if seat is None or seat >= len(sides):
        return False
    return len(sides[seat].members) > 1 and sides[seat].up != room.player_id(person)


def is_called(room: Room, person: Person) -> bool:
    lists = (each.called for each in room.panels if isinstance(each, Queue | Tournament))
    return any(each.player == room.player_id(person) for called in lists for each in called)


def taking_part(room: Room) -> list[Named]:
    """Whoever has a seat, is on a team, or is in a tournament that is not over."""
    named = [member for team in teams(room) for member in team.members]
    if room.live and (scene := room.scene):
        named += [Named(seat.player, scene.names[seat.player]) for seat in scene.view.seats]
    for panel in room.panels:
        if isinstance(panel, Tournament) and panel.state not in ("over", "cancelled"):
            named += panel.entrants
    return named


def known_places(room: Room) -> list[Named]:
    """Those who take part, and as much of the queue as is on show."""
    queues = (panel for panel in room.panels if isinstance(panel, Queue))
    return taking_part(room) + [each for queue in queues for each in (*queue.next, *queue.called)]


async def has_place(room: Room, person: Person) -> bool:
    """In the queue, a game or a tournament. They keep it while the database cannot say."""
    try:
        queued = (await room.standing(person)).queued
    except Unavailable:
        return True
    return bool(queued) or room.player_id(person) in {each.player for each in taking_part(room)}
