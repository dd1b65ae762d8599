"""Debian 12 has Python 3.11.2, whose possessive groups go wrong: json_values.py says how."""

import re

from tests.support.programs import ROOT


def test_every_possessive_group_ends_with_a_choice_that_fails_at_once():
    source = "".join(file.read_text("utf-8") for file in ROOT.glob("src/**/*.py"))
    endings = re.findall(r"(.{5})\)[*+?]\+", source)
    assert set(endings) == {"|(?!)"}
