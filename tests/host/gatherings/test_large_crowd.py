import asyncio

from spinword.game.league import CROWD, League
from spinword.host.api.panels import Leaders, Votes
from spinword.host.audience import scoreboard
from spinword.host.history.counting import count_crowds
from spinword.host.room.game_log import GameLog
from spinword.store import league
from spinword.store.gatherings import entries
from tests.host.gatherings.test_crowd import next_question, voting
from tests.support.hosting import Channel, open_host
from tests.support.programs import until


async def test_a_vote_that_comes_during_the_count_is_in_the_next(host, monkeypatch):
    crowd = await Channel.open(host, break_seconds=3)
    await crowd.say("ann", "!wheel crowd 1")
    await voting(crowd)
    await crowd.say("ann", "Q")
    late, play = [], GameLog.play

    async def with_late_votes(log, *arguments):
        if not late:
            late.extend(
                asyncio.create_task(crowd.say(*each)) for each in [("bo", "Z"), ("cy", "Q")]
            )
            await asyncio.sleep(0.05)
        await play(log, *arguments)

    await asyncio.sleep(8)
    monkeypatch.setattr(GameLog, "play", with_late_votes)
    await next_question(crowd)
    assert [bool(reply.refusal) for reply in await asyncio.gather(*late)] == [False, True]
    await asyncio.sleep(1)
    assert crowd.panel(Votes).votes == {"Z": 1}
    await next_question(crowd)
    assert sorted(crowd.view.called) == ["Q", "Z"]


async def test_a_crowd_that_is_scored_in_parts_is_paid_once_each(host):
    crowd = await Channel.open(host, break_seconds=3)
    await crowd.say("ann", "!wheel crowd 2")
    answer, wedge = await voting(crowd), crowd.view.rate
    letter = next(c for c in answer if c.isalpha() and c not in "AEIOU")
    others = [f"voter{number}" for number in range(entries.PART_SIZE + 20)]
    for name in others:
        await crowd.say(name, letter)
    hidden = crowd.view.board.count("_")
    await crowd.say("ann", answer)
    for name in others:
        await crowd.say(name, answer)
    await until(lambda: crowd.panel(Leaders), every=0.1)
    with host.database.read() as connection:
        points = [score.points for score in entries.best(connection, crowd.view.game)]
    each = 10 + wedge * answer.count(letter)
    assert sorted(points) == sorted([hidden * 150] + [each] * len(others))
    assert crowd.panel(Leaders).solvers == len(others) + 1


async def play_and_stop(crowd, voters, winner):
    await crowd.say("op", "!wheel crowd")
    answer = await voting(crowd)
    for name in voters:
        await crowd.say(name, next(c for c in answer if c.isalpha() and c not in "AEIOU"))
    await crowd.whisper(winner, f"!guess {answer}")
    await crowd.say("op", "!stop")


def league_table(host, crowd):
    with host.database.read() as connection:
        return league.top(connection, League(crowd.room.spec.league, rules=CROWD), host.now(), 999)


async def test_a_large_crowd_is_in_its_league_soon_after_its_game(host):
    crowd, voters = await Channel.open(host), [f"voter{n}" for n in range(entries.PART_SIZE + 1)]
    await play_and_stop(crowd, voters, "ann")
    await asyncio.sleep(1)
    assert {each.name for each in league_table(host, crowd)} == {"ann", *voters}


async def test_a_count_that_is_cut_short_goes_on_in_order_and_counts_nobody_twice(
    where, monkeypatch
):
    monkeypatch.setattr(scoreboard, "count_crowds", lambda _: asyncio.sleep(0))
    voters = [f"voter{number}" for number in range(entries.PART_SIZE + 30)]
    async with open_host(where) as host:
        crowd = await Channel.open(host)
        await play_and_stop(crowd, voters, "ann")
        await crowd.told(f"{len(voters) + 1} players")
        assert "Nobody had it" not in crowd.text
        await play_and_stop(crowd, ["ann"], "bob")
        assert league_table(host, crowd) == []
        counting = asyncio.create_task(count_crowds(host.database))
        await until(lambda: league_table(host, crowd), every=0.001)
        counting.cancel()
        assert len(league_table(host, crowd)) < len(voters)
    async with open_host(where) as host:
        await host.start()
        await count_crowds(host.database)  # as another node would, at the same time
        await asyncio.sleep(1)
        table = league_table(host, crowd)
        with host.database.read() as connection:
            scored = [score for game in (1, 2) for score in entries.best(connection, game)]
    assert sum(each.winnings for each in table) == sum(score.points for score in scored)
    standing = {each.name: (each.games, each.wins, each.streak) for each in table}
    assert standing == dict.fromkeys(voters, (1, 0, 0)) | {"ann": (2, 1, 0), "bob": (1, 1, 1)}
