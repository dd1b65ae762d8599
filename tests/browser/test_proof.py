"""What a browser keeps of a game, and what its replay page then claims."""

import json

import pytest
from playwright.sync_api import expect

from tests.fairness.games import covered_up, with_field
from tests.support.browser.tabs import installed_server

pytestmark = pytest.mark.browser

# The first puzzle never comes, so no test races the deal.
SETTINGS = """
[web]
rules = ["quick"]
packs = ["known"]
break_seconds = 60
"""
TICK = "matches what this browser was told, and its draws check out"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with installed_server(tmp_path_factory, SETTINGS) as server:
        yield server


def kept(tab):
    return json.loads(tab.page.evaluate("localStorage['spinword-seen']"))


def stop(owner):
    owner.page.once("dialog", lambda dialog: dialog.accept())
    owner.press("Menu")
    owner.press("Stop the game")
    expect(owner("h1")).to_have_text("Game abandoned")


def test_every_way_to_a_seat_adds_a_phrase_in_silence(new_tab, visit):
    ann = new_tab().open("/")
    ann.press("Make the room")
    referee = visit().connect(code := ann.code)
    bob, cy = (new_tab().join(code, name) for name in ("Bob", "Cy"))
    assert referee.phrases(3) == {kept(tab)[-1]["phrase"] for tab in (ann, bob, cy)}
    dee = new_tab().open(f"/rooms/{code}")
    dee.page.get_by_label("Your name").fill("Dee")
    dee.press("Join the next game")
    expect(dee(".seating")).to_contain_text("number 1 in the queue")
    assert "phrase" not in kept(dee)[-1]
    first = referee.view["game"]
    bob.page.reload()
    stop(ann)
    ann.press("Play again")
    referee.until(lambda view: view["game"] > first)
    assert referee.phrases(3) == {kept(tab)[-1]["phrase"] for tab in (dee, ann, bob)}
    for tab in (ann, bob, dee):
        expect(tab(".podium .name").first).to_have_text("Dee")
        expect(tab("#told")).to_be_empty()


def test_the_tick_is_only_for_the_record_that_this_browser_was_told(new_tab, visit, tmp_path):
    tab = new_tab().open("/")
    tab.press("Play now")
    referee = visit().connect(tab.code)
    referee.phrases(1)
    stop(tab)
    proof = referee.last("proof")
    expect(tab("#menu .commitment")).to_contain_text(proof["events_hash"])
    tab.page.get_by_role("link", name="Replay and proof").click()
    expect(tab("#verdict")).to_have_text(f"✓ This game {TICK}")
    expect(tab("#findings")).to_contain_text("own random phrase is mixed")
    expect(tab("#findings")).to_contain_text("Not checked: the money")
    expect(tab("#command")).to_contain_text(f"--events-hash {proof['events_hash']}")
    assert tab.violations() == []

    replay = tab.page.url
    assert proof in referee.visitor.get(f"{replay}/frames").json()
    record = referee.visitor.get(f"{replay}/record").json()
    forged = covered_up(with_field(record, 0, "terms", {"prize_ppm": 1}))
    twice = json.dumps(record).replace('"seat": 0', '"seat": 1, "seat": 0', 1)
    for text, encoding, verdict in (
        (json.dumps(record), "utf-8", f"✓ game.json {TICK}"),
        (json.dumps(forged), "utf-8", "✗ game.json does not check out"),
        (json.dumps(record), "utf-16", f"✓ game.json {TICK}"),
        (twice, "utf-8", "✗ game.json does not check out"),
    ):
        (tmp_path / "game.json").write_text(text, encoding)
        tab("#saved").set_input_files(tmp_path / "game.json")
        expect(tab("#verdict")).to_have_text(verdict)
        expect(tab("#saved")).to_have_value("")  # or a browser reports no second choice

    tab.page.route("**/record", lambda route: route.fulfill(json=forged))
    expect(tab.open(replay)("#verdict")).to_have_text("✗ This game does not check out")
    tab.page.unroute_all()

    stranger = new_tab().open(f"/rooms/{tab.code}")
    stranger.page.get_by_role("link", name="Replay and proof").click()
    expect(stranger("#verdict")).to_have_text("This game is only partly checked")
