import asyncio
import re
import signal
import subprocess

import pytest

from spinword.frontends.terminal import plain
from tests.support.hosting import answer_to, next_line
from tests.support.programs import SPINWORD, spinword, until
from tests.support.terminal import BONUS, ROUND, TOSS_UP, hurry, rule_file, seated


def test_piped_lines_wait_for_the_board_and_the_game_resumes(tmp_path):
    rules = rule_file(tmp_path, [ROUND], seats=1)
    first = spinword("play", "--rules", rules, input="\ufeff!spin 3\r\n!help\r\n!board")
    assert (first.returncode, first.stderr) == (0, "")
    assert "Player spins 3" in first.stdout
    assert "On your turn" in first.stdout
    assert "\x1b" not in first.stdout
    *_, board, goodbye = first.stdout.splitlines()
    assert "To resume it, run: spinword play --rules" in goodbye

    rules.unlink()  # the game holds its own rules
    again = spinword("play", "--spoken")
    assert again.stdout.startswith("Resuming your saved game of house with Player.")
    category, tiles = re.search(r"(.+?): (.*_)", board).groups()
    counts = re.search(rf"{re.escape(category)}: (\d+ blank.*)", again.stdout)[1]
    assert sum(map(int, re.findall(r"(\d+) blank", counts))) == tiles.count("_")
    assert "_" not in again.stdout
    assert "a consonant, Player" in again.stdout


@pytest.mark.parametrize("ending", ["ctrl-c", "closed output"])
def test_it_leaves_quietly(ending):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*SPINWORD, "play", "--players", "a,b,c"], text=True, **pipes) as game:
        assert any("Type !help" in line for line in game.stdout)
        if ending == "ctrl-c":
            game.send_signal(signal.SIGINT)
            assert "The game is saved" in game.stdout.read()
        else:
            game.stdout.close()
        assert (game.wait(60), game.stderr.read()) == (0, "")


@pytest.fixture
async def table(host, tmp_path, monkeypatch):
    """ann and bob at a toss-up. Typing gives what was printed in reply."""
    hurry(monkeypatch)
    typed, printed = asyncio.Queue(), []
    monkeypatch.setattr(plain, "_listen", lambda: typed)
    monkeypatch.setattr(plain, "say", lambda text: printed.append(text) or True)
    rules = rule_file(tmp_path, [TOSS_UP, ROUND, BONUS])
    async with seated(host, tmp_path, rules, "ann,bob", medium="chat") as game:
        task = asyncio.create_task(plain.PlainGame(game).run())
        await until(lambda: game.room.scene and any(game.scene.view.legal))

        async def type_(line):
            printed.clear()
            typed.put_nowait(line)
            typed.put_nowait("")
            await until(typed.empty)
            return " ".join(printed)

        yield game, type_
        typed.put_nowait("quit")
        await task


async def test_friends_play_a_whole_game_without_the_mark_and_then_another(table):
    game, type_ = table
    assert "Who was that?" in await type_("buzz")
    await type_("Bob: buzz")
    await type_(answer_to(game.scene.view.board))
    assert [seat.banked for seat in game.scene.view.seats] == [0, 1000]
    while await until(lambda: any(game.scene.view.legal) or not game.room.live):
        if not game.room.live:
            break
        _, line = next_line(game.scene.view)
        said = await type_({"!spin 7": "spin", "!pick H": "pick w2"}.get(line, line[1:]))
        assert "with a number" not in said
    assert "wins the bonus round" in said
    assert "Another game?" in said
    assert "Game 2 is house" in await type_("!wheel")


async def test_chatter_never_spoils_the_game_and_is_never_met_with_silence(table):
    game, type_ = table
    for line in ("stop", "leave", "pass the salt", "!dance"):
        assert "not a command" in await type_(line)
    assert "still on" in await type_("!wheel")
    assert "too long" in await type_("ann: !buzz " + "x" * 400)
    assert game.scene.view.legal == (("buzz",), ("buzz",))


async def test_a_line_as_long_as_the_puzzle_is_an_answer_whatever_it_begins_with(table):
    game, type_ = table
    await type_("ann: buzz")
    guess = "SPIN " + "X" * (game.scene.view.board.replace("&", "___").count("_") - 4)
    told = await type_(guess)
    assert "that's not it" in told
    assert "No more guesses for ann" in told
