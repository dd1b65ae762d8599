import asyncio
import json

import pytest

from spinword import audit
from spinword.errors import Problem
from spinword.game.refusal import Reason
from spinword.host.api.options import RoomOptions, RoomSpec
from spinword.host.api.panels import Leaders, Votes
from spinword.host.history.records import stored_record
from spinword.store import erasure
from spinword.store.gatherings import entries
from tests.support.hosting import Channel, answer_to, inside, open_host, person, verified
from tests.support.programs import until


async def voting(channel):
    await until(lambda: channel.view.question == "vote", every=0.1)
    return answer_to(channel.view.board)


async def next_question(channel):
    cue = channel.view.cue
    await until(lambda: channel.view.cue != cue, every=0.1)


def points(channel):
    return {leader.name: leader.points for leader in channel.panel(Leaders).top}


@pytest.fixture
async def crowd(host):
    channel = await Channel.open(host, break_seconds=3)
    assert not (await channel.say("ann", "!wheel crowd 2")).refusal
    await voting(channel)
    return channel


async def test_each_scores_by_their_own_letter_and_the_most_popular_is_called(crowd, host):
    answer, wedge = await voting(crowd), crowd.view.rate
    first, second, *_ = dict.fromkeys(c for c in answer if c.isalpha() and c not in "AEIOU")
    vowel = next(c for c in answer if c in "AEIOU")
    for name, line in [("ann", first), ("bob", "Q"), ("bob", first.lower() + "!"), ("cy", second)]:
        assert not (await crowd.say(name, line)).lines
    await crowd.say("dee", f"!call {vowel}")
    await crowd.say("eve", "I think it is a B")
    await until(
        lambda: crowd.panel(Votes) and crowd.panel(Votes).votes == {first: 2, second: 1, vowel: 1}
    )
    await next_question(crowd)
    assert crowd.view.called == first
    assert crowd.panel(Leaders) is None, "a score would give away a letter that was not called"

    again, hidden = crowd.view.rate, crowd.view.board.count("_")
    await crowd.say("cy", second)
    await crowd.say("eve", answer.lower())
    assert crowd.view.question == "last-answers"
    await asyncio.sleep(7)
    await crowd.say("fay", answer)
    await crowd.say("eve", answer)
    assert answer not in crowd.text
    await crowd.told("eve was first, then fay.")
    assert points(crowd) == {
        "eve": hidden * 150,
        "fay": 10,
        "ann": wedge * answer.count(first),
        "bob": wedge * answer.count(first),
        "cy": max(2 * wedge, again) * answer.count(second),
        "dee": 2 * (wedge // 4) * answer.count(vowel),
    }
    await crowd.say("ann", await voting(crowd))
    await crowd.told("Final scores, of 6 players")
    account = verified(host, 1)
    assert (account.draws["vote"], account.owed, account.shipped_rules) == (1, [], True)
    assert "the votes' counts" in account.not_recomputed[0]
    assert "points" in (await crowd.say("bob", "!top crowd")).text
    assert "eve" not in (await crowd.say("bob", "!top")).text


async def test_reading_the_answer_or_the_result_gives_a_vote_nothing(crowd):
    answer = await voting(crowd)
    first, second, *_ = dict.fromkeys(c for c in answer if c.isalpha() and c not in "AEIOU")
    await crowd.say("ann", first)
    await next_question(crowd)
    wedge, hidden = crowd.view.rate, crowd.view.board.count("_")
    assert "called already" in (await crowd.whisper("bob", f"!vote {first}")).text
    await crowd.say("bob", "Q")
    await crowd.whisper("dee", f"!guess {answer}")
    await crowd.whisper("eve", f"!guess {answer}")
    for name, letter in [("bob", second), ("cy", second), ("fay", "Q")]:
        await crowd.say(name, letter)
    await crowd.told("dee was first")
    scored = points(crowd)
    del scored["ann"]
    assert scored == {"cy": wedge, "fay": wedge, "dee": hidden * 150, "eve": hidden * 100}


async def test_a_vote_is_longer_where_the_board_comes_by_video(host):
    options = RoomOptions(packs=("known",))
    spec = RoomSpec(key="tv", title="tv", medium="chat", options=options, by_video=True)
    stream = Channel(await host.open_room(spec))
    await stream.room.connect(None)
    await stream.say("ann", "!wheel crowd 1")
    await stream.say("ann", await voting(stream))
    assert stream.room.scene.rules.crowd.vote_seconds == 15
    await stream.told("Final scores")
    assert verified(host, 1).shipped_rules


async def on_two_nodes(host, other):
    """The second hears nothing of the first's moves until it has to."""
    crowd = await Channel.open(host)
    await crowd.say("ann", "!wheel crowd")
    await voting(crowd)
    return crowd, Channel(await other.find_room(code=crowd.room.code))


async def test_a_vote_that_another_node_takes_during_the_count_is_counted(where, monkeypatch):
    async with open_host(where) as host, open_host(where) as other:
        other.clock.jump(-5000)
        crowd, far = await on_two_nodes(host, other)
        play, replies = crowd.log.play, []

        async def play_after_a_vote(*move):
            if not replies:
                replies.append(await far.whisper("bob", "!vote Z"))
            await play(*move)

        monkeypatch.setattr(crowd.log, "play", play_after_a_vote)
        await next_question(crowd)
        assert (replies[0].text, crowd.view.called) == ("Your vote is Z.", "Z")


async def test_a_node_that_missed_a_result_puts_a_vote_in_the_next(where):
    async with open_host(where) as host, open_host(where) as other:
        other.clock.jump(-5000)
        crowd, far = await on_two_nodes(host, other)
        await crowd.say("ann", "Q")
        await next_question(crowd)
        assert far.view.called == ""
        assert (await far.whisper("bob", "!vote Z")).text == "Your vote is Z."
        await next_question(crowd)
        assert crowd.view.called == "QZ"


async def test_an_answer_copied_from_the_chat_earns_little_on_another_node(where):
    async with open_host(where) as host, open_host(where) as other:
        crowd, far = await on_two_nodes(host, other)
        await crowd.say("ann", answer := await voting(crowd))
        assert (await far.whisper("bob", f"!guess {answer}")).text == "That's it! It earns 10."


async def test_a_list_of_answers_does_not_pay(crowd):
    answer = await voting(crowd)
    await crowd.say("ann", answer[:-1] + "Q")
    await crowd.say("ann", answer)
    assert crowd.view.question == "vote"
    assert "counts in 10 s" in (await crowd.whisper("ann", f"!guess {answer}")).text
    await asyncio.sleep(10)
    assert "That's it" in (await crowd.whisper("ann", f"!guess {answer}")).text


async def test_it_ends_when_nobody_plays(crowd, host):
    await crowd.told("It has gone quiet")
    assert verified(host, 1).draws["vote"] == 4


async def test_a_thousand_voters_take_as_few_lines_as_one(crowd):
    before = len(crowd.lines)
    for number in range(1000):
        await crowd.say(f"viewer{number}", "ZXQ"[number % 7 // 3])
    await next_question(crowd)
    (line,) = crowd.lines[before:]
    assert "429" in line or "tie" in line
    voted = next(e for update in crowd.updates for e in update.events if hasattr(e, "votes"))
    assert voted.votes == {"Z": 429, "X": 429, "Q": 142}


async def test_votes_and_scores_outlive_a_crash(where):
    async with open_host(where) as host:
        crowd = await Channel.open(host)
        await crowd.say("ann", "!wheel crowd")
        await crowd.say("ann", await voting(crowd))
        await crowd.told("ann solved it")
        await voting(crowd)
        won = points(crowd)
        await crowd.whisper("bob", "!vote Z")
    async with open_host(where) as host:
        crowd = await Channel.open(host)
        assert points(crowd) == won
        await until(lambda: crowd.view.called, every=0.1)
        assert crowd.view.called == "Z"
        await crowd.say("op", "!stop")
        await crowd.told("The game has been stopped.")  # and not that it pays nothing
        assert verified(host, 1).abandoned == "stopped"
        assert "ann" in (await crowd.say("bob", "!top crowd tonight")).text


async def test_a_first_solver_gets_what_they_are_told_though_a_crash_left_an_earlier_answer(where):
    async with open_host(where) as host:
        crowd = await Channel.open(host)
        await crowd.say("ann", "!wheel crowd")
        answer = await voting(crowd)
        inside(crowd.room).entering._claiming = True  # by someone else, whose commit never comes
        await crowd.whisper("bob", f"!guess {answer}")
    async with open_host(where) as host:
        crowd = await Channel.open(host)
        first = crowd.table.game.rules.crowd.tile_points * crowd.view.board.count("_") * 3 // 2
        assert f"{first:,}" in (await crowd.whisper("bob", f"!guess {answer}")).text
        await crowd.told("bob solved it")
        assert points(crowd) == {"bob": first}


async def test_an_error_in_one_batch_of_votes_strands_no_other(crowd, monkeypatch):
    def fail_once(*_, **__):
        monkeypatch.setattr(entries, "add", add)
        raise ZeroDivisionError

    add = entries.add
    monkeypatch.setattr(entries, "add", fail_once)
    async with asyncio.timeout(5):
        replies = await asyncio.gather(*(crowd.whisper(f"p{n}", "!vote Z") for n in range(30)))
    assert (replies[0].refusal, replies[-1].refusal) == (Reason.NOT_SAVED, None)


async def test_the_banned_have_no_vote_and_the_erased_no_name(crowd, host):
    await crowd.say("op", "!ban troll")
    assert (await crowd.whisper("troll", "!vote Z")).refusal == "banned"
    await crowd.say("troll", answer := await voting(crowd))
    assert crowd.view.question == "vote"
    await crowd.say("bob", answer)
    await crowd.told("bob solved it")
    await host.database.writing(erasure.erase, host.player_id(person("bob")))
    await until(lambda: list(points(crowd)) == ["(erased)"], every=0.1)


async def test_who_may_open_it_and_where(host):
    channel = await Channel.open(host)
    assert (await channel.say("ann", "!wheel crowd all")).refusal == "operators_only"
    assert "from 1 to 500" in (await channel.say("ann", "!wheel crowd lots")).text
    await channel.say("op", "!wheel crowd all")
    assert channel.room.scene.rules.crowd.puzzles == 500
    assert "no seats" in (await channel.say("bob", "!join")).text
    narrowed = await Channel.open(host, "test/#narrow", more_rules=("quick",))
    assert (await narrowed.say("ann", "!wheel crowd")).refusal == "unknown_rules"
    with pytest.raises(Problem, match="owes no prizes"):
        await Channel.open(host, "test/#prizes", prizes=True, more_rules=("crowd",))


@pytest.mark.parametrize("change", [{"letter": "Q"}, {"votes": {"Q": 9, "Z": 1}}, {"tiles": [0]}])
async def test_a_forged_vote_fails_verification(crowd, host, change):
    await crowd.say("ann", "Z")
    await next_question(crowd)
    await crowd.say("op", "!stop")
    with host.database.read() as connection:
        record = json.loads(stored_record(connection, 1))
    voted = next(event for event in record["events"] if event["type"] == "voted")
    voted.update(change)
    with pytest.raises(audit.Mismatch) as failed:
        audit.verify(json.dumps(record).encode())
    assert failed.value.event == voted["n"]
