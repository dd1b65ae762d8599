"""Who is behind each nick on an IRC network. A nick by itself is never anyone."""

import re
import string
from itertools import count

from msgspec import Struct

from spinword.frontends.chat.presence import Member
from spinword.frontends.irc.channel import IrcChannel
from spinword.frontends.irc.guests import Guests
from spinword.host.api.people import Person

_FOLDS = {
    name: str.maketrans(string.ascii_uppercase + upper, string.ascii_lowercase + lower)
    for name, upper, lower in (
        ("ascii", "", ""),
        ("rfc1459", "[]\\~", "{}|^"),
        ("strict-rfc1459", "[]\\", "{}|"),
        ("rfc1459-strict", "[]\\", "{}|"),
    )
}
_serials = count()


class User(Struct, eq=False):
    serial: int
    nick: str
    address: str  # user@host
    account: str
    channels: set[IrcChannel]
    number: int = 1  # among the guests with this address


class Roster:
    """Knows only those who share a channel with us, since we would not see anyone else leave."""

    def __init__(self, network: str, operators: tuple[str, ...], guests: Guests) -> None:
        self.case_mapping = "rfc1459"
        self._network, self._guests = network, guests
        self._accounts = [each for each in operators if "@" not in each]
        self._masks = [wildcard(each) for each in operators if "@" in each]
        self._users: dict[str, User] = {}
        self._homes: dict[str, list[User]] = {}  # by address, those who are or have been guests

    def fold(self, name: str) -> str:
        table = _FOLDS.get(self.case_mapping)
        return name.translate(table) if table else name.casefold()

    def nick_of(self, nick: str) -> str:
        """As its owner writes it, or empty if they share no channel with us."""
        user = self._users.get(self.fold(nick))
        return user.nick if user else ""

    def members(self, channel: IrcChannel) -> list[Member]:
        return [self._member(user) for user in self._in(channel)]

    def see(
        self, nick: str, address: str, account: str | None, channel: IrcChannel | None = None
    ) -> Member:
        """They have spoken, or are in `channel`. `account` is None if the server did not say."""
        known = self._users.get(self.fold(nick))
        user = known or User(next(_serials), nick, address, account or "", set())
        if known:
            self._change(user, address, account)
            if not user.account and self._guests.has_seat(user.address, user.number):
                self._guests.note_player(user.address, user.nick, user.number)
        elif channel:
            self._users[self.fold(nick)] = user
            self._move_in(user)
        else:
            user.number = self._number_for(user)
        if channel and channel not in user.channels:
            user.channels.add(channel)
            channel.arrive(self._member(user))
        return self._member(user)

    def change(self, nick: str, address: str | None = None, account: str | None = None) -> None:
        if user := self._users.get(self.fold(nick)):
            self._change(user, address, account)

    def rename(self, nick: str, new_nick: str) -> None:
        if user := self._users.pop(self.fold(nick), None):
            user.nick = new_nick
            self._users[self.fold(new_nick)] = user
            if not user.account:
                self._reclaim(user, nick)
            self._announce(user)

    def leave(self, nick: str, channel: IrcChannel | None = None) -> None:
        """One channel, or the network."""
        if user := self._users.get(self.fold(nick)):
            for each in user.channels & {channel} if channel else set(user.channels):
                user.channels.remove(each)
                each.depart(self._member(user))
            if not user.channels:
                del self._users[self.fold(nick)]
                self._move_out(user)

    def forget(self, channel: IrcChannel) -> None:
        for user in self._in(channel):
            self.leave(user.nick, channel)

    def _in(self, channel: IrcChannel) -> list[User]:
        return [user for user in self._users.values() if channel in user.channels]

    def _change(self, user: User, address: str | None, account: str | None) -> None:
        after = (address or user.address, user.account if account is None else account)
        if after != (user.address, user.account):
            moved = after[0] != user.address
            if moved:
                self._move_out(user)
            user.address, user.account = after
            if moved or not (user.account or user in self._home(user)):
                self._move_in(user)
            self._announce(user)

    def _home(self, user: User) -> list[User]:
        return self._homes.get(user.address.lower(), [])

    def _number_for(self, user: User) -> int:
        here = {other.nick: other.number for other in self._home(user) if other is not user}
        return self._guests.number_for(user.address, user.nick, here)

    def _move_in(self, user: User) -> None:
        """Whoever was listed first gives way to the guest whose seat or past games these are."""
        user.number = self._number_for(user)
        if user.account and not self._guests.seated_as(user.address, user.nick):
            return
        home = self._homes.setdefault(user.address.lower(), [])
        sharing = [other for other in home if other.number == user.number]
        home.append(user)
        self._guests.note(user.address, user.nick, user.number)
        for other in sharing:
            if (number := self._number_for(other)) != other.number:
                other.number = number
                self._guests.note(other.address, other.nick, number)
                self._announce(other)

    def _move_out(self, user: User) -> None:
        if user in (home := self._home(user)):
            home.remove(user)
            if not home:
                del self._homes[user.address.lower()]

    def _reclaim(self, user: User, old_nick: str) -> None:
        """A guest who takes their old nick back is that player again, if nobody else is."""
        guests, address = self._guests, user.address
        number = guests.seated_as(address, user.nick) or guests.played_as(address, user.nick)
        free = number and all(other.number != number for other in self._home(user))
        if free and not guests.has_seat(address, user.number):
            user.number = number
        elif not number and guests.played_as(address, old_nick) == user.number:
            guests.note_player(address, user.nick, user.number)
        guests.note(address, user.nick, user.number)

    def _announce(self, user: User) -> None:
        for channel in user.channels:
            channel.arrive(self._member(user))

    def _member(self, user: User) -> Member:
        operator = self.fold(user.account) in map(self.fold, self._accounts) or any(
            mask.fullmatch(user.address) for mask in self._masks
        )
        guest = self._guests.person(user.address, user.number, user.nick, operator)
        if not user.account:
            return Member(user.serial, guest)
        person = Person("irc", self._network, self.fold(user.account), user.nick, True, operator)
        return Member(user.serial, person, guest)


def wildcard(text: str) -> re.Pattern[str]:
    return re.compile(re.escape(text).replace(r"\*", ".*").replace(r"\?", "."), re.IGNORECASE)
