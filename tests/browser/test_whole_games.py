"""Three phones and a big screen play each rule set as it is shipped."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.players import expect_to_show, play
from tests.support.browser.tabs import TV, installed_server

pytestmark = pytest.mark.browser

NAMES = ["Ann", "Bob", "Cy"]
SETTINGS = """
[web]
packs = ["known"]
break_seconds = 0
messages_per_second = 1000
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with installed_server(tmp_path_factory, SETTINGS) as server:
        yield server


def has_money(view):
    return view["stage"] == "round" and any(seat.get("round_money") for seat in view["seats"])


@pytest.mark.parametrize("rules", ["dollars", "satoshis", "quick"])
def test_to_the_end_through_a_reload_and_a_restart(rules, server, new_tab, visit):
    ann = new_tab().open("/")
    ann.page.get_by_label("Your name").fill("Ann")
    ann(f"[name=rules][value={rules}]").check()
    ann.press("Make the room")
    code = ann.code
    screen = new_tab(TV).open(f"/rooms/{code}/screen")
    expect(screen(".invitation .title")).to_have_text(code)
    players = [ann, *(new_tab().join(code, name) for name in NAMES[1:])]
    everyone = [*players, screen]
    referee = visit().connect(code)
    assert referee.last("game")["rules"]["name"] == rules

    view = play(players, referee, has_money)
    playing = players[view["control"]]
    playing.page.reload()
    expect(playing(".podium", has_text="Your turn")).to_contain_text(NAMES[view["control"]])
    expect_to_show(playing, view)

    view = play(players, referee, lambda view: view["question"] == "bonus-letters")
    assert [tab.complaints for tab in everyone] == [[]] * 4
    server.kill()
    for tab in everyone:
        expect(tab(".trouble")).to_contain_text("Reconnecting")
    expect(players[view["control"]](".moves")).to_be_hidden()
    ann("[data-wish='queue close']").dispatch_event("click")
    expect(ann("#told")).to_contain_text("was not sent")
    server.start()
    for tab in everyone:
        expect(tab(".trouble")).to_be_empty()
        expect_to_show(tab, view)
        tab.excuse(rf"WebSocket connection to 'ws://127.0.0.1:{server.port}/\S+ failed")

    view = play(players, visit().connect(code))
    assert view["stage"] == "over"
    assert "_" not in view["board"]
    for tab in everyone:
        expect(tab("segment-card .title")).to_have_text(NAMES[view["winner"]])
        expect_to_show(tab, view)
    ann.press("Play again")
    expect(screen(".podium .name")).to_have_text(NAMES)
    expect(screen("segment-card .title")).not_to_have_text(NAMES[view["winner"]])
