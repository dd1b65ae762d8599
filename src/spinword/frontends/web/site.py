"""What every page and socket shares, and how a route asks for it."""

from collections import Counter
from typing import Annotated
from urllib.parse import urlsplit

import msgspec
from fastapi import Depends, Form, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from spinword.frontends.web.addresses import is_loopback
from spinword.frontends.web.asking import Asking
from spinword.frontends.web.language import _, page_language
from spinword.frontends.web.language.templates import templates
from spinword.frontends.web.room_languages import RoomLanguage
from spinword.frontends.web.security.identity import Cookies, Visitor
from spinword.frontends.web.security.limits import Allowances
from spinword.frontends.web.settings import WebSettings
from spinword.frontends.web.socket.viewers import Viewers
from spinword.host.api.host import Host
from spinword.host.api.options import RoomSpec
from spinword.host.api.room import Room

WALLET_TRIES_AN_HOUR = 20


class Site:
    def __init__(self, host: Host, settings: WebSettings) -> None:
        self.host, self.settings = host, settings
        self.lan_url = ""  # set once it is listening on every address
        self.cookies = Cookies(
            host.signing_key("visitor"), always_secure=host.public_url.startswith("https:")
        )
        self.rule_files = {host.rules(file).name: file for file in settings.rules}
        self.languages: dict[str, RoomLanguage] = {}  # by code
        self.operators_rooms: dict[str, RoomSpec] = {}  # by code
        self.asking = Asking(host.visitor_rooms)
        self.viewers_by_room: dict[int, Viewers] = {}
        self.sockets: Counter[str] = Counter()  # by client
        self.socket_count = 0
        self.visitors_rooms = 0
        self.rooms_being_made = 0
        self.requests = Allowances(settings.requests_per_minute, 60)
        self.wallet_tries = Allowances(WALLET_TRIES_AN_HOUR, 3600)
        self.new_shows = Allowances(settings.rooms_per_client, 3600)
        self.new_rooms = Allowances(settings.rooms_per_client, 3600)

    async def close_idle_rooms(self, idle_ms: int) -> None:
        """A room made meanwhile may be counted twice until the next time, but is never missed."""
        before = self.visitors_rooms
        still_open = await self.host.visitor_rooms.close_idle(idle_ms)
        self.visitors_rooms += still_open - before

    def page(self, template: str, status: int = 200, /, **context: object) -> HTMLResponse:
        found = templates(page_language.get()).get_template(template)
        return HTMLResponse(found.render(context), status)

    def room_page(
        self, room: Room, template: str, status: int = 200, /, **context: object
    ) -> HTMLResponse:
        about = {"code": room.code, "spec": room.spec, "spoken": room.catalogue.language}
        return self.page(template, status, **about, **context)

    def send_on(self, request: Request, visitor: Visitor, path: str) -> Response:
        """Redirects them, with their cookie brought up to date."""
        response = RedirectResponse(path, 303)
        self.cookies.write(request, response, visitor)
        return response

    def address(self, request: Request) -> str:
        """Of this server, as another device would reach it."""
        if self.host.public_url:
            return self.host.public_url
        if self.lan_url and is_loopback(request.url.hostname or ""):
            return self.lan_url
        return str(request.base_url).rstrip("/")

    def local_only(self, request: Request) -> bool:
        return is_loopback(urlsplit(self.address(request)).hostname or "")

    def playable(self, room: Room) -> bool:
        """A chat's room is not, nor one that has closed or left the settings file."""
        return room.code in self.operators_rooms or self.host.visitor_rooms.is_open(room)

    def has_audience(self, room: Room) -> bool:
        """Whether a visitor may play along, which they may in a chat's room too."""
        return bool(room.spec.chat) or self.playable(room)

    async def find_room(self, code: str) -> Room | None:
        plausible = code.isascii() and code.isalnum()
        return await self.host.find_room(code=code.upper()) if plausible else None

    def viewers(self, room: Room) -> Viewers:
        if room.id not in self.viewers_by_room:
            self.viewers_by_room[room.id] = Viewers(room, lambda: self.viewers_by_room.pop(room.id))
        return self.viewers_by_room[room.id]


def as_json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]
Field = Annotated[str, Form()]


async def known_room(site: TheSite, code: str) -> Room:
    if room := await site.find_room(code):
        return room
    raise HTTPException(
        404, _("There is no room with that code: check it, or ask for the link again.")
    )


TheRoom = Annotated[Room, Depends(known_room)]  # for a route with {code} in its path
