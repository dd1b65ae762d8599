"""Making, opening, sharing, playing and deleting a show."""

from typing import Annotated
from urllib.parse import quote

import msgspec
from fastapi import APIRouter, Form, HTTPException, Request, Response, UploadFile
from fastapi.responses import RedirectResponse
from msgspec.structs import replace

from spinword.frontends.web.language import _, page_language
from spinword.frontends.web.routes.new_rooms import space_for_a_room
from spinword.frontends.web.security.limits import client_of
from spinword.frontends.web.shows.editing import Asker, ShowId, state_of
from spinword.frontends.web.site import Site, TheSite
from spinword.game.state import COLOURS
from spinword.game.wedges import LOOKS
from spinword.host.api.options import RoomOptions
from spinword.languages import SHIPPED
from spinword.saved_shows import format as limits
from spinword.saved_shows.format import Show, read_show, show_file
from spinword.saved_shows.rule_set import first_settings
from spinword.text import excerpt

router = APIRouter(prefix="/shows")


async def _make(site: Site, request: Request, show: Show) -> Response:
    if not site.new_shows.take(client_of(request.scope)):
        raise HTTPException(429, _("Too many new shows from your address: try again later."))
    visitor = site.cookies.read_or_new(request)
    made = await site.host.shows.make(visitor.person(), show, site.settings.max_shows)
    return site.send_on(request, visitor, f"/shows/{made}")


@router.post("")
async def new_show(site: TheSite, request: Request) -> Response:
    language = page_language.get() if page_language.get() in SHIPPED else "en"
    return await _make(site, request, Show(settings=first_settings(language)))


@router.post("/import")
async def import_show(site: TheSite, request: Request, exported: UploadFile) -> Response:
    return await _make(site, request, read_show(await exported.read()))


@router.get("")
async def my_shows() -> Response:
    return RedirectResponse("/#my-shows", 303)


@router.get("/{show}")
async def editor(site: TheSite, request: Request, show: ShowId) -> Response:
    visitor = site.cookies.read_or_new(request)
    opened = await site.host.shows.open(visitor.person(), show)
    response = site.page(
        "shows/editor.html",
        show=show,
        state=msgspec.to_builtins(state_of(site, request, show, opened)),
        languages={code: site.host.language(code).name for code in SHIPPED},
        colours=COLOURS,
        wedges=LOOKS[::-1],
        limits=limits,
        local_only=site.local_only(request),
        upload_bytes=site.settings.upload_bytes,
    )
    site.cookies.write(request, response, visitor)  # so that it lasts while the show is used
    return response


@router.get("/{show}/edit/{key}")
async def follow_edit_link(site: TheSite, request: Request, show: ShowId, key: str) -> Response:
    """The key leaves the address bar, which may be on a projector."""
    visitor = site.cookies.read_or_new(request)
    await site.host.shows.admit(visitor.person(), show, key)
    return site.send_on(request, visitor, f"/shows/{show}")


@router.get("/{show}/copy/{key}")
async def offer_copy(site: TheSite, show: ShowId, key: str) -> Response:
    shared = await site.host.shows.shared(show, key)
    puzzles = sum(not row.blank for row in shared.rows)
    return site.page("shows/copy.html", title=excerpt(shared.settings.title, 80), puzzles=puzzles)


@router.post("/{show}/copy/{key}")
async def take_copy(site: TheSite, request: Request, show: ShowId, key: str) -> Response:
    return await _make(site, request, await site.host.shows.shared(show, key))


@router.post("/{show}/duplicate")
async def duplicate(site: TheSite, request: Request, asker: Asker, show: ShowId) -> Response:
    was = (await site.host.shows.open(asker, show)).draft.show
    title = _("%(title)s (copy)", title=excerpt(was.settings.title, 60) or _("Untitled show"))
    return await _make(site, request, replace(was, settings=replace(was.settings, title=title)))


@router.post("/{show}/export")
async def export(site: TheSite, asker: Asker, show: ShowId) -> Response:
    saved = (await site.host.shows.open(asker, show)).draft.show
    words = "".join(c if c.isalnum() else " " for c in saved.settings.title[:60]).split()
    name = quote(f"{'-'.join(words).lower() or 'show'}.spinword.json")
    headers = {"content-disposition": f"attachment; filename*=utf-8''{name}"}
    return Response(show_file(saved), media_type="application/json", headers=headers)


@router.post("/{show}/links")
async def renew_links(site: TheSite, asker: Asker, show: ShowId) -> Response:
    await site.host.shows.renew_links(asker, show)
    return RedirectResponse(f"/shows/{show}#keeping", 303)


@router.post("/{show}/delete")
async def delete(site: TheSite, asker: Asker, show: ShowId) -> Response:
    await site.host.shows.delete(asker, show)
    return RedirectResponse("/", 303)


@router.post("/{show}/play")
async def play(
    site: TheSite, request: Request, show: ShowId, phones: Annotated[bool, Form()] = False
) -> Response:
    visitor = site.cookies.read_or_new(request)
    opened = await site.host.shows.open(visitor.person(), show)
    if any(fault.blocks for fault in opened.faults):
        return RedirectResponse(f"/shows/{show}#start", 303)
    options = RoomOptions(break_seconds=site.settings.break_seconds)
    person = replace(visitor.person(), name=visitor.name or _("Guest"))
    with space_for_a_room(site, request):
        room = await site.host.shows.play(person, opened.draft.show, options, hosted=not phones)
    page = f"/rooms/{room.code}" if phones else f"/rooms/{room.code}/host"
    return site.send_on(request, visitor.having_made(room.code), page)
