"""A channel for games: it takes a room's updates and keeps Discord up to date with them.

Only one request is on its way at a time, and each edit shows the game as it then stands, so a slow
Discord gets fewer edits rather than a backlog. No clock starts before its prompt has been shown.
"""

import asyncio
import logging
import time
from contextlib import suppress

import aiohttp
import discord

from spinword.frontends.discord import permissions, words
from spinword.frontends.discord.board.controls import controls
from spinword.frontends.discord.board.leftovers import Leftovers, recent
from spinword.frontends.discord.board.message import BoardMessage, Frame, UploadsLimited
from spinword.frontends.discord.board.sketch import sketch_of
from spinword.frontends.discord.gatherings.notices import Notices
from spinword.frontends.discord.gatherings.panels import Panels, panels_of
from spinword.frontends.discord.gatherings.summary import Summary
from spinword.frontends.discord.gatherings.throttle import Throttle
from spinword.frontends.discord.people import RecentPeople
from spinword.frontends.discord.story import Story
from spinword.game.events import RoundBegun, Spun
from spinword.game.state import ANSWER_AWAITED, Question
from spinword.host.api.room import Room, Update
from spinword.retries import backoff
from spinword.show import answers, prompts
from spinword.show.scene import Scene

log = logging.getLogger(__name__)

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
REST_SECONDS = 8  # between moves of the board in a busy channel, as a move closes open menus
PANEL_SECONDS = 3  # between edits for votes and joins; Discord allows about one a second
RETRY_SECONDS = 2
_MAX_RETRY_SECONDS = 120
_MAX_PROMPT = 400
_MAX_BOARD_TEXT = 300
_MEMBERS_NAMED, _MAX_MEMBER = 3, 14  # so that six teams fit beside a board in text
_UNTIMED = (Question.BUZZ, Question.DEAL, Question.NOTHING)


class GameChannel:
    def __init__(
        self, client: discord.Client, room: Room, server: int, channel: int, site: str
    ) -> None:
        self.room, self.server, self.id = room, server, channel
        self.people = RecentPeople(room)
        self._client = client
        self._out = client.get_partial_messageable(channel, guild_id=server)
        self._story = Story(site)
        self.leftovers = Leftovers()
        self.summary = Summary(room, self.reply)
        self._board = BoardMessage(self._out, self.leftovers)
        self._notices = Notices(self._out, self.leftovers, self.people)
        self._panels = Throttle(PANEL_SECONDS, self._catch_up)
        self._renotice = True
        self._drawn: object = None  # what the board shows of the panels
        self._asked = (0, 0)  # the game and cue that it shows
        self._connected = self._closed = self._retold = False
        self._taken_over = self._redraw = self._to_bottom = self._woken = False
        self._undelivered: int | None = None
        self._stopped_on: int | None = None
        self._complained = ""
        self._failures = 0
        self._worker: asyncio.Task[None] | None = None
        self._retry: asyncio.TimerHandle | None = None
        self._rested: asyncio.TimerHandle | None = None
        self.site = site
        room.subscribe(self._take, self.people.find)

    @property
    def playing(self) -> Scene | None:
        return self.room.scene if self.room.live else None

    @property
    def complaint(self) -> str:
        """The permissions that are missing, in a sentence."""
        channel = self._client.get_channel(self.id)
        if not isinstance(channel, discord.TextChannel):
            return ""
        return permissions.complaint(channel, self.room.catalogue)

    async def set_connected(self, connected: bool) -> None:
        self._connected = connected
        self.wake()
        if not connected:
            await self.room.disconnect()  # at once: the worker may be stuck in a request

    def reply(self, text: str) -> None:
        self._story.reply(text)
        self.wake()

    def bring_board_down(self) -> None:
        if self.playing:
            self._redraw = self._to_bottom = True
            self.wake()

    def note_message(self, message: discord.Message) -> None:
        self._board.count(message)
        if self._board.out_of_sight and self.playing and not self._rested:
            rest = REST_SECONDS - self._board.age
            self._rested = asyncio.get_running_loop().call_later(max(rest, 0), self._end_rest)

    def _end_rest(self) -> None:
        self._rested = None
        if self._board.out_of_sight:
            self.bring_board_down()

    def note_deletion(self, message_id: int) -> None:
        if self._board.forget(message_id):
            self.bring_board_down()
        elif self._notices.forget(message_id):
            self._panels.ask()

    def _catch_up(self) -> None:
        self._renotice = True
        if (scene := self.room.scene) and (self.playing or self._drawn is not None):
            self._redraw |= _drawn(scene, panels_of(self.room)) != self._drawn
        self.wake()

    def _take(self, update: Update) -> None:
        if update.panel:
            self._panels.ask()
            return
        self._to_bottom |= self._story.take(update)
        for line in update.lines:
            if line.prompt is not None:
                self._undelivered = line.prompt
        for event in update.events:
            if isinstance(event, Spun | RoundBegun):
                self._stopped_on = event.index if isinstance(event, Spun) else None
        # A clock's warning has no scene and needs no edit: the board counts down by itself.
        self._redraw |= bool(update.scene and (update.lines or update.events))
        self.wake()

    def wake(self) -> None:
        self._woken = True
        if not self._closed and (self._worker is None or self._worker.done()):
            self._worker = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self._woken:
            self._woken = False
            try:
                await self._step()
            except UploadsLimited:
                log.warning("Discord limits uploads in %s: its board is text", self.room.spec.title)
                self._woken = True
            except Exception as error:
                expected = isinstance(error, UNREACHABLE)
                title = self.room.spec.title
                log.warning("%s waits: cannot post (%s)", title, error, exc_info=not expected)
                self._failures += 1
                pause = backoff(self._failures, RETRY_SECONDS, _MAX_RETRY_SECONDS)
                self._retry = asyncio.get_running_loop().call_later(pause, self._try_again)
                await self.room.disconnect()

    def _try_again(self) -> None:
        self._retry = None
        self.wake()

    def _able(self) -> bool:
        channel = self._client.get_channel(self.id)
        there = isinstance(channel, discord.TextChannel) and not channel.guild.unavailable
        return there and self._connected and not self._retry and not self.complaint

    async def _step(self) -> None:
        if not self._able():
            await self.room.disconnect()
            await self._complain()
            return
        self._complained = ""
        if not self._retold:  # from here on, the story keeps whatever it could not post
            self._story.put_first(await self.room.untold())
            self._retold = True
        if self._failures:
            await self._publish()  # the game goes on only once posting is seen to work
            self._failures = 0
        if not self.room.connected and self._able():
            await self.room.connect(None)
        await self._publish()

    async def _complain(self) -> None:
        if (complaint := self.complaint) and complaint != self._complained:
            self._complained = complaint
            log.warning("%s: %s", self.room.spec.title, complaint)
            with suppress(*UNREACHABLE):  # Send Messages may be what is missing
                await self._out.send(words.plain(complaint))

    async def _publish(self) -> None:
        if not self._taken_over:
            await self._take_over()
            self._taken_over = True
        await self._post_lasting()
        if self._redraw and (scene := self.room.scene):
            await self._show(scene)
        if self._renotice:
            self._renotice = False
            try:
                await self._notices.show(panels_of(self.room), self.room.catalogue)
            except Exception:
                self._renotice = True
                raise
        await self.leftovers.sweep()
        if self._story.replies:
            await self._post_some(self._story.replies)
            self._woken |= bool(self._story.replies)

    async def _recent(self) -> dict[discord.Message, int]:
        return await recent(self._out, self._client.user.id) if self._client.user else {}

    async def _take_over(self) -> None:
        """From an earlier run. Notices that still hold are then posted afresh."""
        if not self.room.scene and not self.room.panels:
            return
        found, scene = await self._recent(), self.room.scene
        kept = self._board.take_over(scene.view, found) if scene else []
        self._to_bottom |= self._board.out_of_sight and self.room.live
        self._notices.take_over(found, panels_of(self.room), self.room.catalogue)
        await self.leftovers.clear(each for each in found if each.id not in kept)

    async def _post_lasting(self) -> None:
        while self._story.lasting:
            await self._post_some(self._story.lasting)
        if self._story.milestones and self._retold:
            self.room.told(max(self._story.milestones))
            self._story.milestones.clear()

    async def _post_some(self, lines: list[str]) -> None:
        count = words.fitting(lines)
        await self._out.send("\n".join(lines[:count]), suppress_embeds=True)
        del lines[:count]

    async def _show(self, scene: Scene) -> None:
        view, prompt = scene.view, self._undelivered
        panels = panels_of(self.room)
        footer = _footer(self.room, scene, panels, fresh=prompt == view.prompt)
        room = words.MAX_MESSAGE - words.size("\n".join(footer))
        room -= self._board.space_needed(view.game, scene.rules.letters)
        self._story.make_room(room)
        if self._story.lasting:
            self._woken = True
            return
        # An open form belongs to the message that it came from, which must outlive it.
        # And a move would close a crowd's menus, so that waits for the end of the vote.
        mid_vote = view.question is Question.VOTE and self._asked == (view.game, view.cue)
        stays = view.question in ANSWER_AWAITED or (mid_vote and not view.hold)
        at_bottom = self._to_bottom and not stays
        self._drawn, self._asked = _drawn(scene, panels), (view.game, view.cue)
        self._redraw, self._to_bottom = False, self._to_bottom and not at_bottom
        story = self._story.show(room)
        news = [line for line in footer if not any(line in told for told in story)]  # the clue
        text = "\n".join(story + news)
        try:
            sketch = sketch_of(scene, self._stopped_on, panels)
            apart = bool(scene.rules.crowd) and view.question is not Question.NOTHING
            frame = Frame(view.game, text, sketch, controls(scene, panels), apart)
            await self._board.show(frame, at_bottom=at_bottom)
        except Exception:
            self._story.not_shown()
            self._redraw, self._to_bottom = True, self._to_bottom or at_bottom
            raise
        if prompt is not None and (now := self.playing) and now.view.game == view.game:
            self.room.delivered(prompt)
        if self._undelivered == prompt:
            self._undelivered = None

    async def close(self, *, for_good: bool = False) -> None:
        """Posts what is still waiting, such as a game's proof, if Discord is quick about it."""
        self._closed = True
        self.room.unsubscribe(self._take)
        with suppress(*UNREACHABLE):
            async with asyncio.timeout(3):
                if self._worker:
                    await self._worker
                await self._post_lasting()
                if for_good:
                    await self._board.leave()
                    await self.leftovers.clear(await self._recent())
        for timer in filter(None, (self._retry, self._rested)):
            timer.cancel()
        self._panels.cancel()
        self.summary.cancel()
        await self.room.disconnect()


def _drawn(scene: Scene, panels: Panels) -> object:
    """What of the panels is worth an edit, which would close a contestant's open menu."""
    if scene.rules.crowd:
        return panels.votes, panels.leaders
    if scene.view.question is Question.JOIN:
        return panels.teams, panels.raffle
    return panels.up, scene.view.question is Question.NOTHING and panels.tournament_state


def _prompt(room: Room, scene: Scene, panels: Panels) -> str:
    view = scene.view
    if view.hold:
        return prompts.prompt(scene)
    if view.question is Question.JOIN and panels.teams:
        return prompts.team_invitation(room.catalogue, len(panels.teams.teams))
    if view.question is Question.JOIN and panels.raffle:
        return room.line("queue.pool", count=room.catalogue.number(panels.raffle.size)).text
    whose = room.line("teams.up", name=panels.up.name).text if panels.up else ""
    return f"{prompts.prompt(scene)} {whose}"


def _footer(room: Room, scene: Scene, panels: Panels, *, fresh: bool) -> list[str]:
    """The board in text, for while the picture loads, and then who is up."""
    view, lines = scene.view, []
    if answers.has_board(scene) and len(board := answers.board(scene)) <= _MAX_BOARD_TEXT:
        lines.append(f"-# {words.plain(board)}")
    if answers.has_board(scene) and view.clue:
        lines.append(words.plain(scene.say("board.clue", clue=view.clue)[:_MAX_BOARD_TEXT]))
    if view.question is Question.JOIN and panels.teams:
        for team in panels.teams.teams:
            if names := [member.name[:_MAX_MEMBER] for member in team.members]:
                lines.append(
                    words.plain(f"{team.name}: {room.catalogue.some_of(names, _MEMBERS_NAMED)}")
                )
    if ask := _prompt(room, scene, panels)[:_MAX_PROMPT].strip():
        lines.append(f"**{words.plain(ask)}**")
        thinking = view.control is not None and view.seats[view.control].computer
        if view.deadline and not view.hold and not thinking and view.question not in _UNTIMED:
            # A fresh clock starts when this edit lands.
            ends = int(time.time()) + view.seconds if fresh else view.deadline // 1000
            if view.question is Question.JOIN and panels.raffle:
                ends = (panels.raffle.deadline or 0) // 1000
            lines[-1] += " " + scene.say("discord.time_is_up", when=words.when(ends))
    return lines
