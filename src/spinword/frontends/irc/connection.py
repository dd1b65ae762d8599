"""Staying connected to one server, and sharing its allowance of lines among the channels."""

import asyncio
import logging
import math
import ssl
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from itertools import count
from typing import Any

from irctokens.line import Line as Message

from spinword.frontends.chat.outbox import Lane, Outgoing
from spinword.frontends.irc.channel import IrcChannel
from spinword.frontends.irc.layout import Format, lay_out
from spinword.frontends.irc.link import Dropped, Link, quoted
from spinword.frontends.irc.settings import Server
from spinword.host.api import metrics
from spinword.host.api.operating.connections import Report
from spinword.rates import Bucket
from spinword.retries import Retries

log = logging.getLogger(__name__)

_LOGIN_SECONDS = 35  # some servers first wait 30 s for an ident reply
_JOIN_SECONDS = 20
_READ_AT_A_STRETCH = 100  # messages, so that a crowd's votes hold up no clock
_AHEAD = -1  # of every lane


async def _until_one_ends(*work: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


class Connection(ABC):
    """What IRC and Twitch share. Each says how to log in, what messages mean and what fits."""

    link: Link
    bucket: Bucket

    def __init__(
        self, server: Server, tls: ssl.SSLContext | None, channels: list[IrcChannel]
    ) -> None:
        self.where, self.channels = server.where, channels
        self._nick = ""
        self.report: Report = lambda state, detail: None
        self.loop = asyncio.get_running_loop()
        self.woken = asyncio.Event()
        self._server, self._tls = server, tls
        self._chores: deque[tuple[str, ...]] = deque()
        self._idle_chores: deque[tuple[str, ...]] = deque()
        self._timers: dict[object, asyncio.TimerHandle] = {}
        for channel in channels:
            channel.wake = self.woken.set

    @property
    def nick(self) -> str:
        return self._nick

    @nick.setter
    def nick(self, nick: str) -> None:
        self._nick = nick
        for channel in self.channels:
            channel.host_name = nick

    @abstractmethod
    async def log_in(self) -> None:
        """Called for each attempt to connect. Raises `Problem` if the server refuses us."""

    @abstractmethod
    def handle(self, message: Message) -> None: ...

    @abstractmethod
    def ask_to_enter(self, channel: IrcChannel) -> None:
        """Takes the next step towards making the channel active."""

    @abstractmethod
    def format_for(self, channel: IrcChannel, to: str) -> Format: ...

    @abstractmethod
    def fold(self, name: str) -> str: ...

    def wait_for(self, channel: IrcChannel, now: float) -> float:
        """What this channel must wait, beyond the connection's own pace."""
        return 0

    def backlog(self, channel: IrcChannel, now: float) -> int:
        """How many waiting lines can go at once. Any more are merged, so that none is late."""
        return max(1, int(self.bucket.credit(now)))

    def post(self, channel: IrcChannel, outgoing: Outgoing) -> None:
        to = outgoing.to
        self.link.send("NOTICE" if to else "PRIVMSG", to or channel.name, outgoing.text)

    # Staying connected

    async def run(self) -> None:
        try:
            await _until_one_ends(self._keep_up(), *(each.work() for each in self.channels))
        finally:
            for channel in self.channels:
                await channel.room.disconnect()

    async def _keep_up(self) -> None:
        retries = Retries()
        while True:
            trouble = "Cannot connect to"
            try:
                self.link = await Link.open(*self._server.address, self._tls)
                self.link.on_pong = lambda: self.bucket.spend(self.loop.time())
                try:
                    await self._log_in_promptly()
                    log.info("Connected to %s as %s", self.where, self.nick)
                    retries.succeeded()
                    self._report_channels()
                    trouble = "Lost the connection to"
                    for channel in self.channels:
                        self.enter(channel)
                    await _until_one_ends(self._read(), self._write(), self._watch())
                finally:
                    self._hang_up()
            except Dropped as cause:
                sentence = f"{trouble} {self.where}: {cause}; trying again."
                self.report("waiting", sentence)
                await asyncio.sleep(retries.failed(sentence, self.loop.time()))

    async def _log_in_promptly(self) -> None:
        try:
            async with asyncio.timeout(_LOGIN_SECONDS):
                await self.log_in()
        except TimeoutError:
            raise Dropped("it never finished the login (check `port` and `tls`)") from None

    def _hang_up(self) -> None:
        self.link.send("QUIT", "That's our show")
        self.link.close()
        self._chores.clear()
        self._idle_chores.clear()
        while self._timers:
            self._timers.popitem()[1].cancel()
        for channel in self.channels:
            channel.joined, channel.trouble = False, ""
            channel.deactivate()

    async def _read(self) -> None:
        for number in count(1):
            if not number % _READ_AT_A_STRETCH:
                await asyncio.sleep(0)
            message = await self.link.read()
            try:
                self.handle(message)
            except (IndexError, ValueError):
                log.debug("Skipped a malformed %s from %s", quoted(message.command), self.where)

    async def _watch(self) -> None:
        half = self._server.ping_timeout / 2
        while True:
            heard_at = self.link.heard_at
            await asyncio.sleep(heard_at + half - self.loop.time())
            if self.link.heard_at == heard_at:
                self._send_now("PING", "spinword")
                await asyncio.sleep(half)
                if self.link.heard_at == heard_at:
                    raise Dropped(f"no answer to PING within {self._server.ping_timeout:g} s")

    # Staying in the channels

    def channel(self, name: str) -> IrcChannel | None:
        wanted = self.fold(name)
        return next((each for each in self.channels if self.fold(each.name) == wanted), None)

    def later(self, key: object, seconds: float, action: Callable[[], object]) -> None:
        """Replaces whatever was planned under this key. Hanging up cancels it."""
        self._cancel(key)
        self._timers[key] = self.loop.call_later(seconds, action)

    def _cancel(self, key: object) -> None:
        if timer := self._timers.pop(key, None):
            timer.cancel()

    def enter(self, channel: IrcChannel) -> None:
        self._cancel(channel)
        self.ask_to_enter(channel)

    def _await_entry(self, channel: IrcChannel) -> None:
        """The server's time to answer runs from when it was asked, however long that took us."""
        if channel.joined:
            trouble, cause = "Cannot see who is in", "the server did not answer"
        else:
            trouble, cause = "Cannot join", "the server did not answer (check the channel's name)"
        self.later(channel, _JOIN_SECONDS, lambda: self.shut_out(channel, trouble, cause))

    def joined(self, channel: IrcChannel) -> None:
        log.info("Joined %s on %s", channel.name, self.where)
        channel.joined = True
        channel.retries.succeeded()

    def entered(self, channel: IrcChannel) -> None:
        self._cancel(channel)
        self.note_trouble(channel, "")

    def shut_out(self, channel: IrcChannel, trouble: str, cause: str) -> None:
        sentence = f"{trouble} {channel.name} on {self.where}: {cause}; trying again."
        channel.deactivate()
        self._chores = deque(words for words in self._chores if self._about(words) is not channel)
        self.note_trouble(channel, sentence)
        wait = channel.retries.failed(sentence, self.loop.time())
        self.later(channel, wait, lambda: self.enter(channel))

    def note_trouble(self, channel: IrcChannel, sentence: str) -> None:
        if sentence != channel.trouble:
            channel.trouble = sentence
            self._report_channels()

    def _report_channels(self) -> None:
        self.report("connected", " ".join(each.trouble for each in self.channels if each.trouble))

    # Sending

    def chore(self, *words: str, idle: bool = False) -> None:
        """A command of our own. They get every other line, or if `idle` one channel's share."""
        if words not in (chores := self._idle_chores if idle else self._chores):
            chores.append(words)
            self.woken.set()

    def _about(self, chore: tuple[str, ...]) -> IrcChannel | None:
        return self.channel(chore[1])

    def _do_chore(self) -> None:
        words = (self._chores or self._idle_chores).popleft()
        self._send_now(*words)
        channel = self._about(words)
        if channel and not channel.active and channel not in map(self._about, self._chores):
            self._await_entry(channel)

    def _send_now(self, *words: str) -> None:
        self.bucket.spend(self.loop.time())
        self.link.send(*words)

    async def _write(self) -> None:
        turns: list[IrcChannel | None] = [None, *self.channels]  # None stands for the chores
        while True:
            self.woken.clear()
            now = self.loop.time()
            waits = [(*self._readiness(each, now), place) for place, each in enumerate(turns)]
            wait, _, place = min(waits)
            if wait:
                with suppress(TimeoutError):
                    async with asyncio.timeout(None if wait == math.inf else max(wait, 0.001)):
                        await self.woken.wait()
                continue
            turns.append(channel := turns.pop(place))
            if channel:
                await self._say_next(channel, now)
                if self._chores:
                    turns.insert(0, turns.pop(turns.index(None)))
            else:
                self._do_chore()
            await asyncio.sleep(0)  # a buzz may be waiting to be read

    def _readiness(self, channel: IrcChannel | None, now: float) -> tuple[float, int]:
        """How long until it could send, and how urgently."""
        if channel is None:
            waiting = self._chores or self._idle_chores
            return self.bucket.wait(now) if waiting else math.inf, Lane.GAME
        if (lane := channel.outbox.urgency(now)) is None:
            return channel.outbox.next_due(now) - now, Lane.OTHERS
        wanted = 1 if lane <= Lane.CONTESTANTS else 2  # help leaves a line in hand for the game
        wait = max(self.bucket.wait(now, wanted), self.wait_for(channel, now))
        rank = _AHEAD if channel.outbox.warns else lane
        return min(wait, 1 / self.bucket.rate), rank  # by then a reply may be overdue

    async def _say_next(self, channel: IrcChannel, now: float) -> None:
        try:
            outgoing = channel.outbox.take(
                now,
                lambda lines, to: lay_out(lines, self.format_for(channel, to)),
                self.backlog(channel, now),
            )
        except Exception:
            metrics.ERRORS.inc()
            log.exception("Unexpected error in %s", channel.room.spec.key)
            self.shut_out(channel, "Cannot speak in", "a line could not be worded")
            return
        if outgoing.text:
            self.bucket.spend(now)
            self.post(channel, outgoing)
            await self.link.flush()
        if outgoing.prompt is not None:
            channel.room.delivered(outgoing.prompt)
