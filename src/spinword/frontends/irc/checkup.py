"""Trying an IRC login without disturbing the bot: under another nick, and joining nothing."""

import asyncio
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from irctokens.line import Line as Message
from msgspec.structs import replace

from spinword.errors import Problem
from spinword.findings import Findings
from spinword.frontends.irc.link import Dropped, Link, quoted, tls_for
from spinword.frontends.irc.login import ACCOUNT_CAPS, Login
from spinword.frontends.irc.roster import wildcard
from spinword.frontends.irc.settings import IrcRoom, IrcSettings, Server, secret

_SECONDS = 40  # some servers first wait 30 s for an ident reply
_NEEDS = {
    "i": "is by invitation: give the bot an invite exception",
    "m": "is moderated: see that the bot is given voice",
}


@asynccontextmanager
async def visit(server: Server, tls: ssl.SSLContext | None) -> AsyncIterator[Link]:
    try:
        async with asyncio.timeout(_SECONDS + 4 * len(server.rooms)):
            link = await Link.open(*server.address, tls)
            try:
                yield link
            finally:
                link.send("QUIT", "Only checking")
                link.close()
    except (Dropped, TimeoutError) as error:
        cause = str(error) or "it did not answer in time"
        raise Problem(
            f"Cannot talk to {server.where} ({cause}): check `host`, `port` and `tls`."
        ) from None


async def _ask(link: Link, *words: str) -> list[Message]:
    """Every reply. The next question waits for them, which keeps to the server's own pace."""
    link.send(*words)
    link.send("PING", "asked")
    replies = []
    while (message := await link.read()).command != "PONG":
        replies.append(message)
    return replies


async def check(settings: IrcSettings, folder: Path) -> Findings:
    tls = tls_for(settings, folder)
    account = settings.sasl_account or (settings.nick if settings.sasl_password_env else "")
    login = Login(replace(settings, nick=f"{settings.nick[:6]}-dr", sasl_account=account))
    async with visit(settings, tls) as link:
        nick, caps = await login.run(link)
        yield "ok", "The login works."
        if any(room.prizes for room in settings.rooms) and not caps & ACCOUNT_CAPS:
            yield "fault", "It shows no accounts, so nobody can play for prizes: use another one."
        whois = [each.params for each in await _ask(link, "WHOIS", nick) if each.command == "311"]
        mask = "{}!{}@{}".format(settings.nick, *whois[0][2:4] if whois else ("", ""))
        for room in settings.rooms:
            async for finding in _channel(link, room, mask):
                yield finding


async def _channel(link: Link, room: IrcRoom, mask: str) -> Findings:
    name, key = room.channel, secret(room.key_env, "key_env")
    shown = [each.params for each in await _ask(link, "MODE", name) if each.command == "324"]
    if not shown:
        yield "warning", f"{name} is empty or secret, so its modes are unknown: check its name."
        return
    modes = "".join(shown[0][2:3])
    bans = [each.params[2] for each in await _ask(link, "MODE", name, "b") if each.command == "367"]
    if ban := next((ban for ban in bans if wildcard(ban).fullmatch(mask)), None):
        yield "fault", f"{name} bans {quoted(ban)}, which is the bot: ask an operator to lift it."
    elif "k" in modes and not key:
        yield "fault", f"{name} has a key: put it in a variable, and name that as `key_env`."
    elif needs := [what for mode, what in _NEEDS.items() if mode in modes]:
        yield "warning", f"{name} {', and '.join(needs)}."
    else:
        yield "ok", f"Nothing that {name} shows to outsiders keeps the bot out."
