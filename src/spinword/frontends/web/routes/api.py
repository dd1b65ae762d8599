"""The HTTP calls that a program, or the room's own page, makes beside the socket."""

from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response
from msgspec.structs import replace
from pydantic import BaseModel, ConfigDict, Field

from spinword.frontends.web import asking
from spinword.frontends.web.language import _
from spinword.frontends.web.routes.new_rooms import RoomWanted, make_room, shortage
from spinword.frontends.web.security.identity import checked_name
from spinword.frontends.web.site import TheRoom, TheSite, as_json
from spinword.game.refusal import Reason
from spinword.show.parsing import Command

router = APIRouter()


class NewRoom(BaseModel):
    code: str
    url: str
    puzzles: int = Field(description="How many of the room's own puzzles were read.")
    left_out: list[str] = Field(description="Rows that did not become puzzles, and why.")
    reading: list[str] = Field(description="How they were read, with sample rows.")
    warning: str = Field(description="Says so if there are too few for one game.")


class SeatWanted(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    name: str = Field(default="", description="Needed unless the cookie has one.")
    phrase: str = Field(
        default="", description="Mixed into the draws of a game that is signing up."
    )


class Seated(BaseModel):
    name: str
    seat: int | None = Field(description="Null when the game has begun: you are in the queue.")
    text: str


class NewName(BaseModel):
    name: str


class Wish(BaseModel):
    do: Literal["ban", "unban", "sub", "start", "lock", "unlock"]
    argument: str = ""


class Said(BaseModel):
    text: str


@router.post("/api/rooms", status_code=201)
async def create_room(
    site: TheSite, wanted: RoomWanted, request: Request, response: Response
) -> NewRoom:
    """Make a private practice room, open its first game and sit down. Keep the cookie."""
    room, visitor, uploaded = await make_room(site, request, wanted)
    site.cookies.write(request, response, visitor)
    return NewRoom(
        code=room.code,
        url=f"{site.address(request)}/rooms/{room.code}",
        puzzles=uploaded.puzzles,
        left_out=uploaded.left_out,
        reading=uploaded.reading,
        warning=shortage(site, room, uploaded),
    )


@router.post("/api/rooms/{code}/seats")
async def take_seat(
    site: TheSite, room: TheRoom, wanted: SeatWanted, request: Request, response: Response
) -> Seated:
    """Sit down, opening a game if there is none, or queue for the next. Keep the cookie."""
    if not site.playable(room):
        raise HTTPException(403, _(asking.CLOSED if room.spec.owner else asking.WATCH_ONLY))
    visitor = site.cookies.read_or_new(request)
    known = visitor.person(room.code)
    if not known.verified and (wanted.name or not known.name):
        visitor = replace(visitor, name=checked_name(wanted.name))
    person, text = visitor.person(room.code), ""
    if room.seat_of(person) is None:
        command = Command("join", wanted.phrase) if room.live else Command("wheel")
        reply = await site.asking.ask(room, person, command)
        text = reply.text
        if reply.refusal:
            raise HTTPException(409, text)
    site.cookies.write(request, response, visitor)
    name = site.asking.as_known(room, person).name
    return Seated(name=name, seat=room.seat_of(person), text=text)


@router.put("/api/rooms/{code}/me", include_in_schema=False)
async def change_name(
    site: TheSite, room: TheRoom, wanted: NewName, request: Request, response: Response
) -> Said:
    """For this room, and for any seat taken from now on. Other rooms keep the old name."""
    visitor = site.cookies.read_or_new(request)
    if visitor.person(room.code).verified:
        raise HTTPException(403, _("Your name here is the one on your invitation."))
    visitor = replace(visitor, name=checked_name(wanted.name))
    if site.playable(room):
        await site.host.visitor_rooms.rename(room, visitor.person())
    site.cookies.write(request, response, visitor)
    return Said(text="")


@router.get("/api/rooms/{code}/roster", include_in_schema=False)
async def roster(site: TheSite, room: TheRoom, request: Request) -> Response:
    """For the menu of whoever runs the room. Anyone else gets null."""
    visitor = site.cookies.read(request)
    runs = visitor and asking.owns(room, visitor.person(room.code))
    return as_json(await site.host.visitor_rooms.roster(room) if runs else None)


@router.post("/api/rooms/{code}/roster", include_in_schema=False)
async def change_roster(site: TheSite, room: TheRoom, wish: Wish, request: Request) -> Said:
    visitor = site.cookies.read(request)
    person = visitor.person(room.code) if visitor else None
    if not person or not (person.name or asking.owns(room, person)) or not site.playable(room):
        raise HTTPException(403, _("Take a seat in this room first."))
    if wish.do not in ("lock", "unlock"):
        reply = await site.asking.ask(room, person, Command(wish.do, wish.argument))
        if reply.refusal:
            raise HTTPException(409, reply.text)
    elif asking.owns(room, person):
        await site.host.visitor_rooms.lock(room, wish.do == "lock")
    else:
        raise HTTPException(403, room.line("refusal.operators_only").text)
    return Said(text="")


@router.delete("/api/rooms/{code}/me")
async def erase_name(
    site: TheSite, room: TheRoom, request: Request, response: Response, anyway: bool = False
) -> Said:
    """Erase your name and wallet from the server, and your name from the cookie.

    A guest who is owed money could not be paid afterwards, and has to add `anyway`.
    """
    if (visitor := site.cookies.read(request)) is None:
        raise HTTPException(403, _("You have given no name here, so there is nothing to erase."))
    # An invitation is a second account.
    selves = {each.account: each for each in (visitor.person(), visitor.person(room.code))}
    reply = await room.erase(list(selves.values()), anyway=anyway)
    if reply.refusal:
        status = 503 if reply.refusal is Reason.NOT_SAVED else 409
        raise HTTPException(status, reply.text, {"x-spinword-refusal": reply.refusal})
    others = tuple(each for each in visitor.invitations if each.code != room.code)
    erased = replace(visitor, name="", invitations=others, guest_in=())
    site.cookies.write(request, response, erased)
    return Said(text=reply.text)


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def health(site: TheSite) -> dict[str, str]:
    """200 while moves can be saved, and 503 otherwise."""
    await site.host.check_health()
    return {"status": "ok"}
