import asyncio
import sqlite3

from spinword.clock import wall_clock
from spinword.errors import Unavailable
from spinword.game.moves import Pass
from spinword.game.refusal import Reason
from spinword.game.state import Hold, Question, Stage
from spinword.host.api.options import RoomOptions, RoomSpec
from spinword.host.api.pacing import SPIN_MS
from spinword.host.room import recovery, timers
from spinword.show.parsing import Command
from spinword.store import games
from spinword.store.db.disk import Disk
from tests.support.hosting import Channel, open_host, person, verified
from tests.support.programs import until
from tests.support.rule_files import house_rules


async def first_turn(host, **options):
    channel = await Channel.open(host, **{"rules": "satoshis"} | options)
    await channel.begin()
    await until(lambda: channel.view.control == 0)
    return channel


async def test_a_clock_starts_when_its_prompt_is_sent_and_warns_before_it_runs_out(host, tmp_path):
    channel = await first_turn(host, rules=house_rules(tmp_path, decision=3))
    channel.delivering = False
    await channel.say("ann", "!pass")
    await until(lambda: wall_clock() > channel.view.deadline + 300)
    assert channel.view.control == 1
    sent_at = wall_clock()
    channel.room.delivered(channel.view.prompt)
    await until(lambda: channel.view.control == 2)
    assert wall_clock() >= sent_at + 3000
    assert "bob" in channel.lines[-3]
    assert "second" in channel.lines[-3]


async def test_the_game_waits_while_the_chat_is_disconnected(host, tmp_path):
    channel = await first_turn(host, rules=house_rules(tmp_path, decision=1, reconnect=1))
    await channel.room.disconnect()
    control = channel.view.control
    await until(lambda: wall_clock() > channel.view.deadline + 300)
    await channel.room.connect([person("cy")])
    assert (channel.view.stage, channel.view.control, channel.view.hold) == (
        Stage.ROUND,
        control,
        None,
    )
    assert "_ _" in channel.lines[-2]


async def test_with_no_player_connected_the_game_waits_and_is_then_abandoned(host, tmp_path):
    channel = await first_turn(host, rules=house_rules(tmp_path, reconnect=2))
    await channel.room.connect([person("ann"), person("onlooker")])
    channel.room.attend(person("ann"), False)
    await until(lambda: channel.view.hold is Hold.EMPTY)
    channel.room.attend(person("bob"))
    await until(lambda: channel.view.hold is None)
    channel.room.attend(person("bob"), False)
    await until(lambda: channel.view.stage is Stage.ABANDONED)
    assert "Nobody came back" in channel.text


async def test_on_a_screen_the_clock_starts_after_the_wheel_has_stopped(host):
    channel = await first_turn(host, medium="screen")
    await channel.say("ann", "!spin 3")
    assert channel.view.deadline >= channel.updates[-1].at + SPIN_MS + 30_000


async def test_a_move_sent_twice_counts_once(host):
    channel = await first_turn(host, medium="screen")
    seen = (channel.view.game, channel.view.cue)
    spin = [channel.room.obey(person("ann"), Command("spin", "3"), seen=seen) for _ in "12"]
    assert [reply.refusal for reply in await asyncio.gather(*spin)] == [None, Reason.STALE]


async def test_a_buzz_sent_just_before_a_tile_still_counts(host, tmp_path):
    channel = await Channel.open(host, rules=house_rules(tmp_path, "dollars", tile=1))
    await channel.begin()
    await until(lambda: channel.view.question is Question.BUZZ)
    before = channel.view
    await until(lambda: channel.view.board != before.board)
    await channel.room.obey(person("cy"), Command("buzz"), seen=(before.game, before.cue))
    assert channel.view.control == 2


async def test_a_full_disk_pauses_the_game_and_costs_nobody_a_turn(host, tmp_path, monkeypatch):
    channel = await first_turn(host, rules=house_rules(tmp_path, decision=2))
    await until(lambda: channel.table.game.clock.delivered)
    before = channel.view

    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as disk:
        disk.setattr(Disk, "commit", full)
        assert (await channel.say("ann", "!spin 3")).refusal is Reason.NOT_SAVED
        await until(lambda: wall_clock() > before.deadline + 300)
        assert channel.text.count("can't save") == 1
    await until(lambda: "fresh clock" in channel.text)
    assert (channel.view.control, channel.view.cue) == (0, before.cue)


async def test_a_game_on_hold_resumes_though_one_try_meets_an_error(host, monkeypatch, caplog):
    channel = await first_turn(host)
    with monkeypatch.context() as broken:
        broken.setattr(recovery, "missed_by", lambda *_: 1 / 0)
        channel.log.hold(Unavailable("The disk is full."))
        await until(lambda: "ZeroDivisionError" in caplog.text)
    await until(lambda: "fresh clock" in channel.text)


async def test_a_clock_that_meets_an_error_tries_again(host, monkeypatch, caplog):
    monkeypatch.setattr(timers, "RETRY_MS", 50)
    channel = await Channel.open(host)
    with monkeypatch.context() as broken:
        broken.setattr(host.dealer, "deal", lambda *_: 1 / 0)
        await channel.begin()
        await until(lambda: "ZeroDivisionError" in caplog.text)
    await until(lambda: channel.view.board)


async def test_one_games_error_spoils_no_other_move_in_its_commit(host):
    sound, broken = await first_turn(host), await first_turn(host, key="test/#other")
    await until(lambda: all(each.table.game.clock.delivered for each in (sound, broken)))
    failing = broken.log.play(lambda _: [Pass(0)], also=lambda _: 1 / 0)
    error, _ = await asyncio.gather(failing, sound.say("ann", "!pass"), return_exceptions=True)
    assert isinstance(error, ZeroDivisionError)
    assert (sound.view.control, broken.view.control) == (1, 0)
    await broken.play()


async def test_the_rounds_go_on_after_an_error(host, monkeypatch):
    rounds = []
    monkeypatch.setattr(games, "any_overdue", lambda *_: rounds.append(1) or 1 / 0)
    await host.start()
    await until(lambda: len(rounds) > 1)


async def test_one_front_ends_error_stops_no_game(host):
    channel = await first_turn(host)
    channel.room.subscribe(lambda update: 1 / 0)
    channel = Channel(channel.room)  # told after the one that fails
    await channel.play()
    assert "That's our show" in channel.text


async def test_a_restart_resumes_games_on_screens_unasked_and_leaves_chats_alone(tmp_path):
    rules = house_rules(tmp_path, decision=3600)  # so that none is claimed for being overdue
    async with open_host(tmp_path) as host:
        for key, medium in (("chat", "chat"), ("one", "screen"), ("two", "screen")):
            await first_turn(host, key=key, medium=medium, rules=rules)
    async with open_host(tmp_path) as host:
        await host.start()
        await until(lambda: len(host.rooms_in_memory()) >= 2)
        holds = {room.spec.key: room.scene.view.hold for room in host.rooms_in_memory()}
        assert holds == {"one": Hold.EMPTY, "two": Hold.EMPTY}


async def test_a_game_that_waits_for_ever_pauses_when_everyone_walks_off(host):
    options = RoomOptions(rules="satoshis", packs=("known",), break_seconds=0)
    spec = RoomSpec(key="den", title="den", medium="chat", options=options, waits_for_ever=True)
    channel = Channel(await host.open_room(spec))
    await channel.room.connect(None)
    await channel.begin()
    await asyncio.sleep(3600)
    assert channel.view.hold is Hold.PAUSED
    await channel.say("op", "!resume")
    assert not (await channel.say("cy", "!spin 7")).refusal
    await channel.say("op", "!stop")
    assert verified(host, 1).abandoned == "stopped"


async def test_a_move_that_lay_unread_while_the_host_stalled_beats_the_clock(host):
    channel = await first_turn(host, medium="screen")
    await asyncio.sleep((channel.view.deadline - host.now() - 1) / 1000)
    host.clock.jump(1000)
    await asyncio.sleep(0.005)  # timers run before sockets are read
    assert (await channel.say("ann", "!solve")).refusal is None
    await asyncio.sleep(1)
    assert (channel.view.control, channel.view.question) == (0, Question.ANSWER)
