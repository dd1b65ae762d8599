"""A page that takes a winner's address, and gives a code to say in chat in its place."""

from fastapi import APIRouter, HTTPException, Request, Response

from spinword.errors import Problem, Unavailable
from spinword.frontends.web.language import _, translate
from spinword.frontends.web.security.limits import client_of
from spinword.frontends.web.site import Field, Site, TheRoom, TheSite
from spinword.host.api.operating.prizes import CODE_MINUTES
from spinword.host.api.room import Room
from spinword.text import one_line

router = APIRouter(include_in_schema=False)


def _page(site: Site, room: Room, name: str = "", say: str = "", problem: str = "") -> Response:
    shown = {"spec": room.spec, "name": name, "say": say, "problem": problem}
    return site.page("wallet.html", 400 if problem else 200, minutes=CODE_MINUTES, **shown)


def _require_chat(room: Room) -> None:
    if not room.spec.chat:
        raise HTTPException(404, _("In this room, set your wallet from the room's own menu."))


@router.get("/rooms/{code}/wallet")
async def ask(site: TheSite, room: TheRoom) -> Response:
    _require_chat(room)
    return _page(site, room)


@router.post("/rooms/{code}/wallet")
async def give_code(
    site: TheSite, room: TheRoom, request: Request, name: Field = "", address: Field = ""
) -> Response:
    _require_chat(room)
    if not site.wallet_tries.take(client_of(request.scope)):
        raise HTTPException(429, _("That is too many tries: wait a few minutes."))
    if not 0 < len(name := one_line(name).removeprefix("@")) <= 100:
        return _page(site, room, problem=_("Give your name as the chat shows it."))
    try:
        code = await site.host.wallet_codes.issue(room.id, name, address)
    except Unavailable:
        raise
    except Problem as problem:
        return _page(site, room, name, problem=translate(room.catalogue.text(str(problem))))
    return _page(site, room, name, say=f"{room.spec.options.prefix}wallet {code}")
