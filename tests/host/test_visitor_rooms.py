import asyncio
from unittest.mock import Mock

import pytest

from spinword.game.refusal import Reason
from spinword.host.api.names import distinct
from spinword.host.api.options import RoomOptions
from spinword.host.api.visitor_rooms import Mine, Upload
from spinword.store import rooms
from tests.support.hosting import KNOWN, Channel, inside, person
from tests.support.programs import until


async def anns_room(host, *friends, puzzles=b"", **options):
    options = RoomOptions(**{"rules": "quick", "packs": ("known",), "break_seconds": 0} | options)
    room, _ = await host.visitor_rooms.open(person("ann"), options, Upload(puzzles, "", 100))
    channel = Channel(room)
    for name in ("ann", *friends):
        room.attend(person(name))
        assert not (await channel.say(name, "!wheel")).refusal
    return channel


async def rule(channel, text):
    return await channel.say("ann", text, operator=True)


def id_of(channel, name):
    return channel.room.player_id(person(name))


@pytest.mark.parametrize(
    ("taken", "typed"),
    [
        *[("Ann", each) for each in ("ANN", "Ann\u2800", "Ann\u3164", "\u0410nn", "A\u034fnn")],
        ("Bill", "BiII"),
        ("Вера", "вера"),
        ("Вера", "Bepa"),
        ("Zoë", "Zo\u0451"),
    ],
)
def test_a_name_that_looks_like_another_is_numbered(taken, typed):
    assert distinct(typed, [taken]) == f"{typed} 2"


def test_real_names_in_any_script_stay_as_they_are():
    real = [
        "Ann",
        "Anna",
        "Анна",
        "José",
        "Jose",
        "Νίκος",
        "李明",
        "さくら",
        "محمد",
        "प्रिया",
        "민준",
    ]
    assert [distinct(name, set(real) - {name}) for name in real] == real


async def test_two_in_the_queue_never_share_a_name(host):
    channel = await anns_room(host, "bob", "cy")
    for account in ("one", "two"):
        await channel.say(account, "!join", name="Dee", verified=False)
    people = (await host.visitor_rooms.roster(channel.room)).people
    assert [each.name for each in people] == ["bob", "cy", "Dee", "Dee 2"]


async def test_a_troll_is_removed_from_the_lobby_and_a_lock_keeps_out_their_next_account(host):
    channel = await anns_room(host, "troll")
    await rule(channel, f"!ban {id_of(channel, 'troll')}")
    assert channel.seated == ["ann"]
    assert (await channel.say("troll", "!join")).refusal is Reason.BANNED
    assert (await channel.say("troll", "!start")).refusal is Reason.NOT_PLAYING
    await host.visitor_rooms.lock(channel.room, True)
    assert "locked" in (await channel.say("troll2", "!join")).text
    assert "can't be removed" in (await rule(channel, "!ban ann")).text
    await rule(channel, f"!unban {id_of(channel, 'troll')}")
    await channel.say("troll", "!join")
    assert channel.seated == ["ann", "troll"]
    await channel.say("troll", "!stop")
    await rule(channel, "!stop")
    assert "operator" not in channel.text


async def test_a_replacement_goes_by_id_and_can_be_undone(host):
    channel = await anns_room(host, "Red", "Blue")
    channel.room.attend(person("Red"), False)
    await rule(channel, f"!sub {id_of(channel, 'Red')} easy")
    assert channel.seated == ["ann", "Chip (bot)", "Blue"]
    (gone,) = (await host.visitor_rooms.roster(channel.room)).replaced
    await rule(channel, f"!sub {gone.seat} {gone.player}")
    assert channel.seated == ["ann", "Red", "Blue"]
    assert channel.view.seats[1].dropped
    assert "operator" not in channel.text


async def test_the_room_is_passed_on_until_its_creator_is_back(host):
    channel = await anns_room(host, "bob", "cy")
    await rule(channel, "!pause")
    for name, heir in (("ann", "bob"), ("bob", "cy")):
        channel.room.attend(person(name), False)
        await asyncio.sleep(20)  # of virtual time
        assert channel.room.stand_in != id_of(channel, heir)
        await asyncio.sleep(20)
        assert channel.room.stand_in == id_of(channel, heir)
        assert f"{heir} runs this room" in channel.lines[-1]
    channel.room.attend(person("ann"))
    assert channel.room.stand_in == ""


async def left_to_bob(host):
    channel = await anns_room(host, "bob", "cy")
    await rule(channel, "!pause")
    channel.room.attend(person("ann"), False)
    return channel


async def test_a_stand_in_who_is_banned_no_longer_runs_the_room(host):
    channel = await left_to_bob(host)
    await until(lambda: channel.room.stand_in == id_of(channel, "bob"), every=1)
    await channel.say("op", "!ban bob")
    assert channel.room.stand_in == ""
    await until(lambda: channel.room.stand_in == id_of(channel, "cy"), every=1)
    await host.database.writing(rooms.ban, channel.room.id, id_of(channel, "cy"))  # another node
    await until(lambda: channel.room.stand_in == "", every=1)


async def test_an_error_in_one_room_does_not_stop_another_being_passed_on(host, caplog):
    broken, sound = await left_to_bob(host), await left_to_bob(host)
    await asyncio.sleep(1)
    inside(broken.room).presence.people_behind = Mock(side_effect=KeyError("a slip"))
    await asyncio.sleep(40)
    assert "a slip" in caplog.text
    caplog.clear()
    assert sound.room.stand_in == id_of(sound, "bob")


@pytest.mark.parametrize("opening", ["!tournament", "!wheel teams", "!wheel"])
async def test_a_new_name_is_shown_beside_the_seats_and_is_nobody_elses(host, opening):
    channel = await anns_room(host)
    await rule(channel, "!stop")
    await rule(channel, opening)
    for name in ("bob", "cy", "dee", "eve"):
        await channel.say(name, "!join")
    await asyncio.sleep(1)
    await host.visitor_rooms.rename(channel.room, person("eve", name="dee"))
    await asyncio.sleep(1)
    assert "name='dee 2'" in str(list(channel.room.panels))


async def test_a_new_room_waits_for_friends(host):
    channel = await anns_room(host)
    await asyncio.sleep(4000)  # of virtual time
    assert (channel.view.game, channel.view.stage) == (1, "sign-up")
    channel.room.attend(person("ann"), False)
    await asyncio.sleep(4000)
    assert not channel.room.live
    await host.visitor_rooms.expect(channel.room)
    assert (channel.view.game, channel.view.stage) == (2, "sign-up")


@pytest.mark.parametrize("rules", ["dollars", "satoshis"])
async def test_two_friends_play_alone_and_a_rematch_seats_both(host, rules):
    channel = await anns_room(host, rules=rules)
    assert "one other person" in (await channel.say("ann", "!start none")).text
    channel.room.attend(person("bob"))
    await channel.say("bob", "!join")
    await channel.say("bob", "!start none")
    await channel.play()
    assert (channel.view.stage, channel.seated) == ("over", ["ann", "bob"])
    past = (await host.history.ended_games(channel.room, 99, 1))[0]
    assert (past.players, past.winner) == (["ann", "bob"], channel.view.winner)
    for name in ("bob", "ann"):
        assert not (await channel.say(name, f"!wheel {rules} again")).lines
    assert channel.view.stage != "sign-up"
    assert channel.seated == ["bob", "ann"]


async def test_a_rematch_leaves_out_whoever_has_gone(host):
    channel = await anns_room(host, "bob", "cy")
    await rule(channel, "!stop")
    channel.room.attend(person("bob"), False)
    await channel.say("ann", "!wheel again")
    assert (channel.view.stage, channel.seated) == ("sign-up", ["ann", "cy"])


async def test_results_against_computers_add_up_across_rooms_until_an_erasure(host):
    prizes = []
    for _ in range(2):
        channel = await anns_room(host, "bob", "cy")
        for new in ("easy", id_of(channel, "cy")):
            await rule(channel, f"!sub {channel.view.seats[2].player} {new}")
        assert (await host.visitor_rooms.mine(person("ann"))).rooms[0].playing
        await channel.play()
        prizes.append((channel.table.game.prizes[0], channel.view.winner == 0))
    mine = await host.visitor_rooms.mine(person("ann"))
    assert [(each.made, each.playing, each.others) for each in mine.rooms] == [
        (True, False, ["bob", "cy"])
    ] * 2
    (results,) = mine.results
    assert (results.games, results.wins) == (2, sum(won for _, won in prizes))
    assert results.best == max(prizes)[0] > 0
    await channel.say("ann", "!forget me")
    assert await host.visitor_rooms.mine(person("ann")) == Mine()
    assert (await host.visitor_rooms.mine(person("bob"))).rooms[0].others == ["cy"]


async def test_a_creator_who_erased_themselves_can_still_start_the_others_game(host):
    channel = await anns_room(host, "bob")
    await channel.say("ann", "!leave")
    await channel.say("ann", "!forget me")
    assert (await channel.say("ann", "!start")).refusal is None
    assert channel.view.stage != "sign-up"


async def test_a_small_pack_is_topped_up_after_its_own_puzzles(host):
    own = KNOWN[0]
    pasted = f"{own.category}: {own.answer}".encode()
    channel = await anns_room(host, "bob", puzzles=pasted, packs=(), rules="dollars")
    await host.visitor_rooms.top_up(channel.room)
    await channel.say("cy", "!join")
    await until(lambda: any(channel.view.legal))
    await channel.say("ann", f"!buzz {own.answer}")
    await until(lambda: len(channel.table.played) == 2)
    assert [puzzle == own for puzzle in channel.table.played] == [True, False]
