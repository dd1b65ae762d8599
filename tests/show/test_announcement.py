from msgspec.structs import replace

from spinword.game.state import Terms
from spinword.host.room.announcer import tell
from spinword.host.room.table import Table
from spinword.rule_files import load_rules
from spinword.show import answers
from spinword.show.catalogue import load_catalogue


def test_a_rule_set_with_no_summary_leaves_no_gap():
    rules, lines = replace(load_rules("quick"), summary=""), load_catalogue()
    table, first = Table.announce(1, bytes(32), rules, Terms(), [], 0)
    told = tell(table, first, {}, lines, chat=True).lines[0].text
    assert told.startswith("Game 1 is quick! It's a practice game")
    assert "  " not in " ".join(answers.rules_of(rules, lines))
