import asyncio
from random import Random

import pytest

from spinword.host.api.nights import Night
from spinword.host.api.panels import Tournament
from spinword.host.tournaments import bracket as brackets
from spinword.prizes.reserve import reserve_for
from spinword.prizes.settings import PrizeSettings
from spinword.rule_files import load_rules
from tests.support.hosting import Channel, open_host, person, verified
from tests.support.programs import until

RULES = """name = "dash"
[wheel]
wedges = [100, 200, 300, 400, 500, 600]
[turns]
tiebreaks = 1
[[segments]]
kind = "toss-up"
prize = 1000
"""


@pytest.fixture
def dash(tmp_path):
    (path := tmp_path / "dash.toml").write_text(RULES)
    return str(path)


@pytest.mark.parametrize("seats", range(2, 7))
def test_any_number_comes_down_to_one_final_with_nobody_alone_or_left_out(seats):
    for count in range(brackets.FEWEST, brackets.MOST + 1):
        random, players = Random(count), [f"p{number}" for number in range(count)]
        bracket = brackets.Bracket("any", seats, "running")
        brackets.draw(bracket, players)
        assert sorted(p for heat in bracket.rounds[0] for p in heat.players) == sorted(players)
        planned = bracket.games_to_open
        while bracket.live:
            for heat in bracket.rounds[-1]:
                assert 2 <= len(heat.players) <= max(seats, 3)
                heat.totals = {player: random.randrange(10**6) for player in heat.players}
                heat.winner, heat.over = max(heat.totals, key=heat.totals.get), True
            winners = {heat.winner for heat in bracket.rounds[-1]}
            brackets.close_round(bracket)
            assert winners <= {p for heat in bracket.rounds[-1] for p in heat.players}
        assert len(bracket.rounds[-1]) == 1
        assert sum(map(len, bracket.rounds)) == planned


async def signed_up(host, rules, count, **options):
    channel = await Channel.open(host, rules=rules, **options)
    await channel.say("op", "!tournament")
    for number in range(count):
        assert not (await channel.say(f"p{number}", "!join")).refusal
    return channel


async def play(channel, games=99, away=()):
    """Whoever is called answers, unless they are away."""
    while games and channel.panel(Tournament).state == "running":
        if channel.room.live:
            await channel.play()
            games -= 1
        for called in channel.panel(Tournament).called:
            if called.name not in away:
                await channel.say(called.name, "!here")
        await asyncio.sleep(1)


def heats(channel):
    rounds = channel.panel(Tournament).rounds
    return [[[each.name for each in heat.entrants] for heat in heats] for heats in rounds]


async def test_twelve_play_down_to_a_champion_with_a_crash_on_the_way(where, dash):
    async with open_host(where) as host:
        channel = await signed_up(host, dash, 12)
        assert (await channel.say("p0", "!start")).refusal == "operators_only"
        await channel.say("op", "!start")
        assert "have been drawn" in (await channel.say("late", "!wheel")).text
        await play(channel, games=3)
    await asyncio.sleep(700)
    async with open_host(where) as host:
        channel = await Channel.open(host, rules=dash)
        await channel.told("say !here")
        await play(channel)
        shown = channel.panel(Tournament)
        assert [list(map(len, each)) for each in heats(channel)] == [[3] * 4, [3] * 2, [3]]
        outcomes = [each.outcome for heat in shown.rounds[0] for each in heat.entrants]
        assert (outcomes.count("won"), outcomes.count("through")) == (4, 2)
        assert f"{shown.champion.name} wins the tournament!" in channel.text
        assert verified(host, 7).winner is not None
        assert not (await channel.say("late", "!wheel")).refusal


async def test_no_shows_are_left_out_and_whoever_is_left_alone_still_plays(host, dash):
    channel = await signed_up(host, dash, 6)
    await asyncio.sleep(601)
    await channel.say("op", "!start")
    (first, second), *_ = heats(channel)
    await play(channel, away=first[:2])
    assert f"{first[2]} moves to a later heat" in channel.text
    assert heats(channel)[0] == [first[:2], [*second, first[2]]]
    assert {each.outcome for each in channel.panel(Tournament).rounds[0][0].entrants} == {"absent"}
    assert channel.panel(Tournament).champion.name in (*second, first[2])


@pytest.mark.parametrize("how", ["erased", "revoked"])
async def test_an_entrant_who_may_no_longer_sit_down_is_left_out(host, dash, how):
    await (await Channel.open(host, rules=dash)).begin()  # which the heats wait for
    channel = await signed_up(host, dash, 5)
    await host.invitations.invite(channel.room, guest := person("guest"), "link")
    await channel.say("guest", "!join", invitation=0)
    await channel.say("op", "!start")
    if how == "erased":
        await channel.say("guest", "!forget me", invitation=0)
    else:
        await host.invitations.revoke(channel.room, host.player_id(guest))
    await play(channel, games=3)
    first = channel.panel(Tournament).rounds[0]
    absent = [each.name for heat in first for each in heat.entrants if each.outcome == "absent"]
    assert absent == ["(erased)" if how == "erased" else "guest"]
    assert len(channel.lines) < 100  # its heat was not announced over and over


async def test_too_few_a_stop_and_a_cancel(host, dash):
    channel = await signed_up(host, dash, 3)
    assert "takes 4 players, and has 3" in (await channel.say("op", "!start")).text
    await channel.say("p3", "!join")
    await channel.say("op", "!start")
    await until(lambda: channel.room.live, every=0.1)
    first = channel.seated
    await channel.say("op", "!stop")
    await channel.told("The tournament is on hold")
    await channel.say("op", "!start")
    await channel.next_game()
    assert (channel.view.game, channel.seated, len(first)) == (2, first, 2)
    await channel.say("op", "!tournament cancel")
    await channel.play()
    assert not (await channel.say("late", "!wheel")).refusal


async def test_a_game_night_runs_one_unattended(host, dash):
    night = Night("daily", "12:05", "UTC", (), tournament=True)
    channel = await Channel.open(host, rules=dash, nights=(night,))
    await host.start()
    await channel.told("Tonight is a tournament")
    for number in range(4):
        await channel.say(f"p{number}", "!join")
    await channel.told("Round 1 has 2 heats", 700)
    await play(channel)
    assert channel.panel(Tournament).champion


async def test_in_a_prize_room_it_is_one_sitting_and_is_covered_before_it_starts(tmp_path, dash):
    one = reserve_for(load_rules(dash), 1_000_000)
    async with open_host(tmp_path / "poor", prizes=PrizeSettings(daily_budget=3 * one - 1)) as host:
        channel = await signed_up(host, dash, 4, prizes=True)
        assert "Its 3 games need" in (await channel.say("op", "!start")).text
    async with open_host(tmp_path / "many") as host:
        channel = await signed_up(host, dash, 13, prizes=True)
        assert "8 games need 16 fresh puzzles" in (await channel.say("op", "!start")).text
    async with open_host(tmp_path / "fine", prizes=PrizeSettings(daily_budget=3 * one)) as host:
        channel = await signed_up(host, dash, 4, prizes=True)
        await channel.say("op", "!start")
        assert (await host.games.monitor(channel.room)).stock.budget == 0
        await play(channel)
        assert sum(verified(host, 3).owed) == 1000
        assert (await channel.say("p0", "!wheel")).refusal == "cooling_down"


async def test_one_that_nobody_starts_does_not_keep_the_room_next_week(host, dash):
    channel = await signed_up(host, dash, 2)
    host.clock.jump(7 * 86_400_000)
    await channel.say("ann", "!wheel")
    assert (channel.panel(Tournament).state, channel.seated) == ("cancelled", ["ann"])


async def test_an_entrant_who_stands_in_for_another_still_plays_their_own_heat(host, dash):
    channel = await signed_up(host, dash, 6, prizes=True)
    await channel.say("op", "!start")
    (first, second), *_ = heats(channel)
    await until(lambda: channel.room.live, every=0.1)
    assert not (await channel.say("op", f"!sub {first[0]} {second[0]}")).refusal
    await play(channel, games=2)
    played = channel.panel(Tournament).rounds[0][1].entrants
    assert [each.name for each in played if each.outcome != "absent"] == second


async def test_a_finalist_who_has_rested_holds_one_prize_seat_at_a_time(tmp_path, dash):
    async with open_host(tmp_path, prizes=PrizeSettings(cooldown_minutes=1)) as host:
        channel = await signed_up(host, dash, 4, prizes=True)
        other = await Channel.open(host, "test/#other", rules=dash, prizes=True)
        await channel.say("op", "!start")
        await play(channel, games=1)
        await until(lambda: channel.room.live, every=0.1)
        first = channel.panel(Tournament).rounds[0][0].entrants
        through = next(each.name for each in first if each.outcome == "won")
        await channel.say("op", "!pause")
        await asyncio.sleep(61)
        assert not (await other.say(through, "!wheel")).refusal
        await channel.say("op", "!resume")
        await play(channel, games=1)
        await until(lambda: channel.room.live, every=0.1)
        assert other.room.live and through not in channel.seated
