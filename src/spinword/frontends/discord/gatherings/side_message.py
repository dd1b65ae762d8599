"""A message of text and controls beside the board, which is edited only when it has changed."""

from collections.abc import Sequence
from contextlib import suppress

import discord

from spinword.frontends.discord.board.leftovers import Leftovers


class SideMessage:
    def __init__(self, channel: discord.PartialMessageable, leftovers: Leftovers) -> None:
        self._channel, self._leftovers = channel, leftovers
        self._message: discord.PartialMessage | None = None
        self._shown: object = None

    async def show(
        self,
        text: str,
        controls: discord.ui.View,
        *,
        anew: bool = False,
        notify: Sequence[int] = (),
    ) -> None:
        """Only the users in `notify` can be pinged, and only by a new message."""
        old, shown = self._message, (text, controls.to_components())
        if old and not anew:
            with suppress(discord.NotFound):
                if shown != self._shown:
                    await old.edit(content=text, view=controls)
                self._shown = shown
                return
        allowed = discord.AllowedMentions.none()
        if notify:
            allowed.users = [discord.Object(user) for user in notify]
        sent = await self._channel.send(
            text, view=controls, allowed_mentions=allowed, suppress_embeds=True
        )
        self._message, self._shown = self._channel.get_partial_message(sent.id), shown
        if old:
            await self._leftovers.delete(old)

    def take_over(self, message_id: int) -> None:
        self._message = self._channel.get_partial_message(message_id)

    def forget(self, message_id: int) -> bool:
        """Tells whether that deleted message was this one."""
        gone = self._message is not None and self._message.id == message_id
        if gone:
            self._message = None
        return gone

    def leave(self) -> None:
        """It stays as it is, and the next showing is a new message."""
        self._message = None

    async def remove(self) -> None:
        old, self._message = self._message, None
        if old:
            await self._leftovers.delete(old)
