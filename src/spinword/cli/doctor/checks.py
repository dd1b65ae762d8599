"""The checks that belong to no chat."""

import os
import socket
import ssl
from collections.abc import Iterator
from contextlib import aclosing

import httpx

from spinword.cli.settings import Settings
from spinword.errors import Problem
from spinword.findings import Findings
from spinword.frontends.discord.settings import DiscordSettings
from spinword.host.api.host import Host
from spinword.host.api.options import RoomOptions, RoomSpec
from spinword.host.node import Node
from spinword.prizes.lightning import lnbits
from spinword.prizes.reports import sats

_SECONDS = 10
_MORE_PUZZLES = (
    "add puzzles with `spinword puzzles import`. "
    "One that the standard pack or a practice room has too does not count."
)


def _specs(settings: Settings) -> Iterator[RoomSpec]:
    offered = RoomOptions(packs=settings.web.packs)
    yield RoomSpec(key="", title="[web]", medium="screen", options=offered)
    for room in settings.web.rooms:
        yield RoomSpec(key=room.key, title=room.name, medium="screen", options=room)
    chats: list[tuple[str, str, RoomOptions]] = [
        *((each.network, room.channel, room) for each in settings.irc for room in each.rooms),
        *(("twitch", room.name, room) for each in settings.twitch for room in each.rooms),
    ]
    for place, name, options in chats:
        yield RoomSpec(key=f"{place}/{name.lower()}", title=name, medium="chat", options=options)


async def rooms(settings: Settings, host: Node) -> Findings:
    """Each one's rules, lines, packs and budget."""
    seen, for_prizes = set(), []
    for spec in _specs(settings):
        try:
            if spec.key in seen:
                raise Problem("It is in the settings twice: keep one.")
            seen.add(spec.key)
            for name in () if spec.key else settings.web.rules:
                host.rules(name)
            await host.check(spec)
            if spec.options.prizes:
                for_prizes.append(spec)
            else:
                yield "ok", f"{spec.title} has its rules and packs."
        except Problem as problem:
            yield "fault", f"{spec.title}: {problem}"
    for spec in for_prizes:  # last, since what any other room practises on does not count
        left = await host.prize_stock(spec)
        if left.has_puzzles:
            yield "ok", f"{spec.title} has {left}."
        else:
            yield "fault", f"{spec.title} has {left}: {_MORE_PUZZLES}"


async def discord(settings: DiscordSettings, host: Host, *, rooms: bool) -> Findings:
    try:
        from spinword.frontends.discord import bot, checkup
    except ImportError:
        raise Problem("Discord needs the `discord` extra: install spinword with it.") from None
    try:
        if rooms:
            await bot.check_rooms(host, settings)
    except Problem as problem:
        yield "fault", str(problem)
    async for finding in checkup.check(settings, host):
        yield finding


async def wallet(settings: Settings) -> Findings:
    if not settings.prizes.lnbits_url and settings.prize_packs:
        yield "warning", "Lightning addresses cannot be paid: set `lnbits_url` under [prizes]."
    elif not settings.prizes.lnbits_url:
        yield "ok", "No room has prizes, so none is needed."
    elif not os.environ.get(lnbits.KEY_VARIABLE):
        yield "warning", f"LNbits was not tried: set {lnbits.KEY_VARIABLE} for this command."
    else:
        async with aclosing(lnbits.connect(settings.prizes)) as service:
            found = await service.wallet()
        found.check_view(began=False)
        if held := found.balance_msat // 1000:
            yield "ok", f"LNbits takes the key, and holds {sats(held)}."
        else:
            yield "warning", "LNbits takes the key, but the wallet is empty: top it up."


async def public_address(settings: Settings) -> Findings:
    url = settings.public_url.rstrip("/")
    if not settings.has_public_address:
        remedy = "set `public_url` to an address that others can reach"
        if any(room.prizes for bot in settings.twitch for room in bot.rooms):
            yield "fault", f"Twitch's winners have no page to give a wallet on: {remedy}."
        elif url:
            yield "warning", f"{url} works only on this machine, so no chat is told it: {remedy}."
    elif url.startswith("http:"):
        yield "warning", "Passwords and wallets would travel in the clear: put HTTPS in front."
    if not url:
        yield "ok", "There is none, so chats get no links."
        return
    try:
        async with httpx.AsyncClient(timeout=_SECONDS) as client:
            reply = await client.get(f"{url}/healthz")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        if _caused_by(error, ssl.SSLError):
            raise Problem(f"TLS failed at {url}: check its certificate, and https.") from None
        if _caused_by(error, socket.gaierror):
            raise Problem(f"The name in {url} was not found: check it, and its DNS.") from None
        reply = httpx.Response(502)
    if reply.status_code in (502, 504):
        yield "warning", f"No server answers at {url}: start it, or check the proxy and firewall."
    elif reply.status_code == 503:
        yield "fault", f"The server at {url} is down or cannot save: see its log."
    elif reply.text.replace(" ", "") == '{"status":"ok"}':
        yield "ok", f"A server answers at {url}."
    else:
        yield "fault", f"What answers at {url} is not Spinword: check `public_url` and the proxy."


def _caused_by(error: BaseException | None, kind: type[Exception]) -> bool:
    while error and not isinstance(error, kind):
        error = error.__cause__ or error.__context__
    return error is not None
