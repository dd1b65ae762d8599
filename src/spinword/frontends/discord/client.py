"""The discord.py client: it passes each of Discord's events to whatever deals with it."""

import logging

import discord
from discord import app_commands

from spinword.frontends.discord import permissions
from spinword.frontends.discord.board.controls import Control
from spinword.frontends.discord.channels import GameChannels
from spinword.frontends.discord.commands import dispatch, slash
from spinword.frontends.discord.commands.manage import ManagerCommands
from spinword.frontends.discord.commands.replies import respond
from spinword.frontends.discord.commands.translator import Translator
from spinword.frontends.discord.settings import DiscordSettings
from spinword.host.api.host import Host

log = logging.getLogger(__name__)

NAME = "discord"  # of the connection

# There is no voice here, so its missing libraries are not worth a warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Client(discord.Client):
    def __init__(self, host: Host, settings: DiscordSettings) -> None:
        # Without their content, messages still tell how far the board has been pushed up.
        intents = discord.Intents(guilds=True, messages=True)
        intents.message_content = settings.message_content
        super().__init__(
            intents=intents, allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self._report = host.connections.reporter(NAME)
        self.channels = GameChannels(self, host, settings)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        slash.add_commands(self.tree, self.channels)
        self.tree.add_command(ManagerCommands(self.channels))

    async def setup_hook(self) -> None:
        assert self.application_id
        log.info("Invite the Discord bot: %s", permissions.invite_link(self.application_id))
        await self.channels.restore()
        await self.tree.set_translator(Translator())
        await self.tree.sync()

    async def close(self) -> None:
        await self.channels.shut()
        await super().close()

    async def on_ready(self) -> None:
        log.info("Connected to Discord as %s (servers: %d)", self.user, len(self.guilds))
        self._report("connected", "")
        await self.channels.set_connected(True)
        await self.channels.close_deleted()
        await self.channels.open_fixed()

    async def on_resumed(self) -> None:
        self._report("connected", "")
        await self.channels.set_connected(True)

    async def on_disconnect(self) -> None:
        if not self.is_closed():  # or this could come after the reason why it was
            self._report("waiting", "The connection dropped, and is being made again.")
        await self.channels.set_connected(False)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.data and (control := Control.read(str(interaction.data.get("custom_id")))):
            work = dispatch.press(self.channels, interaction, control)
            await respond(interaction, work, self.channels.lines_for(interaction))

    async def on_message(self, message: discord.Message) -> None:
        from_person = not message.author.bot and not message.is_system()
        if channel := self.channels.by_id.get(message.channel.id):
            if not message.flags.ephemeral:
                channel.note_message(message)
            if from_person:
                channel.people.note(message.author)
            if from_person and self.intents.message_content:
                await dispatch.typed(self.channels, channel, message)
        elif from_person and message.guild is None:
            await dispatch.typed_privately(self.channels, message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if channel := self.channels.by_id.get(event.channel_id):
            channel.note_deletion(event.message_id)

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if channel := self.channels.by_id.get(event.channel_id):
            for message_id in event.message_ids:
                channel.note_deletion(message_id)

    async def on_guild_channel_delete(self, deleted: discord.abc.GuildChannel) -> None:
        if channel := self.channels.by_id.get(deleted.id):
            await self.channels.close(channel)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for channel in self.channels.of_server(guild.id):
            await self.channels.close(channel)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.is_ready():
            await self.channels.open_fixed()
        self._look_again(guild)

    # Any of these can give or take away the bot's means to post.

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._look_again(guild)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        self._look_again(channel.guild)

    async def on_guild_role_update(self, _: object, role: discord.Role) -> None:
        self._look_again(role.guild)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        self._look_again(role.guild)

    async def on_member_update(self, _: object, member: discord.Member) -> None:
        self._look_again(member.guild)

    def _look_again(self, guild: discord.Guild) -> None:
        for channel in self.channels.of_server(guild.id):
            channel.wake()
