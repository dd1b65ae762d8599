"""Logging in to a simulated Twitch, and staying logged in."""

import asyncio
import logging
import tomllib
from contextlib import asynccontextmanager
from itertools import pairwise
from urllib.parse import parse_qsl

import httpx
import msgspec
import pytest

from spinword.cli.server.supervising import LONGEST_WAIT, supervise
from spinword.cli.settings import Settings
from spinword.errors import Problem, Unavailable
from spinword.frontends.irc.twitch.start import prepare
from spinword.frontends.irc.twitch.tokens import log_in
from tests.support.chat.irc_loopback import in_fast_time
from tests.support.chat.twitch_loopback import Viewer
from tests.support.chat.twitch_tokens import LIFE, TwitchWithTokens
from tests.support.hosting import open_host
from tests.support.programs import until

pytestmark = pytest.mark.platforms

HOUR, DAY = 3600, 86_400


@pytest.fixture
async def twitch(host, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    monkeypatch.delenv("SPINWORD_TWITCH_TOKEN", raising=False)
    async with in_fast_time(TwitchWithTokens(), caplog) as twitch:
        yield twitch
    assert not [line for line in caplog.get_records("call") if "secret" in line.getMessage()]


def settings_of(twitch, **more):
    return msgspec.convert(tomllib.loads(twitch.config(**more)), Settings).twitch[0]


async def login(host, twitch, **more):
    await log_in(settings_of(twitch, **more), host.credentials, lambda page, code: None)
    twitch.refused.clear()


@asynccontextmanager
async def served(host, twitch):
    task = asyncio.create_task(supervise(await prepare(host, settings_of(twitch))))
    try:
        yield task
    finally:
        task.cancel()
        await asyncio.wait([task])
        host.unload_rooms()


async def state_of(host):
    (status,) = await host.connections.statuses()
    return f"{status.state}: {status.detail}"


async def answers(twitch):
    await asyncio.sleep(5)
    return await Viewer(twitch, "ann").asks("!help", "!wheel")


def ask_without_sockets(twitch, monkeypatch):
    async def answer(_, request):
        form = dict(parse_qsl(request.content.decode()))
        reply = twitch._reply(request.url.path, request.headers, form)
        if isinstance(reply, dict):
            return httpx.Response(200, json=reply)
        status, message = reply
        twitch.refused.append(message)
        return httpx.Response(status, json={"status": status, "message": message})

    monkeypatch.setattr(httpx.AsyncHTTPTransport, "handle_async_request", answer)


async def test_a_month_with_restarts_dropped_links_and_outages(host, twitch, monkeypatch):
    await login(host, twitch)
    ask_without_sockets(twitch, monkeypatch)  # it asks over 2,000 times
    for _ in range(3):
        async with served(host, twitch):
            for _ in range(10):
                await asyncio.sleep(DAY - 3000)
                twitch.down = True
                await asyncio.sleep(3000 - 900)
                twitch.hang_up()
                assert await answers(twitch)
                twitch.down = False
                await asyncio.sleep(900)
    assert set(twitch.refused) == {"down"}
    assert 30 * DAY / LIFE < twitch.issued < 30 * DAY / (LIFE - 2 * HOUR)
    gaps = sorted(later - earlier for earlier, later in pairwise(twitch.validations))
    assert gaps[-31] <= HOUR and gaps[-1] <= HOUR + 2100  # the longer ones are the outages
    assert len(twitch.calls) == 3 + 30


async def test_a_token_that_expired_while_the_server_was_off_is_refreshed(host, twitch):
    await login(host, twitch)
    await asyncio.sleep(2 * DAY)
    async with served(host, twitch):
        assert await answers(twitch)
    assert twitch.refused == ["invalid access token"]


async def test_a_revoked_login_hangs_up_until_there_is_a_new_one(host, twitch):
    async with served(host, twitch):
        await asyncio.sleep(1)
        assert "refused: The Twitch token of wheelbot is missing" in await state_of(host)
        await asyncio.sleep(LONGEST_WAIT)
        await login(host, twitch)
        await asyncio.sleep(5)
        assert await state_of(host) == "connected: "
        assert await answers(twitch)
        twitch.revoke()
        await asyncio.sleep(HOUR + 5)
        assert not host.rooms_in_memory()[0].connected
        await asyncio.sleep(DAY)
        assert "cannot be refreshed" in await state_of(host)
        assert 100 < twitch.refused.count("Invalid refresh token") < DAY / LONGEST_WAIT + 15
        await login(host, twitch)
        await asyncio.sleep(LONGEST_WAIT)
        assert await answers(twitch)
        assert await state_of(host) == "connected: "


async def test_a_token_in_the_environment_works_until_it_expires(host, twitch, monkeypatch):
    monkeypatch.setenv("SPINWORD_TWITCH_TOKEN", f"oauth:{twitch.issue()['access_token']}")
    async with served(host, twitch):
        assert await answers(twitch)
        await asyncio.sleep(LIFE + HOUR)
        assert "has expired or is wrong" in await state_of(host)
    assert twitch.issued == 1


async def test_a_stop_in_the_middle_of_a_refresh_loses_nothing(host, twitch):
    await login(host, twitch)
    async with served(host, twitch) as task:
        twitch.on_refresh = task.cancel
        await asyncio.wait([task])
    assert "secret-access-2" in await host.credentials.read("twitch/wheelbot")


async def test_a_new_token_is_kept_until_the_database_takes_it(host, twitch, monkeypatch):
    async def fail(*_, **__):
        raise Unavailable("The disk is full.")

    await login(host, twitch)
    async with served(host, twitch):
        with monkeypatch.context() as patch:
            patch.setattr(host.credentials, "save", fail)
            await asyncio.sleep(2 * LIFE)
        await asyncio.sleep(61)
    assert twitch.refused == [] and twitch.issued == 3
    assert "secret-access-3" in await host.credentials.read("twitch/wheelbot")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"owner": "streamer"}, 'belongs to "streamer", and `nick` is wheelbot'),
        ({"scopes": ["chat:read"]}, "lacks chat:edit"),
        ({"polls_to_wait": 10**6}, "The code expired"),
    ],
)
async def test_a_login_that_is_no_use_is_not_stored(host, twitch, change, said):
    vars(twitch).update(change)
    with pytest.raises(Problem, match=said):
        await login(host, twitch)
    assert await host.credentials.read("twitch/wheelbot") == ""


async def test_the_command_logs_in_and_no_backup_holds_the_token(run, tmp_path):
    async with TwitchWithTokens() as twitch:
        twitch.polls_to_wait = 0
        (tmp_path / "spinword.toml").write_text(twitch.config(client_id="mistyped"))
        with pytest.raises(Problem, match="Twitch refused `client_id`"):
            await asyncio.to_thread(run, "twitch", "login")
        (tmp_path / "spinword.toml").write_text(twitch.config())
        said = await asyncio.to_thread(run, "twitch", "login")
    assert "confirm the code ABCDEFGH" in said and "secret" not in said
    run("backup", "copy.sqlite3")
    assert b"secret-access" in (tmp_path / "data/spinword.sqlite3").read_bytes()
    assert b"secret-access" not in (tmp_path / "copy.sqlite3").read_bytes()


@pytest.mark.postgres
async def test_nodes_share_one_login_and_each_shows_its_state(postgres):
    async def connected(*hosts):
        return [await state_of(host) for host in hosts] == ["connected: "] * len(hosts)

    url = postgres.new_database()
    async with open_host(url) as one, open_host(url) as two, TwitchWithTokens() as twitch:
        twitch.polls_to_wait = 0
        await login(one, twitch)
        twitch.expiries.clear()
        async with served(one, twitch) as first, asyncio.timeout(90):
            await until(lambda: twitch.calls)
            async with served(two, twitch):
                await asyncio.sleep(0)
                while not await connected(one, two):
                    await asyncio.sleep(0.05)
                twitch.expiries.clear()
                first.cancel()
                await until(lambda: two.rooms_in_memory()[0].connected)
    assert twitch.issued == 3 and "Invalid refresh token" not in twitch.refused
