"""Listening for browsers."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from typing import Any, cast

import uvicorn
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from spinword.errors import Problem
from spinword.frontends.web.addresses import lan_address, url_of
from spinword.frontends.web.app import make_app
from spinword.frontends.web.room_languages import on_offer
from spinword.frontends.web.settings import WebSettings
from spinword.frontends.web.site import Site
from spinword.frontends.web.socket.connection import Connections
from spinword.host.api.guarding import guarded
from spinword.host.api.host import Host
from spinword.host.api.options import RoomOptions, RoomSpec

_BACKLOG = 4096
_SWEEP_SECONDS = 600
_STOP_SECONDS = 2
_SEND_BUFFER = 65_536
_STALLED_MS = 60_000


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # the command that runs us has its own handlers


async def open_site(host: Host, settings: WebSettings) -> Site:
    site = Site(host, settings)
    offered = RoomOptions(packs=settings.packs)
    await host.check(RoomSpec(key="", title="[web]", medium="screen", options=offered))
    site.languages = await on_offer(host, settings.packs)
    for each in settings.rooms:
        spec = RoomSpec(key=each.key, title=each.name, medium="screen", options=each)
        room = await host.open_room(spec)
        site.operators_rooms[room.code] = room.spec
    return site


async def prepare(
    host: Host, settings: WebSettings, address: str, port: int
) -> Callable[[], Awaitable[None]]:
    site = await open_site(host, settings)
    listener = _listen(address, port)
    bound, port = listener.getsockname()[:2]
    if everywhere := ip_address(bound).is_unspecified:
        site.lan_url = url_of(lan, port) if (lan := lan_address()) else ""
    url = url_of("localhost" if everywhere else bound, port)
    app: Any = await make_app(site)  # Starlette and uvicorn each have their own types for ASGI
    app = ProxyHeadersMiddleware(app, list(settings.proxies))
    connections = Connections(app, settings)
    config = uvicorn.Config(
        app,
        interface="asgi3",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        backlog=_BACKLOG,
        proxy_headers=False,  # `app` reads them, for sockets too
        ws=cast(type[asyncio.Protocol], connections.new),
        timeout_graceful_shutdown=_STOP_SECONDS,
    )

    async def serve() -> None:
        server = _Server(config)
        serving = asyncio.create_task(server.serve([listener]))
        sweeping = asyncio.create_task(sweep(site))
        _announce(site, url)
        try:
            await asyncio.shield(serving)
        finally:
            sweeping.cancel()
            server.should_exit = True
            await connections.stop(_STOP_SECONDS)
            await asyncio.wait([serving], timeout=_STOP_SECONDS + 1)
            serving.cancel()

    return serve


def _listen(address: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        listener = socket.create_server((address, port), family=family, backlog=_BACKLOG)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise Problem(
            f"Cannot listen on {address} port {port} ({cause}): choose another --host or --port."
        ) from None
    # Connections inherit these. A watcher who stops reading then costs little, and not for long.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALLED_MS)
    return listener


def _announce(site: Site, url: str) -> None:
    shared = site.host.public_url or site.lan_url
    lines = [f"Spinword is on the air: {url}"]
    if shared:
        lines.append(f"From other devices: {shared}")
    for code, spec in site.operators_rooms.items():
        lines.append(f"{spec.title}: {shared or url}/rooms/{code}")
    for room in site.host.rooms_in_memory():
        if room.spec.by_video:
            lines.append(f"{room.spec.title}, for OBS: {url}/rooms/{room.code}/screen?transparent")
    print(*lines, sep="\n", flush=True)


async def sweep(site: Site) -> None:
    """No chore's failure stops another, or idle rooms would stay until there is space for none."""
    idle_ms = round(site.settings.idle_room_hours * 3_600_000)
    while True:
        await guarded(site.host.hosting.stop_forgotten())
        await guarded(site.host.shows.remove_unused())
        await guarded(site.close_idle_rooms(idle_ms))
        await asyncio.sleep(min(_SWEEP_SECONDS, max(idle_ms / 1000, 1)))
