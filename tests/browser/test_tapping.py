"""Real fingers, real keyboards and a real network, none of which is tidy."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser.players import play
from tests.support.browser.tabs import TV, Tab, installed_server
from tests.support.hosting import answer_to
from tests.support.relay import Relay
from tests.support.web import seen

pytestmark = pytest.mark.browser

CLOCKS = """
seats = 2
[wheel]
wedges = [300, 400, 500, 600, 700, 800, 900, 950]
[clocks]
decision = 600
answer = 600
tile = 600
buzz = 600
"""
TOSS_UP = '[[segments]]\nkind = "toss-up"\nprize = 1000\n'
ROUND = '[[segments]]\nkind = "round"\ntop = 1000\n'
BONUS = """
[[segments]]
kind = "bonus"
seconds = 600
envelopes = [7000, 8000, 9000, 10000, 11000]
envelope_word = "SHOUT"
"""
RULES = {
    "duel": f'name = "duel"{CLOCKS}{ROUND}{BONUS}',
    "buzzers": f'name = "buzzers"{CLOCKS}{TOSS_UP}{ROUND}',
}
SETTINGS = """
[web]
rules = ["duel.toml", "buzzers.toml"]
packs = ["known"]
break_seconds = 0
messages_per_second = 1000
"""
# What a second tap would hit, the moment that the page has answered the first.
_UNDER_THE_FINGER = """async (awaited) => {
  const { x, y } = await new Promise((resolve) => addEventListener("click", resolve, true));
  while (!document.querySelector(awaited)?.checkVisibility()) await new Promise(setTimeout);
  return document.elementFromPoint(x, y).tagName;
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with installed_server(tmp_path_factory, SETTINGS, **RULES) as server:
        yield server


def against_bob(tab, visit, rules):
    """The tab has made the room, so it plays first."""
    made = tab.page.request.post("/api/rooms", data={"name": "Ann", "rules": rules})
    tab.open(f"/rooms/{(code := made.json()['code'])}")
    (bob := visit()).sit(code, "Bob")
    expect(tab(".moves")).to_be_visible()
    return bob.connect(code).caught_up()


def second_tap_hits(tab, first, awaited):
    tab.page.evaluate(f"it => {{ window.hit = ({_UNDER_THE_FINGER})(it) }}", awaited)
    tab(first).click()
    return tab.page.evaluate("hit")


def test_a_silent_cut_is_shown_waited_for_and_loses_no_tap(browser, server, visit):
    with closing(Relay(server)) as relay:
        ann = Tab(browser, relay)
        bob = against_bob(ann, visit, "duel")
        ann("[data-with='3']").click(trial=True)
        ann.page.evaluate("""new MutationObserver(() => { window.shownAt ??= Date.now() })
            .observe(document.querySelector(".trouble"), { childList: true })""")
        relay.cut()
        cut_at = ann.page.evaluate("Date.now()")
        ann("[data-with='3']").click()
        expect(ann("#told")).to_contain_text("It will be sent again")
        expect(ann(".trouble")).to_have_text("No connection. Reconnecting…")
        expect(ann(".moves")).to_be_hidden()
        assert bob.until(lambda view: view["hold"])["control"] == 0
        assert "Ann has lost the connection" in bob.last("update")["ask"]
        assert bob.last("update")["at"] - cut_at < 15_000  # and not the 40 s of an idle socket
        assert ann.page.evaluate("shownAt") - cut_at < 5000 + 1000  # for the tap, on a busy machine
        relay.mend()
        view = bob.until(lambda view: view["question"] == "consonant")
        assert (view["control"], view["hold"]) == (0, None)
        ann("[data-do=pass]:visible").click()

        view = bob.until(lambda view: view["control"] == 1)
        expect(ann(".story")).to_contain_text("pass")
        room = ann.page.url
        ann.leave()
        answer = answer_to(view["board"])
        letter = max(set(answer) - set("AEIOU &"))
        for verb, choice in (("spin", "1"), ("call", letter), ("solve", answer)):
            bob.do(verb, choice, **seen(bob.view))
        ann.page.goto(room)
        expect(ann("#told")).to_have_text(re.compile("While you were away: Bob banked .* moved on"))
        ann.context.close()
    ann.excuse("WebSocket")
    assert ann.complaints == []


def test_a_second_tap_never_lands_on_what_the_first_brought_up(new_tab, visit):
    ann = new_tab()
    bob = against_bob(ann, visit, "buzzers")
    ann.answer_taps_in_a_second()
    assert second_tap_hits(ann, ".buzzer", "#answer") == "HTML"
    ann("#answer").fill(answer_to(bob.view["board"]))
    ann.page.keyboard.press("Enter")
    assert second_tap_hits(ann, "[data-with='2']", ".keys.call") == "HTML"
    assert second_tap_hits(ann, "#open-menu", "#menu") == "HTML"
    ann.press("Close")

    ann.page.once("dialog", lambda dialog: dialog.accept())
    ann.press("Menu")
    ann.press("Stop the game")
    assert second_tap_hits(ann, "#sit", "[data-ask=start], .buzzer") == "HTML"
    ann("#open-menu").dblclick()
    expect(ann("#menu")).to_be_visible()


def test_whoever_is_locked_out_is_not_told_to_buzz(new_tab, visit):
    ann = new_tab()
    against_bob(ann, visit, "buzzers")
    expect(ann(".ask")).to_contain_text("Buzz")
    ann(".buzzer").click()
    ann("#answer").fill("not this")
    ann.page.keyboard.press("Enter")
    expect(ann(".podium.red")).to_contain_text("Locked out")
    expect(ann(".story")).to_contain_text("Ann")
    expect(ann(".ask")).to_be_empty()


def test_a_bonus_letter_too_many_replaces_the_oldest_of_its_kind(new_tab, visit):
    ann = new_tab()
    bob = against_bob(ann, visit, "duel")
    answer = answer_to(bob.view["board"])
    ann("[data-with='3']").click()
    ann(f".call [data-with='{max(set(answer) - set('AEIOU &'))}']").click()
    expect(ann(".keys.spin")).to_be_visible()
    ann.press("Solve")
    ann("#answer").fill(answer)
    ann.page.keyboard.press("Enter")
    ann(".pick [data-with='S']").click()
    for letter in "MACDHO":
        ann(f".letters [data-with='{letter}']").click()
    expect(ann(".letters [aria-pressed=true]")).to_have_text(list("CDHO"))
    ann(".letters [data-with='D']").click()
    expect(ann(".verbs [data-do=letters]")).to_be_disabled()
    ann(".letters [data-with='B']").click()
    ann.press("Turn them")
    view = bob.until(lambda view: view["question"] == "bonus-answer")
    assert set(view["called"]) == set("RSTLNE" + "BCHO")


def test_play_again_is_asked_once_however_often_it_is_tapped(new_tab):
    ann, sent = new_tab(), []
    ann.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
    made = ann.page.request.post("/api/rooms", data={"rules": "duel", "start": True})
    ann.open(f"/rooms/{made.json()['code']}")
    ann.page.on("dialog", lambda dialog: dialog.accept())
    for games in (1, 2):
        ann.press("Menu")
        ann.press("Stop the game")
        expect(ann("#sit")).to_be_visible()
        ann("#sit").evaluate("button => { button.click(); button.click() }")
        expect(ann(".moves")).to_be_visible()
        assert sum('"wheel"' in frame for frame in sent) == games


def test_the_keys_work_after_a_click_on_the_board_or_a_tool(new_tab, visit):
    ann = new_tab()
    bob = against_bob(ann, visit, "buzzers")
    keyboard = ann.page.keyboard
    ann("tile-board").click()
    keyboard.press("Space")
    view = bob.until(lambda view: view["question"] == "buzz-answer")
    ann("tile-board").click()
    keyboard.type(answer_to(view["board"]) + "\n")
    expect(ann(".keys.spin")).to_be_visible()
    for number, clicks in enumerate((["Sound"], ["Menu", "Close"]), 1):
        for name in clicks:
            ann.press(name)
        keyboard.press(str(number))
        expect(ann(f"[data-with='{number}']")).to_be_focused()
    keyboard.press("Enter")
    bob.until(lambda view: view["question"] == "consonant")


def test_a_player_skips_the_computers_turn(new_tab):
    ann = new_tab({"width": 900, "height": 500})
    made = ann.page.request.post("/api/rooms", data={"rules": "duel", "start": True})
    ann.open(f"/rooms/{made.json()['code']}")
    expect(ann(".moves")).to_be_visible()
    expect(ann("#skip")).to_be_hidden()
    expect(ann(".recent")).to_be_hidden()
    ann.press("Pass")
    expect(ann(".recent")).to_be_visible()
    ann("#skip").click()
    expect(ann("#told")).to_contain_text("Skipped: ")
    expect(ann(".recent li").first).not_to_be_empty()


def test_the_closing_screen_has_the_way_in_and_outlasts_a_reload(new_tab, visit):
    ann, screen = new_tab(), new_tab(TV)
    code = ann.page.request.post("/api/rooms", data={"name": "Ann"}).json()["code"]
    screen.open(f"/rooms/{code}/screen")
    visit().sit(code, "Bob")
    play([ann.open(f"/rooms/{code}")], visit().connect(code))
    expect(screen(".envelopes small").first).to_contain_text(",000")
    before = [screen(part).inner_text() for part in (".story", "segment-card", "podium-row")]
    screen.page.reload()
    expect(screen(".invitation img")).to_be_visible()
    expect(screen(".envelopes small").first).to_contain_text(",000")
    assert [screen(p).inner_text() for p in (".story", "segment-card", "podium-row")] == before


def test_what_depends_on_the_browser(browser, server, visit):
    """The wake lock and iOS's audio session are stand-ins: this shows only what we ask of them."""
    tab = Tab(browser, server, sound=True)
    tab.page.add_init_script("""
        window.locks = [];
        navigator.audioSession = { type: "auto" };
        navigator.wakeLock.request = async () => locks[locks.push(new EventTarget()) - 1];""")
    against_bob(tab, visit, "duel")
    assert tab.page.evaluate("locks.length") == 1
    tab.page.evaluate("locks[0].dispatchEvent(new Event('release'))")
    tab("tile-board").click()
    assert tab.page.evaluate("[locks.length, navigator.audioSession.type]") == [2, "playback"]

    expect(tab(".too-old")).to_be_hidden()
    tab.page.evaluate("""[...document.styleSheets[0].cssRules]
        .find((rule) => rule.selectorText === ".too-old").deleteRule(0)""")  # as an old one does
    expect(tab(".too-old")).to_be_in_viewport()
    tab.context.close()
    assert tab.complaints == []


def test_teams_are_joined_by_a_tap_and_the_member_who_is_up_moves(new_tab, visit):
    ann, cy = new_tab().open("/"), new_tab()
    ann.page.get_by_label("Your name").fill("Ann")
    ann.page.get_by_label("Teams").check()
    ann.press("Make the room")
    (bob := visit()).sit(code := ann.code, "Bob")
    yellow = bob.connect(code)
    cy.open(f"/rooms/{code}").page.get_by_label("Your name").fill("<i>Cy")
    asked = []
    cy.page.on("request", note := lambda request: asked.append(request))
    cy(".team.red").evaluate("team => { team.click(); team.click() }")
    expect(cy(".team.red")).to_have_attribute("aria-pressed", "true")
    ann.page.get_by_label("Your team's name").fill("Owls")
    ann.press("Rename")
    expect(cy(".team strong")).to_have_text(["Owls", "Yellow"])
    expect(ann(".team .who")).to_have_text(["Ann, <i>Cy", "Bob"])
    assert ann.violations() == []
    cy.page.remove_listener("request", note)
    cookies = [bool(each.header_value("cookie")) for each in asked if each.method == "PUT"]
    assert cookies == [False, True]  # or the second tap is a second person

    cy.press("Start the game")
    expect(ann(".podium.red .up")).to_have_text("Your go")
    expect(cy(".podium.red .up")).to_have_text("Ann’s go")
    expect(cy(".moves")).to_be_hidden()
    ann("[data-with='3']").click()
    board = yellow.until(lambda view: view["question"] == "consonant")["board"]
    letter = next(each for each in answer_to(board) if each.isalpha() and each not in "AEIOU")
    ann(f".moves [data-with='{letter}']").click()
    expect(ann(".podium.red .up")).to_have_text("<i>Cy’s go")
    expect(cy(".moves")).to_be_visible()
    assert yellow.caught_up().view["seats"][0]["round_money"] > 0
