"""Who may run a hosted room: its owner, and any browser that has followed its secret link."""

import hmac

from starlette.requests import HTTPConnection
from starlette.responses import Response

from spinword.frontends.web.site import Site
from spinword.host.api.room import Room

_COOKIE = "spinword-host"
_KEPT_SECONDS = 90 * 24 * 3600


def key_of(site: Site, room: Room) -> str:
    signed = f"host\0{room.id}\0{room.code}\0{room.spec.links_ended}".encode()
    return hmac.digest(site.host.signing_key("visitor"), signed, "sha256").hex()[:32]


def is_key(site: Site, room: Room, given: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), key_of(site, room).encode())


def keep_key(site: Site, room: Room, request: HTTPConnection, response: Response) -> None:
    key, path, secure = key_of(site, room), f"/rooms/{room.code}", site.cookies.secure(request)
    response.set_cookie(_COOKIE, key, _KEPT_SECONDS, path=path, secure=secure, httponly=True)


def is_maker(site: Site, room: Room, request: HTTPConnection) -> bool:
    visitor = site.cookies.read(request)
    return visitor is not None and room.player_id(visitor.person()) == room.owner


def is_host(site: Site, room: Room, request: HTTPConnection) -> bool:
    if not room.spec.hosted:
        return False
    return is_maker(site, room, request) or is_key(site, room, request.cookies.get(_COOKIE, ""))


async def is_still_host(site: Site, room: Room, request: HTTPConnection) -> bool:
    """Another node may have replaced the link."""
    if room.spec.hosted:
        await site.host.visitor_rooms.refresh(room)
    return is_host(site, room, request)
