"""An ordinary IRC network, with or without the IRCv3 extensions."""

import logging
import re
import ssl
from functools import partial

from irctokens.line import Line as Message

from spinword.frontends.chat.outbox import Outgoing
from spinword.frontends.chat.presence import Member
from spinword.frontends.irc.channel import IrcChannel
from spinword.frontends.irc.connection import Connection
from spinword.frontends.irc.guests import Guests
from spinword.frontends.irc.layout import Format
from spinword.frontends.irc.link import quoted, tag
from spinword.frontends.irc.login import ACCOUNT_CAPS, Login
from spinword.frontends.irc.resending import Resending
from spinword.frontends.irc.roster import Roster
from spinword.frontends.irc.settings import IrcSettings
from spinword.rates import Bucket

log = logging.getLogger(__name__)

_BURST = 3
_LONGEST_ADDRESS = 76  # user@host: a cloak can replace ours at any time, unannounced
_WHOX = "%tcuhna,24"
_MAX_EARLY = 200
_REGAIN_SECONDS = 60
_HISTORY_SECONDS = 20  # after a join; later, an old time means that the server's clock stepped back
_REMEDIES = {
    "471": "it is full",
    "473": "it is invite-only, so invite the bot",
    "474": "the bot is banned",
    "475": "it needs the right key, in the variable that `key_env` names",
    "477": "it needs a services account, so set `sasl_password_env` or `cert_file`",
}
_VOICE = "give the bot a voice"
_LOG_IN = f"set `sasl_password_env` or `cert_file`, or {_VOICE}"
_SILENCED = {"404": _VOICE, "415": _LOG_IN, "477": _LOG_IN, "489": _VOICE}


class IrcConnection(Connection):
    def __init__(
        self,
        settings: IrcSettings,
        login: Login,
        tls: ssl.SSLContext | None,
        channels: list[IrcChannel],
        guests: Guests,
    ) -> None:
        super().__init__(settings, tls, channels)
        self._settings, self._login, self._guests = settings, login, guests
        self._warned: set[str] = set()
        for channel in channels:
            channel.find = partial(channel.presence.find, fold=self.fold)
        self._start_afresh()

    def _start_afresh(self) -> None:
        rate = self._settings.lines_per_second
        self.bucket = Bucket(rate, max(_BURST, rate / 2))
        self._roster = Roster(self._settings.network, self._settings.operators, self._guests)
        self._resending = Resending()
        self._caps: set[str] = set()
        self._whox = False
        self._address = ""
        self._joined_at: dict[IrcChannel, str] = {}  # by the server's clock
        self._early: dict[IrcChannel, list[Message]] = {}  # said before we know who is there
        self._colourless: set[IrcChannel] = set()

    async def log_in(self) -> None:
        self._start_afresh()
        await self._guests.load()
        self.nick, self._caps = await self._login.run(self.link)
        self.later("nick", _REGAIN_SECONDS, self._regain_nick)

    def fold(self, name: str) -> str:
        return self._roster.fold(name)

    def format_for(self, channel: IrcChannel, to: str) -> Format:
        """The 512 bytes include what the server puts in front for the readers."""
        nick = max(self.nick, self._settings.nick, key=len)
        envelope = f":{nick}!{self._address:{_LONGEST_ADDRESS}} PRIVMSG {to or channel.name} :\r\n"
        colour = self._settings.colour and channel not in self._colourless
        bankrupt = channel.room.catalogue.text("Bankrupt").upper()
        return Format(max(512 - len(envelope.encode()), 50), colour, in_red=bankrupt)

    def wait_for(self, channel: IrcChannel, now: float) -> float:
        return self._resending.wait_for(channel, now)

    def post(self, channel: IrcChannel, outgoing: Outgoing) -> None:
        self._resending.sent(channel, outgoing, self.loop.time())
        super().post(channel, outgoing)

    def ask_to_enter(self, channel: IrcChannel) -> None:
        if not channel.joined:
            self.chore("JOIN", channel.name, *([channel.key] if channel.key else []))
            return
        self._early.setdefault(channel, [])
        if self._settings.colour:
            self.chore("MODE", channel.name)
        self.chore("WHO", channel.name, *([_WHOX] if self._whox else []))

    def handle(self, message: Message) -> None:
        if message.command.isdecimal():
            self._numeric(message.command, message.params[1:])
            return
        nick, _, address = (message.source or "").partition("!")
        match message.command, message.params:
            case "PRIVMSG", [target, text] if "@" in address and not self._is_us(nick):
                self._said(message, target, text)
            case "JOIN", [name, *extended] if channel := self.channel(name):
                if self._is_us(nick):
                    self._address, self._joined_at[channel] = address, tag(message, "time")
                    forget = partial(self._joined_at.pop, channel)
                    self.later(("history", channel), _HISTORY_SECONDS, forget)
                    self.joined(channel)
                    self.enter(channel)
                else:
                    self._roster.see(nick, address, _account(*extended[:1]), channel)
                    if self._whox and not extended:
                        self.chore("WHO", nick, _WHOX, idle=True)
            case "PART", [name, *_]:
                self._left(nick, name, "the server made the bot leave")
            case "KICK", [name, kicked, *reason]:
                self._left(kicked, name, f"kicked by {quoted(nick)} ({quoted(' '.join(reason))})")
            case "QUIT", _:
                self._roster.leave(nick)
                self._nick_freed(nick, None)
            case "NICK", [new_nick, *_] if self._is_us(nick):
                self.nick = new_nick
            case "NICK", [new_nick, *_]:
                self._roster.rename(nick, new_nick)
                self._nick_freed(nick, new_nick)
            case "ACCOUNT", [account]:
                self._roster.change(nick, account=_account(account))
            case "CHGHOST", [user, host]:
                self._roster.change(nick, address=f"{user}@{host}")
            case "MODE", [name, modes, *_] if channel := self.channel(name):
                self._note_modes(channel, modes)
                if channel.joined and not channel.active and channel not in self._early:
                    self.enter(channel)  # we may have been given a voice
            case "INVITE", [_, name] if (channel := self.channel(name)) and not channel.joined:
                self.enter(channel)
            case "CAP", [_, "DEL", names]:
                self._caps -= set(names.split())

    def _numeric(self, code: str, params: list[str]) -> None:
        match code, params:
            case "005", _:
                self._whox |= "WHOX" in params
                supported = dict(token.partition("=")[::2] for token in params)
                self._roster.case_mapping = supported.get("CASEMAPPING", self._roster.case_mapping)
                if self._settings.bot_mode and re.fullmatch("[A-Za-z]", supported.get("BOT", "")):
                    self.chore("MODE", self.nick, f"+{supported['BOT']}")
            case "376" | "422", _:
                self._warn_of_accounts()
            case "324", [name, modes, *_] if channel := self.channel(name):
                self._note_modes(channel, f"-c+{modes}")
            case "352", [name, user, host, _, nick, *_]:
                self._listed(name, nick, f"{user}@{host}", None)
            case "354", [_, name, user, host, nick, account]:
                self._listed(name, nick, f"{user}@{host}", _account(account))
            case "315", [name, *_] if (channel := self.channel(name)) and channel in self._early:
                self.entered(channel)
                self._warn_if_nobody_has_an_account(channel)
                channel.activate(self._roster.members(channel))
                for message in self._early.pop(channel):
                    self.handle(message)
            case "707", [target, *_]:
                self._too_many_targets(target)
            case _, [name, *_, reason] if "400" <= code < "600" and (channel := self.channel(name)):
                if not channel.joined:
                    self.shut_out(channel, "Cannot join", _REMEDIES.get(code, quoted(reason)))
                elif code in _SILENCED and channel.active:
                    cause = f"the server said {quoted(reason)}, so {_SILENCED[code]}"
                    self.shut_out(channel, "Cannot speak in", cause)

    def _too_many_targets(self, target: str) -> None:
        self._warn(
            f"{self.where} limits how many nicks and channels the bot writes to, so some lines "
            f"are a minute late or more: {_VOICE} in its channels."
        )
        now = self.loop.time()
        if channel := self.channel(target):
            if channel.active and self._resending.to_channel(channel, now):
                channel.activate(self._roster.members(channel))  # which takes the clock back
        # We would not see a stranger's nick change hands while their reply waited.
        elif not ((nick := self._roster.nick_of(target)) and self._resending.to_nick(nick, now)):
            log.info("%s dropped a private reply, which is not sent again", self.where)
        self.woken.set()

    def _is_us(self, nick: str) -> bool:
        return self.fold(nick) == self.fold(self.nick)

    def _listed(self, name: str, nick: str, address: str, account: str | None) -> None:
        channel = self.channel(name)
        if channel and channel.joined and not self._is_us(nick):
            self._roster.see(nick, address, account, channel)
        else:
            self._roster.change(nick, address, account)

    def _said(self, message: Message, target: str, text: str) -> None:
        if text.startswith("\x01") or tag(message, "batch"):  # CTCP, or history played back
            return
        if self._is_us(target):
            member = self._speaker(message)
            home = max(self.channels, key=lambda each: each.claim(member, text))
            home.hear_in_private(member, text)
        elif channel := self.channel(target):
            if "" < tag(message, "time") < self._joined_at.get(channel, ""):
                return
            if channel not in self._early:
                channel.hear(self._speaker(message), text)
            elif len(self._early[channel]) < _MAX_EARLY:
                self._early[channel].append(message)

    def _speaker(self, message: Message) -> Member:
        nick, _, address = (message.source or "").partition("!")
        account = tag(message, "account") if "account-tag" in self._caps else None
        return self._roster.see(nick, address, account)

    def _left(self, nick: str, name: str, cause: str) -> None:
        if (channel := self.channel(name)) is None:
            return
        if not self._is_us(nick):
            self._roster.leave(nick, channel)
            return
        channel.joined = False
        self._early.pop(channel, None)
        self.shut_out(channel, "Put out of", cause)
        self._roster.forget(channel)

    def _note_modes(self, channel: IrcChannel, modes: str) -> None:
        """Under +c, some servers refuse a whole line for its bold."""
        for sign, letters in re.findall(r"([+-])([^+-]*)", modes):
            if "c" in letters:
                (self._colourless.add if sign == "+" else self._colourless.discard)(channel)

    def _nick_freed(self, nick: str, new_nick: str | None) -> None:
        self._resending.take(nick, self.loop.time())
        for channel in self.channels:
            channel.readdress(nick, new_nick)
        if self.fold(nick) == self.fold(self._settings.nick):
            self._regain_nick()

    def _regain_nick(self) -> None:
        if not self._is_us(self._settings.nick):
            self.chore("NICK", self._settings.nick)
        self.later("nick", _REGAIN_SECONDS, self._regain_nick)

    def _warn(self, sentence: str) -> None:
        if sentence not in self._warned:
            self._warned.add(sentence)
            log.warning("%s", sentence)

    @property
    def _shows_accounts(self) -> bool:
        return bool(self._caps & ACCOUNT_CAPS or self._whox)

    def _warn_of_accounts(self) -> None:
        if self._shows_accounts:
            return
        if accounts := [each for each in self._settings.operators if "@" not in each]:
            self._warn(
                f"{self.where} shows no services accounts, so nobody is the operator "
                f"{', '.join(accounts)}: list a user@host mask in `operators` instead."
            )
        if rooms := [each.name for each in self.channels if each.room.spec.options.prizes]:
            self._warn(
                f"{self.where} shows no services accounts, so nobody can play for prizes in "
                f"{', '.join(rooms)}: remove `prizes`, or use a network that shows them."
            )

    def _warn_if_nobody_has_an_account(self, channel: IrcChannel) -> None:
        """A server may be able to show accounts, and have no services that give them out."""
        if not channel.room.spec.options.prizes or not self._shows_accounts:
            return
        logged_in = any(member.person.verified for member in self._roster.members(channel))
        if not logged_in and not self._login.offers_sasl:
            self._warn(
                f"{self.where} seems to have no services accounts (it offers no SASL, and nobody "
                f"in {channel.name} is logged in), and only an account can play for prizes there."
            )


def _account(name: str | None = None) -> str | None:
    """Empty for someone who is not logged in, and None if the server did not say."""
    return "" if name in ("*", "0") else name
