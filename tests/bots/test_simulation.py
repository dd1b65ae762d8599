import json

import pytest
from typer.testing import CliRunner

from spinword import fairness
from spinword.cli.simulate import app
from spinword.errors import Problem
from spinword.game import events as e
from spinword.rule_files import FOLDER, load_rules
from spinword.simulation.games import line_up, simulate
from spinword.simulation.report import Spread, report
from tests.support.programs import spinword

QUICK = load_rules("quick")


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture(scope="module")
def games():
    return list(simulate(QUICK, ("hard", "normal", "easy"), 90, "1"))


def test_hard_wins_most_and_easy_least(games):
    hard, normal, easy = report("quick", ("hard", "normal", "easy"), games).wins
    assert hard > normal > easy
    assert hard + normal + easy == 90


def test_hard_wins_well_over_half_against_two_easy():
    levels = ("easy", "hard", "easy")
    assert report("quick", levels, simulate(QUICK, levels, 40, "1")).wins[1] >= 28


@pytest.mark.slow
@pytest.mark.parametrize("language", ["es", "de", "fr", "ru"])
def test_hard_beats_two_easy_in_other_languages(language):
    options = ("--rules", "dollars", "--games", 12, "--players", "hard,easy,easy", "--json")
    found = json.loads(run("--language", language, *options))
    assert found["wins"][0] >= 8
    assert found["solved"][0] > 0.45 * found["puzzles"]


def test_the_solve_rate_leaves_out_the_bonus_round(games):
    one = [played for played in games if played.game.bonus_won][:1]
    found = report("quick", ("hard", "normal", "easy"), one)
    assert found.puzzles == sum(found.solved) == 3


def test_the_players_take_turns_at_each_seat(games):
    assert [played.game.seats[0].computer for played in games[:4]] == [
        "hard",
        "normal",
        "easy",
        "hard",
    ]


def test_no_puzzle_comes_twice_and_no_clock_runs_out(games):
    events = [event for played in games for entry in played.entries for event in entry.events]
    answers = [event.puzzle.answer for event in events if isinstance(event, e.Dealt)]
    assert len(set(answers)) == len(answers) >= 4 * len(games)
    assert not any(isinstance(event, e.TimedOut) for event in events)


def test_a_spread_gives_values_that_occurred_and_a_rounded_mean():
    assert Spread.of([10, 9, 8, 7, 6, 5, 4, 3, 2, 106]) == Spread(2, 6, 16, 10, 106)
    assert Spread.of([7]) == Spread(7, 7, 7, 7, 7)


def test_the_records_hold_the_prizes_that_are_reported(tmp_path):
    folder = tmp_path / "new" / "records"
    found = json.loads(run("--rules", "satoshis", "--games", 3, "--records", folder, "--json"))
    records = [json.loads(path.read_bytes()) for path in sorted(folder.iterdir())]
    assert [record["game"] for record in records] == [1, 2, 3]
    assert found["games"] == sum(found["wins"]) == 3
    total = sum(sum(record["events"][-1]["prizes"]) for record in records)
    assert found["mean_prize_sats"] == round(total / 3) > 0
    for record in records:
        assert fairness.commitment_to(bytes.fromhex(record["seed"])) == record["commitment"]


def test_a_seed_gives_the_same_output_in_another_process_and_another_seed_does_not():
    arguments = ("--rules", "dollars", "--games", 3, "--seed")
    elsewhere = spinword("simulate", *arguments, 7)
    assert elsewhere.stderr == ""
    assert elsewhere.stdout == run(*arguments, 7) != run(*arguments, 8)


def test_a_rule_file_gets_a_player_for_each_of_its_seats(tmp_path):
    path = tmp_path / "five.toml"
    path.write_text((FOLDER / "quick.toml").read_text("utf-8").replace("seats = 3", "seats = 5"))
    found = json.loads(run("--rules", path, "--games", 1, "--json"))
    assert found["players"] == ["hard", "normal", "easy", "hard", "normal"]
    assert len(found["wins"]) == 5


def test_levels_may_be_typed_loosely():
    assert line_up("Easy, HARD easy", QUICK) == ("easy", "hard", "easy")


@pytest.mark.parametrize(
    ("named", "told"),
    [("hard,easy", "names 2, but quick seats 3"), ("", "names 0"), ("hard,x,easy", "no level 'x'")],
)
def test_a_wrong_line_up_is_explained(named, told):
    with pytest.raises(Problem, match=told):
        line_up(named, QUICK)


def test_a_records_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Problem, match="name another folder"):
        run("--games", 1, "--records", tmp_path / "file")


def test_earlier_records_are_never_overwritten(tmp_path):
    (earlier := tmp_path / "simulated-0002.json").write_text("mine")
    with pytest.raises(Problem, match="has records already"):
        run("--games", 2, "--records", tmp_path)
    assert (list(tmp_path.iterdir()), earlier.read_text()) == ([earlier], "mine")
