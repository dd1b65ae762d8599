"""The message that carries a game's board and controls.

An edit closes a message's open menus. So a crowd's controls have a message of their own, under the
board, and the votes can be shown as they come.
"""

import asyncio
import io
import time
from collections.abc import Mapping
from contextlib import suppress

import discord
from msgspec import Struct

from spinword.frontends.discord.board import in_text, picture
from spinword.frontends.discord.board.controls import asked_by, laid_out
from spinword.frontends.discord.board.leftovers import Leftovers
from spinword.frontends.discord.board.sketch import Sketch, alt_text
from spinword.frontends.discord.gatherings.side_message import SideMessage
from spinword.game.rules.alphabet import Alphabet
from spinword.game.state import Question
from spinword.game.view import View

OUT_OF_SIGHT = 6  # messages below it
_TOO_OLD_SECONDS = 3000  # Discord rations edits to a message that is over an hour old
_UPLOADS_LIMITED = 400001  # Discord's error, on a server that it distrusts for now


class UploadsLimited(Exception):
    """The frame was not shown. The next is shown in text, and must leave room for that."""


class Frame(Struct, frozen=True):
    game: int
    text: str
    sketch: Sketch
    controls: discord.ui.View
    apart: bool = False  # the controls go on their own message


class BoardMessage:
    def __init__(self, channel: discord.PartialMessageable, leftovers: Leftovers) -> None:
        self._channel, self._leftovers = channel, leftovers
        self._menus = SideMessage(channel, leftovers)
        self._menus_under = 0  # the board's message
        self._message: discord.PartialMessage | None = None
        self._game = 0
        self._sketch: Sketch | None = None
        self._below = 0
        self._posted_at = 0.0
        self._text_for: int | None = None  # the game whose picture was refused

    def space_needed(self, game: int, alphabet: Alphabet) -> int:
        """Of the message's text."""
        return 0 if self._pictured(game, alphabet) else in_text.MAX_SIZE

    def _pictured(self, game: int, alphabet: Alphabet) -> bool:
        """After a refusal, each new game tries a picture again."""
        return game != self._text_for and picture.can_draw(alphabet)

    @property
    def out_of_sight(self) -> bool:
        return self._message is not None and self._below >= OUT_OF_SIGHT

    @property
    def age(self) -> float:
        return time.monotonic() - self._posted_at

    def count(self, message: discord.Message) -> None:
        if self._message and message.id > self._message.id:
            self._below += 1

    def forget(self, message_id: int) -> bool:
        """Tells whether that deleted message was the board, or its menus."""
        gone = self._message is not None and self._message.id == message_id
        if gone:
            self._message = None
        return gone or self._menus.forget(message_id)

    def take_over(self, view: View, found: Mapping[discord.Message, int]) -> list[int]:
        """Of an earlier run's messages, keeps this game's board and menus, and tells their ids."""
        game, over = view.game, view.question is Question.NOTHING
        board = next((each for each in found if _is_board_of(each, game)), None)
        if board is None or (over and (game, view.cue) not in asked_by(board)):
            return []
        self._keep(board, game)
        self._below = found[board]
        age = discord.utils.utcnow() - board.created_at
        self._posted_at -= max(age.total_seconds(), 0)  # our clock may be behind Discord's
        for message in found:
            if message.id > board.id and any(of == game for of, _ in asked_by(message)):
                self._menus.take_over(message.id)
                self._menus_under = board.id
                return [board.id, message.id]
        return [board.id]

    async def show(self, frame: Frame, *, at_bottom: bool) -> None:
        try:
            await self._show(frame, at_bottom)
        except discord.HTTPException as error:
            if error.code != _UPLOADS_LIMITED or self._text_for == frame.game:
                raise
            self._text_for = frame.game
            raise UploadsLimited from None
        if frame.apart and frame.controls.children and (board := self._message):
            note = "-# " + frame.sketch.lines.say("discord.menus")
            await self._menus.show(note, frame.controls, anew=board.id != self._menus_under)
            self._menus_under = board.id
        else:
            await self._menus.remove()

    async def _show(self, frame: Frame, at_bottom: bool) -> None:
        old, pictured = self._message, self._pictured(frame.game, frame.sketch.alphabet)
        text = frame.text if pictured else in_text.draw(frame.sketch, frame.game) + frame.text
        view = laid_out([]) if frame.apart else frame.controls

        async def files() -> list[discord.File]:
            return [await _file(frame)] if pictured else []

        fresh = old and self._game == frame.game and self.age < _TOO_OLD_SECONDS
        if old and fresh and not at_bottom:
            with suppress(discord.NotFound):
                unchanged = pictured and frame.sketch == self._sketch
                attached = discord.utils.MISSING if unchanged else await files()
                await old.edit(content=text, attachments=attached, view=view)
                self._sketch = frame.sketch
                return
        same_game = self._game == frame.game
        sent = await self._channel.send(text, files=await files(), view=view, suppress_embeds=True)
        self._keep(sent, frame.game)
        self._sketch = frame.sketch
        if old:
            await (self._leftovers.delete if same_game else self._leftovers.disarm)(old)

    async def leave(self) -> None:
        await self._menus.remove()
        if self._message:
            await self._leftovers.disarm(self._message)

    def _keep(self, message: discord.Message, game: int) -> None:
        self._message = self._channel.get_partial_message(message.id)
        self._game, self._below = game, 0
        self._posted_at = time.monotonic()


def _file_name(game: int) -> str:
    return f"game-{game}.jpg"


def _is_board_of(message: discord.Message, game: int) -> bool:
    files = [attachment.filename for attachment in message.attachments]
    return files == [_file_name(game)] or in_text.is_of(message.content, game)


async def _file(frame: Frame) -> discord.File:
    jpeg = await asyncio.to_thread(picture.draw, frame.sketch)
    return discord.File(
        io.BytesIO(jpeg), _file_name(frame.game), description=alt_text(frame.sketch)
    )
