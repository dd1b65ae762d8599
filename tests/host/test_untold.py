"""What was saved, and never went out to the chat."""

import asyncio

from tests.support.hosting import Channel, answer_to
from tests.support.programs import until


async def test_a_crowd_hears_the_answer_its_winner_and_then_the_proof(host):
    channel = await Channel.open(host)
    assert await channel.room.untold() == []
    await channel.say("ann", "!wheel crowd 1")
    await until(lambda: channel.view.board)
    answer = answer_to(channel.view.board)
    await channel.say("ann", f"!solve {answer}")
    await channel.told("Proof of game")
    missed = await channel.room.untold()
    assert answer in " ".join(line.text for line in missed)
    assert "ann" in missed[-2].text and missed[-1].text.startswith("Proof of game 1")

    channel.room.told(missed[-1].milestone)
    await asyncio.sleep(1)
    assert await channel.room.untold() == []


async def test_the_last_games_result_is_told_though_the_next_has_opened(host):
    channel = await Channel.open(host, rules="quick")
    await channel.room.untold()
    await channel.begin()
    await channel.play()
    await channel.begin()
    await until(lambda: channel.view.board)
    text = " ".join(line.text for line in await channel.room.untold())
    assert text.index("Proof of game 1") < text.index("Game 2 is quick")
    assert all(answer in text for answer in channel.answers)
    assert "Proof of game 2" not in text and channel.table.game.board.pattern not in text
