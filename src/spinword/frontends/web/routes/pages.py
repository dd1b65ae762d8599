"""The front page, and a room's pages for players and for a big screen."""

import datetime as dt
import io
import re
from contextlib import suppress
from decimal import Decimal
from typing import Annotated
from zoneinfo import ZoneInfo

import segno
from fastapi import APIRouter, Form, HTTPException, Request, Response, UploadFile
from fastapi.responses import RedirectResponse

from spinword.errors import Problem, Unavailable
from spinword.frontends.web.language import _, grouped, ngettext
from spinword.frontends.web.problems import told, worded
from spinword.frontends.web.room_languages import NO_COMPUTERS, usual
from spinword.frontends.web.routes.new_rooms import Kind, RoomWanted, make_room, shortage
from spinword.frontends.web.security.host_key import is_host, is_maker
from spinword.frontends.web.site import Field, Site, TheRoom, TheSite, known_room
from spinword.game.rules.schema import RuleSet
from spinword.game.wedges import LOOKS
from spinword.host.api.nights import next_night
from spinword.host.api.options import LEVELS, Level, RoomSpec
from spinword.host.api.room import Room
from spinword.host.api.visitor_rooms import Mine

router = APIRouter(include_in_schema=False)


@router.api_route("/", methods=["GET", "HEAD"])
async def front_page(site: TheSite, request: Request) -> Response:
    visitor = site.cookies.read(request)
    language = usual(site.languages, site.settings.packs[0])
    wanted = RoomWanted(name=visitor.name if visitor else "", language=language)
    return await _front_page(site, request, wanted)


async def _front_page(
    site: Site, request: Request, wanted: RoomWanted, problem: str = "", *, mix: bool = False
) -> Response:
    chats = {room.code: room.spec for room in site.host.rooms_in_memory() if room.connected}
    listed = [
        (code, spec, _next_night(spec, site.host.now()))
        for code, spec in (site.operators_rooms | chats).items()
        if spec.options.listed
    ]
    visitor, mine, my_shows = site.cookies.read(request), Mine(), []
    if visitor:
        with suppress(Unavailable):  # the rest of the page needs no database
            mine = await site.host.visitor_rooms.mine(visitor.person())
            my_shows = await site.host.shows.mine(visitor.person())
    open_rooms = [each for each in mine.rooms if each.open or each.code in site.operators_rooms]
    rule_sets = {name: site.host.rules(file) for name, file in site.rule_files.items()}
    results = [
        (each, _prize(rule_sets[each.rules], each.best))
        for each in mine.results
        if each.rules in rule_sets
    ]
    return site.page(
        "front/page.html",
        400 if problem else 200,
        wanted=wanted,
        problem=problem,
        mix=mix,
        rule_sets=[rules for rules in rule_sets.values() if not rules.crowd],
        first=next(iter(rule_sets.values())),
        crowd=any(rules.crowd for rules in rule_sets.values()),
        my_rooms=open_rooms,
        my_shows=my_shows,
        results=results,
        titles={code: spec.title for code, spec in site.operators_rooms.items()},
        settings=site.settings,
        levels=LEVELS,
        languages=site.languages.values(),
        lacks=NO_COMPUTERS,
        listed=listed,
        wedge_labels={look.name: look.label for look in LOOKS},
    )


def _prize(rules: RuleSet, sats: int) -> str:
    if rules.for_points:
        return "–"
    if rules.prizes.unit == "sats":
        return ngettext("%(num)s sat", "%(num)s sats", sats)
    return f"{grouped(Decimal(sats).scaleb(-5))} mBTC"


def _next_night(spec: RoomSpec, now: int) -> dt.datetime | None:
    """On the community's own clock."""
    starts = (
        dt.datetime.fromtimestamp(next(night.starts(now)) // 1000, ZoneInfo(night.zone))
        for night in spec.options.nights
    )
    return min(starts, default=None)


@router.post("/rooms")
async def create_room(
    site: TheSite,
    request: Request,
    name: Field = "",
    rules: Field = "",
    language: Field = "",
    kind: Annotated[Kind, Form()] = "podiums",
    puzzles: Field = "",
    packs: Annotated[list[str] | None, Form()] = None,
    computers: Annotated[list[Level] | None, Form(max_length=6)] = None,
    start: Annotated[bool, Form()] = False,
    mix: Annotated[bool, Form()] = False,
    file: UploadFile | None = None,
) -> Response:
    upload, file_name = (await file.read(), file.filename or "") if file else (b"", "")
    only_own = (upload or puzzles.strip()) and not mix
    wanted = RoomWanted(
        name=name,
        rules=rules,
        language=language or usual(site.languages, site.settings.packs[0], computers=start),
        kind=kind,
        packs=[] if only_own else packs or list(site.settings.packs[:1]),
        computers=computers or ["normal"],
        puzzles=puzzles,
        start=start,
    )
    try:
        if file_name and not upload:
            raise Problem(_("That file is empty: put one puzzle on each line."))
        room, visitor, uploaded = await make_room(site, request, wanted, upload, file_name)
    except Unavailable:
        raise
    except Problem as problem:
        return await _front_page(site, request, wanted, told(problem), mix=mix)
    page = "ready" if uploaded.puzzles else "rooms"
    return site.send_on(request, visitor, f"/{page}/{room.code}")


@router.get("/ready/{code}")
async def room_is_ready(site: TheSite, room: TheRoom, request: Request) -> Response:
    """How the creator's puzzles were read. It shows answers, so nobody else may see it."""
    visitor_rooms = site.host.visitor_rooms
    if not is_maker(site, room, request) or not (uploaded := await visitor_rooms.uploaded(room)):
        return RedirectResponse(f"/rooms/{room.code}", 303)
    await visitor_rooms.refresh(room)
    warning, language = shortage(site, room, uploaded), site.languages[room.spec.options.language]
    shown = {"room": room, "uploaded": uploaded, "warning": warning, "language": language}
    return site.page("front/ready.html", worded=worded, **shown)


@router.post("/ready/{code}")
async def top_up(site: TheSite, room: TheRoom, request: Request) -> Response:
    if not is_maker(site, room, request):
        raise HTTPException(403, _("Only whoever made this room can change its puzzles."))
    if site.languages[room.spec.options.language].top_up:
        await site.host.visitor_rooms.top_up(room)
    return RedirectResponse(f"/rooms/{room.code}", 303)


@router.get("/rooms")
async def go_to_room(site: TheSite, code: str = "") -> Response:
    """A code as someone types it, or a whole link pasted in its place."""
    typed = re.split("[/?#]", code.rpartition("/rooms/")[2])[0]
    room = await known_room(site, "".join(filter(str.isalnum, typed)))
    return RedirectResponse(f"/rooms/{room.code}", 303)


@router.get("/rooms/{code}")
async def room_page(site: TheSite, room: TheRoom, request: Request) -> Response:
    if is_host(site, room, request):
        return RedirectResponse(f"/rooms/{room.code}/host", 303)
    if room.spec.owner:
        with suppress(Unavailable):  # the page says so itself, and keeps trying
            await site.host.visitor_rooms.expect(room)
    return stage_page(site, room, request, "room/page.html")


@router.get("/rooms/{code}/screen")
async def big_screen(site: TheSite, room: TheRoom, request: Request) -> Response:
    barred = room.spec.options.operators_start
    no_game = room.line("refusal.no_game_barred" if barred else "refusal.no_game").text
    command = room.catalogue.command
    return stage_page(site, room, request, "room/screen.html", command=command, no_game=no_game)


@router.post("/rooms/{code}/screen")
async def become_big_screen(site: TheSite, room: TheRoom, request: Request) -> Response:
    """The laptop that made the room gives its podium to a phone."""
    if (visitor := site.cookies.read(request)) and site.host.visitor_rooms.is_open(room):
        await site.host.visitor_rooms.stand_aside(room, visitor.person())
    return RedirectResponse(f"/rooms/{room.code}/screen", 303)


@router.get("/rooms/{code}/bracket")
async def bracket(site: TheSite, room: TheRoom, request: Request) -> Response:
    return stage_page(site, room, request, "room/bracket.html")


def stage_page(site: Site, room: Room, request: Request, template: str, **more: object) -> Response:
    return site.room_page(
        room,
        template,
        playable=site.playable(room),
        link=f"{site.address(request)}/rooms/{room.code}",
        local_only=site.local_only(request),
        # A stream's viewers are on no network of ours, so only a public address is any use.
        chat_only=room.spec.by_video and not room.url,
        night=next_night(room.spec.options.nights, site.host.now()),
        rule_sets=[name for name, rules in room.rule_sets.items() if not rules.crowd],
        crowd=next((name for name, rules in room.rule_sets.items() if rules.crowd), ""),
        no_computers=NO_COMPUTERS.get(site.host.no_computers(room.spec.options.language), ""),
        transparent="transparent" in request.query_params,
        levels=LEVELS,
        **more,
    )


@router.get("/rooms/{code}/qr.svg")
async def qr_code(site: TheSite, room: TheRoom, request: Request) -> Response:
    return qr_picture(f"{site.address(request)}/rooms/{room.code}")


def qr_picture(link: str) -> Response:
    picture, symbol = io.BytesIO(), segno.make_qr(link)
    symbol.save(picture, kind="svg", dark="#140b34", light="#fff", border=3, omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")
