import asyncio
import json
import subprocess

import pytest

from spinword.host.api.hosting import Act
from spinword.host.api.options import RoomOptions
from spinword.host.api.panels import Teams
from spinword.host.api.visitor_rooms import Upload
from spinword.host.history import records
from spinword.prizes import approving, batches, claims, review
from spinword.prizes.settings import PrizeSettings
from spinword.saved_shows.format import Row, Settings, Show
from spinword.store import erasure
from spinword.store.money import ledger
from tests.support.hosting import Channel, open_host, person, verified
from tests.support.lightning.books import Books, address
from tests.support.programs import spinword, until


async def test_an_erased_winner_is_nameless_everywhere_and_the_game_still_verifies(tmp_path):
    data = tmp_path / "data"
    async with open_host(data) as host:
        channel = await Channel.open(host, rules="quick", prizes=True)
        database = host.database
        await channel.begin(("Zebedee", "bob", "cy"))
        await channel.say("Zebedee", "!wallet zebedee@example.com")
        assert (
            "once your game is over" in (await channel.say("Zebedee", "!forget me")).lines[0].text
        )
        await channel.play()
        busy = await Channel.open(host, "test/#busy", packs=("standard",))
        await busy.begin(("dee", "eve", "fay"))
        await busy.say("Zebedee", "!join zebedee was here")
        table = (await channel.say("cy", "!top")).lines[0].text
        balances = await database.reading(ledger.balances)

        await channel.say("Zebedee", "!forget me")

        # By another process, since closing a file here would drop SQLite's locks on it.
        assert (
            b"zebedee"
            not in (
                await asyncio.to_thread(subprocess.check_output, ["cat", *data.iterdir()])
            ).lower()
        )
        assert (await channel.say("cy", "!top")).lines[0].text == table.replace(
            "Zebedee", "(erased)"
        )
        assert (await busy.room.standing(person("Zebedee"))).queued == 0
        assert await database.reading(ledger.balances) == balances
        (tmp_path / "record.json").write_bytes(await database.reading(records.stored_record, 1))
        posted = channel.table.events_hash
    assert not any(b"zebedee" in file.read_bytes().lower() for file in data.iterdir())
    assert spinword("verify", tmp_path / "record.json", "--events-hash", posted).returncode == 0


async def test_a_running_node_drops_a_name_that_was_erased_by_another_process(where):
    async with open_host(where) as host, open_host(where) as other:
        channel = await Channel.open(host)
        await channel.begin()
        await channel.say("op", "!stop")
        await other.database.writing(erasure.erase, channel.view.seats[0].player)
        await host.start()
        await until(lambda: channel.room.scene.name(0) == "(erased)")
        assert channel.room.scene.name(1) == "bob"


async def played_and_erased(host, **options):
    channel = await Channel.open(host, rules="quick", **options)
    await channel.begin(("Zebedee", "bob", "cy"))
    await channel.play()
    await channel.say("Zebedee", "!forget me")
    return channel


async def test_playing_again_puts_no_name_on_an_old_game(where):
    async with open_host(where) as host:
        channel = await played_and_erased(host)
        old_id = channel.view.seats[0].player
        await channel.say("Zebedee", "!wallet zebedee@example.com")
        await channel.begin(("Zebedee", "bob", "cy"))
        assert channel.seated[0] == "Zebedee"
        assert channel.view.seats[0].player != old_id, "the id would lead from one to the other"
        assert b"Zebedee" not in await host.database.reading(records.stored_record, 1)
        assert "Zebedee" not in (await channel.say("cy", "!top")).lines[0].text
        await channel.play()
        assert "1 game," in (await channel.say("Zebedee", "!stats")).lines[0].text


async def test_a_node_that_has_not_heard_of_an_erasure_does_not_undo_it(where):
    async with open_host(where) as host, open_host(where) as other:
        elsewhere = await Channel.open(other, "test/#other")
        await played_and_erased(host)
        await elsewhere.say("Zebedee", "!wheel")
        assert elsewhere.seated == ["Zebedee"]
        assert not (await elsewhere.say("Zebedee", "!leave")).refusal
        assert b"Zebedee" not in await host.database.reading(records.stored_record, 1)


async def test_a_ban_the_cooldown_and_what_is_owed_outlast_an_erasure(host):
    banning = await Channel.open(host, "test/#strict", packs=("standard",))
    await banning.say("op", "!ban Zebedee")
    channel = await played_and_erased(host, prizes=True)
    assert (await banning.say("Zebedee", "!wheel")).refusal == "banned"
    assert (await channel.say("Zebedee", "!wheel")).refusal == "cooling_down"
    owed = f"owed {channel.view.prizes[0]:,} sats"
    assert owed in (await channel.say("Zebedee", "!balance")).lines[0].text
    await channel.say("Zebedee", "!wallet zebedee@example.com")
    assert owed in (await channel.say("Zebedee", "!balance")).lines[0].text
    claims = json.loads(spinword("prizes", "list", "--json").stdout)
    assert sum(claim["owed"] for claim in claims) == sum(channel.view.prizes)
    assert "(erased)" not in [claim["name"] for claim in claims]
    await banning.say("op", "!unban Zebedee")
    assert not (await banning.say("Zebedee", "!wheel")).refusal


async def test_a_seated_player_cannot_be_erased_from_anywhere(host):
    channel, other = await Channel.open(host), await Channel.open(host, "test/#other")
    await channel.begin()
    assert "once your game is over" in (await other.say("ann", "!forget me")).lines[0].text
    refused = spinword("players", "erase", channel.view.seats[0].player)
    assert (refused.returncode, "after that game" in refused.stderr) == (1, True)
    assert "ann" in spinword("games", "list").stdout


async def test_someone_who_was_erased_is_still_there_to_be_called_from_the_queue(host):
    channel = await Channel.open(host, rules="quick")
    await channel.room.connect([person(name) for name in ("ann", "bob", "cy", "dee")])
    await channel.say("dee", "!wallet dee@example.com")
    await channel.say("dee", "!forget me")
    await channel.begin()
    await channel.say("dee", "!join")
    await channel.play()
    await channel.next_game()
    assert channel.seated == ["dee"]


async def test_a_name_belongs_to_the_community_where_it_was_used(host):
    first, second = [await Channel.open(host, f"test/#{n}", rules="quick") for n in "ab"]
    await first.begin()
    await first.play()
    await second.say("ann", "!wheel", name="Quentin 2")
    await second.say("ann", "!wallet ann@example.com", name="Quentin 2")
    assert second.seated == ["Quentin 2"]
    assert "ann (" in (await first.say("cy", "!top")).lines[0].text
    assert b"Quentin" not in await host.database.reading(records.stored_record, 1)
    assert "Quentin" not in spinword("games", "show", 1).stdout


@pytest.mark.parametrize("state", ["live", "stopped", "closed"])
async def test_the_rooms_of_an_erased_makers_show_keep_nothing_that_was_never_played(host, state):
    settings = Settings("Zebedee's quiz", teams=2, team_1="Zebedee's own")
    show = Show(settings=settings, rows=(Row("volcano"), Row("zebedee is forty")))
    for maker in ("ann", "bob"):
        await host.shows.make(person(maker), show, 9)
    room = await host.shows.play(person("ann"), show, RoomOptions(), hosted=True)
    channel, controls = Channel(room), await host.hosting.controls(room)

    async def act(*acts):
        for do in acts:
            console = controls.console()
            assert not (await controls.act(Act(do, console.game, console.sequence))).refusal

    await act("next", *["stop"] * (state != "live"))
    if state == "closed":
        await asyncio.sleep(1)
        assert await host.visitor_rooms.close_idle(0) == 0
    await channel.say("ann", "!forget me")
    await until(lambda: channel.seated == ["Red", "Yellow"])
    assert room.spec.show_title == ""
    [kept] = await host.shows.mine(person("bob"))
    await host.shows.delete(person("bob"), kept.id)
    assert "zebedee" not in Books(host.database).everything().lower()
    if state == "live":
        await act("give-up", "next", "stop", "again", "next")
        assert controls.console().answer
    assert verified(host, 1)


async def test_a_team_loses_the_name_that_an_erased_player_gave_it(host):
    channel = await Channel.open(host, rules="quick")
    for name, line in [
        ("ann", "!wheel teams"), ("ann", "!team name Zebedee's own"), ("ann", "!team blue"),
        ("bob", "!team yellow"), ("bob", "!team name Owls"), ("cy", "!team red"),
        ("bob", "!start"), ("op", "!stop"),
    ]:  # fmt: skip
        assert not (await channel.say(name, line)).refusal
    await channel.say("cy", "!forget me")
    assert channel.seated == ["Zebedee's own", "Owls", "Blue"]
    channel.updates.clear()
    await channel.say("ann", "!forget me")
    shown = await until(lambda: [update.scene for update in channel.updates if update.scene])
    assert [shown[-1].name(seat) for seat in range(3)] == ["Red", "Owls", "Blue"]
    assert "Zebedee" not in Books(host.database).everything()


async def test_that_name_also_leaves_a_sign_up_that_lapsed_and_opened_again(host):
    room, _ = await host.visitor_rooms.open(person("bob"), RoomOptions(), Upload(b"", "", 9))
    channel = Channel(room)
    await channel.say("ann", "!wheel teams")
    await channel.say("ann", "!team name Zebedee's own")
    await until(lambda: not room.live, 7200, every=60)
    await host.visitor_rooms.expect(room)
    assert (channel.view.game, channel.panel(Teams).teams[0].name) == (2, "Zebedee's own")
    await channel.say("ann", "!forget me")
    await until(lambda: channel.panel(Teams).teams[0].name == "Red")
    assert "Zebedee" not in Books(host.database).everything()


@pytest.mark.parametrize("how", ["returned", "corrected"])
async def test_money_that_reaches_an_erased_id_goes_on_to_whoever_came_back(host, how):
    channel, books, settings = await Channel.open(host), Books(host.database), PrizeSettings()
    old, wallet = host.player_id(person("ann")), address(1, "BITCOIN")
    await channel.say("ann", f"!wallet {wallet}")
    if how == "returned":
        books.do(approving.correct, old, 2000, "won", 1)
        books.do(approving.approve, old, 2000, wallet, approver="op", now=1)
        books.do(batches.open_batch, settings, books.do(batches.plan, settings, 2).due, 2)
    for _ in range(2):
        await channel.say("ann", "!forget me")
        await channel.say("ann", "!wallet ann@example.com")
    if how == "returned":
        assert "2,000 sats" in (await channel.say("ann", "!balance")).text, "on their way"
        books.do(batches.cancel, 1, 3)
    else:
        books.do(approving.correct, old, 2000, "won", 3)
    [claim] = books.do(claims.reviewed, books.do(claims.everyone, settings))
    assert (claim.name, claim.owed, claim.payable) == ("ann", 2000, 0)
    assert claim.review == ((review.CARRIED,) if how == "returned" else ())
