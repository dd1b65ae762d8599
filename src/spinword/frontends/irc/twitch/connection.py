"""Twitch chat: IRC with a token for a login, tags for identity, and limits of its own."""

import logging
import math
import ssl
from collections import OrderedDict, deque
from dataclasses import dataclass, field

from irctokens.line import Line as Message

from spinword.frontends.chat.outbox import Outgoing
from spinword.frontends.chat.presence import Member
from spinword.frontends.irc.channel import IrcChannel
from spinword.frontends.irc.connection import Connection
from spinword.frontends.irc.layout import Format
from spinword.frontends.irc.link import Dropped, Link, quoted, tag
from spinword.frontends.irc.twitch.settings import TwitchSettings
from spinword.frontends.irc.twitch.tokens import Tokens
from spinword.host.api.people import Person
from spinword.rates import Bucket
from spinword.recent import remember
from spinword.retries import backoff

log = logging.getLogger(__name__)

# Twitch's limits. Each time has a margin, since the network can bunch messages up.
_WINDOW = 30 + 1
_GAP, _MARGIN = 1, 0.2
_ORDINARY, _MODERATOR = 20, 100
_LENGTH = 500
_SLOWEST = 3600  # seconds, far beyond any slow mode that can be set

_ACTION = "\x01ACTION "
_RESENDS = 3
_REPEATED = ("msg_duplicate", "msg_r9k")
_TOO_SOON = ("msg_ratelimit", "msg_slowmode", *_REPEATED)
_FILTERED = ("msg_rejected", "msg_rejected_mandatory", "msg_bad_characters")
_STAFF = {"broadcaster", "moderator", "lead_moderator"}


def _allowance(limit: int) -> tuple[float, float]:
    """A rate and a burst that spread the limit out, so a game never stalls for a whole window."""
    burst = limit // 5
    return (limit - burst) / _WINDOW, burst


RATE = _allowance(_ORDINARY)[0]


@dataclass
class Standing:
    """Ours, in one channel."""

    moderator: bool = False
    slow: int = 0
    sent_at: float = -math.inf
    said: deque[str] = field(default_factory=lambda: deque([""], maxlen=20))
    last_sent: Outgoing | None = None
    refusals: int = 0  # in a row
    spoken: OrderedDict[str, Person] = field(default_factory=OrderedDict)

    def find(self, name: str) -> Person | None:
        return self.spoken.get(name.lower())


async def log_in(link: Link, nick: str, tokens: Tokens) -> str:
    """The nick, as Twitch has it."""
    link.send("CAP", "REQ", "twitch.tv/tags twitch.tv/commands")
    link.send("PASS", f"oauth:{tokens.current}")
    link.send("NICK", nick)
    while True:
        message = await link.read()
        match message.command, message.params:
            case "001", [given, *_]:
                return given
            case "NOTICE", [_, reason]:
                raise tokens.refused(f"was refused ({quoted(reason)})")


class TwitchConnection(Connection):
    def __init__(
        self,
        settings: TwitchSettings,
        tokens: Tokens,
        tls: ssl.SSLContext | None,
        channels: list[IrcChannel],
    ) -> None:
        super().__init__(settings, tls, channels)
        self.nick = settings.nick.lower()
        self.bucket = Bucket(*_allowance(_ORDINARY))
        self._tokens = tokens
        self._sent: deque[float] = deque(maxlen=_MODERATOR)
        self._standing = {channel: Standing() for channel in channels}
        for channel, standing in self._standing.items():
            channel.replies_in_private, channel.find = False, standing.find

    async def log_in(self) -> None:
        self.nick = await log_in(self.link, self.nick, self._tokens)

    def fold(self, name: str) -> str:
        return name.lower()

    def format_for(self, channel: IrcChannel, to: str) -> Format:
        return Format(_LENGTH - len(_again(channel)), in_bytes=False)

    def ask_to_enter(self, channel: IrcChannel) -> None:
        if channel.joined:
            self.entered(channel)
            channel.activate(None)
        else:
            self.chore("JOIN", channel.name)

    # Keeping to the limits

    def wait_for(self, channel: IrcChannel, now: float) -> float:
        standing = self._standing[channel]
        limit = _MODERATOR if standing.moderator else _ORDINARY
        free_at = self._sent[-limit] + _WINDOW if len(self._sent) >= limit else now
        if not standing.moderator or standing.refusals:
            gap = max(standing.slow, backoff(standing.refusals + 1, _GAP, _WINDOW)) + _MARGIN
            free_at = max(free_at, standing.sent_at + gap)
        return max(free_at - now, 0)

    def backlog(self, channel: IrcChannel, now: float) -> int:
        return 2 if self._standing[channel].moderator else 1

    def post(self, channel: IrcChannel, outgoing: Outgoing) -> None:
        standing, now, text = self._standing[channel], self.loop.time(), outgoing.text
        repeat = text == standing.said[-1] and now - standing.sent_at < _WINDOW
        if repeat and not standing.moderator:
            text += _again(channel)
        if outgoing is not standing.last_sent:
            standing.refusals = 0
        standing.sent_at, standing.last_sent = now, outgoing
        standing.said.append(text)
        self._sent.append(now)
        self.link.send("PRIVMSG", channel.name, text)

    def _rank(self, channel: IrcChannel, moderator: bool) -> None:
        """Lines to every channel count against the lower limit, so one ordinary channel sets it."""
        self._standing[channel].moderator = moderator
        everywhere = all(standing.moderator for standing in self._standing.values())
        self.bucket.rate, self.bucket.burst = _allowance(_MODERATOR if everywhere else _ORDINARY)
        self.woken.set()

    # What Twitch says

    def handle(self, message: Message) -> None:
        if message.command == "RECONNECT":
            raise Dropped("Twitch asked for a new one")
        if (channel := self.channel(message.params[0])) is None:
            return
        ours = (message.source or "").partition("!")[0] == self.nick
        match message.command:
            case "JOIN" if ours and not channel.joined:
                self.joined(channel)
                self.enter(channel)
            case "PART" if ours:
                channel.joined = False
                self.shut_out(channel, "Put out of", "Twitch made the bot leave")
            case "USERSTATE":
                self._rank(channel, is_staff(message))
            case "ROOMSTATE" if 0 <= (slow := int(tag(message, "slow") or -1)) <= _SLOWEST:
                self._standing[channel].slow = slow
                self.woken.set()
            case "NOTICE" if (kind := tag(message, "msg-id")).startswith("msg_"):
                self._refused(channel, kind, quoted(message.params[-1]))
            # A streamer may lend the bot their own account, and still type in their chat.
            case "PRIVMSG" if not (ours and message.params[1] in self._standing[channel].said):
                self._said(channel, message)

    def _refused(self, channel: IrcChannel, kind: str, reason: str) -> None:
        standing = self._standing[channel]
        if not channel.joined:
            self.shut_out(channel, "Cannot join", f"Twitch said {reason}")
        elif not channel.active:
            return
        elif kind in _FILTERED:
            log.warning(
                "Twitch held back a line in %s (%s): make the bot a moderator.",
                channel.name,
                reason,
            )
        elif kind in _TOO_SOON and standing.last_sent and standing.refusals < _RESENDS:
            standing.refusals += 1
            if kind not in _REPEATED:
                standing.said.append("")  # nobody saw it, so the next try is no repeat
            channel.outbox.put_back(standing.last_sent)
            self.woken.set()
        else:
            # A timeout's notice counts down, and would be a new sentence in the log each time.
            said = "it is timed out" if kind == "msg_timedout" else f"Twitch said {reason}"
            self.shut_out(channel, "Cannot speak in", f"{said}, so make the bot a moderator")

    def _said(self, channel: IrcChannel, message: Message) -> None:
        text, user_id = message.params[1], tag(message, "user-id")
        if text.startswith(_ACTION):  # sent with /me
            text = text.removeprefix(_ACTION).removesuffix("\x01")
        elsewhere = tag(message, "source-room-id") not in ("", tag(message, "room-id"))
        if elsewhere or not user_id or text.startswith("\x01"):
            return
        login = message.hostmask.nickname
        name = tag(message, "display-name") or login
        person = Person("twitch", "twitch.tv", user_id, name, True, is_staff(message))
        for known_as in {login, name.lower()}:
            remember(self._standing[channel].spoken, known_as, person)
        if tag(message, "reply-parent-msg-id") and text.startswith("@"):
            text = text.partition(" ")[2]
        # Chat apps add this invisible mark to get a repeated line past Twitch.
        channel.hear(Member(-1, person), text.replace("\u034f", ""))


def _again(channel: IrcChannel) -> str:
    return " " + channel.room.catalogue.say("summary.again")


def is_staff(message: Message) -> bool:
    badges = {badge.partition("/")[0] for badge in tag(message, "badges").split(",")}
    return tag(message, "mod") == "1" or bool(badges & _STAFF)
