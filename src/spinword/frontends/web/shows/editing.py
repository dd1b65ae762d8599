"""What the editor's script asks for."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from msgspec import Meta
from msgspec.structs import asdict

from spinword.frontends.web.language import _
from spinword.frontends.web.problems import worded
from spinword.frontends.web.site import Site, TheSite, as_json
from spinword.game.puzzle import lay_out
from spinword.host.api.people import Person
from spinword.host.api.shows import ListSent, Opened
from spinword.saved_shows.drafts import AnyChange
from spinword.saved_shows.faults import Fault, Faulty
from spinword.saved_shows.format import MOST_PUZZLES, MOST_ROWS

router = APIRouter(prefix="/shows")

_LEFT_OUT_TOLD = 200
_read_changes = msgspec.json.Decoder(Annotated[list[AnyChange], Meta(max_length=MOST_ROWS)]).decode


async def _show_id(show: str) -> str:
    if not (show.isascii() and show.isalnum()):
        raise Faulty(Fault("no-such-show"))
    return show


async def _person(site: TheSite, request: Request) -> Person:
    return site.cookies.read_or_new(request).person()


ShowId = Annotated[str, Depends(_show_id)]
Asker = Annotated[Person, Depends(_person)]
Short = Annotated[str, Query(max_length=200)]


def state_of(site: Site, request: Request, show: str, opened: Opened) -> dict[str, object]:
    draft, rows = opened.draft, opened.draft.live
    address = f"{site.address(request)}/shows/{show}"
    return {
        "settings": draft.settings,
        "entries": draft.entries,
        "boards": {
            entry.id: asdict(puzzle) | {"rows": lay_out(puzzle.answer)}
            for entry, puzzle in zip(rows, opened.puzzles, strict=True)
            if puzzle
        },
        "notes": [
            {
                "row": None if fault.row is None else rows[fault.row].id,
                "field": fault.field,
                "text": worded(fault),
                "blocks": fault.blocks,
            }
            for fault in opened.faults
        ],
        "clashes": draft.clashes,
        "categories": opened.categories,
        "links": {
            "edit": f"{address}/edit/{opened.edit_key}",
            "copy": f"{address}/copy/{opened.copy_key}",
        },
        "refused": opened.refused,
    }


@router.post("/{show}/changes")
async def change(site: TheSite, request: Request, asker: Asker, show: ShowId) -> Response:
    """With none, it only brings a window up to date."""
    try:
        changes = _read_changes(await request.body())
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise HTTPException(422, _("Those changes cannot be read: reload the page.")) from None
    opened = await site.host.shows.open(asker, show, changes)
    return as_json(state_of(site, request, show, opened))


@router.post("/{show}/list")
async def read_list(
    site: TheSite,
    request: Request,
    asker: Asker,
    show: ShowId,
    name: Short = "",
    columns: Short = "",
    separator: Short = "",
) -> Response:
    """Tells how it would be read, and adds nothing."""
    language = (await site.host.shows.open(asker, show)).draft.settings.language
    sent = ListSent(await request.body(), name, language, columns, separator)
    read = await site.host.shows.read_list(sent)
    left_out = [
        (each.line, each.text, worded(each.fault)) for each in read.left_out[:_LEFT_OUT_TOLD]
    ]
    told = {
        "rows": read.rows[:MOST_ROWS],
        "found": len(read.rows),
        "left_out": left_out,
        "lost": len(read.left_out),
        "fault": worded(read.fault) if read.fault else "",
    }
    return as_json(asdict(read) | told)


@router.post("/{show}/standard")
async def from_category(
    site: TheSite,
    asker: Asker,
    show: ShowId,
    category: Short,
    count: Annotated[int, Query(ge=1, le=MOST_PUZZLES)],
) -> Response:
    opened = await site.host.shows.open(asker, show)
    return as_json(site.host.shows.from_category(opened.draft.show, category, count))
