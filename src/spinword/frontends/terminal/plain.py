"""The game line by line, for screen readers and pipes."""

import asyncio
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress

from spinword.errors import Problem
from spinword.frontends.terminal import typed
from spinword.frontends.terminal.lineup import friend, friends_in
from spinword.frontends.terminal.saved_games import SavedGame
from spinword.game.state import Question, Stage
from spinword.host.api.room import Update
from spinword.show import formatting
from spinword.show.parsing import Command
from spinword.text import one_line

_MAX_LINE = 4096  # far past the longest command, so that what is cut is still refused as too long


def say(text: str) -> bool:
    """Tells whether anyone is still reading."""
    try:
        print(one_line(text), flush=True)
    except OSError:
        # Python flushes once more as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return False
    return True


class PlainGame:
    def __init__(self, game: SavedGame, *, spoken: bool = False) -> None:
        self._game, self._room, self._spoken = game, game.room, spoken
        self._under_way = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    async def run(self) -> None:
        """Until the input ends or says to quit. It cancels itself if the output is closed."""
        self._task = asyncio.current_task()
        self._room.subscribe(self._tell, friend)
        try:
            for notice in self._game.notices:
                self._say(notice)
            await self._game.start()
            self._say(self._how_to_type())
            lines = _listen()
            while True:
                await self._under_way.wait()  # what is typed in the opening break keeps
                if (line := await lines.get()) is None or not await self._hear(line):
                    return
        finally:
            self._room.unsubscribe(self._tell)

    def _say(self, text: str) -> None:
        if self._spoken and self._room.scene and (board := self._room.scene.view.board):
            text = text.replace(formatting.spaced(board), self._room.catalogue.spoken(board))
        if text and not say(text) and self._task:
            self._task.cancel()

    def _say_line(self, key: str, **fields: object) -> None:
        self._say(self._room.catalogue.say(f"terminal.{key}", **fields))

    def _tell(self, update: Update) -> None:
        view = self._game.scene.view
        for line in update.lines:
            self._say(line.story if view.stage is Stage.SIGN_UP else line.text)
            if line.prompt is not None:
                self._room.delivered(line.prompt)
        if update.events and not self._room.live:
            self._say_line("again")
        if view.question not in (Question.JOIN, Question.DEAL):
            self._under_way.set()

    def _how_to_type(self) -> str:
        scene = self._game.scene
        advice = scene.say("terminal.how")
        if len(friends := friends_in(scene)) > 1:
            advice += " " + scene.say("terminal.how_to_share", name=scene.name(friends[-1]))
        return advice

    async def _hear(self, line: str) -> bool:
        """Tells whether to go on."""
        scene = self._game.scene
        view = scene.view
        seat, text = typed.split_speaker(line, scene)
        in_control = view.control in friends_in(scene) and seat in (None, view.control)
        command = typed.command_in(
            text, self._room.commands, scene, view.question if in_control else None
        )
        if command is typed.QUIT:
            return False
        if command == Command("spin"):
            command = typed.any_spin(scene)
        if command is None:
            if text:
                self._say_line("unknown")
        elif command.name in ("wheel", "start", "join"):
            await self._play_again(command)
        else:
            await self._obey(command, typed.speakers(command, scene) if seat is None else [seat])
        return True

    async def _obey(self, command: Command, seats: list[int]) -> None:
        if len(seats) > 1:
            name = self._game.scene.name(seats[0])
            self._say_line("who", name=name, command=self._room.catalogue.command(command.name))
            return
        for line in (await self._game.obey(seats[0], command)).lines:
            self._say(line.text)
        if command.name == "help":
            self._say_line("help")

    async def _play_again(self, command: Command) -> None:
        if self._room.live:
            self._say_line("still_on")
            return
        named = command.argument if command.name == "wheel" else ""
        try:
            rules = self._game.rules_named(named) if named else None
            self._under_way.clear()
            await self._game.play_again(rules)
        except Problem as problem:
            self._under_way.set()
            self._say(str(problem))


def _listen() -> asyncio.Queue[str | None]:
    """Standard input, then None. Only a thread can wait on a file, a pipe and a terminal alike."""
    lines: asyncio.Queue[str | None] = asyncio.Queue(1)
    loop, room_for_more = asyncio.get_running_loop(), threading.Semaphore(0)

    def hand_over(line: str | None) -> None:
        loop.create_task(lines.put(line)).add_done_callback(lambda _: room_for_more.release())

    def read() -> None:
        with suppress(RuntimeError):  # the game was over first
            for line in _input_lines():
                loop.call_soon_threadsafe(hand_over, line)
                room_for_more.acquire()
            loop.call_soon_threadsafe(hand_over, None)

    threading.Thread(target=read, daemon=True).start()
    return lines


def _input_lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    # A reader of our own, since Python cannot exit while a thread holds the lock of sys.stdin.
    number = sys.stdin.fileno()
    with (
        suppress(OSError),
        open(number, encoding="utf-8-sig", errors="replace", closefd=False) as stream,
    ):
        at_start = True
        while part := stream.readline(_MAX_LINE):
            if at_start:
                yield part
            at_start = part.endswith("\n")
