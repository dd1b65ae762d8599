"""Trying the Discord login. It only reads, and never opens the gateway that the bot is on."""

import discord

from spinword.errors import Problem
from spinword.findings import Findings, Result
from spinword.frontends.discord import bot, permissions
from spinword.frontends.discord.channel import UNREACHABLE
from spinword.frontends.discord.settings import DiscordSettings
from spinword.host.api.host import Host
from spinword.show.catalogue import load_catalogue


async def check(settings: DiscordSettings, host: Host) -> Findings:
    token = bot.token_of(settings)
    chosen = [spec for spec in await host.stored_specs("discord/") if spec.owner]
    ids = {int(room.channel) for room in settings.rooms}
    ids |= {int(spec.key.rpartition("/")[2]) for spec in chosen}
    try:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            assert client.application
            yield "ok", f"The login works, as {client.user}."
            flags = client.application.flags
            allowed = flags.gateway_message_content or flags.gateway_message_content_limited
            if settings.message_content and not allowed:
                yield "fault", bot.NO_INTENT
            for channel in sorted(ids):
                yield await _channel(client, channel, client.application.id)
            if not ids:
                invite = permissions.invite_link(client.application.id)
                yield "warning", f"No channel has games: use /spinword setup, after {invite}"
    except discord.LoginFailure:
        raise bot.bad_token(settings) from None
    except UNREACHABLE as error:
        raise Problem(f"Cannot reach Discord ({error}): check the network.") from None


async def _channel(client: discord.Client, number: int, application: int) -> tuple[Result, str]:
    assert client.user
    try:
        found = await client.fetch_channel(number)
        if not isinstance(found, discord.TextChannel):
            return "fault", f"Channel {number} is no text channel: choose one that is."
        server = await client.fetch_guild(found.guild.id)
        me = await server.fetch_member(client.user.id)
    except (discord.NotFound, discord.Forbidden):
        return "fault", (
            f"The bot cannot see channel {number}: check the id, allow it View Channel, "
            f"or invite it with {permissions.invite_link(application)}"
        )
    found.guild = server  # which has the roles
    if complaint := permissions.complaint(found, load_catalogue(), me):
        return "fault", complaint
    return "ok", f"The bot has what it needs in #{found.name}."
