import asyncio
import json

import pytest

from spinword import audit
from spinword.host.api.panels import Queue
from spinword.host.history.records import stored_record
from tests.support.hosting import Channel, open_host, verified
from tests.support.programs import until

WAITING = ["dee", "eve", "fay", "gus", "hal"]


async def with_a_queue(host):
    channel = await Channel.open(host, rules="quick")
    await channel.begin()
    for name in WAITING:
        await channel.say(name, "!join")
    return channel


async def test_operators_run_the_queue_and_anyone_can_see_it(host):
    channel = await with_a_queue(host)
    shown = (await channel.say("fay", "!queue")).text
    assert shown == "5 in the queue. Next: dee, eve, fay, gus, hal. fay, you're number 3."
    assert (await channel.say("fay", "!queue clear")).refusal == "operators_only"
    await channel.say("op", "!queue close")
    assert "closed" in (await channel.say("ivy", "!join")).text
    await channel.say("op", "!queue open")
    assert "number 6" in (await channel.say("ivy", "!join")).text
    await channel.say("op", "!queue clear")
    assert channel.panel(Queue).size == 0


@pytest.mark.postgres
async def test_a_queue_that_this_node_has_not_heard_of_is_seated(postgres):
    with postgres.ready_made() as url:
        async with open_host(url) as host, open_host(url) as other:
            channel = await Channel.open(host, rules="quick")
            await channel.begin()
            far = await Channel.open(other, rules="quick")
            for name in WAITING:
                await far.say(name, "!join")
            assert channel.panel(Queue) is None
            await channel.play()
            await channel.next_game()
            assert channel.seated == WAITING[:3]


async def waited_long(host):
    channel = await with_a_queue(host)
    await channel.say("op", "!pause")
    await asyncio.sleep(601)
    await channel.say("op", "!resume")
    await channel.say("ivy", "!join")
    await channel.play()
    await channel.told("dee, eve, fay, gus and hal: you're next")
    return channel


async def test_whoever_has_waited_long_is_seated_only_if_they_answer(host):
    channel = await waited_long(host)
    await channel.say("eve", "!here")
    await channel.say("hal", "!join")
    assert "number" in (await channel.say("jo", "!wheel")).text
    await channel.next_game()
    assert channel.seated == ["eve", "hal", "ivy"]
    assert "No word from" in channel.text
    assert (await channel.say("dee", "!queue")).text == "1 in the queue. Next: jo."


async def test_the_table_sits_as_soon_as_it_has_answered_even_across_a_crash(where):
    async with open_host(where) as host:
        channel = await waited_long(host)
        await channel.say("dee", "!here")
    await asyncio.sleep(60)
    async with open_host(where) as host:
        channel = await Channel.open(host, rules="quick")
        await channel.told("eve, fay, gus and hal: you're next")
        for name in ("eve", "fay"):
            await channel.say(name, "!here")
        await until(lambda: channel.view.game == 2, 3, every=0.1)
        assert channel.seated == ["dee", "eve", "fay"]


async def test_a_raffle_is_sealed_before_its_last_entry_and_can_be_checked(host):
    channel = await with_a_queue(host)
    await channel.say("op", "!queue raffle")
    await channel.play()
    await channel.told("Its seats are raffled")
    assert (channel.view.game, channel.seated) == (2, [])
    for number in range(20):
        await channel.say(f"late{number}", "!join")
    await channel.told("The raffle is drawn, from 25 entrants.")
    assert len(channel.seated) == 3
    assert channel.seated != WAITING[:3]
    await channel.say("op", "!stop")
    assert (channel.panel(Queue).size, channel.panel(Queue).raffle) == (22, False)
    assert verified(host, 2).draws["raffle"] == 3

    with host.database.read() as connection:
        record = json.loads(stored_record(connection, 2))
    entrants = next(event["entrants"] for event in record["events"] if "entrants" in event)
    joined = next(event for event in record["events"] if event["type"] == "joined")
    joined["player"] = next(each for each in entrants if each != joined["player"])
    with pytest.raises(audit.Mismatch, match="the seed gives"):
        audit.verify(json.dumps(record).encode())


async def test_seasons_and_tonight(host):
    channel = await Channel.open(host, rules="quick")

    async def top(which):
        return (await channel.say("ann", f"!top {which}")).text

    await channel.begin()
    await channel.play()
    assert "no season" in await top("season")
    assert (await channel.say("ann", "!season Winter Cup")).refusal == "operators_only"
    await channel.say("op", "!season Winter Cup")
    assert "ann" in await top("tonight")
    host.clock.jump(6 * 3_600_000 + 1000)
    assert "ann" not in await top("tonight")
    await channel.begin(("dee", "eve", "fay"))
    await channel.play()
    await channel.say("op", "!season Spring")
    for which in ("tonight", "winter cup"):
        assert "dee" in await top(which)
        assert "bob" not in await top(which)
    assert "dee" not in await top("season")
    assert (await channel.say("op", "!season week")).refusal


async def test_a_stop_calls_off_the_raffle_and_keeps_the_queue(host):
    channel = await with_a_queue(host)
    await channel.say("op", "!stop")
    await channel.say("op", "!queue raffle")
    await channel.told("Its seats are raffled")
    await channel.say("op", "!stop")
    await asyncio.sleep(120)
    assert (channel.view.game, channel.room.live, channel.panel(Queue).size) == (2, False, 5)


async def test_a_raffle_takes_the_place_of_a_roll_call(host):
    channel = await waited_long(host)
    await channel.say("op", "!queue raffle")
    await asyncio.sleep(50)
    assert (channel.view.game, channel.seated) == (2, ["ivy"])


@pytest.mark.parametrize("opening", ["!wheel teams", "!tournament"])
async def test_a_place_can_be_given_up_whatever_else_is_on(host, opening):
    channel = await with_a_queue(host)
    await channel.say("op", "!stop")
    await channel.say("op", opening)
    assert not (await channel.say("dee", "!leave")).refusal
    assert (await channel.say("dee", "!leave")).refusal
    assert (await channel.say("dee", "!queue")).text.startswith("4 in the queue")
