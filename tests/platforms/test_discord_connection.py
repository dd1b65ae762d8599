"""Real discord.py over real sockets, against a server on loopback that misbehaves."""

import asyncio
import logging
import re
from contextlib import asynccontextmanager

import pytest

from spinword.cli.server.supervising import supervise
from spinword.errors import Problem
from spinword.frontends.discord import bot, channel
from spinword.frontends.discord.settings import DiscordRoom, DiscordSettings
from spinword.game.state import Hold
from spinword.store import rooms
from tests.support.chat.discord_loopback import CHANNEL, SERVER, TOKEN, loopback_discord
from tests.support.hosting import hear, inside, person
from tests.support.programs import until

pytestmark = pytest.mark.platforms

WRONG = re.compile("not it|isn't the answer|wrong answer")
ROOM = DiscordRoom(channel=CHANNEL, rules="satoshis", packs=("known",), break_seconds=0)
SETTINGS = DiscordSettings(rooms=(ROOM,))


@pytest.fixture
async def fake(monkeypatch):
    async with loopback_discord(monkeypatch) as fake:
        yield fake


@asynccontextmanager
async def running(host, run):
    task = asyncio.ensure_future(run())
    try:
        await until(lambda: task.done() or any(room.connected for room in host.rooms_in_memory()))
        assert not task.done(), task.exception()
        yield await host.find_room(key=f"discord/{SERVER}/{CHANNEL}")
    finally:
        task.cancel()
        await asyncio.wait([task])


async def begin(room, fake):
    for name in ("ann", "bob", "cy"):
        await hear(room, person(name), "!wheel")
    await until(lambda: room.scene.view.control == 0 and clock_started(room))
    await until(lambda: sum(bool(message["rows"]) for message in fake.messages.values()) == 1)


def clock_started(room):
    return inside(room).log.table.game.clock.delivered


async def test_a_game_waits_through_a_lost_connection_and_a_new_start(host, fake, caplog):
    caplog.set_level(logging.INFO, "spinword")
    run = await bot.prepare(host, SETTINGS)
    async with running(host, run) as room:
        await begin(room, fake)
        fake.open.clear()
        await fake.socket.close(code=4000)
        await until(lambda: room.scene.view.hold is Hold.EMPTY)
        assert not room.connected
        fake.open.set()
        await until(lambda: "we're back" in fake.board and clock_started(room))
        assert fake.greetings == ["identify", "resume"]
        assert (room.scene.view.hold, room.scene.view.control) == (None, 0)
    assert not room.connected and not inside(room).announcer.heard
    async with running(host, run):
        await until(lambda: not room.scene.view.hold and clock_started(room))
    assert "client_id=1&scope=bot+applications.commands&permissions=101376" in caplog.text
    assert TOKEN not in caplog.text


async def test_a_slow_or_failing_discord_costs_no_line_and_no_time(host, fake, monkeypatch):
    monkeypatch.setattr(channel, "RETRY_SECONDS", 0.1)
    async with running(host, await bot.prepare(host, SETTINGS)) as room:
        await begin(room, fake)
        fake.edits.clear()
        fake.refusals = [(429, 1.5)]
        fake.answering.clear()  # so that the wait outlasts these moves, however slow they are
        await hear(room, person("ann"), "!pass")
        await until(lambda: fake.edits)
        for name in ("bob", "cy", "ann", "bob", "cy"):
            await hear(room, person(name), f"!solve {name} is stalling")
        assert not clock_started(room)
        fake.answering.set()
        await until(lambda: clock_started(room))
        (refused, status, _), (retried, _, content), *later = fake.edits
        assert status == 429 and retried - refused >= 1.5 and "ann passes" in content
        assert len(later) < 5 and len(WRONG.findall("".join(edit[2] for edit in later))) >= 5

        fake.edits.clear()
        fake.refusals = [(403, 0)]
        await hear(room, person("ann"), "!solve never shown at first")
        await until(lambda: "we're back" in fake.board and clock_started(room))
        (_, status, unseen), *later = fake.edits
        assert status == 403 and WRONG.search(missed := unseen.splitlines()[0])
        assert any(missed in content for _, status, content in later if status == 200)
        assert room.scene.view.control == 1


async def test_a_refused_token_is_one_sentence(host, fake, monkeypatch):
    monkeypatch.setenv("SPINWORD_DISCORD_TOKEN", "expired")
    with pytest.raises(Problem, match="does not accept the token in SPINWORD_DISCORD_TOKEN"):
        await (await bot.prepare(host, SETTINGS))()


async def test_an_outage_is_waited_out_but_a_refused_intent_is_not(host, fake, monkeypatch):
    monkeypatch.setattr(bot, "RETRY_SECONDS", 0.01)
    fake.failing_logins, fake.close_code = 2, 4014
    with pytest.raises(Problem, match="refused the Message Content intent"):
        await (await bot.prepare(host, DiscordSettings(message_content=True)))()
    assert fake.failing_logins == 0


@pytest.mark.parametrize("code", [4004, 4010, 4011, 4012, 4013, 4014])
async def test_a_close_code_that_forbids_reconnecting_is_obeyed(host, fake, monkeypatch, code):
    monkeypatch.setattr(bot, "RETRY_SECONDS", 0.01)
    fake.close_code = code
    await asyncio.wait_for(supervise(await bot.prepare(host, SETTINGS)), 60)
    (status,) = await host.connections.statuses()
    assert (status.name, status.state, fake.greetings) == ("discord", "stopped", ["refused"])
    assert "Discord" in status.detail


@pytest.mark.parametrize("from_the_start", [True, False])
async def test_the_board_is_text_where_uploads_are_limited(host, fake, from_the_start):
    fake.uploads_limited = from_the_start
    async with running(host, await bot.prepare(host, SETTINGS)) as room:
        assert [each.state for each in await host.connections.statuses()] == ["connected"]
        await begin(room, fake)
        fake.uploads_limited = True
        await hear(room, person("ann"), "!pass")
        await until(lambda: "ann passes" in fake.board and clock_started(room))
        drawn = fake.board.split("```")[1]
        assert room.scene.view.category in drawn and "> bob: 0 sats" in drawn
        assert drawn.count("_") == room.scene.view.board.count("_") > 0
        assert "we're back" not in fake.board and len(fake.board) <= 2000


async def test_a_result_that_was_saved_and_never_posted_is_posted_once(host, fake):
    run = await bot.prepare(host, SETTINGS)
    async with running(host, run) as room:
        await begin(room, fake)
    await hear(room, person("op", operator=True), "!stop")

    def posted(text):
        return sum(text in message["content"] for message in fake.messages.values())

    for _ in range(2):
        async with running(host, run):
            await until(lambda: posted(room.scene.proof.seed))
            await until(lambda: not is_behind(host, room))
    assert posted("In case you missed it") == posted(room.scene.proof.seed) == 1
    assert posted("commitment") == 1


def is_behind(host, room):
    with host.database.read() as connection:
        return rooms.last_told(connection, room.id)[1] < inside(room).log.table.sequence
