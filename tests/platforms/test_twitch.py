"""Against a simulated Twitch, on a clock that skips every wait."""

import asyncio
import re

import pytest

from spinword.errors import Problem
from tests.support.chat.irc_loopback import bot, in_fast_time, keep_asking, warnings
from tests.support.chat.irc_players import BOARD, board_in, play
from tests.support.chat.irc_served import reach_first_round, sign_up
from tests.support.chat.twitch_loopback import TOKEN, Twitch, Viewer

pytestmark = pytest.mark.platforms


@pytest.fixture
async def twitch(host, caplog, monkeypatch):
    monkeypatch.setenv("SPINWORD_TWITCH_TOKEN", TOKEN)
    async with in_fast_time(Twitch(), caplog) as twitch:
        yield twitch


def busiest(times):
    return max(sum(began <= at < began + 30 for at in times) for began in times)


@pytest.mark.parametrize(
    ("rules", "moderator", "slow"),
    [("dollars", False, 0), ("satoshis", True, 0), ("quick", False, 5)],
)
async def test_a_whole_game_in_a_busy_chat_drops_no_line(host, twitch, rules, moderator, slow):
    twitch.moderator, twitch.slow = moderator, slow
    async with bot(host, twitch.config(rules=rules)):
        (room,), told = host.rooms_in_memory(), []
        room.subscribe(lambda update: told.extend(line.story for line in update.lines))
        crowd = twitch.viewers(*(f"fan{number}" for number in range(8)))
        asking = asyncio.create_task(keep_asking(crowd, "!help", "!score", "!buzz", "hype!"))
        await sign_up(*(players := twitch.viewers("Ann", "bob", "cy")))
        await play(twitch.heard, players)
        asking.cancel()

    game = " ".join(twitch.heard)
    assert twitch.dropped == []
    assert [story for story in told if story not in game] == []
    assert "wins the bonus round" in game
    assert not re.search("Time's up|clock beats", game)
    if not slow:
        assert busiest(twitch.times) > (20 if moderator else 15)


async def test_a_toss_up_is_paced_to_fit_with_every_tile_shown(host, twitch):
    async with bot(host, twitch.config()):
        await sign_up(*twitch.viewers("ann", "bob", "cy"))
        asking = asyncio.create_task(keep_asking(twitch.viewers("dee", "eve"), "!help", "!rules"))
        await asyncio.sleep(100)
        asking.cancel()
    ended = next(n for n, line in enumerate(twitch.heard) if re.search("t was |answer was", line))
    blanks = [board_in([line]).count("_") for line in twitch.heard[:ended] if BOARD.search(line)]
    assert blanks == list(range(blanks[0], 0, -1))
    assert twitch.dropped == []


async def test_thirty_channels_share_one_account_s_limits(host, twitch):
    names = [f"stream{number}" for number in range(30)]
    async with bot(host, twitch.config(*names), wait=False):
        await asyncio.sleep(70)
        for name in names:
            Viewer(twitch, "ann").say("!help", f"#{name}")
        await asyncio.sleep(70)
    assert (len(twitch.heard), twitch.dropped) == (30, [])


async def test_a_repeated_line_is_marked_in_the_rooms_language(host, twitch):
    async with bot(host, twitch.config().replace('"known"', '"standard"') + 'language = "es"'):
        ann, bob = twitch.viewers("ann", "bob")
        first = await ann.asks("!top", "nadie")
        assert await bob.asks("!top", "nadie") == f"{first} (otra vez)"


async def test_a_repeated_line_and_a_long_one_get_through(host, twitch, tmp_path):
    long = "éé " * 120
    lines = f'[rules]\nkeep = "{long}"\nbonus = "{long}end"'
    (tmp_path / "own.toml").write_text(lines, "utf-8")
    async with bot(host, twitch.config(rules="quick") + f'lines = "{tmp_path}/own.toml"'):
        ann, bob = twitch.viewers("ann", "bob")
        first = await ann.asks("!top", "Nobody")
        assert await bob.asks("!top", "Nobody") == f"{first} (again)"
        await ann.asks("!rules", "end$")
    assert twitch.dropped == []
    assert " ".join(twitch.heard).count("éé") == 240
    assert max(map(len, twitch.heard)) > 480


async def test_a_line_that_twitch_refuses_as_too_soon_is_sent_again(host, twitch):
    async with bot(host, twitch.config()):
        await reach_first_round(*(players := twitch.viewers("ann", "bob", "cy")))
        twitch.refusing = ["msg_ratelimit", "msg_slowmode"]
        said = await players[0].asks("!pass", "ann passes")
    assert twitch.dropped == [("msg_ratelimit", said), ("msg_slowmode", said)]


@pytest.mark.parametrize("digits", [12, 400])
async def test_a_slow_mode_that_cannot_be_real_is_passed_over(host, twitch, digits):
    async with bot(host, twitch.config()):
        twitch.tagged(f"slow={'9' * digits}", ":tmi.twitch.tv ROOMSTATE #stream")
        for viewer in twitch.viewers("ann", "bob"):
            assert await viewer.asks("!top", "Nobody")


async def test_the_game_waits_while_the_bot_is_timed_out(host, twitch, caplog):
    async with bot(host, twitch.config()):
        await reach_first_round(*(players := twitch.viewers("ann", "bob", "cy")))
        twitch.refusing = ["msg_timedout"] * 9
        players[0].say("!pass")
        await asyncio.sleep(200)
        await players[0].hears(r"bob.*!spin 1-24 \(30 s\)")
    assert not re.search("Time's up|clock beats", " ".join(twitch.heard))
    (said,) = warnings(caplog)
    assert "it is timed out, so make the bot a moderator" in said


async def test_a_seat_belongs_to_a_user_id_whatever_the_name(host, twitch):
    async with bot(host, twitch.config()):
        players = ann, _, _ = twitch.viewers("ann", "bob", "cy")
        await reach_first_round(*players)
        await Viewer(twitch, "ann", user_id=999).asks("!pass", "not in this game")
        renamed = Viewer(twitch, "Annabel", ann.user_id)
        await renamed.asks("!pass", "Annabel passes")


async def test_the_broadcaster_and_moderators_are_the_operators(host, twitch):
    async with bot(host, twitch.config()):
        await reach_first_round(*twitch.viewers("ann", "bob", "cy"))
        vip = Viewer(twitch, "dee", badges="vip/1,subscriber/12")
        await vip.asks("!pause", "dee: Only an operator")
        moderator = Viewer(twitch, "mod", badges="moderator/1")
        moderator.say("!stop", tags="source-room-id=8;")  # of another channel in a shared chat
        await moderator.asks("!sub cy @Dee", "cy's seat to dee")
        await Viewer(twitch, "stream", badges="broadcaster/1").asks("!pause", "paused the game")


async def test_a_streamer_whose_account_is_the_bot_s_is_still_heard(host, twitch):
    async with bot(host, twitch.config(nick="stream")):
        streamer = Viewer(twitch, "stream", badges="broadcaster/1")
        await sign_up(streamer, *twitch.viewers("bob", "cy"))
        streamer.say(await streamer.asks("!buzz", "Type your answer"))  # as if it were echoed
        await asyncio.sleep(5)
        await streamer.asks("my own guess", "No more guesses for stream")


async def test_replies_and_the_marks_of_chat_apps_are_understood(host, twitch):
    async with bot(host, twitch.config()):
        players = ann, bob, _ = twitch.viewers("ann", "bob", "cy")
        await reach_first_round(*players)
        ann.say("@wheelbot !pass", tags="reply-parent-msg-id=abc;")
        await ann.hears("ann passes")
        await bob.asks("!spin 12 \U000e0000\u034f", "bob spins 12")


async def test_a_wallet_is_never_repeated_in_full(host, twitch):
    async with bot(host, twitch.config()):
        await Viewer(twitch, "ann").asks("!wallet annie@pay.example.net", "could see that")
    assert twitch.heard[0].startswith("ann: Your prizes go to ann....net")
    assert "pay.example" not in " ".join(twitch.heard)


async def test_a_command_sent_with_me_counts_and_the_bot_knows_its_name(host, twitch):
    async with bot(host, twitch.config()):
        players = ann, bob, _ = twitch.viewers("ann", "bob", "cy")
        await reach_first_round(*players)
        await ann.asks("\x01ACTION !pass\x01", "ann passes")
        await bob.asks("wheelbot: spin 12", "bob spins 12")


async def test_it_reconnects_when_asked_until_the_token_has_expired(host, twitch):
    async with bot(host, twitch.config()) as running:
        await reach_first_round(*(players := twitch.viewers("ann", "bob", "cy")))
        twitch.send(":tmi.twitch.tv RECONNECT")
        await players[0].hears("And we're back")
        twitch.token = "a-newer-token"
        twitch.hang_up()
        with pytest.raises(Problem, match=r"was refused.*twitch login.*SPINWORD_TWITCH_TOKEN"):
            await asyncio.wait_for(running, 60)
    assert twitch.dropped == []
