"""A dropped player's grace, skipping the computers, and the closing words."""

import pytest

from spinword.clock import wall_clock
from spinword.game import events as e
from spinword.game.play.attendance import GRACE_MS
from spinword.game.state import Hold, Question
from tests.support.hosting import Channel, open_host, person
from tests.support.programs import until


async def anns_turn(host):
    channel = await Channel.open(host, medium="screen", rules="satoshis")
    await channel.room.connect([person(name) for name in ("ann", "bob", "cy")])
    await channel.begin()
    await until(lambda: channel.view.control == 0)
    return channel


async def attend(channel, seat, present):
    channel.room.attend(person(channel.seated[seat]), present)
    await until(lambda: channel.view.seats[seat].dropped is not present)
    return channel.view


async def test_a_dropped_player_is_waited_for_once_a_game(host):
    channel = await anns_turn(host)
    view = await attend(channel, 0, False)
    assert (view.hold, view.seconds) == (Hold.EMPTY, 30)
    assert (await attend(channel, 1, False)).deadline == view.deadline
    view = await attend(channel, 0, True)
    assert (view.hold, view.control) == (None, 0)
    assert view.deadline == channel.updates[-1].at + 30_000
    assert (await attend(channel, 0, False)).hold is None
    await until(lambda: channel.view.control == 1)
    assert channel.view.hold is Hold.EMPTY  # bob's own, as the turn reaches him


async def test_a_grace_that_runs_out_starts_the_clock_and_does_not_end_the_game(host):
    channel = await anns_turn(host)
    await attend(channel, 0, False)
    began = wall_clock()
    await until(lambda: not channel.view.hold)
    assert (channel.view.stage, channel.view.control) == ("round", 0)
    assert wall_clock() - began == pytest.approx(GRACE_MS, abs=500)


async def test_a_grace_becomes_the_long_wait_when_everyone_has_dropped(host):
    channel = await anns_turn(host)
    for seat in range(3):
        view = await attend(channel, seat, False)
    assert (view.hold, view.seconds) == (Hold.EMPTY, 600)


async def test_computers_are_hurried_only_until_a_human_is_needed(host):
    channel = await Channel.open(host, medium="screen", rules="quick", break_seconds=4)
    await channel.say("ann", "!start hard")
    await until(lambda: channel.view.question == "buzz")
    channel.room.hurry()
    assert not channel.log.hurried
    await channel.say("ann", "!buzz")
    await channel.say("ann", "!pass")
    took = []
    while not channel.table.game.ended:
        if channel.view.legal[0]:
            assert not channel.log.hurried
            assert channel.view.deadline - wall_clock() > channel.view.seconds * 1000 - 500
            await channel.say("ann", "!pass")
        elif channel.view.question == "deal":
            await until(lambda: channel.view.question != "deal")
        else:
            began = wall_clock()
            channel.room.hurry()
            await until(lambda: not channel.log.hurried)
            took.append(wall_clock() - began)
    assert channel.view.stage == "over"
    assert len(took) >= 4
    assert max(took) < 4000  # at most the rest of the tile that was up


async def test_the_closing_words_outlast_a_restart_but_not_the_next_game(tmp_path):
    async with open_host(tmp_path) as host:
        channel = await Channel.open(host, medium="screen", rules="quick")
        await channel.begin()
        assert channel.room.closing is None
        await channel.play()
        said = channel.updates[-1].lines
    async with open_host(tmp_path) as host:
        channel = await Channel.open(host, medium="screen", rules="quick")
        assert channel.room.closing.lines == said
        assert isinstance(channel.room.closing.events[-1], e.Finished)
        await channel.say("ann", "!wheel")
        assert channel.room.closing is None


async def test_everyone_is_awaited_unless_a_player_who_is_there_is_up(host):
    channel = await anns_turn(host)
    everyone = [seat.player for seat in channel.view.seats]
    assert channel.room.awaited == everyone[:1]
    await attend(channel, 0, False)
    assert channel.room.awaited == everyone
    await channel.say("op", "!stop")
    assert channel.room.awaited == []


async def test_in_a_break_people_are_awaited_only_if_one_alone_is_left(host):
    channel = await anns_turn(host)
    await channel.say("op", "!skip")
    assert (channel.view.question, channel.room.awaited) == (Question.DEAL, [])
    for seat in (0, 1):
        await attend(channel, seat, False)
    assert channel.view.question is Question.DEAL
    assert channel.view.seats[2].player in channel.room.awaited
