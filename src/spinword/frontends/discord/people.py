"""The people seen lately in a channel, so that a command can name one."""

import re
from collections import OrderedDict

import discord

from spinword.game.state import COLOURS
from spinword.host.api.people import Person
from spinword.host.api.room import Room
from spinword.recent import remember

_MENTION = re.compile(r"<@!?([0-9]+)>")

User = discord.User | discord.Member


def person_of(user: User, *, operator: bool = False) -> Person:
    """A user id is the same on every server, and so are that person's wallet and balance."""
    return Person("discord", "discord.com", str(user.id), user.display_name, True, operator)


class RecentPeople:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._seen: OrderedDict[str, Person] = OrderedDict()

    def __contains__(self, user: User) -> bool:
        return str(user.id) in self._seen

    def note(self, user: User) -> None:
        if user.bot:
            return
        before = self._seen.get(str(user.id))
        person = remember(self._seen, str(user.id), person_of(user))
        if person != before:
            self._room.rename(person)
        if self._room.connected and self._room.seat_of(person) is not None:
            self._room.attend(person)  # they may have a new nickname

    def find(self, name: str) -> Person | None:
        """By a mention, or by a name that only one person goes by."""
        if mention := _MENTION.fullmatch(name):
            return self._seen.get(mention[1])
        named = [p for p in self._seen.values() if p.shown_name.casefold() == name.casefold()]
        return named[0] if len(named) == 1 else None

    def user_ids(self) -> dict[str, int]:
        """By player."""
        return {self._room.player_id(person): int(user) for user, person in self._seen.items()}

    def by_podium(self, text: str) -> str:
        """With a leading mention of a contestant turned into their podium's colour."""
        mention = _MENTION.match(text)
        person = self._seen.get(mention[1]) if mention else None
        if mention and person and (seat := self._room.seat_of(person)) is not None:
            return f"{COLOURS[seat]} {text[mention.end() :]}"
        return text
