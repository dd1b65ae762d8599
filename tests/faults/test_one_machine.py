"""What can go wrong round a lone server."""

import asyncio
import os
import signal

from spinword.host.bot_pool import BotPool
from tests.support.forks.workers import OPEN_AFRESH
from tests.support.hosting import Channel, open_host, person
from tests.support.programs import Server, spinword, until
from tests.support.virtual_time import now, skip_idle_time


async def test_a_killed_worker_is_replaced_by_one_and_logged(host, caplog, monkeypatch):
    monkeypatch.setattr(BotPool, "_open", OPEN_AFRESH)
    pool = host.bot_pool
    first = await pool.think(os.getpid)
    os.kill(first, signal.SIGSTOP)  # so that it dies with every thought still queued
    thinking = asyncio.gather(*(pool.think(os.getpid) for _ in range(17)))
    await asyncio.sleep(0)
    os.kill(first, signal.SIGKILL)
    assert len(set(await thinking) - {first}) == 1
    assert caplog.text.count("computer players") == 1


async def test_a_step_back_of_the_wall_clock_holds_up_no_turn(host, monkeypatch):
    skip_idle_time(monkeypatch)
    channel = await Channel.open(host, rules="satoshis")
    await channel.begin()
    await until(lambda: channel.view.control == 0)
    began = now()
    host.clock.jump(-3_600_000)
    for seat in (1, 2):
        await until(lambda seat=seat: channel.view.control == seat, 7200, every=0.5)
    assert round(now() - began, -1) == 60


async def test_the_queue_gets_its_game_after_a_crash_between_games(tmp_path, monkeypatch):
    skip_idle_time(monkeypatch)
    for medium in ("chat", "screen"):
        async with open_host(tmp_path / medium) as host:
            channel = await Channel.open(host, medium=medium, rules="quick", break_seconds=3)
            await channel.begin()
            await channel.say("dee", "!join")
            await channel.play()
        async with open_host(tmp_path / medium) as host:
            channel = await Channel.open(host, medium=medium, rules="quick", break_seconds=3)
            channel.room.attend(person("dee"))
            await channel.next_game()
            assert channel.seated == ["dee"]


def test_a_second_server_on_one_file_is_refused_and_other_commands_are_not(tmp_path):
    with Server(tmp_path) as server:
        second = spinword("serve", "--port", 0, env=server.env)
        assert (second.returncode, "already" in second.stderr) == (1, True)
        assert spinword("games", "list", env=server.env).returncode == 0
        server.kill()
        server.start()


async def test_a_restore_abandons_the_prize_games_that_were_live(host, tmp_path, monkeypatch):
    prized = await Channel.open(host, "test/#prizes", rules="quick", prizes=True)
    practice = await Channel.open(host, packs=("standard",))
    await prized.begin()
    await practice.begin(("dee", "eve", "fay"))
    await until(lambda: prized.view.board)
    assert spinword("backup", tmp_path / "backup").returncode == 0
    monkeypatch.setenv("SPINWORD_DATA", str(tmp_path / "restored"))
    assert "abandoned" in spinword("restore", tmp_path / "backup").stdout
    (tmp_path / "1.json").write_text(spinword("games", "export", 1).stdout, "utf-8")
    assert "It pays nothing" in spinword("verify", tmp_path / "1.json").stdout
    async with open_host(tmp_path / "restored") as restored:
        assert (await Channel.open(restored, packs=("standard",))).view.stage == "toss-up"
        again = await Channel.open(restored, "test/#prizes", prizes=True, rules="satoshis")
        # Its five puzzles may have been shown since, which leaves too few of the 14.
        assert (await again.say("ann", "!wheel")).refusal == "pack_spent"
