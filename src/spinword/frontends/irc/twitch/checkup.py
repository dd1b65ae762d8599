"""Trying a Twitch login. It says nothing in chat, and spends no refresh token."""

import asyncio

from spinword.findings import Findings, Result
from spinword.frontends.irc.checkup import visit
from spinword.frontends.irc.link import Link, quoted, tls_for
from spinword.frontends.irc.twitch.connection import is_staff, log_in
from spinword.frontends.irc.twitch.oauth import TokenService
from spinword.frontends.irc.twitch.settings import TwitchSettings
from spinword.frontends.irc.twitch.tokens import Tokens
from spinword.host.api.host import Host

_JOIN_SECONDS = 4
_JOIN_GAP = 0.6  # Twitch allows 20 in 10 seconds


async def check(settings: TwitchSettings, host: Host) -> Findings:
    tokens = Tokens(settings, host.credentials)
    await tokens.load()
    if settings.token_service:
        async with TokenService(settings.token_service, settings.client_id) as service:
            valid = await tokens.validate(service)
        if not valid and not tokens.grant:
            raise tokens.refused("has expired or is wrong")
        if not valid:
            remedy = "`spinword serve` refreshes it, or else run `spinword twitch login`"
            yield "warning", f"The token has expired, so the chat was not tried: {remedy}."
            return
        if valid.expires_in and not tokens.grant:
            left = f"expires in {valid.expires_in // 60:,} minutes and cannot be refreshed"
            yield "warning", f"The token {left}: run `spinword twitch login`."
    async with visit(settings, tls_for(settings, host.folder)) as link:
        nick = await log_in(link, settings.nick.lower(), tokens)
        yield "ok", "The login works."
        for place, room in enumerate(settings.rooms):
            await asyncio.sleep(_JOIN_GAP if place else 0)
            yield await _standing(link, room.name, nick)


async def _standing(link: Link, channel: str, nick: str) -> tuple[Result, str]:
    link.send("JOIN", channel)
    try:
        async with asyncio.timeout(_JOIN_SECONDS):
            message = await link.read()
            while message.command not in ("USERSTATE", "NOTICE") or channel not in message.params:
                message = await link.read()
    except TimeoutError:
        return "fault", f"Twitch knows no {channel}: `channel` is the streamer's login name."
    if message.command == "NOTICE":
        return "fault", f"Cannot join {channel} ({quoted(message.params[-1])}): ask the streamer."
    if is_staff(message):
        return "ok", f"The bot is a moderator of {channel}."
    return "warning", f"In {channel} the bot is slowed and filtered: say /mod {nick} there."
