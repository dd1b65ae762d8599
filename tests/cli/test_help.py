import shlex
import subprocess
import sys

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from spinword.cli.app import app

ROOT = get_command(app)


def commands(command=ROOT, path=("spinword",)):
    yield " ".join(path), command
    for name, below in getattr(command, "commands", {}).items():
        yield from commands(below, (*path, name))


COMMANDS = dict(commands())


@pytest.mark.parametrize("path", COMMANDS)
def test_every_command_has_an_example_with_flags_that_it_takes(path):
    _, found, example = COMMANDS[path].help.partition("Example: ")
    assert found
    words = shlex.split(example.partition("\n")[0])
    words = words[words.index("spinword") :]
    assert " ".join(words).startswith(path)
    meant = COMMANDS[max((each for each in COMMANDS if " ".join(words).startswith(each)), key=len)]
    taken = {flag for parameter in meant.params for flag in parameter.opts}
    assert {word for word in words if word.startswith("--")} <= taken


@pytest.mark.parametrize("path", [path for path in COMMANDS if hasattr(COMMANDS[path], "commands")])
def test_no_summary_is_cut_short_in_80_columns(path):
    listed = CliRunner().invoke(app, [*path.split()[1:], "--help"], terminal_width=78).output
    _, found, summaries = listed.partition("Commands:")
    assert found and "..." not in summaries


def test_help_loads_none_of_the_heavy_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "spinword", "--help"]
    done = subprocess.run(command, capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"sqlalchemy", "fastapi", "textual", "rich", "httpx", "discord", "asyncio"}
