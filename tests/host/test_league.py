from datetime import datetime

import pytest

from spinword.game.league import League
from spinword.game.refusal import Reason
from spinword.store import league
from tests.support.hosting import Channel, open_host
from tests.support.results import enter

HERE = "test/#wheel"


def on(day):
    return int(datetime.fromisoformat(f"{day}Z").timestamp() * 1000)


@pytest.fixture
async def ask(where):
    """It is Friday 1 January 2027, in a week that began in December."""
    async with open_host(where, clock=lambda: on("2027-01-01T12:00")) as host:
        with host.database.write() as c:
            enter(c, HERE, {"bob": 9000, "ann": 100}, "dollars", on("2026-12-27T23:59"))
            enter(c, HERE, {"ann": 5000, "bob": 0}, at=on("2026-12-28T00:00"), bonus=True)
            enter(c, HERE, {"ann": 1, "Émile": 50, "Quick": 50}, at=on("2027-01-01T00:00"))
            enter(c, HERE, {"solo": 700}, at=on("2027-01-01T00:00"), computers=True)
            enter(c, "test/#other", {"far": 99_000, "ann": 5}, at=on("2027-01-01T00:00"))
        channel = await Channel.open(host)
        channel.find = lambda name: None

        async def ask(text, name="ann"):
            reply = await channel.say(name, text)
            return reply.refusal or reply.lines[0].text

        yield ask


async def test_top_ranks_by_wins_then_winnings_within_what_was_asked(ask):
    ever = await ask("!top")
    assert ever.startswith(
        "Top players so far: 1. ann (2 wins, 5,101 sats) | 2. bob (1 win, 9,000 sats) | 3. "
    )
    assert "3. Émile (0 wins, 50 sats)" in ever
    assert "3. Quick (0 wins, 50 sats)" in ever
    assert await ask("!top all-time") == await ask("!TOP all time!") == ever
    week = await ask("!top this week?")
    assert week.startswith("Top players this week: 1. ann (2 wins, 5,001 sats) | 2. ")
    assert week.endswith("4. bob (0 wins, 0 sats)")
    assert "this month: 1. ann (1 win, 1 sat) |" in await ask("!top month")
    assert "so far at dollars: 1. bob (1 win, 9,000 sats) | 2. ann" in await ask("!top Dollars")
    assert (await ask("!top bots")).endswith("against computers: 1. solo (1 win, 700 sats)")
    assert (await ask("!top week dollars")).startswith("Nobody is on the table this week at doll")
    assert await ask("!top secret") is Reason.TOP_USAGE


async def test_stats_gives_anyones_figures_here_and_nobodys_from_elsewhere(ask):
    own = await ask("!stats")
    assert own == (
        "ann is number 1 so far: 2 wins in 3 games, 5,101 sats won (best game 5,000 sats), "
        "4 toss-ups, 1 of 2 bonus rounds solved. Streak 2, best 2."
    )
    assert await ask("!stats me") == await ask("!stats @ANN", "cy") == own
    assert (await ask("!stats bob")).endswith("Streak 0, best 1.")
    assert (await ask("!stats éMILE")).startswith("Émile is number 3 so far: no win yet in 1 game")
    assert (await ask("!stats week @quick")).startswith("Quick is number 2 this week")
    assert (
        await ask("!stats far")
        == await ask("!stats any words")
        == "I know nobody of that name here."
    )
    assert "counted apart" in await ask("!stats", "solo")
    assert "1 win in 1 game" in await ask("!stats computers", "solo")
    assert len(await ask("!stats " + "x" * 290)) < 80


async def test_someone_who_only_plays_computers_is_told_where_those_games_are(tmp_path):
    async with open_host(tmp_path, public_url="https://wheel.example") as host:
        await host.database.writing(enter, HERE, {"ann": 1}, computers=True)
        channel = await Channel.open(host)
        assert "!top computers" in (await channel.say("ann", "!top")).lines[0].text
        await channel.say("ann", "!top computers")
        assert channel.lines[-1].endswith(f"https://wheel.example/rooms/{channel.room.code}/top")


async def test_totals_are_exact_in_a_community_of_any_name(where):
    community, large = 'test/#"é\\n🎡\x02%s', 2**53 + 1
    async with open_host(where) as host:
        with host.database.write() as connection:
            for prize in (large, 2):
                enter(connection, community, {"ann": prize})
            (ann,) = league.top(connection, League(community), 0, 5)
    assert (ann.games, ann.winnings, ann.best_game) == (2, large + 2, large)
