import asyncio

import pytest

from spinword.host.api.panels import Leaders
from spinword.show.parsing import Command
from tests.support.hosting import Channel, answer_to, open_host, person


async def in_a_round(host, **options):
    channel = await Channel.open(host, rules="satoshis", **options)
    await channel.begin()
    await channel.play(stop=lambda view: True)
    return channel, answer_to(channel.view.board)


@pytest.mark.parametrize("medium", ["chat", "screen"])
async def test_nothing_tells_a_right_guess_from_a_wrong_one_until_the_answer_is_shown(host, medium):
    channel, answer = await in_a_round(host, medium=medium)
    updates = len(channel.updates)
    right = await channel.whisper("dee", f"!guess {answer}")
    assert right == await channel.whisper("eve", f"!guess {answer[:-1]}Q")
    assert not right.refusal
    assert await channel.whisper("dee", "!score") == await channel.whisper("eve", "!score")
    assert len(channel.updates) == updates
    await channel.say("ann", f"!solve {answer}")
    await channel.told("In the audience, dee had it.")


async def test_more_hidden_tiles_earn_more_and_only_the_last_guess_counts(host):
    channel, answer = await in_a_round(host)
    blank = channel.view.board.count("_")
    for name, guess in [("dee", answer), ("eve", answer), ("eve", answer[:-1] + "Q")]:
        await channel.whisper(name, f"!guess it's {guess}")
    await channel.play(stop=lambda view: view.board.count("_") < blank)
    await asyncio.sleep(1)
    later = channel.view.board.count("_")
    await channel.whisper("fay", f"!guess {answer}")
    await channel.play()
    await channel.told("Best in the audience, of 3 players")
    top = [(each.name, each.points) for each in channel.panel(Leaders).top]
    assert top == [("dee", blank * 100), ("fay", later * 100)]
    assert "dee had it first, then fay" in channel.text
    assert "1. dee" in (await channel.say("ann", "!top audience")).text
    assert "dee" not in (await channel.say("ann", "!top")).text


async def test_what_does_not_count(host):
    channel, answer = await in_a_round(host)
    seated = await channel.room.obey(person("bob"), Command("guess", answer), private=True)
    assert "solve it on your turn" in seated.text
    assert "doesn't fit" in (await channel.whisper("dee", "!guess no")).text
    aloud = await channel.say("dee", f"!guess {answer}")
    assert "only in private" in aloud.text
    await channel.play()
    assert channel.panel(Leaders) is None


async def test_a_guess_outlives_a_crash(where):
    async with open_host(where) as host:
        channel, answer = await in_a_round(host)
        await channel.whisper("dee", f"!guess {answer}")
    async with open_host(where) as host:
        channel = await Channel.open(host, rules="satoshis")
        assert not channel.panel(Leaders).top
        await channel.say("ann", f"!solve {answer}")
        await channel.told("In the audience, dee had it.")


async def test_a_ban_takes_a_name_out_of_the_top_ten_until_it_is_lifted(host):
    async def top():
        await asyncio.sleep(1)
        leaders = channel.panel(Leaders)
        return sorted(each.name for each in leaders.top), sorted(leaders.quickest)

    channel, answer = await in_a_round(host)
    for name in ("troll", "dee"):
        await channel.whisper(name, f"!guess {answer}")
    await channel.say("ann", f"!solve {answer}")
    assert await top() == (["dee", "troll"],) * 2
    await channel.say("op", "!ban troll")
    assert await top() == (["dee"],) * 2
    await channel.say("op", "!unban troll")
    assert await top() == (["dee", "troll"],) * 2
