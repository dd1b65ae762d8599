import asyncio

from spinword.game.refusal import Reason
from spinword.host.api.panels import Queue
from spinword.host.lobby import queue
from spinword.store import rooms
from tests.support.hosting import Channel, open_host, person
from tests.support.programs import until


def seated(channel):
    return [channel.room.scene.name(seat) for seat in range(len(channel.view.seats))]


async def with_queue(host, names, **options):
    channel = await Channel.open(host, rules="quick", **options)
    await channel.begin()
    for name in names:
        assert not (await channel.say(name, "!join")).refusal
    return channel


async def next_game(channel):
    number = channel.view.game
    await channel.play()
    await until(lambda: channel.view.game > number)
    return seated(channel)


async def test_a_page_shows_the_place_that_chat_was_told(host):
    channel = await with_queue(host, ["ann", "dee"])
    assert "number 1" in channel.lines[-1]
    places = [(await channel.room.standing(person(n))).queued for n in ("dee", "ann", "cy")]
    assert places == [1, 2, 0]


async def test_whoever_was_sent_to_the_back_is_first_for_the_game_after(host):
    channel = await with_queue(host, ["ann", "dee", "eve", "fay", "gus"])
    assert await next_game(channel) == ["dee", "eve", "fay"]
    for name in ("dee", "hal"):
        await channel.say(name, "!join")
    assert await next_game(channel) == ["ann", "gus", "hal"]


async def test_whoever_has_gone_is_passed_over_and_keeps_their_place(host):
    channel = await with_queue(host, ["dee", "eve"])
    await channel.room.connect([person(name) for name in ("ann", "bob", "cy", "eve")])
    assert await next_game(channel) == ["eve"]
    assert (await channel.room.standing(person("dee"))).queued == 1


async def test_the_queue_outlives_a_restart_and_wheel_does_not_jump_it(tmp_path):
    async with open_host(tmp_path) as host:
        channel = await with_queue(host, ["dee", "eve", "fay"], break_seconds=600)
        await channel.say("op", "!stop")
    async with open_host(tmp_path) as host:
        channel = await Channel.open(host, rules="quick")
        await channel.say("ann", "!wheel")
        assert seated(channel) == ["dee", "eve", "fay"]
        assert "number 1" in channel.lines[-1]


async def test_places_lapse_so_that_a_queue_is_never_full_for_good(host, monkeypatch):
    monkeypatch.setattr(queue, "MAX_QUEUE", 2)
    channel = await with_queue(host, ["dee", "eve"])
    assert (await channel.say("fay", "!join")).refusal is Reason.QUEUE_FULL
    host.clock.jump(rooms.PLACE_KEPT_MS + 1000)
    for name in ("fay", "dee"):
        assert not (await channel.say(name, "!join")).refusal
    assert "number 2" in channel.lines[-1]
    assert (await channel.room.standing(person("eve"))).queued == 0


async def test_a_result_can_be_read_before_the_queues_game_opens(host):
    channel = await with_queue(host, ["dee"], break_seconds=1)
    await next_game(channel)
    ended, opened = [
        next(each for each in channel.updates if each.scene and wanted(each.scene.view))
        for wanted in (lambda view: view.stage == "over", lambda view: view.game == 2)
    ]
    assert 20_000 <= opened.at - ended.at < 22_000


async def test_stop_ends_the_evening_and_keeps_the_queue(host):
    channel = await with_queue(host, ["dee", "eve"])
    await channel.say("op", "!stop")
    await asyncio.sleep(600)  # of virtual time
    assert channel.view.stage == "abandoned"
    assert "keeps their place" in channel.lines[-1]
    await channel.say("fay", "!wheel")
    await channel.told("dee and eve: you're next")
    for name in ("dee", "eve"):
        await channel.say(name, "!here")
    await channel.next_game()
    assert seated(channel) == ["dee", "eve", "fay"]


async def test_nobody_is_told_that_no_game_runs_while_the_queues_is_coming(host):
    channel = await with_queue(host, ["dee"], break_seconds=1)
    await channel.play()
    await asyncio.sleep(5)
    for line in ("!board", "!score", "!spin 7"):
        assert (await channel.say("ann", line)).text.endswith("the next is on its way.")
    await channel.next_game()
    await channel.say("op", "!stop")
    await asyncio.sleep(5)
    assert (await channel.say("ann", "!board")).text.startswith("No game is running")


async def test_a_guest_whose_invitation_is_revoked_leaves_the_queue_on_screens_too(host):
    channel = await Channel.open(host)
    await channel.begin()
    await host.invitations.invite(channel.room, guest := person("guest"), "link")
    await channel.say("guest", "!join", invitation=0)
    await asyncio.sleep(1)
    assert channel.panel(Queue).size == 1
    await host.invitations.revoke(channel.room, host.player_id(guest))
    await asyncio.sleep(1)
    assert channel.panel(Queue).size == 0
