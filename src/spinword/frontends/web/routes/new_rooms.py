"""Making a visitor's room, from the form or from the API."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from fastapi import HTTPException, Request
from msgspec.structs import replace
from pydantic import BaseModel, ConfigDict, Field

from spinword.errors import Problem
from spinword.frontends.web.language import _, ngettext, translate
from spinword.frontends.web.room_languages import NO_COMPUTERS, RoomLanguage
from spinword.frontends.web.security.identity import Visitor, checked_name
from spinword.frontends.web.security.limits import client_of, too_big
from spinword.frontends.web.site import Site
from spinword.host.api.options import Level, RoomOptions
from spinword.host.api.room import Room
from spinword.host.api.visitor_rooms import Upload, Uploaded
from spinword.show.parsing import Command

Kind = Literal["podiums", "teams", "crowd", "tournament", "hosted"]
_OPENING = {
    "podiums": [Command("wheel")],
    "teams": [Command("wheel", "teams")],
    "crowd": [],  # it has no sign-up, so the creator opens it once people have come
    "tournament": [Command("tournament"), Command("join")],
    "hosted": [Command("wheel")],
}


class RoomWanted(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    name: str = Field(default="", description="The creator's name. They take the first seat.")
    rules: str = Field(
        default="", description="One of the rule sets on offer; the first by default."
    )
    language: str = Field(
        default="en", description="Of the puzzles, the alphabet and the host, such as `es`."
    )
    kind: Kind = Field(
        default="podiums", description="Of the first game. A crowd's waits for `wheel` or `start`."
    )
    packs: list[str] = Field(
        default=[], description="Of those on offer. With `puzzles`, none by default."
    )
    computers: list[Level] = Field(default=["normal"], min_length=1, max_length=6)
    puzzles: str = Field(default="", description="The room's own puzzles, one to a line.")
    top_up: bool = Field(
        default=False, description="After its own puzzles, use the standard pack and not repeats."
    )
    start: bool = Field(
        default=False, description="Fill the other seats with computer players at once."
    )


async def make_room(
    site: Site, request: Request, wanted: RoomWanted, upload: bytes = b"", file_name: str = ""
) -> tuple[Room, Visitor, Uploaded]:
    settings, visitor = site.settings, site.cookies.read_or_new(request)
    if wanted.name.strip():
        visitor = replace(visitor, name=checked_name(wanted.name))
    pasted = wanted.puzzles.encode(errors="replace") if wanted.puzzles.strip() else b""
    if upload and pasted:
        raise Problem(_("Paste puzzles or choose a file, but not both."))
    if len(data := upload or pasted) > settings.upload_bytes:
        raise too_big(settings.upload_bytes)
    options = _options(site, wanted, own_puzzles=bool(data))
    with space_for_a_room(site, request):
        sent = Upload(data, file_name, settings.upload_puzzles)
        room, uploaded = await site.host.visitor_rooms.open(
            visitor.person(), options, sent, hosted=wanted.kind == "hosted"
        )
    visitor = visitor.having_made(room.code)
    for command in _opening(wanted, crowd=bool(site.host.rules(options.rules).crowd)):
        if (reply := await site.asking.ask(room, visitor.person(room.code), command)).refusal:
            raise HTTPException(503, reply.text)
    return room, visitor, uploaded


def _opening(wanted: RoomWanted, *, crowd: bool) -> list[Command]:
    if not wanted.start or wanted.kind == "hosted":
        return _OPENING["crowd" if crowd else wanted.kind]
    if wanted.kind == "teams":
        return [*_OPENING["teams"], Command("start")]
    return [Command("wheel" if crowd else "start")]


def shortage(site: Site, room: Room, uploaded: Uploaded) -> str:
    """A warning, if a game here would have to repeat a puzzle."""
    options, have = room.spec.options, uploaded.puzzles
    rules = site.host.rules(options.rules)
    puzzles = rules.crowd.puzzles if rules.crowd else len(rules.segments)
    if not 0 < have < puzzles or options.top_up or len(options.packs) > 1:
        return ""
    return ngettext(
        "A game of %(rules)s needs %(num)s puzzle and this room has %(have)s, so some would "
        "come up twice.",
        "A game of %(rules)s needs %(num)s puzzles and this room has %(have)s, so some would "
        "come up twice.",
        puzzles,
        rules=translate(rules.name),
        have=have,
    )


@contextmanager
def space_for_a_room(site: Site, request: Request) -> Iterator[None]:
    """A refused upload counts against its sender too, since reading it was the costly part."""
    settings = site.settings
    if site.visitors_rooms + site.rooms_being_made >= settings.max_rooms:
        raise HTTPException(429, _("This server has no space for another room: try again later."))
    if not site.new_rooms.take(client_of(request.scope)):
        limit = ngettext(
            "The limit is %(num)s new room an hour: play again in one that you have.",
            "The limit is %(num)s new rooms an hour: play again in one that you have.",
            settings.rooms_per_client,
        )
        raise HTTPException(429, limit)
    site.rooms_being_made += 1
    try:
        yield
        site.visitors_rooms += 1
    finally:
        site.rooms_being_made -= 1


def _rule_file(site: Site, wanted: RoomWanted) -> str:
    if (file := site.rule_files.get(wanted.rules or next(iter(site.rule_files)))) is None:
        names = ", ".join(site.rule_files)
        raise Problem(_("Choose one of these rule sets: %(names)s.", names=names))
    if wanted.kind == "crowd":
        crowds = (each for each in (file, *site.settings.rules) if site.host.rules(each).crowd)
        if (file := next(crowds, None)) is None:
            raise Problem(_("This server offers no game for a crowd: choose another kind."))
    elif wanted.kind != "podiums" and site.host.rules(file).seats < 2:
        raise Problem(_("Teams and tournaments need a rule set with two seats or more."))
    elif wanted.kind == "tournament" and wanted.start:
        raise Problem(_("A tournament cannot start until people have entered it."))
    return file


def _language(site: Site, wanted: RoomWanted, *, crowd: bool) -> RoomLanguage:
    if (language := site.languages.get(wanted.language.strip().lower())) is None:
        names = ", ".join(site.languages)
        raise Problem(_("Choose one of these languages: %(names)s.", names=names))
    if language.no_computers and wanted.start and not crowd:
        raise Problem(_(NO_COMPUTERS[language.no_computers]))
    if wanted.top_up and not language.top_up:
        raise Problem(_("There is no standard pack in this language to top up from."))
    return language


def _packs(wanted: RoomWanted, language: RoomLanguage, *, own_puzzles: bool) -> tuple[str, ...]:
    if own_puzzles and not wanted.packs:
        return ()
    if not language.packs:
        raise Problem(_("This server has no pack in that language: use only your own puzzles."))
    if not set(wanted.packs) <= set(language.packs):
        raise Problem(_("Choose from these packs: %(names)s.", names=", ".join(language.packs)))
    return tuple(dict.fromkeys(wanted.packs)) or language.packs[:1]


def _options(site: Site, wanted: RoomWanted, *, own_puzzles: bool) -> RoomOptions:
    settings, rules = site.settings, _rule_file(site, wanted)
    language = _language(site, wanted, crowd=bool(site.host.rules(rules).crowd))
    return RoomOptions(
        rules=rules,
        language=language.code,
        more_rules=settings.rules,
        packs=_packs(wanted, language, own_puzzles=own_puzzles),
        top_up=wanted.top_up,
        computers=tuple(wanted.computers),
        break_seconds=settings.break_seconds,
    )
