"""A tournament that is waiting, and everything else that happens in its room meanwhile."""

import asyncio
from unittest.mock import Mock

import pytest

from spinword.errors import Problem
from spinword.host.api.nights import Night
from spinword.host.api.panels import Queue, Tournament
from spinword.host.tournaments import bracket as brackets
from spinword.show.parsing import Command
from tests.host.gatherings.test_long_queues import waited_long
from tests.host.gatherings.test_tournaments import RULES, heats, signed_up
from tests.support.hosting import Channel, person
from tests.support.programs import until

EIGHT_HOURS = 8 * 3_600_000


@pytest.fixture
def dash(tmp_path):
    (path := tmp_path / "dash.toml").write_text(RULES)
    return str(path)


async def writes_in(host, seconds):
    await asyncio.sleep(2)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(host.database, "writing", writing := Mock(wraps=host.database.writing))
        await asyncio.sleep(seconds)
    return writing.call_count


async def test_a_forgotten_tournament_gives_way_to_a_game_night(host, dash):
    channel = await signed_up(host, dash, 2, nights=(Night("daily", "20:00", "UTC", ()),))
    host.clock.jump(EIGHT_HOURS)
    await host.nights.make_due(host.now())
    await asyncio.sleep(1)
    assert (channel.panel(Tournament).state, channel.room.live) == ("cancelled", True)


async def test_a_forgotten_tournament_gives_way_to_the_operators_page(host, dash):
    channel = await signed_up(host, dash, 2)
    host.clock.jump(EIGHT_HOURS)
    await host.games.rule(channel.room, "op", Command("open", ""), "")
    assert (channel.panel(Tournament).state, channel.room.live) == ("cancelled", True)


async def test_starting_a_forgotten_tournament_from_the_page_seats_no_operator(host, dash):
    channel = await signed_up(host, dash, 4)
    host.clock.jump(EIGHT_HOURS)
    mark = (await host.games.monitor(channel.room)).marks["start"]
    with pytest.raises(Problem, match="waited too long"):
        await host.games.rule(channel.room, "op", Command("start", ""), mark)
    assert (channel.panel(Tournament).state, channel.room.live) == ("cancelled", False)


async def test_a_forgotten_tournament_holds_none_of_the_budget(host, dash):
    channel = await signed_up(host, dash, 4, prizes=True)
    whole = (await host.prize_stock(channel.room.spec)).budget
    await channel.say("op", "!start")
    await until(lambda: channel.room.live, every=0.1)
    await channel.say("op", "!stop")
    await channel.told("The tournament is on hold")
    assert (await host.prize_stock(channel.room.spec)).budget < whole
    host.clock.jump(EIGHT_HOURS)
    assert (await host.prize_stock(channel.room.spec)).budget == whole


async def test_a_game_nights_sign_up_writes_nothing_while_it_waits(host, dash):
    night = Night("daily", "12:00", "UTC", (), tournament=True)
    channel = await Channel.open(host, rules=dash, nights=(night,))
    await host.nights.make_due(host.now())
    assert await writes_in(host, 10) == 0
    host.clock.jump(600_000)
    await until(lambda: channel.panel(Tournament).state == "cancelled", every=0.1)


async def test_a_heats_roll_call_writes_nothing_while_it_waits(host, dash):
    channel = await signed_up(host, dash, 4)
    host.clock.jump(601_000)
    await channel.say("op", "!start")
    assert await writes_in(host, 10) == 0
    for called in channel.panel(Tournament).called:
        await channel.say(called.name, "!here")
    await asyncio.sleep(2)
    assert channel.room.live


async def test_the_queues_roll_call_writes_nothing_while_it_waits(host):
    await waited_long(host)
    assert await writes_in(host, 10) == 0


@pytest.mark.parametrize("choosing", ["roll call", "raffle"])
async def test_a_tournament_that_interrupts_the_queue_leaves_the_room_playable(host, choosing):
    if choosing == "raffle":
        channel = await Channel.open(host, rules="quick")
        await channel.say("op", "!queue raffle")
        await until(lambda: channel.panel(Queue).deadline, every=0.1)
    else:
        channel = await waited_long(host)
    await channel.say("op", "!tournament")
    await until(lambda: not channel.room.live, 900, every=1)
    await asyncio.sleep(60)
    await channel.say("op", "!tournament cancel")
    await channel.say("zed", "!wheel")
    await asyncio.sleep(50)
    assert channel.room.live and "zed" in channel.seated, channel.lines[-3:]


async def test_an_unexpected_error_does_not_end_a_tournament(host, dash, monkeypatch, caplog):
    channel = await signed_up(host, dash, 4)
    await channel.say("op", "!start")
    await until(lambda: channel.room.live, every=0.1)
    with monkeypatch.context() as patch:
        patch.setattr(brackets, "record", Mock(side_effect=KeyError("a slip")))
        await channel.play()
        await until(lambda: "a slip" in caplog.text, every=0.1)
    caplog.clear()
    await until(lambda: channel.view.game == 2, 60, every=1)


async def shut_out(host, channel, how, name):
    if how == "erased":
        await host.players.erase("op", host.player_id(person(name)))
    else:
        await channel.say("op", f"!ban {name}")
    await asyncio.sleep(1)


@pytest.mark.parametrize("how", ["erased", "banned"])
async def test_an_entrant_who_is_shut_out_at_sign_up_is_neither_shown_nor_counted(host, dash, how):
    channel = await signed_up(host, dash, 4)
    await shut_out(host, channel, how, "p3")
    assert [each.name for each in channel.panel(Tournament).entrants] == ["p0", "p1", "p2"]
    assert "takes 4 players, and has 3" in (await channel.say("op", "!start")).text


@pytest.mark.parametrize("how", ["erased", "banned"])
async def test_no_heat_waits_for_an_entrant_who_is_shut_out(host, dash, how):
    channel = await signed_up(host, dash, 6)
    await channel.say("op", "!start")
    gone, *others = heats(channel)[0][1]
    await shut_out(host, channel, how, gone)
    await channel.play()
    await until(lambda: channel.view.game == 2, every=0.1)
    assert (channel.seated, "!here" in channel.text) == (others, False)


async def test_nobody_is_told_to_open_a_game_while_a_tournament_waits(host, dash):
    channel = await signed_up(host, dash, 2)
    for line in ("!help", "!board", "!score", "!spin 7"):
        reply = await channel.say("zed", line)
        assert "tournament" in reply.text and "!wheel" not in reply.text


@pytest.mark.parametrize("rules", ["", "teams"])
async def test_those_who_are_playing_can_enter_a_tournament_that_opens_meanwhile(host, dash, rules):
    channel = await Channel.open(host, rules=dash)
    await channel.begin(rules=rules)
    await channel.say("ann", "!start")
    await channel.say("op", "!tournament")
    for name in ("ann", "dee"):
        assert f"{name} is entered" in (await channel.say(name, "!join")).text
    assert channel.room.seat_of(person("ann")) == 0


async def test_a_raffle_that_nobody_enters_is_said_to_be_over(host, dash):
    channel = await Channel.open(host, rules=dash)
    await channel.say("op", "!queue raffle")
    await channel.told("Nobody is in the raffle", 60)
    await channel.say("ann", "!join")
    assert channel.seated == ["ann"]


async def test_a_raffle_of_a_closed_queue_invites_nobody_to_enter(host, dash):
    channel = await Channel.open(host, rules=dash)
    await channel.begin()
    await channel.say("dee", "!join")
    for line in ("!queue close", "!stop"):
        await channel.say("op", line)
    before = len(channel.text)
    await channel.say("op", "!queue raffle")
    await channel.told("Its seats are raffled")
    assert "!join" not in channel.text[before:]
    assert not (await channel.say("dee", "!here")).refusal
    await until(lambda: channel.seated == ["dee"], 60, every=1)


async def test_the_bracket_names_nobody_who_has_withdrawn(host, dash):
    channel = await signed_up(host, dash, 6)
    await channel.say("op", "!start")
    gone, *others = heats(channel)[0][1]
    await channel.say(gone, "!leave")
    told = (await channel.say(gone, "!bracket")).text
    assert gone not in told and all(name in told for name in others)


async def test_a_roll_call_that_drops_someone_says_once_that_we_go_on(host, dash):
    channel = await Channel.open(host, rules=dash)
    await channel.begin()
    for name in ("dee", "eve"):
        await channel.say(name, "!join")
    await channel.say("op", "!stop")
    host.clock.jump(600_000)
    await channel.say("dee", "!wheel")
    await channel.told("No word from eve")
    await until(lambda: channel.room.live)
    assert channel.text.count("on we go") == 1


async def test_a_spin_in_a_crowd_is_told_how_to_play_and_not_to_join(host):
    channel = await Channel.open(host, rules="crowd")
    await channel.say("ann", "!wheel")
    await until(lambda: channel.view.question == "vote")
    assert "type a letter to vote" in (await channel.say("ann", "!spin 7")).text
