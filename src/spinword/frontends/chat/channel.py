"""A room of the host's, as a channel. What happens there is taken to the host in order."""

import asyncio
import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from spinword.frontends.chat import gatherings, inbox, summary
from spinword.frontends.chat.outbox import Lane, Outbox, Waiting
from spinword.frontends.chat.presence import Member, Presence
from spinword.frontends.chat.relays import Relays, is_relayed
from spinword.frontends.chat.throttle import SUMMED_UP, Throttle, Verdict
from spinword.game.events import Began
from spinword.game.state import Stage
from spinword.host.api.panels import Queue, Tournament
from spinword.host.api.people import Person
from spinword.host.api.room import Finder, Reply, Room, Update
from spinword.show import parsing
from spinword.show.parsing import Command
from spinword.show.scene import Line
from spinword.show.understanding.meaning import command_named
from spinword.show.understanding.words import words_in

_WARNINGS = {Verdict.WARNED: "refusal.too_fast", Verdict.BUSY: "summary.busy"}
# Loose, so that whoever mistypes one or pastes an invoice is told what is wrong with it.
_ADDRESS = re.compile(r"\w@\w|\d[a-zA-Z0-9]{24}")
_WORDS_WITH_ADDRESS = 8


class Channel:
    """A platform runs `work`, reports what it sees, and sends from `outbox` after each `wake`."""

    def __init__(self, room: Room, name: str, rate: float) -> None:
        """`rate` is how many messages a second the platform allows."""
        self.room, self.name = room, name
        self.outbox, self.presence = Outbox(rate, summary.Summary(room), room.told), Presence(room)
        self.active = False  # whether the bot can hear and speak there
        self.host_name = ""  # what the bot is called there
        self.replies_in_private = True  # false where there is no way to answer one person
        self.wake: Callable[[], None] = lambda: None
        self._throttle = Throttle(rate)
        self._relays = Relays(room.spec.options.relays)
        self._inbox = inbox.Inbox(name)
        self._rewordings = {name: partial(room.answer, name) for name in ("board", "score")}
        self.find: Finder = lambda name: None
        room.subscribe(self._take, lambda name: self.find(name))

    # A platform calls these as it reads, so none of them waits.

    def activate(self, members: list[Member] | None) -> None:
        """`members` is None on a platform that does not say who is there."""
        for member in members or ():
            self._relays.notice(member)

        async def begin() -> None:
            if not self.room.connected and (missed := await self.room.untold()) and self.active:
                self.outbox.tell(Update(missed))
                self.wake()
            guests = [guest for member in members or () for guest in self._relays.behind(member)]
            present = None if members is None else self.presence.set_members(members + guests)
            await self.room.connect(present)
            await self.presence.review()

        self.active = True
        self._inbox.put(begin)

    def deactivate(self) -> None:
        self.active = False
        self.outbox.clear()
        self._inbox.put(self.room.disconnect)

    def arrive(self, member: Member) -> None:
        self._relays.notice(member)
        for each in (member, *self._relays.behind(member)) if self.active else ():
            self._inbox.put(partial(self.presence.notice, each))

    def depart(self, member: Member) -> None:
        for each in (member, *self._relays.behind(member)) if self.active else ():
            self._inbox.put(partial(self.presence.depart, each))

    def readdress(self, name: str, new_name: str | None) -> None:
        """Both for replies that are waiting, and for those to commands still in the inbox."""
        readdress = partial(self.outbox.readdress, name, new_name)
        readdress()
        self._inbox.put(readdress, later=True)

    def seats(self, member: Member) -> bool:
        return self.room.seat_of(self.presence.player(member)) is not None

    def hear(self, member: Member, text: str) -> None:
        relay = member if self._relays.is_relay(member) else None
        if relay:
            if not (relayed := self._relays.unwrap(relay, text)):
                return  # it may be the rest of somebody's long line, so it is never the relay's own
            member, text = relayed
        # The line is read again when its turn comes, as the game may have moved on by then.
        person = self.presence.player(member)
        command, seated = self.room.understand(person, text, self.host_name), self.seats(member)
        if not self.active or not (command or seated):
            return
        topic = self.room.commands[command.name].topic if command else "move"
        urgent = seated or (person.operator and topic == "ruling")
        # Private replies all come from the later jobs, so that `readdress` is in order with them.
        later = topic == "account" or (not urgent and gatherings.under_way(self.room))
        if command and gatherings.is_crowds(self.room, command):
            most = inbox.VOTE
        elif seated or person.operator or gatherings.is_called(self.room, person):
            most = inbox.PLAYER if not later else inbox.VOTE
        else:
            most = inbox.ONLOOKER
        if self._inbox.has_room(most, later=later):
            if relay:
                if forgotten := self._relays.admit(relay, member):
                    self.depart(forgotten)
                self.arrive(member)
            buzz = seated and command is not None and command.name == "buzz" and not command.unsure
            self.outbox.buzzes += buzz
            self._inbox.put(partial(self._hear, member, text, buzz), later=later)

    def read_in_private(self, member: Member, text: str) -> Command | None:
        """A command needs no prefix there, and a crowd's votes and answers no command.

        Nor does a winner's address, which would otherwise seem saved and not be.
        """
        prefixes, words = (self.room.spec.options.prefix, "!", ""), words_in(self.room.alphabet)
        readings = (command_named(text, self.room.commands, words, each) for each in prefixes)
        command, said = next(filter(None, readings), None), parsing.tidied(text)
        heard = self.room.understand(member.person, text)
        entry = heard if heard and gatherings.is_crowds(self.room, heard) else None
        if entry and gatherings.fits_board(self.room, said, word_for_word=True):
            command = entry  # TOP HAT is no command
        if re.match(r"[\w.+-]+@", said):  # nor is top@example.com
            command = None
        brief = len(said.split()) <= _WORDS_WITH_ADDRESS
        address = self.room.spec.options.prizes and brief and _ADDRESS.search(said)
        if address and not (command and self.room.commands[command.name].in_private):
            return Command("wallet", said)  # even after "here"
        return gatherings.as_entry(self.room, command) if command else entry

    def claim(self, member: Member, text: str) -> tuple[bool, ...]:
        """A private message goes to the channel with the greatest."""
        command, here = self.read_in_private(member, text), member in self.presence
        if command and command.name in ("wallet", "balance"):
            return True, here, self.room.spec.options.prizes  # which tells a guest to log in
        if command is None or self.room.commands[command.name].topic != "audience":
            return command is not None, self.seats(member), here
        suits = gatherings.fits_board(self.room, command.argument)
        if command.name == "vote":
            suits = gatherings.is_crowds(self.room, command)
        return True, here, gatherings.under_way(self.room), suits, not self.seats(member)

    def hear_in_private(self, member: Member, text: str) -> None:
        if not (command := self.read_in_private(member, text)):
            return
        plays = self.room.commands[command.name].topic == "audience"
        if self._inbox.has_room(inbox.VOTE if plays else inbox.ONLOOKER, later=True):
            self._inbox.put(partial(self._hear_in_private, member, command, plays), later=True)

    async def work(self) -> None:
        try:
            await self._inbox.work()
        finally:
            self.outbox.buzzes = 0

    def _take(self, update: Update) -> None:
        self.presence.follow(update)
        ended = update.sequence and not self.room.live
        if self.active and (ended or isinstance(update.panel, Queue | Tournament)):
            self._inbox.put(self.presence.review)
        if self.active and self.room.connected:
            self.outbox.tell(self._with_invitation(update))
            self.wake()

    def _with_invitation(self, update: Update) -> Update:
        """As a game with seats begins, whoever has none hears how to play along."""
        if not update.lines or not any(isinstance(event, Began) for event in update.events):
            return update
        if not update.scene or not update.scene.view.seats:
            return update
        if self.replies_in_private and self.presence.has_onlookers():
            how = self.room.line("audience.invite_to_message", host=self.host_name)
        elif not self.replies_in_private and self.room.url:
            how = self.room.line("audience.invite_to_page", url=self.room.url)
        else:
            return update
        *others, last = update.lines
        last = replace(last, story=f"{last.story} {how.text}".lstrip())
        return replace(update, lines=[*others, last])

    async def _hear(self, member: Member, text: str, buzz: bool) -> None:
        try:
            await self.presence.check_place(member)
            person = self.presence.speaks(member)
            if command := self.room.understand(person, text, self.host_name):
                # An account's affairs are never seen to in the name of an earlier login.
                own = self.room.commands[command.name].topic == "account"
                speaker = member.person if own else person
                await self._obey(member, speaker, command, False)
        finally:
            self.outbox.buzzes -= buzz
            self.wake()

    async def _hear_in_private(self, member: Member, command: Command, plays: bool) -> None:
        await self.presence.check_place(member)
        # A contestant who has logged in since sitting down is still no onlooker.
        person = self.presence.player(member) if plays else member.person
        await self._obey(member, person, command, True)

    async def _obey(self, member: Member, person: Person, command: Command, private: bool) -> None:
        if not private and gatherings.is_crowds(self.room, command):
            await self.room.obey(person, command)
            return
        name, spec, seated = command.name, self.room.commands[command.name], self.seats(member)
        playing = seated and (command.unsure or spec.topic == "move" or name in ("leave", "back"))
        favoured = not private and (playing or (person.operator and spec.topic != "answer"))
        called = name in ("here", "join") and gatherings.is_called(self.room, person)
        if not (favoured or called or self._lets_in(member, person, command, seated, private)):
            return
        if private and not spec.in_private:
            self._reply(Lane.OTHERS, self.room.line("refusal.in_channel"), person.name)
            return
        if private and spec.topic == "audience" and member not in self.presence:
            self._reply(Lane.AUDIENCE, self.room.line("audience.not_here"), person.name)
            return
        if name == "guess" and not private and self._can_message(member):
            self._refuse(person, self.room.line("audience.by_message", host=self.host_name))
            return
        reply = await self.room.obey(person, command, private=private)
        if not reply.refusal and name in ("wheel", "join", "team", "leave") and reply.lines:
            on_team = gatherings.teams(self.room) and self.seats(member)
            self.presence.queues(member, None if name == "leave" or on_team else person)
        lane = Lane.ANSWERS if spec.topic == "answer" else Lane.OTHERS
        reword = None if reply.refusal else self._rewordings.get(name)
        for line in reply.lines:
            if private and spec.topic == "audience":
                self._reply(Lane.AUDIENCE, line, person.name)
            elif private or line.private:
                self._reply_to(member, person, line)
            elif not self.active:
                return
            elif note := self._note(person, command, reply, line):
                self._sum_up(note)
            else:
                self._reply(Lane.CONTESTANTS if favoured else lane, line, reword=reword)

    def _note(
        self, person: Person, command: Command, reply: Reply, line: Line
    ) -> summary.Note | None:
        """None for a reply that gets a line of its own, as a contestant's or an operator's does."""
        room, topic = self.room, self.room.commands[command.name].topic
        contestant = room.seat_of(person) is not None
        if person.operator and topic != "answer":
            return None
        if reply.refusal or command.unsure:
            own = contestant and not gatherings.is_one_of_many(room, person)
            return None if own or topic not in SUMMED_UP else summary.refusal(person, line)
        if command.name not in summary.COMMANDS:
            return None
        note = summary.reply(person, line, command)
        return note if note.key or topic != "answer" else None

    def _lets_in(
        self, member: Member, person: Person, command: Command, seated: bool, private: bool
    ) -> bool:
        view = self.room.scene.view if self.room.live and self.room.scene else None
        about: object = view and (view.game, view.prompt, view.cue, len(view.seats))
        if command.name in ("help", "rules"):
            about = (command.argument, view and (view.game, view.stage is Stage.SIGN_UP))
        who = f"{person.account} in private" if private else person.account
        # To most people, `!tournament` is one more way to ask for the bracket.
        spec = self.room.commands["bracket" if command.name == "tournament" else command.name]
        verdict = self._throttle.judge(who, spec, _now(), seated=seated, about=about)
        if key := _WARNINGS.get(verdict):
            if self._can_message(member):
                self._reply(Lane.OTHERS, self.room.line(key), person.name)
            else:
                self._refuse(person, self.room.line(key))
        return verdict is Verdict.ALLOWED

    def _can_message(self, member: Member) -> bool:
        # A relayed name is no nick here, or is somebody else's.
        return self.replies_in_private and not is_relayed(member)

    def _reply_to(self, member: Member, person: Person, line: Line) -> None:
        if self._can_message(member):
            self._reply(Lane.OTHERS, line, person.name)
        else:
            self._reply(Lane.OTHERS, self._named(person, line))

    def _named(self, person: Person, line: Line) -> Line:
        return self.room.line("refusal.line", name=person.shown_name, reason=line.text)

    def _refuse(self, person: Person, why: Line) -> None:
        self._sum_up(summary.refusal(person, self._named(person, why)))

    def _sum_up(self, note: summary.Note) -> None:
        self.outbox.sum_up(note, _now())
        self.wake()

    def _reply(
        self, lane: Lane, line: Line, to: str = "", reword: Callable[[], Line] | None = None
    ) -> None:
        self.outbox.reply(lane, Waiting(line, to, reword=reword), _now())
        self.wake()


def _now() -> float:
    return asyncio.get_running_loop().time()
