"""`spinword play` in tmux: real keys, a real screen, and a shell to come back to."""

import os
import re
import shlex
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.hosting import answer_to, stock_folder
from tests.support.programs import SPINWORD, need, wait_until
from tests.support.terminal import ROUND, rule_file


class Terminal:
    def __init__(self, socket):
        self._tmux = [need("tmux"), "-u", "-f", os.devnull, "-S", socket]
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "sh")

    def tmux(self, *arguments):
        done = subprocess.run([*self._tmux, *arguments], capture_output=True, check=True)
        return done.stdout.decode()

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def enter(self, line):
        self.press("-l", line)
        self.press("Enter")

    def play(self, *arguments, then=""):
        command = shlex.join([*SPINWORD, "play", *map(str, arguments)])
        self.enter(f'clear; sh -c \'echo $$ > "$SPINWORD_DATA/pid"; exec "$@"\' - {command} {then}')

    def sees(self, pattern):
        def found():
            self.screen = self.tmux("capture-pane", "-p", "-J")
            return re.search(pattern, self.screen)

        try:
            return wait_until(found)
        except AssertionError:
            pytest.fail(f"{pattern!r} never showed:\n{self.screen}")

    def is_back_to_normal(self):
        return (
            self.tmux("display", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}") == "001\n"
        )


@pytest.fixture
def terminal(tmp_path):
    stock_folder(tmp_path / "data")
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        terminal = Terminal(Path(folder) / "tmux")
        yield terminal
        terminal.tmux("kill-server")


def test_a_game_outlasts_quitting_and_a_kill_and_is_won_line_by_line(terminal, tmp_path):
    rules = rule_file(tmp_path, [ROUND], wedges=[400] * 6)
    terminal.play("--rules", rules, "--players", "ann,bob", "--pack", "known")
    terminal.sees("Space  Spin")
    terminal.press("Tab")
    terminal.sees("(?s)▶ bob.*Space  Spin")
    terminal.press("C-q")
    terminal.sees("The game is saved")
    assert terminal.is_back_to_normal()

    terminal.play()
    terminal.sees("(?s)▶ bob.*Resuming your saved game of house with ann and bob.*Space  Spin")
    terminal.press("5", "Space")
    terminal.sees("bob spins 5…")
    os.kill(int((tmp_path / "data" / "pid").read_text()), signal.SIGKILL)
    terminal.tmux("respawn-pane", "-k", "sh")

    terminal.play("--plain")
    terminal.sees("a consonant, bob")
    tiles = terminal.sees(r": (_[_ /&]+)")[1]
    answer = answer_to(tiles.replace(" ", "").replace("/", " "))
    letter = next(letter for letter in answer if letter.isalpha() and letter not in "AEIOU")
    terminal.enter(letter.lower())
    terminal.enter(f"solve {answer.lower()}")
    terminal.sees(rf"(?s)bob (\w+ )*{400 * answer.count(letter):,} sats.*Another game\?")
    terminal.press("C-d")
    terminal.sees("Thanks for playing!")


def test_with_errors_sent_to_a_file_the_game_is_still_seen(terminal, tmp_path):
    terminal.play("--players", "a,b,c", then=f"2> {shlex.quote(str(tmp_path / 'errors'))}")
    terminal.sees("Type !help")
    terminal.press("C-c")
    terminal.sees("The game is saved")
    assert (tmp_path / "errors").read_text() == ""


def test_sigterm_saves_the_game_and_gives_the_terminal_back(terminal, tmp_path):
    rules = rule_file(tmp_path, [ROUND])
    terminal.play("--rules", rules, "--players", "ann,bob", then="; echo status $?")
    terminal.sees("Space  Spin")
    os.kill(int((tmp_path / "data" / "pid").read_text()), signal.SIGTERM)
    terminal.sees("(?s)The game is saved.*status 0")
    assert terminal.is_back_to_normal()
