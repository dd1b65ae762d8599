"""Live rooms, the game controls, and invitations."""

import secrets
from collections.abc import Awaitable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Response

from spinword.errors import Problem
from spinword.frontends.web.operator.auth import HOME, Operator, SignedIn
from spinword.frontends.web.operator.forms import PlayerId, attempt
from spinword.frontends.web.security.identity import checked_name, invited_person
from spinword.frontends.web.site import Field, TheRoom
from spinword.host.api.operating.admin import DAYS_TO_ACCEPT
from spinword.host.api.options import LEVELS
from spinword.host.api.room import Room
from spinword.languages.dictionaries import EXPLAINED
from spinword.show.parsing import Command
from spinword.text import one_line

router = APIRouter()
LISTED = 200

_DONE = {
    "open": "Sign-up is open.",
    "open-crowd": "The crowd's game has begun.",
    "teams": "The teams can be joined.",
    "start": "It has started.",
    "tournament": "The tournament is open for entries.",
    "tournament-cancel": "The tournament is cancelled.",
    "queue-open": "The queue is open.",
    "queue-close": "The queue is closed.",
    "queue-clear": "The queue is cleared.",
    "queue-raffle": "The next table will be raffled.",
    "season": "The season has begun.",
    "season-end": "The season has ended.",
    "pause": "The game is paused.",
    "resume": "The game has resumed.",
    "stop": "The game is abandoned.",
    "skip": "That puzzle is retired, and a new one is coming.",
    "accept": "The answer is ruled right.",
    "finalspin": "The Final Spin is called.",
    "sub": "The seat has changed hands.",
    "ban": "They are banned from this room.",
    "unban": "They may play here again.",
    "revoke": "The invitation is revoked.",
}


@router.get(HOME)
async def live_rooms(operator: SignedIn) -> Response:
    chats = await operator.host.connections.statuses()
    return operator.page("rooms", overview=await operator.host.games.overview(LISTED), chats=chats)


def _takes_guests(operator: Operator, room: Room) -> bool:
    return room.spec.options.prizes and room.code in operator.site.operators_rooms


async def _room_page(
    operator: Operator, room: Room, problem: str = "", done: str = "", token: str = ""
) -> Response:
    invitations = operator.host.invitations
    invited = await invitations.guests(room, token) if token else []
    waiting = next((guest for guest in invited if guest.state == "waiting"), None)
    return operator.page(
        "room",
        problem,
        f"Send this link to {waiting.name} in private." if waiting else done,
        room_code=room.code,
        spec=room.spec,
        monitor=await operator.host.games.monitor(room),
        levels=LEVELS,
        no_computers=EXPLAINED.get(operator.host.no_computers(room.spec.options.language)),
        rule_sets=[name for name, rules in room.rule_sets.items() if not rules.crowd],
        crowds=[name for name, rules in room.rule_sets.items() if rules.crowd],
        guests=await invitations.guests(room) if _takes_guests(operator, room) else None,
        days_to_accept=DAYS_TO_ACCEPT,
        link=f"{operator.address}/invitations/{token}" if waiting else "",
        nonce=secrets.token_hex(8),
    )


async def _attempt(operator: Operator, room: Room, work: Awaitable[None], query: str) -> Response:
    then = f"/operator/rooms/{room.code}?{query}"
    return await attempt(work, then, partial(_room_page, operator, room))


@router.get("/operator/rooms/{code}")
async def room_page(
    operator: SignedIn, room: TheRoom, done: str = "", ticket: str = ""
) -> Response:
    token = operator.auth.link_secret(operator.session, ticket) if ticket else ""
    return await _room_page(operator, room, done=_DONE.get(done, ""), token=token)


@router.post("/operator/rooms/{code}")
async def rule(
    operator: SignedIn,
    room: TheRoom,
    do: Annotated[str, Form(pattern=r"^[a-z]{1,20}$")],
    mark: Field = "",
    who: Field = "",
    new: Field = "",
    sure: Field = "",
) -> Response:
    command = Command(do, one_line(f"{who} {new} {sure}"))
    work = operator.host.games.rule(room, operator.name, command, mark)
    done = f"{do}-{who}" if f"{do}-{who}" in _DONE else do
    return await _attempt(operator, room, work, f"done={done}")


@router.post("/operator/rooms/{code}/invite")
async def invite(
    operator: SignedIn, room: TheRoom, name: Field = "", nonce: Field = ""
) -> Response:
    """The same form, sent twice, makes one invitation and shows its link both times."""
    ticket = operator.auth.token(f"{nonce or secrets.token_hex(8)} {name}")[:24]
    secret = operator.auth.link_secret(operator.session, ticket)

    async def make() -> None:
        if not _takes_guests(operator, room):
            raise Problem("Invitations are for a room under [[web.rooms]] with `prizes = true`.")
        guest = invited_person(secrets.token_hex(12), checked_name(name))
        await operator.host.invitations.invite(room, guest, secret)

    return await _attempt(operator, room, make(), f"ticket={ticket}")


@router.post("/operator/rooms/{code}/invite-again")
async def invite_again(
    operator: SignedIn, room: TheRoom, player: PlayerId, issue: Annotated[int, Form(ge=0, lt=2**31)]
) -> Response:
    ticket = operator.auth.token(f"{player} {issue}")[:24]
    secret = operator.auth.link_secret(operator.session, ticket)
    work = operator.host.invitations.invite_again(room, player, issue, secret)
    return await _attempt(operator, room, work, f"ticket={ticket}")


@router.post("/operator/rooms/{code}/revoke")
async def revoke(operator: SignedIn, room: TheRoom, player: PlayerId) -> Response:
    work = operator.host.invitations.revoke(room, player)
    return await _attempt(operator, room, work, "done=revoke")
