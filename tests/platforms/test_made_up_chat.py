"""A chat platform that does not exist, built on `frontends.chat` alone."""

import asyncio
import sys
import textwrap
from contextlib import suppress

import pytest

from spinword.frontends.chat.channel import Channel
from spinword.frontends.chat.presence import Member
from spinword.game.state import Hold, Question
from spinword.host.api.options import RoomOptions, RoomSpec
from spinword.show.parsing import Command
from tests.support.hosting import next_line, person
from tests.support.programs import until
from tests.support.virtual_time import now, skip_idle_time

RATE, WIDTH = 2, 60
ANN, BOB, CY, FAN = MEMBERS = [
    Member(serial, person(name)) for serial, name in enumerate(("ann", "bob", "cy", "fan"))
]


def in_capitals(lines, to):
    return textwrap.wrap(" ".join(line.text for line in lines).upper(), WIDTH)


class Pager:
    """Two short messages a second, in capitals."""

    def __init__(self, room):
        self.channel, self.sent = Channel(room, "pager", RATE), []

    async def send(self):
        outbox, woken = self.channel.outbox, asyncio.Event()
        self.channel.wake = woken.set
        while True:
            woken.clear()
            if outbox.urgency(now()) is not None:
                self.sent.append(message := outbox.take(now(), in_capitals, backlog=2))
                if message.prompt is not None:
                    self.channel.room.delivered(message.prompt)
                await asyncio.sleep(1 / RATE)
            else:
                with suppress(TimeoutError):
                    await asyncio.wait_for(woken.wait(), min(outbox.next_due(now()) - now(), 60))

    @property
    def view(self):
        return self.channel.room.scene and self.channel.room.scene.view

    def text(self, to=""):
        return " ".join(message.text for message in self.sent if message.to == to)

    async def begin(self):
        for member in (ANN, BOB, CY):
            self.channel.hear(member, "!wheel")
        await until(lambda: self.view and self.view.question is Question.BUZZ)


@pytest.fixture
async def pager(host):
    options = RoomOptions(rules="quick", packs=("known",), break_seconds=0)
    room = await host.open_room(RoomSpec(key="pager", title="it", medium="chat", options=options))
    with pytest.MonkeyPatch.context() as patch:
        skip_idle_time(patch)
        pager = Pager(room)
        tasks = [asyncio.create_task(work) for work in (pager.channel.work(), pager.send())]
        pager.channel.activate(MEMBERS)
        yield pager
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def test_a_whole_game_is_played_in_its_own_layout(pager):
    await pager.begin()
    while (view := pager.view).question is not Question.NOTHING:
        if move := next_line(view):
            pager.channel.hear(MEMBERS[move[0]], move[1])
        await until(lambda view=view: pager.view != view)
    await until(lambda: "ANN WINS THE BONUS ROUND" in pager.text())
    assert max(len(message.text) for message in pager.sent) <= WIDTH


async def test_a_flood_is_throttled_with_a_warning_in_private(pager):
    for _ in range(50):
        pager.channel.hear(FAN, "!top")
    await until(lambda: pager.text(to="fan"))
    assert pager.text(to="fan").startswith("THAT'S A LOT OF COMMANDS")


async def test_the_game_waits_while_its_players_are_gone(pager):
    await pager.begin()
    for member in (ANN, BOB, CY):
        pager.channel.depart(member)
    await until(lambda: pager.view.hold is Hold.EMPTY)
    pager.channel.arrive(BOB)
    await until(lambda: pager.view.hold is None)


@pytest.mark.parametrize("cleared", [False, True])
async def test_an_earlier_login_lasts_only_as_long_as_its_place_in_the_queue(pager, cleared):
    channel, room = pager.channel, pager.channel.room
    await pager.begin()
    channel.hear(FAN, "!join")
    await until(lambda: "IN THE QUEUE" in pager.text())
    channel.arrive(renewed := Member(FAN.serial, person("dee")))
    if cleared:
        await room.obey(person("op", operator=True), Command("queue", "clear"))
    channel.hear(renewed, "!join")
    await until(lambda: "DEE" in pager.text())
    places = [(await room.standing(each.person)).queued for each in (FAN, renewed)]
    assert places == ([0, 1] if cleared else [1, 0])


@pytest.mark.parametrize("how", ["after a drop", "before the drop is seen", "unseen by the bot"])
async def test_someone_in_the_queue_is_seated_by_the_name_that_they_came_back_under(pager, how):
    channel, room = pager.channel, pager.channel.room
    await pager.begin()
    channel.hear(FAN, "!join")
    await until(lambda: "IN THE QUEUE" in pager.text())
    back = Member(9, person("fan", name="fanny"))
    if how == "after a drop":
        channel.depart(FAN)
        channel.arrive(back)
    elif how == "before the drop is seen":
        channel.arrive(back)
        channel.depart(FAN)
    else:
        channel.deactivate()
        channel.activate([ANN, BOB, CY, back])
    await asyncio.sleep(1)
    for command in ("stop", "wheel"):
        await room.obey(person("op", operator=True), Command(command))
    assert room.scene.name(0) == "fanny"


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("raten ALTE LIEBE", Command("guess", "ALTE LIEBE")),
        ("!Geldboerse ann@example.com", Command("wallet", "ann@example.com")),
        ("wallet ann@example.com", Command("wallet", "ann@example.com")),
        ("hier ann@example.com", Command("wallet", "hier ann@example.com")),
    ],
)
async def test_a_private_message_may_use_the_names_of_the_rooms_language(host, text, meant):
    options = RoomOptions(rules="satoshis", language="de", prizes=True, allow_standard_pack=True)
    room = await host.open_room(RoomSpec(key="de", title="it", medium="chat", options=options))
    assert Channel(room, "pager", RATE).read_in_private(ANN, text) == meant


async def test_those_who_queued_and_never_sat_down_are_not_kept_for_ever(pager):
    presence, first = pager.channel.presence, person("first")
    kept = sys.getrefcount(first)
    for serial in range(100, 5101):
        presence.arrive(member := Member(serial, FAN.person))
        presence.queues(member, first if serial == 100 else FAN.person)
        presence.depart(member)
    assert sys.getrefcount(first) == kept
