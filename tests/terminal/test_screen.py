import time
from contextlib import asynccontextmanager

import pytest
from textual import events

from spinword.frontends.terminal.screen import app as screen
from spinword.frontends.terminal.screen.app import GameApp
from spinword.game.state import Question
from tests.support.hosting import answer_to
from tests.support.programs import until
from tests.support.terminal import BONUS, ROUND, TOSS_UP, hurry, rule_file, seated


class Player:
    """Sees only the screen's text, and acts only by key and mouse."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def view(self):
        return self.app.game.scene.view

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    async def sees(self, words):
        await until(lambda: words in "\n".join(self.rows), 20)

    async def presses(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.pilot.pause()

    async def clicks(self, words, below=0):
        await self.sees(words)
        y, row = next((y, row) for y, row in enumerate(self.rows) if words in row and y >= below)
        await self.pilot.click(offset=(row.index(words) + len(words) // 2, y))

    async def answers(self):
        await self.sees("Enter  Answer")
        await self.presses(*answer_to(self.view.board).lower().replace(" ", ""), "enter")

    def hidden(self, among):
        pairs = zip(answer_to(self.view.board), self.view.board, strict=True)
        return next(letter for letter, tile in pairs if tile == "_" and letter in among)


CONSONANTS = "BCDFGHJKLMNPQRSTVWXYZ"


@pytest.fixture
def playing(host, tmp_path, monkeypatch):
    hurry(monkeypatch)
    monkeypatch.setattr(
        screen.Timeline,
        "advance",
        lambda self, now, real=screen.Timeline.advance: real(self, now + 10**6),
    )

    @asynccontextmanager
    async def play(segments, players="ann,bob", size=(80, 24), language="", **rules):
        path = rule_file(tmp_path, segments, **rules)
        async with (
            seated(host, tmp_path, path, players, language=language) as game,
            GameApp(game).run_test(size=size) as pilot,
        ):
            yield Player(pilot)

    return play


async def test_a_step_back_of_the_wall_clock_does_not_freeze_the_screen(playing, monkeypatch):
    async with playing([TOSS_UP]) as player:
        await player.sees("buzzer: 2")
        await player.presses("2")
        await player.sees("Enter  Answer")
        await player.presses(*answer_to(player.view.board).lower().replace(" ", ""))
        player.app.timeline.advance = lambda now: None  # the answer's pictures are still to come
        await player.presses("enter")
        await until(lambda: not player.app.game.room.live)
        monkeypatch.setattr(time, "time_ns", lambda real=time.time_ns: real() - 3600 * 10**9)
        del player.app.timeline.advance
        await player.sees("Another game?")


async def test_a_whole_game_by_keyboard_and_then_another(playing):
    async with playing([TOSS_UP, ROUND, BONUS], wedges=[400] * 6) as player:
        await player.sees("buzzer: 2")
        await player.presses("2", "1")  # ann's buzzer comes late, and is no part of bob's answer
        await player.answers()
        await player.sees("Space  Spin")
        assert "Buy" not in "".join(player.rows)
        await player.presses("a")
        await player.sees("can't buy a vowel")
        await player.presses("4", "space")
        await player.sees("ann spins 4")
        letter = player.hidden(CONSONANTS)
        await player.presses(letter.lower())
        await player.sees("AEIOU  Buy 250")
        await player.presses(letter)
        await player.sees(f"{letter} has been called already")
        before = player.view.seats[0].round_money
        await player.presses(player.hidden("AEIOU"))
        await until(lambda: player.view.seats[0].round_money == before - 250)
        await player.presses("tab")
        await player.sees("▶ bob")
        await player.presses("enter")
        await player.answers()
        await player.sees("press 3")
        await player.sees("1-3  Pick")
        await player.presses("3")
        await player.sees("choose 3 consonants and 1 vowel.")
        await player.presses(*"rcdmbxa", "enter")  # R is free, and B and X are too many
        await until(lambda: player.view.called == "RSTLNECDMA")
        await player.sees("as many answers as you like!")
        await player.presses("x", "enter")
        await player.answers()
        await player.sees("Another game?")
        assert all(f"{amount},000 sats" in "".join(player.rows) for amount in (7, 8, 9))
        await player.presses("enter")
        await until(lambda: player.view.game == 2 and len(player.view.seats) == 2)


async def test_a_russian_game_shows_every_letter_and_takes_no_doubtful_latin_key(playing):
    async with playing([ROUND], language="ru", wedges=[400] * 6) as player:
        await player.sees("А Б В Г Д Е Ж З И Й К Л М Н О П Р С Т У Ф Х Ц Ч Ш Щ Ъ Ы Ь Э Ю Я")
        await player.presses("space")
        await until(lambda: player.view.question is Question.CONSONANT)
        await player.sees("Б-Ь")
        await player.presses("c")
        assert player.app.keyboard.note.startswith(("C", "«C"))
        await player.presses("щ")
        await until(lambda: player.view.called == "Щ")


async def test_the_mouse_buzzes_spins_calls_and_picks(playing):
    async with playing([TOSS_UP, ROUND, BONUS], "ann", (120, 36), seats=1) as player:
        await player.clicks("Space  Buzz")
        await player.sees("Enter  Answer")
        player.app.post_message(events.Paste(answer_to(player.view.board) + "\n"))
        await player.clicks("Enter  Answer")
        await player.clicks("Space  Spin")
        await player.sees("Call a consonant")
        letter = player.hidden(CONSONANTS)
        await player.clicks(f" {letter} ", below=player.app.panels["letters"].region.y)
        await until(lambda: player.view.called == letter)
        await player.clicks("Enter  Solve")
        await player.answers()
        await player.clicks("press 2")
        await until(lambda: player.view.envelope == 1)


async def test_a_pause_hides_the_board_and_a_game_left_paused_resumes(playing):
    async with playing([ROUND]) as player:
        await player.sees("Space  Spin")
        board = player.view.board
        await player.presses("escape")
        await player.sees("PAUSED")
        assert "_" not in "".join(player.rows)
        assert player.view.deadline is None
    async with playing([ROUND]) as player:
        await player.sees("Resuming your saved game of house with ann and bob.")
        await player.sees("Space  Spin")
        assert (player.view.board, player.view.question) == (board, Question.ACTION)


async def test_six_friends_each_have_a_buzzer_and_names_are_never_markup(playing):
    async with playing([TOSS_UP], "[b]a[/],[/x],李雷,d,e,f", seats=6) as player:
        await player.sees("buzzer: 6")
        assert any("[b]a[/]" in row and "[/x]" in row and "李雷" in row for row in player.rows)
        await player.presses("6")
        await player.sees("What's your answer, f?")
        for size in ((40, 12), (12, 5), (200, 60)):
            await player.pilot.resize_terminal(*size)
            await player.sees("SPINWORD" if size[0] > 20 else "")
            assert len(player.rows) == size[1]
