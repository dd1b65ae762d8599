import asyncio

from spinword.host.api.panels import Teams
from spinword.store import erasure
from spinword.store.money import ledger
from tests.support.hosting import Channel, next_line, open_host, person, verified
from tests.support.programs import until

LINEUP = {"ann": "red", "al": "red", "amy": "red", "bob": "yellow", "cy": "blue", "cat": "blue"}


async def begun(host, rules="satoshis", **options):
    channel = await Channel.open(host, **options)
    assert not (await channel.say("ann", f"!wheel teams {rules}")).refusal, channel.text
    for name, colour in LINEUP.items():
        await channel.say(name, f"!team {colour}")
    await channel.say("amy", "!team name The Owls")
    assert not (await channel.say("bob", "!start")).refusal
    await until(lambda: any(channel.view.legal))
    return channel


def members(channel):
    return [[member.name for member in team.members] for team in channel.panel(Teams).teams]


def up(channel, seat):
    team = channel.panel(Teams).teams[seat]
    return next(
        (each.name for each in team.members if each.player == team.up), team.members[-1].name
    )


async def play(channel):
    while await until(lambda: channel.table.game.ended or any(channel.view.legal)) is True:
        if channel.table.game.ended:
            return
        seat, line = next_line(channel.view)
        assert not (await channel.say(up(channel, seat), line)).refusal, channel.text


async def test_the_go_passes_round_the_team_and_a_teammate_steps_in_for_the_slow(host):
    channel = await begun(host)
    assert "!team red, !team yellow or !team blue" in channel.text
    assert channel.seated == ["The Owls", "Yellow", "Blue"]
    assert "It's ann's go" in channel.lines[-1]
    assert "It's ann's go" in (await channel.say("al", "!spin 7")).text
    assert not (await channel.say("al", "7")).lines, "teammates confer"
    for name in ("ann", "bob", "cy"):
        await channel.say(name, "!pass")
    assert up(channel, 0) == "al"
    await asyncio.sleep(10)
    assert not (await channel.say("amy", "pass")).refusal
    assert channel.view.control == 1


async def test_a_whole_game_owes_nothing_and_has_a_table_of_its_own(host):
    channel = await Channel.open(host, rules="quick", packs=("known",))
    await channel.say("ann", "!wheel quick teams")
    for name, colour in LINEUP.items():
        await channel.say(name, f"!team {colour}")
    await channel.say("ann", "!start")
    await play(channel)
    account = verified(host, 1)
    assert "who was on each team" in account.not_recomputed[0]
    top = (await channel.say("bob", "!top teams")).text
    assert "points" in top
    assert all(name in top for name in members(channel)[account.winner])
    assert "ann" not in (await channel.say("bob", "!top")).text


async def test_in_a_prize_room_it_is_an_operators_practice_game(host):
    channel = await Channel.open(host, rules="quick", prizes=True)
    assert (await channel.say("ann", "!wheel teams")).refusal == "operators_only"
    await channel.say("op", "!wheel teams")
    assert not (await channel.say("guest", "!join", verified=False)).refusal
    await channel.say("op", "!start")
    await until(lambda: channel.view.board)
    assert (channel.room.scene.prize_ppm, channel.seated[2]) == (0, "Dot (bot)")
    with host.database.read() as connection:
        assert ledger.prizes_since(connection, 0) == 0
    assert (await host.games.monitor(channel.room)).stock.puzzles == 14


async def test_late_arrivals_leavers_and_a_crash(where):
    async with open_host(where) as host:
        channel = await begun(host)
        assert "dee is on Yellow" in (await channel.say("dee", "!team red")).text
        await channel.say("al", "!leave")
        assert "al is on The Owls" in (await channel.say("al", "!team blue")).text
        await channel.say("op", "!ban cat")
    async with open_host(where) as host:
        channel = await Channel.open(host)
        assert members(channel) == [["ann", "amy", "al"], ["bob", "dee"], ["cy"]]
        await channel.say("cy", "!leave")
        assert channel.view.seats[2].away
        await channel.say("eve", "!join")
        assert not channel.view.seats[2].away
        assert not (await channel.say("ann", "!pass")).refusal


async def test_a_team_is_there_while_any_of_it_is(host):
    channel = await Channel.open(host, medium="screen")
    for name in LINEUP:
        channel.room.attend(person(name))
    channel = await begun(host, medium="screen")
    channel.room.attend(person("ann"), False)
    assert not (await channel.say("al", "!pass")).refusal
    channel.room.attend(person("bob"), False)
    await until(lambda: channel.view.seats[1].dropped)
    assert not channel.view.seats[0].dropped


async def test_a_name_can_hold_no_link_and_is_nobody_elses(host):
    channel = await Channel.open(host)
    await channel.say("ann", "!wheel teams")
    assert "a game of teams" in (await channel.say("bob", "!board")).text
    for name in ("evil.example", "blue", "@everyone", "x" * 21, ""):
        assert (await channel.say("ann", f"!team name {name}")).refusal


async def test_a_guest_whose_invitation_is_revoked_leaves_their_team(host):
    channel = await begun(host)
    await host.invitations.invite(channel.room, guest := person("guest"), "link")
    await channel.say("guest", "!join", invitation=0)
    assert members(channel)[1] == ["bob", "guest"]
    await host.invitations.revoke(channel.room, host.player_id(guest))
    assert members(channel)[1] == ["bob"]


async def test_an_erased_member_leaves_their_team_and_a_team_of_nobody_is_away(host):
    channel = await begun(host)
    await channel.say("ann", "!forget me")
    await host.players.erase("op", host.player_id(person("bob")))
    await asyncio.sleep(1)
    assert members(channel) == [["al", "amy"], [], ["cy", "cat"]]
    assert [seat.away for seat in channel.view.seats] == [False, True, False]
    assert not (await channel.say("al", "!pass")).refusal


async def test_a_member_erased_while_the_server_is_off_is_on_no_team_after_it(tmp_path):
    async with open_host(tmp_path) as host:
        await begun(host)
        await host.database.writing(erasure.erase, host.player_id(person("ann")))
    async with open_host(tmp_path) as host:
        assert members(await Channel.open(host))[0] == ["al", "amy"]
