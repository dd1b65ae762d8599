"""Which channels are rooms, and who may run them.

A stored room is open while the settings file lists it or a manager owns it. So closing a room, or
taking it out of the settings, leaves it with no owner, no prizes and no game nights.
"""

import asyncio
import logging
from functools import partial

import discord
from msgspec.structs import replace

from spinword.errors import Problem
from spinword.frontends.discord.channel import GameChannel
from spinword.frontends.discord.choices import ServerChoices, choices_for
from spinword.frontends.discord.gatherings.panels import panels_of
from spinword.frontends.discord.people import User, person_of
from spinword.frontends.discord.settings import DiscordSettings
from spinword.frontends.discord.words import reworded
from spinword.host.api.host import Host
from spinword.host.api.options import RoomOptions, RoomSpec
from spinword.host.api.people import Person
from spinword.show.catalogue import Catalogue, load_catalogue
from spinword.show.parsing import Command

log = logging.getLogger(__name__)

_PREFIX = "discord/"
_CLOSED = RoomOptions(listed=False, operators_start=True)
_THE_BOT = Person("discord", "discord.com", "bot", "Spinword", operator=True)


def spec_of(channel: discord.TextChannel, options: RoomOptions, owner: str = "") -> RoomSpec:
    return RoomSpec(
        key=f"{_PREFIX}{channel.guild.id}/{channel.id}",
        title=f"#{channel.name} on {channel.guild.name}",
        medium="chat",
        options=options,
        community=f"{_PREFIX}{channel.guild.id}",
        owner=owner,
    )


def _ids(spec: RoomSpec) -> tuple[int, int]:
    _, server, channel = spec.key.split("/")
    return int(server), int(channel)


async def _abandon(channel: GameChannel) -> None:
    """Its tournament and its game, whose seed is then shown."""
    if panels_of(channel.room).tournament:
        await channel.room.obey(_THE_BOT, Command("tournament", "cancel"))
    if channel.playing:
        await channel.room.obey(_THE_BOT, Command("stop"))


class GameChannels:
    def __init__(self, client: discord.Client, host: Host, settings: DiscordSettings) -> None:
        self.host, self.settings = host, settings
        self.by_id: dict[int, GameChannel] = {}
        self.fixed = {int(room.channel): room for room in settings.rooms}
        self._client = client
        self._connected = False

    def choices(self, server: int) -> ServerChoices:
        return choices_for(server, self.host, self.settings)

    def of_server(self, server: int | None) -> list[GameChannel]:
        return [channel for channel in self.by_id.values() if channel.server == server]

    def lines_for(self, interaction: discord.Interaction) -> Catalogue:
        """The channel's, or else those of a game channel on its server."""
        here = self.by_id.get(interaction.channel_id or 0)
        channel = here or next(iter(self.of_server(interaction.guild_id)), None)
        return channel.room.catalogue if channel else load_catalogue()

    def person(self, user: User, channel: GameChannel, *, manager: bool) -> Person:
        scene = channel.playing
        for_prizes = channel.room.spec.options.prizes or bool(scene and scene.prize_ppm)
        named = any(int(operator) == user.id for operator in self.settings.operators)
        return person_of(user, operator=named or (manager and not for_prizes))

    def for_account(self, user: User, asked_in: int | None) -> GameChannel | None:
        """Any room can see to a wallet or an erasure, but it answers in its own language."""
        person, server = person_of(user), user.guild.id if isinstance(user, discord.Member) else 0

        def nearness(channel: GameChannel) -> tuple[bool, ...]:
            seated, seen = channel.room.seat_of(person) is not None, user in channel.people
            return channel.id == asked_in, channel.server == server, seated, seen

        return max(self.by_id.values(), key=nearness, default=None)

    async def restore(self) -> None:
        """Holds every stored room to today's settings."""
        for spec in await self.host.stored_specs(_PREFIX):
            (server, channel_id), was = _ids(spec), spec.options
            if channel_id in self.fixed:
                await self.open(replace(spec, options=self.fixed[channel_id], owner=""))
            elif spec.owner:
                await self._restore_managed(spec, self.choices(server))
            elif was != _CLOSED:
                log.info("%s is no longer in the settings, so it is closed", spec.title)
                await self._close_unlisted(spec)

    async def _close_unlisted(self, spec: RoomSpec) -> None:
        try:
            channel = await self.open(spec)  # so that its last words are in its own language
        except Problem:  # its pack or its files have gone too
            channel = await self.open(replace(spec, options=_CLOSED))
        await self.close(channel)

    async def _restore_managed(self, spec: RoomSpec, choices: ServerChoices) -> None:
        was = spec.options
        now = choices.options(was.rules, was.packs, was.nights, was.language)
        if (now.rules, now.packs) != (was.rules, was.packs):
            log.warning("%s has lost a rule set or pack that is off the offer", spec.title)
        if now.language != was.language:
            log.warning("%s has lost a language that is off the offer", spec.title)
        try:
            await self.open(replace(spec, options=now))
        except Problem as problem:  # such as a pack in another language, which stops no other room
            log.error("%s is not open until /spinword setup is used there: %s", spec.title, problem)

    async def open_fixed(self) -> None:
        """The settings name only the channel, so its server is known once Discord has told us."""
        for channel_id, options in self.fixed.items():
            channel = self._client.get_channel(channel_id)
            if not isinstance(channel, discord.TextChannel):
                log.warning(
                    "Discord shows the bot no text channel %d: check `channel` under "
                    "[[discord.rooms]], and invite the bot to that server.",
                    channel_id,
                )
            elif channel_id not in self.by_id:
                try:
                    await self.open(spec_of(channel, options))
                except Problem as problem:
                    log.error("%s", problem)

    async def close_deleted(self) -> None:
        """Channels that were deleted while the bot was away.

        A server that it is no longer on keeps its rooms, since a new bot is on none until invited.
        """
        for channel in list(self.by_id.values()):
            server = self._client.get_guild(channel.server)
            if server is None:
                await _abandon(channel)
            elif not server.unavailable and not server.get_channel(channel.id):
                await self.close(channel)

    async def open(self, spec: RoomSpec) -> GameChannel:
        commands, typing = frozenset(self.host.commands), self.settings.message_content
        room = await self.host.open_room(spec, partial(reworded, commands=commands, typing=typing))
        server, channel_id = _ids(spec)
        if channel_id not in self.by_id:
            self.by_id[channel_id] = GameChannel(
                self._client, room, server, channel_id, self.host.public_url
            )
        channel = self.by_id[channel_id]
        if self._connected:
            await channel.set_connected(True)
        return channel

    async def close(self, channel: GameChannel) -> None:
        closed = replace(channel.room.spec, options=_CLOSED, owner="")
        lines = channel.room.catalogue  # so that its last words are in its own language
        await self.host.open_room(closed, lambda _: lines)
        if self.by_id.get(channel.id) is not channel:
            return  # someone else has closed it meanwhile
        del self.by_id[channel.id]
        await _abandon(channel)
        await channel.close(for_good=True)

    async def set_connected(self, connected: bool) -> None:
        self._connected = connected
        await asyncio.gather(*[c.set_connected(connected) for c in self.by_id.values()])

    async def shut(self) -> None:
        channels, self.by_id = self.by_id.values(), {}
        await asyncio.gather(*[channel.close() for channel in channels])
