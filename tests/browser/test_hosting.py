"""A host with one screen, their own phone, and a team's buzzer."""

import pytest
from playwright.sync_api import expect

from tests.support.browser.tabs import installed_server

pytestmark = pytest.mark.browser

PROJECTOR = {"width": 1024, "height": 768}
SETTINGS = '[web]\nrules = ["party"]\npacks = ["known"]\nmessages_per_second = 1000\n'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with installed_server(tmp_path_factory, SETTINGS) as server:
        yield server


def asks(tab, question):
    expect(tab(".desk")).to_have_attribute("data-question", question)


def test_a_game_by_keys_taps_and_a_buzzer_outlasts_a_crash_and_checks_out(server, new_tab):
    ann = new_tab(PROJECTOR)
    made = ann.context.request.post("/api/rooms", data={"name": "Ann", "kind": "hosted"})
    room, keys = f"/rooms/{made.json()['code']}", ann.page.keyboard
    asks(ann.open(room), "deal")
    phone = new_tab().open(ann("#secret-link").text_content())
    bob = new_tab().open(room)
    bob.page.get_by_label("Your name").fill("Bob")
    bob.press("Blue")
    expect(ann(".podium.blue .members")).to_have_text("Bob")

    keys.press("Enter")
    answer = phone("#secret b").text_content()
    asks(ann, "buzz")
    assert answer not in ann("body").text_content()
    keys.press("/")
    expect(ann("#secret b")).to_have_text(answer)
    ann("#open-menu").dblclick()
    expect(ann("#menu")).to_be_visible()
    ann.page.get_by_label("Only as buzzers").check()
    assert ann.violations() == []
    keys.press("Escape")
    bob.press("Buzz!")
    asks(ann, "buzz-answer")
    expect(ann("#secret")).to_be_empty()
    expect(bob(".moves")).to_be_hidden()
    phone.press("Right")
    asks(ann, "deal")

    keys.press("Escape")
    ann.page.once("dialog", lambda dialog: dialog.accept())
    ann.page.get_by_role("button", name="Remove: Bob").click()
    expect(ann("#roster")).to_contain_text("Bob was removed")
    with ann.page.expect_popup() as opening:
        ann("#projector").click()
    projector = opening.value
    expect(projector.locator(".podium.blue")).to_be_visible()
    expect(ann(".stage")).not_to_contain_text("Bob")
    expect(ann("#sound")).to_have_attribute("aria-pressed", "false")
    projector.keyboard.press("Enter")
    asks(ann, "action")
    projector.close()

    keys.type("1.e#")  # with no wait for the server
    expect(ann("#scores")).to_be_visible()
    keys.type("700\n")
    expect(phone(".podium.red .label")).to_contain_text("700")
    assert phone.violations() == []
    for tab in (ann, phone):
        expect(tab("[data-act=give-up]")).to_be_in_viewport(ratio=1)

    server.kill()
    expect(ann(".trouble")).to_contain_text("Reconnecting")
    keys.press("+")
    expect(ann("#told")).to_contain_text("was not sent")
    server.start()
    asks(phone.open(phone.page.url.partition("#")[0]), "action")
    expect(ann(".trouble")).to_be_empty()
    expect(ann(".called .used")).to_have_text("E")
    for _ in range(3):
        keys.press("Backspace")
    expect(ann(".podium.blue .tags")).to_contain_text("Playing")
    expect(ann(".called .used")).to_have_count(0)
    expect(ann(".podium.red .label")).not_to_contain_text("700")

    keys.press("Space")
    keys.press("Backspace")  # or a Bankrupt could bring a tie
    keys.type("+\n!\n+\n")
    asks(ann, "bonus-letters")
    keys.type("bcdfa+\n")
    expect(ann("#summary")).to_be_visible()
    keys.press("Enter")
    expect(ann("#trouble article")).to_contain_text("Nobody solved it")
    ann.open(ann.page.url.removesuffix("/summary"))
    expect(ann("#verdict")).to_contain_text("its draws check out")
    for tab in (ann, phone, bob):
        tab.excuse(rf"WebSocket connection to 'ws://127.0.0.1:{server.port}/\S+ failed")
