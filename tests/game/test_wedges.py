"""A wedge is one place, and every screen draws it from its look."""

import re
from string import Formatter

import pytest

from spinword.game.events import STORED
from spinword.game.rules.schema import WheelRules
from spinword.game.wedges import WEDGES
from spinword.show.catalogue import load_catalogue
from tests.support.programs import ROOT

SOURCE = ROOT / "src/spinword"
# "prize" alone is also what a player is paid.
SPELLINGS = {
    "prize": r'prize.?(taken|name|worth|wedge)|(== |\.count\()"prize"|"prize" in|seat\.prize\b'
    r"|wedges\.prize|\|prize\b|^ *&?\.prize\b",
    "express": "express(?!ion)",
}


def naming(wedge, *patterns):
    spelled = re.compile(SPELLINGS.get(wedge, wedge.replace("-", ".?")), re.I | re.M)
    paths = [path for pattern in patterns for path in SOURCE.rglob(pattern)]
    return {p.relative_to(SOURCE).as_posix() for p in paths if spelled.search(p.read_text("utf-8"))}


@pytest.mark.parametrize("wedge", WEDGES)
def test_a_wedge_is_named_in_at_most_eight_python_files_and_in_no_script_or_style(wedge):
    files = naming(wedge, "*.py")
    assert {f"game/wedges/{wedge.replace('-', '_')}.py", "audit/rounds.py"} <= files
    assert len(files) <= 8, sorted(files)
    # The page's verifier cannot take the server's word for a wedge's draw or its events' format.
    verifier = {f"frontends/web/static/js/proof/{file}.js" for file in ("draws", "format")}
    assert naming(wedge, "*.js", "*.css") <= verifier


@pytest.mark.parametrize("name", WEDGES)
def test_a_wedge_has_its_lines_and_its_moments_use_only_fields_that_exist(name):
    wedge, key = WEDGES[name], name.replace("-", "_")
    prompts = {f"prompt.{question.replace('-', '_')}" for question, _ in wedge.offers}
    assert {f"wedge.{key}", f"spin.{key}", *prompts} <= load_catalogue().keys()
    events = {kind.__struct_config__.tag: kind for kind in STORED if kind in wedge.public}
    for moment in wedge.look.moments:
        texts = [moment.banner, *(card.title + card.above + card.note for card in moment.cards)]
        used = {field for text in texts for _, field, _, _ in Formatter().parse(text)}
        known = {*events[moment.event].__struct_fields__, *WheelRules.__struct_fields__, "name"}
        assert {moment.when, *used} - {"", None} <= known
