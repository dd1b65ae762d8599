"""What the bot needs in a game's channel, by the names that Discord's settings show."""

import discord

from spinword.show.catalogue import Catalogue

# The history is for finding its messages again after a restart.
_NEEDED = ("view_channel", "send_messages", "attach_files", "read_message_history")


def invite_link(application: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(_NEEDED, True))
    return discord.utils.oauth_url(application, permissions=permissions)


def complaint(
    channel: discord.TextChannel, lines: Catalogue, me: discord.Member | None = None
) -> str:
    """Empty if nothing is missing."""
    held = channel.permissions_for(me or channel.guild.me)
    missing = [lines.say(f"permission.{flag}") for flag in _NEEDED if not getattr(held, flag)]
    if not missing:
        return ""
    return lines.say("discord.lacks", channel=f"#{channel.name}", permissions=lines.listed(missing))
