"""Clearing away replaced messages. It is only tidiness: controls go stale by themselves."""

import logging
import time
from collections.abc import Awaitable, Iterable

import discord

log = logging.getLogger(__name__)

FORM_SECONDS = 90  # that someone may take to fill one in
_SEARCHED = 100  # messages, which is one request


async def recent(channel: discord.PartialMessageable, author: int) -> dict[discord.Message, int]:
    """The bot's own, newest first, with how many messages are below each."""
    latest = [message async for message in channel.history(limit=_SEARCHED)]
    return {each: below for below, each in enumerate(latest) if each.author.id == author}


class Leftovers:
    """An open form belongs to the message that it came from, which must outlive it."""

    def __init__(self) -> None:
        self._forms: dict[int, float] = {}  # by message, when its last form may have closed
        self._spared: list[discord.PartialMessage] = []

    def note_form(self, message_id: int) -> None:
        self._forms[message_id] = time.monotonic() + FORM_SECONDS

    async def disarm(self, message: discord.PartialMessage) -> None:
        await _quietly(message.edit(view=None))

    async def delete(self, message: discord.PartialMessage) -> None:
        if self._forms.get(message.id, 0) > time.monotonic():
            self._spared.append(message)
            await self.disarm(message)
        else:
            await _quietly(message.delete())

    async def clear(self, messages: Iterable[discord.Message]) -> None:
        """Of those with controls, a board stays as a record, and any other is nothing without."""
        for message in messages:
            if message.components:
                board = message.attachments or message.content.startswith("```")
                await (self.disarm if board else self.delete)(message)

    async def sweep(self) -> None:
        now = time.monotonic()
        self._forms = {message: until for message, until in self._forms.items() if until > now}
        for message in [each for each in self._spared if each.id not in self._forms]:
            self._spared.remove(message)
            await _quietly(message.delete())


async def _quietly(request: Awaitable[object]) -> None:
    try:
        await request
    except discord.HTTPException as error:
        log.debug("An old message stays in place: %s", error)
