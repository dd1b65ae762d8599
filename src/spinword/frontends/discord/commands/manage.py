"""`/spinword`: how a server's managers set up its rooms."""

import zoneinfo
from collections.abc import Awaitable
from functools import cache

import discord
from discord import Interaction, TextChannel, app_commands
from msgspec.structs import replace

from spinword.errors import Problem
from spinword.frontends.discord import permissions, words
from spinword.frontends.discord.channel import GameChannel
from spinword.frontends.discord.channels import GameChannels, spec_of
from spinword.frontends.discord.commands.replies import Answer, respond
from spinword.frontends.discord.commands.suggestions import Suggestions, matching
from spinword.frontends.discord.people import person_of
from spinword.host.api.nights import Day, Night, next_night
from spinword.show.catalogue import load_catalogue
from spinword.show.formatting import listed

MAX_ROOMS = 10  # of one server
MAX_NIGHTS = 7

_CHANNEL = "This channel, unless you say"


class ManagerCommands(app_commands.Group):
    def __init__(self, channels: GameChannels) -> None:
        super().__init__(
            name="spinword",
            description="Set up game channels",
            default_permissions=discord.Permissions(manage_guild=True),
        )
        self._channels = channels

    @app_commands.command(
        description="Play in a channel, or change its rule set, packs and language"
    )
    @app_commands.describe(
        channel=_CHANNEL,
        rules="The usual rule set",
        packs="Puzzle packs, with commas between",
        language="Of the puzzles and, where it is translated, of the host",
    )
    async def setup(
        self,
        interaction: Interaction,
        channel: TextChannel | None = None,
        rules: str = "",
        packs: str = "",
        language: str = "",
    ) -> None:
        await self._respond(interaction, self._set_up(interaction, channel, rules, packs, language))

    @app_commands.command(description="Stop playing in a channel, and abandon its game")
    @app_commands.describe(channel=_CHANNEL)
    async def close(self, interaction: Interaction, channel: TextChannel | None = None) -> None:
        await self._respond(interaction, self._close(interaction, channel))

    @app_commands.command(description="Schedule a game night in this channel")
    @app_commands.describe(
        day="Every week on this day", time="Such as 20:00", zone="Such as Europe/London"
    )
    async def night(self, interaction: Interaction, day: Day, time: str, zone: str) -> None:
        await self._respond(interaction, self._add_night(interaction, day, time, zone))

    @app_commands.command(name="no-nights", description="Cancel this channel's game nights")
    async def no_nights(self, interaction: Interaction) -> None:
        await self._respond(interaction, self._cancel_nights(interaction))

    @setup.autocomplete("rules")
    async def _rules(self, interaction: Interaction, begun: str) -> Suggestions:
        return matching(self._channels.choices(interaction.guild_id or 0).rules, begun)

    @setup.autocomplete("packs")
    async def _packs(self, interaction: Interaction, begun: str) -> Suggestions:
        before, comma, last = begun.rpartition(",")
        return matching(
            self._channels.choices(interaction.guild_id or 0).packs, last, before + comma
        )

    @setup.autocomplete("language")
    async def _language(self, interaction: Interaction, begun: str) -> Suggestions:
        return matching(self._channels.choices(interaction.guild_id or 0).languages, begun)

    @night.autocomplete("zone")
    async def _zone(self, interaction: Interaction, begun: str) -> Suggestions:
        return matching(_zones().values(), begun.strip().replace(" ", "_"))

    async def _respond(self, interaction: Interaction, work: Awaitable[Answer]) -> None:
        await respond(interaction, work, self._channels.lines_for(interaction))

    def _managed(self, interaction: Interaction, named: TextChannel | None) -> TextChannel:
        # A server can show this command to anyone, so its default permissions prove nothing.
        if not interaction.permissions.manage_guild:
            raise Problem("That needs the Manage Server permission.")
        channel = named or interaction.channel
        if not isinstance(channel, TextChannel):
            raise Problem("Games need an ordinary text channel, not a thread or a voice channel.")
        if channel.id in self._channels.fixed:
            raise Problem(f"Only the bot's operator can change #{channel.name}, in its settings.")
        return channel

    def _game_channel(
        self, interaction: Interaction, named: TextChannel | None = None
    ) -> GameChannel:
        channel = self._managed(interaction, named)
        if found := self._channels.by_id.get(channel.id):
            return found
        raise Problem(f"No games are played in #{channel.name}: /spinword setup changes that.")

    def _check_not_a_crowd_for_prizes(
        self, interaction: Interaction, named: TextChannel | None, rules: str
    ) -> None:
        channels = self._channels
        fixed = channels.fixed.get(named.id if named else interaction.channel_id or 0)
        chosen = channels.choices(interaction.guild_id or 0).rules.get(rules.strip().lower())
        if fixed and fixed.prizes and chosen and channels.host.rules(chosen).crowd:
            raise Problem(
                "That channel plays for prizes, and a crowd's game has none: "
                "set it up in another channel."
            )

    async def _set_up(
        self,
        interaction: Interaction,
        named: TextChannel | None,
        rules: str,
        packs: str,
        language: str,
    ) -> Answer:
        self._check_not_a_crowd_for_prizes(interaction, named, rules)
        channels, channel = self._channels, self._managed(interaction, named)
        if complaint := permissions.complaint(channel, load_catalogue()):
            raise Problem(complaint)
        choices, existing = channels.choices(channel.guild.id), channels.by_id.get(channel.id)
        if existing is None and len(channels.of_server(channel.guild.id)) >= MAX_ROOMS:
            raise Problem(
                f"A server can have {MAX_ROOMS} game channels: /spinword close frees one."
            )
        was = existing.room.spec.options if existing else choices.options()
        options = choices.options(
            choices.rules_named(rules) if rules else was.rules,
            choices.packs_named(packs) or was.packs,
            was.nights,
            choices.language_named(language) if language else was.language,
        )
        if existing and existing.playing and options.language != was.language:
            raise Problem("A game is on there: change the language after it, or /stop it first.")
        host = channels.host
        await channels.open(spec_of(channel, options, host.player_id(person_of(interaction.user))))
        spoken = "" if options.language == "en" else f" in {host.language(options.language).name}"
        choice = (
            f"{host.rules(options.rules).name}{spoken}, with puzzles from {listed(options.packs)}"
        )
        text = f"{channel.mention} plays {words.plain(choice[:800])}. /wheel there opens a game."
        return Answer([text], public=True)

    async def _close(self, interaction: Interaction, named: TextChannel | None) -> Answer:
        channel = self._game_channel(interaction, named)
        await self._channels.close(channel)
        return Answer([f"<#{channel.id}> is closed. Its league table is kept."], public=True)

    async def _add_night(self, interaction: Interaction, day: Day, time: str, zone: str) -> Answer:
        channel = self._game_channel(interaction)
        try:
            night = Night(day, time.strip(), _zones().get(zone.strip().lower(), zone))
        except ValueError as error:
            raise Problem(f"The {str(error).replace('`', '')}.") from None
        nights = tuple(dict.fromkeys([*channel.room.spec.options.nights, night]))
        if len(nights) > MAX_NIGHTS:
            raise Problem(
                f"A channel can have {MAX_NIGHTS} nights: /spinword no-nights clears them."
            )
        await self._set_nights(channel, nights)
        each = listed([f"{n.day.capitalize()} at {n.time} {n.zone}" for n in nights])
        soonest = (next_night(nights, self._channels.host.now()) or 0) // 1000
        text = f"Game night: {words.plain(each)}. The next is <t:{soonest}:F>."
        return Answer([text], public=True)

    async def _cancel_nights(self, interaction: Interaction) -> Answer:
        await self._set_nights(self._game_channel(interaction), ())
        return Answer(["This channel has no game nights now."], public=True)

    async def _set_nights(self, channel: GameChannel, nights: tuple[Night, ...]) -> None:
        spec = channel.room.spec
        await self._channels.open(replace(spec, options=replace(spec.options, nights=nights)))


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in sorted(zoneinfo.available_timezones())}
