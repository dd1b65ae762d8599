# ruff: noqa: E402
import gc
import os
import shlex
import sys
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

gc.set_threshold(50_000, 20, 100)  # as Spinword itself does

# Before they are imported, so that a helper's assertion shows its values as a test's does.
pytest.register_assert_rewrite("tests.support", "tests.faults.cluster", "tests.browser_engines")

from spinword.cli.app import app
from tests.support import thrift
from tests.support.forks.lending import lend
from tests.support.forks.workers import fork_workers
from tests.support.hosting import open_host, ready_made
from tests.support.memory import keep_temporary_files_in_memory
from tests.support.postgres import Postgres
from tests.support.programs import ROOT, USUAL_PATH
from tests.support.seeds import next_seed
from tests.support.virtual_time import Loop

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# These take longest, so they start first and the run does not end with one worker waiting alone.
# Those that mostly wait come between those that mostly compute.
SLOWEST = (
    "browser/test_whole_games",
    "browser/test_languages",
    "browser/test_pages",
    "faults/test_several_machines",
    "faults/test_upkeep",
    "bots/test_simulation",
    "browser/test_staging",
    "faults/test_outages",
    "game/test_properties",
    "faults/",
    "test_real_lnbits",
    "test_twitch_tokens",
    "web/operating/test_operator.py",
    "irc/test_flood_limits",
    "browser/",
    "browser_engines/",
    "irc/test_people",
    "audit/",
    "irc/test_logging_in",
    "bots/",
    "irc/",
    "platforms/",
    "web/",
    "terminal/",
    "cli/",
    "store/",
)


# `--quick` leaves out the tests with these markers, fixtures or starts of their ids.
NOT_QUICK_MARKERS = {"slow", "browser", "irc", "postgres"}
NOT_QUICK_FIXTURES = {"browser", "harness", "inspircd", "ngircd", "postgres"}
NOT_QUICK_FIXTURES |= {"cluster", "own_server", "shared_server"}
NOT_QUICK = (
    # They need a system program.
    "tests/benchmarks/",
    "tests/browser",
    "tests/cli/test_installing.py",
    "tests/fairness/test_browser_proof.py",
    "tests/payouts/test_real_lnbits",
    "tests/terminal/test_real_terminal.py",
    # They start Spinword again and again.
    "tests/cli/test_settings.py::test_serve_",
    "tests/faults/",
    "tests/host/test_erasure.py",
    "tests/host/test_prize_puzzles.py",
    "tests/payouts/test_restoring.py",
    "tests/platforms/test_twitch_served.py",
    "tests/terminal/test_plain.py",
    # They play many games, or make many payments.
    "tests/bots/test_any_game.py",
    "tests/bots/test_simulation.py",
    "tests/game/test_properties.py",
    "tests/payouts/test_bad_replies.py",
    "tests/platforms/test_discord_games.py",
    "tests/platforms/test_discord_gatherings.py",
    "tests/platforms/test_discord_rooms.py",
    "tests/platforms/test_twitch_crowds.py",
    "tests/platforms/test_twitch_tokens.py",
    "tests/game/test_rehearsals.py",
    "tests/host/gatherings/test_tournaments.py",
    "tests/irc/test_flood_limits.py",
    "tests/irc/test_gatherings.py",
    "tests/payouts/test_commands.py",
)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only quick tests that need no program")


def pytest_configure():
    keep_temporary_files_in_memory()
    lend()  # before there are workers, so that they share


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes(specs):
    """The workers are forks too, or each would spend seconds on the same imports."""
    for spec in specs:
        spec.python = shlex.join([sys.executable, str(ROOT / "tests/support/forks/as_python.py")])


def _is_quick(item):
    return (
        NOT_QUICK_MARKERS.isdisjoint(marker.name for marker in item.iter_markers())
        and NOT_QUICK_FIXTURES.isdisjoint(item.fixturenames)
        and not item.nodeid.startswith(NOT_QUICK)
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        config.hook.pytest_deselected(items=[item for item in items if not _is_quick(item)])
        items[:] = filter(_is_quick, items)

    def place(item):
        return next((i for i, slow in enumerate(SLOWEST) if slow in item.nodeid), len(SLOWEST))

    items.sort(key=place)


def pytest_collection_finish():
    gc.freeze()  # what is loaded by now stays to the end


def pytest_asyncio_loop_factories():
    return {"loop": Loop}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"With CI=true a skip is a failure: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def thrifty():
    with pytest.MonkeyPatch.context() as patch:
        thrift.read_public_certificates_once(patch)
        thrift.look_for_sniffio_once(patch)
        thrift.migrate_new_files_once(patch)
        thrift.rehearse_without_migrating(patch)
        thrift.build_commands_once(patch)
        thrift.compile_statements_once(patch)
        fork_workers(USUAL_PATH, patch.setattr)
        yield


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test ever touches the games of whoever runs it."""
    monkeypatch.setenv("SPINWORD_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("SPINWORD_CONFIG", raising=False)


@pytest.fixture(autouse=True)
def seeded_hosts(monkeypatch):
    monkeypatch.setattr("spinword.host.node.SystemRandom", lambda: Random(next_seed()))


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in this process, in an empty folder. Returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.fixture
async def host(tmp_path):
    """A real host on SQLite, with the pack `known`."""
    async with open_host(tmp_path / "data") as host:
        yield host


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.postgres)])
def where(request, tmp_path):
    """A database of each kind with empty tables, as the `database` setting takes it."""
    if request.param == "sqlite":
        yield f"sqlite:///{ready_made(tmp_path / 'data')}"
    else:
        with request.getfixturevalue("postgres").ready_made() as url:
            yield url
