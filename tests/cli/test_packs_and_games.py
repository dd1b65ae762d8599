import asyncio
import json
from contextlib import closing
from pathlib import Path

import pytest

from spinword.errors import Problem
from spinword.store import invitations
from spinword.store.db.database import FILE_NAME, Database
from tests.support.hosting import Channel, open_host

FILE = "category,answer\nThing,Garden hose\nPhrase,Mind the gap\nThing,GARDEN HOSE\nPlace,123\n"


@pytest.fixture
def friday(run):
    Path("friday.csv").write_text(FILE)
    return "puzzles", "import", "friday.csv", "--pack", "friday"


def packs(run):
    return {row["pack"]: row["puzzles"] for row in json.loads(run("puzzles", "list", "--json"))}


def test_an_import_reports_each_row_and_adds_nothing_twice(run, friday):
    assert "Would add 2 puzzles" in run(*friday, "--dry-run")
    assert "friday" not in packs(run)
    report = run(*friday)
    assert "Rejected line 5" in report
    assert "Duplicate on line 4" in report
    assert "Added 2 puzzles to friday: 1 duplicate, 1 rejected." in report
    assert json.loads(run(*friday, "--json"))["added"] == 0
    assert packs(run)["friday"] == 2


def test_an_export_imports_back_unchanged(run, friday):
    run(*friday)
    exported = run("puzzles", "export", "--pack", "friday")
    assert exported.splitlines() == ["category,answer", "Thing,GARDEN HOSE", "Phrase,MIND THE GAP"]
    Path("again.csv").write_text(exported)
    run("puzzles", "import", "again.csv", "--pack", "again")
    assert run("puzzles", "export", "--pack", "again") == exported


def test_a_puzzle_or_a_pack_can_be_removed(run, friday):
    run(*friday)
    run("puzzles", "remove", "--pack", "friday", "garden  hose")
    assert packs(run)["friday"] == 1
    run("puzzles", "remove", "--pack", "friday")
    assert "friday" not in packs(run)
    with pytest.raises(Problem, match="friday"):
        run("puzzles", "export", "--pack", "friday")


@pytest.fixture
def secret(tmp_path):
    """Game 1 is finished, and game 2 is in its first toss-up, whose answer this is."""

    async def play():
        async with open_host(tmp_path / "data") as host:
            channel = await Channel.open(host)
            await channel.begin()
            await channel.play()
            await channel.begin()
            await channel.play(stop=lambda view: True)
            return channel.table.game.board.puzzle.answer

    return asyncio.run(play())


def test_old_games_can_be_read_but_a_live_one_keeps_its_secrets(run, secret):
    live, over = json.loads(run("games", "list", "--json"))
    assert (live["status"], over["status"], over["players"]) == (
        "live",
        "over",
        ["ann", "bob", "cy"],
    )
    assert "mBTC" in run("games", "show", 1)
    Path("1.json").write_text(run("games", "export", 1), "utf-8")
    run("verify", "1.json")
    assert secret not in run("games", "show", 2)
    with pytest.raises(Problem):
        run("games", "export", 2)
    with pytest.raises(Problem, match="99"):
        run("games", "show", 99)


async def stop_game(tmp_path):
    async with open_host(tmp_path / "data") as host:
        await (await Channel.open(host)).say("op", "!stop")


def test_an_erased_player_leaves_the_games_and_the_record_stands(run, secret, tmp_path):
    record = run("games", "export", 1)
    (ann,) = json.loads(run("players", "find", "ANN", "--json"))
    with pytest.raises(Problem, match="seat in game 2"):
        run("players", "erase", ann["id"])
    asyncio.run(stop_game(tmp_path))
    run("players", "erase", ann["id"])
    assert json.loads(run("players", "find", "ann", "--json")) == []
    assert json.loads(run("games", "list", "--json"))[1]["players"] == ["(erased)", "bob", "cy"]
    assert json.loads(run("games", "export", 1))["events"] == json.loads(record)["events"]


def test_an_invited_guest_who_is_unpaid_is_erased_only_on_purpose(run, secret, tmp_path):
    asyncio.run(stop_game(tmp_path))
    (ann,) = json.loads(run("players", "find", "ann", "--json"))
    with closing(Database(tmp_path / "data" / FILE_NAME)) as database, database.write() as writing:
        invitations.add(writing, invitations.Invitation(ann["id"], 1, "ann", "link", 0))
    run("prizes", "correct", "ann", "--add", 2000, "--reason", "won")
    with pytest.raises(Problem, match="owed 2,000 sats"):
        run("players", "erase", ann["id"])
    assert json.loads(run("players", "find", "ann", "--json")) == [ann]
    run("players", "erase", ann["id"], "--anyway")
    assert json.loads(run("players", "find", "ann", "--json")) == []
