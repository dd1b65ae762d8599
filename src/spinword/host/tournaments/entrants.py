"""Who is still in a tournament, which bans, revoked invitations and erasures do not write to."""

from sqlalchemy import Connection

from spinword.host.room.room import Room
from spinword.host.tournaments import bracket as brackets
from spinword.host.tournaments.bracket import Bracket
from spinword.store import invitations, names, rooms


def shut_out(connection: Connection, room: Room, bracket: Bracket) -> set[str]:
    revoked = invitations.find(connection, room=room.id, revoked=True)
    barred = {*rooms.banned(connection, room.id), *(each.player for each in revoked)}
    named = names.known_among(connection, room.spec.league, bracket.seen)
    return {player for player in bracket.seen if player in barred or player not in named}


def current_bracket(connection: Connection, room: Room) -> Bracket | None:
    """Until the draw, whoever is shut out is no entrant. After it they are a no-show."""
    bracket = brackets.load(connection, room.id)
    if bracket and bracket.state == "sign-up":
        for player in shut_out(connection, room, bracket):
            del bracket.seen[player]
    return bracket
