"""The manual's benchmarks still run, at sizes that say nothing of speed."""

import json
import runpy
import sys
import time

import pytest

from tests.support.programs import ROOT

BENCHMARKS = ROOT / "benchmarks"
LATE_IN_A_MONTH_NS = 1_806_192_000 * 10**9  # 28 March 2027, so that the month's table has players


@pytest.fixture
def printed(monkeypatch, capsys):
    def printed(name, *arguments):
        monkeypatch.syspath_prepend(BENCHMARKS)
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        try:
            runpy.run_path(str(BENCHMARKS / name), run_name="__main__")
        except SystemExit as ended:
            if ended.code:
                raise
        return capsys.readouterr().out.splitlines()

    return printed


def test_a_filled_database_answers_for_its_league(printed, monkeypatch):
    monkeypatch.setattr(time, "time_ns", lambda: LATE_IN_A_MONTH_NS)
    figures = json.loads(printed("league.py", "--games", "600")[-1])
    assert figures["games"] == 600
    assert 100 < figures["players"] <= 120


def test_the_reserve_is_held_against_a_game(printed):
    quick = json.loads(printed("reserve.py", "quick", "--games", "1")[-1])["rule_sets"]["quick"]
    assert 0 < quick["most"] <= quick["reserve"]


def test_a_crowds_scoring_has_a_column_for_each_size(printed):
    heading, _, *rows, _, _ = printed("crowd.py", "--puzzles", "1")
    assert heading == "| Viewers | 3 | 30 | 3,000 |"
    assert {row.count("|") for row in rows} == {5}


def test_an_import_is_timed_in_both_formats(printed):
    figures = json.loads(printed("importing.py", "20")[-1])
    assert figures.keys() == {"rows", "csv_seconds", "xlsx_seconds"}


def test_the_trials_of_scale_load(printed):
    assert json.loads(printed("scale.py", "help", "--size", "2")[-1]).keys() == {"help"}
