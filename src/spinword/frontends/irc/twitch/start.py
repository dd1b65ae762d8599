"""From one `[[twitch]]` table to a connection that is ready to run."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from spinword.frontends.irc.channel import IrcChannel
from spinword.frontends.irc.link import tls_for
from spinword.frontends.irc.network import open_room
from spinword.frontends.irc.twitch.connection import RATE, TwitchConnection
from spinword.frontends.irc.twitch.oauth import TokenService
from spinword.frontends.irc.twitch.settings import TwitchSettings
from spinword.frontends.irc.twitch.tokens import Tokens
from spinword.host.api.host import Host


async def prepare(host: Host, settings: TwitchSettings) -> Callable[[], Awaitable[None]]:
    tls = tls_for(settings, host.folder)
    tokens, channels = Tokens(settings, host.credentials), []
    for stream in settings.rooms:
        room = await open_room(host, "twitch", stream.name, stream, by_video=True)
        channels.append(IrcChannel(room, stream.name, RATE))
    connection = TwitchConnection(settings, tokens, tls, channels)
    connection.report = host.connections.reporter(settings.key)
    return partial(host.hold, settings.key, partial(_run, settings, tokens, connection))


async def _run(settings: TwitchSettings, tokens: Tokens, connection: TwitchConnection) -> None:
    """Twitch wants a session ended once its token is revoked, so a `Problem` hangs up."""
    await tokens.wait_for_login(connection.report)
    async with TokenService(settings.token_service, settings.client_id) as service:
        pause = await tokens.renew(service)
        chat = asyncio.create_task(connection.run())
        try:
            while not (await asyncio.wait([chat], timeout=pause))[0]:
                pause = await tokens.renew(service)
            chat.result()
        finally:
            chat.cancel()
            await asyncio.wait([chat])
