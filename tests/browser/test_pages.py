"""The ways in, and every page on a small phone."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.players import by_keyboard, expect_to_show, play
from tests.support.browser.tabs import TV, Tab, installed_server
from tests.support.browser.tapes import record
from tests.support.hosting import answer_to
from tests.support.operating import PASSWORD
from tests.support.web import seen

pytestmark = pytest.mark.browser

MARKUP = "<img src=x><b>&amp;"
# The clocks are long, so that nothing moves unless a test moves it.
SLOW = """
name = "slow"
seats = 2
[wheel]
wedges = [300, 400, 500, 600, 700, 800, 900, 950]
[clocks]
decision = 600
answer = 600
tile = 600
buzz = 600
[[segments]]
kind = "toss-up"
prize = 1000
[[segments]]
kind = "round"
top = 1000
[[segments]]
kind = "bonus"
seconds = 600
envelopes = [7000, 8000, 9000, 10000, 11000]
envelope_word = "SHOUT"
"""
THRONG = """
name = "throng"
seats = 0
[money]
suffix = " points"
[wheel]
wedges = [300, 300, 300, 300, 300, 300, 300, 300]
[[segments]]
kind = "crowd"
top = 300
puzzles = 2
vote_seconds = 500
late_seconds = 3
"""
SETTINGS = """
[web]
rules = ["dollars", "satoshis", "quick", "throng.toml", "slow.toml"]
packs = ["known", "standard"]
break_seconds = 0
messages_per_second = 1000
[[web.rooms]]
name = "Friday <club>"
allow_standard_pack = true
prizes = true
nights = [{ day = "friday", time = "20:00", zone = "Europe/London" }]
"""

# As a phone that is asleep at the time does.
_MISS_THE_END = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    const { onmessage } = this;
    this.onmessage = (event) => event.data.includes('"abandoned"') || onmessage(event);
    window.wake = () => { this.onmessage = onmessage };
    WebSocket.prototype.send = send;
    this.send(text);
  };
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = installed_server(tmp_path_factory, SETTINGS, slow=SLOW, throng=THRONG)
    server.env["SPINWORD_OPERATOR_PASSWORD"] = PASSWORD
    server.code, server.moves = record(server.folder, names=("Ann", MARKUP, "Cy"))
    with server:
        yield server


def check(tab):
    assert tab.violations() == [], tab.page.url
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), tab.page.url
    assert tab("img[src=x]").count() == 0, tab.page.url


def test_one_click_starts_a_game_and_each_page_is_light_and_all_our_own(browser, server):
    tab, requests = Tab(browser, server, sound=True), []  # with nothing in its cache
    tab.page.on("request", lambda request: requests.append(request))

    def weight():
        assert [each.url for each in requests if not each.url.startswith(server.url + "/")] == []
        sizes = [each.sizes() for each in requests]
        requests.clear()
        return sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes)

    tab.open("/")
    assert 5000 < weight() < 200_000
    tab.press("Play now")
    expect(tab(".moves")).to_be_visible()
    expect(tab(".podium .name")).to_have_text(["Guest", *[re.compile(r"\(bot\)")] * 2])
    assert 5000 < weight() < 200_000

    expect(tab("#sound")).to_have_attribute("aria-pressed", "true")
    tab.press("Sound")
    expect(tab("#sound")).to_have_attribute("aria-pressed", "false")
    assert tab.page.evaluate("localStorage['spinword-muted']") == "yes"
    tab.context.close()
    assert tab.complaints == []


def test_a_whole_game_by_keyboard_alone(new_tab, visit):
    def tab_to(tab, target):
        for _ in range(30):
            if target.evaluate("element => element === document.activeElement"):
                return
            tab.page.keyboard.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    ann, bob = new_tab().open("/"), new_tab()
    tab_to(ann, ann("[name=rules]:checked"))
    for key in ("ArrowUp", "Enter"):
        ann.page.keyboard.press(key)
    name = bob.open(f"/rooms/{ann.code}").page.get_by_label("Your name")
    expect(name).to_be_visible()
    tab_to(bob, name)
    bob.page.keyboard.type("Bob\n")
    view = play([ann, bob], visit().connect(ann.code), hand=by_keyboard)
    assert view["stage"] == "over"
    winner = [ann, bob][view["winner"]]
    expect_to_show(winner, view)
    winner.page.reload()
    expect(winner(".caption")).to_contain_text("That's our show")
    expect(winner("#sit")).to_have_text("Play again")
    tab_to(winner, winner("#sit"))
    winner.page.keyboard.press("Enter")
    expect(winner("#sit")).to_be_hidden()
    expect(winner(".podium .name")).to_have_text(
        [["Guest", "Bob"], ["Bob", "Guest"]][view["winner"]]
    )


def test_markup_in_a_name_or_a_puzzle_stays_text(new_tab, visit):
    tab = new_tab().open("/")
    tab.page.get_by_label("Your name").fill(MARKUP)
    tab("[name=rules][value=slow]").check()
    tab.page.get_by_text("Bring your own puzzles").click()
    puzzles = [{"category": MARKUP, "answer": each} for each in ("<B>BOLD</B> MOVE", "<i>1</i>")]
    file = {"name": "p.json", "mimeType": "text/plain", "buffer": json.dumps(puzzles).encode()}
    tab("[name=file]").set_input_files(file)
    tab.press("Make the room")
    check(tab)
    tab.page.get_by_role("link", name="Go to room").click()
    visit().sit(tab.code, "Bob")
    tab.press("Buzz!")
    tab("#answer").fill(MARKUP)
    tab.press("Answer")
    expect(tab(".story")).to_contain_text("<img src=x>", ignore_case=True)
    expect(tab(".category")).to_contain_text("<img src=x>")
    expect(tab(".podium .name").first).to_have_text(MARKUP)
    tab.press("Menu")
    check(tab)


def test_a_latecomer_watches_queues_and_sees_a_pause(new_tab, visit):
    ann = visit()
    code = ann.make_room("Ann", rules="slow")
    tab = new_tab().open(f"/rooms/{code}")
    expect(tab("#sit")).to_have_text("Take a podium")
    check(tab)
    visit().sit(code, "Bob")
    owner = ann.connect(code)
    expect(tab(".tile").first).to_be_empty()
    tab.page.get_by_label("Your name").fill("Cy")
    expect(tab("#sit")).to_have_text("Join the next game")
    tab("#sit").evaluate("button => { button.click(); button.click() }")
    expect(tab(".seating")).to_contain_text("number 1 in the queue")
    expect(tab(".moves")).to_be_hidden()
    owner.do("pause")
    expect(tab(".hold")).to_have_text("Paused")
    assert tab(".hold").bounding_box()["y"] > tab(".category").bounding_box()["y"]
    check(tab)


def guess(tab, text):
    tab("#guess").fill(text)
    tab.page.keyboard.press("Enter")


def test_the_audience_plays_along_and_learns_nothing_until_the_answer_is_shown(new_tab, visit):
    ann, bob = visit(), visit()
    code = ann.make_room(rules="slow", packs=["known"])
    bob.sit(code, "Bob")
    contestant, _ = ann.connect(code), bob.connect(code)
    view = contestant.until(lambda view: view["question"] == "buzz")
    answer, worth = answer_to(view["board"]), 100 * view["board"].count("_")
    mistake = "".join("Q" if tile == "_" else tile for tile in view["board"])
    screen = new_tab(TV).open(f"/rooms/{code}/screen")
    expect(screen(".way-in img")).to_be_in_viewport(ratio=1)

    right, wrong, told = new_tab(), new_tab(), []
    for tab, name, text in ((right, MARKUP, answer), (wrong, "Di", mistake)):
        tab.open(f"/rooms/{code}").page.get_by_label("Your name").fill(name)
        tab.press("Play along")
        guess(tab, text.lower())
        expect(tab(".own .status")).to_contain_text(f"If it's right it earns {worth:,}")
        told.append(tab(".taking-part").inner_html().replace(text, ""))
    assert told[0] == told[1]
    check(right)

    contestant.do("buzz", answer, **seen(contestant.caught_up().view))
    expect(right(".own .status")).to_have_text(f"“{answer}” earned you {worth:,} points!")
    expect(right(".own-points")).to_have_text(f"{worth:,} points")
    expect(wrong(".own .status")).to_have_text(f"Not this time: you said “{mistake}”.")
    contestant.do("stop")
    expect(screen(".leaders li")).to_have_text([f"1{MARKUP}{worth:,}"])
    expect(screen(".leaders")).to_be_in_viewport(ratio=1)
    check(screen)


def test_a_crowd_votes_solves_and_has_a_winner_and_a_proof(new_tab, visit):
    ann = visit()
    code = ann.make_room(rules="slow", packs=["known"])
    other = ann.connect(code)
    other.do("stop")
    screen = new_tab(TV).open(f"/rooms/{code}/screen")
    phone = new_tab().open(f"/rooms/{code}")
    for tab in (screen, phone):
        expect(tab("h1")).to_have_text("Game abandoned")
    other.do("wheel", "throng")
    phone.page.get_by_label("A name to play along as").fill(MARKUP)
    phone.page.keyboard.press("Enter")
    expect(phone("#guess")).to_be_visible()
    phone.page.evaluate(_MISS_THE_END)
    phone("[data-vote=Q]").click()
    expect(phone(".ballot [aria-pressed=true]")).to_have_text("Q1")
    other.do("stop")
    other.do("wheel", "throng")
    view = other.caught_up().until(lambda view: view["question"] == "vote")
    expect(phone("[data-vote=Q]:enabled")).to_have_text("Q")
    phone.page.evaluate("wake()")
    expect(phone(".ballot [aria-pressed=true]")).to_have_count(0)

    answer, hidden = answer_to(view["board"]), view["board"].count("_")
    letter = next(each for each in answer if each in "BCDFGHKLMNPRSTW")
    phone(f"[data-vote={letter}]").click()
    expect(phone(".ballot [aria-pressed=true]")).to_have_text(f"{letter}1")
    other.do("vote", letter)
    expect(screen(".tally li")).to_have_text([f"{letter}2"])
    expect(screen(".way-in img")).to_be_in_viewport(ratio=1)
    expect(phone("#guess")).to_be_in_viewport(ratio=1)
    expect(screen(".stage > .commitment")).to_be_in_viewport(ratio=1)
    check(phone)
    check(screen)

    guess(phone, answer)
    expect(screen(".hold")).to_have_text("Somebody has it!")
    voted = 300 * answer.count(letter)
    total = voted + 150 * hidden
    expect(screen(".leaders li")).to_have_text([f"1{MARKUP}{total:,}", f"2Ann{voted:,}"])
    expect(phone(".own .status")).to_have_text(f"That puzzle earned you {total:,} points.")
    other.do("stop")
    expect(screen("segment-card .title")).to_have_text(MARKUP)
    expect(phone(".ballot")).to_be_hidden()
    phone("#replay").click()
    expect(phone("#verdict")).to_have_attribute("data-ok", "yes")
    expect(phone("#chapter option", has_text="Puzzle 1 of 2")).not_to_have_count(0)


def test_a_replay_steps_and_proves_the_game_but_not_a_forgery(server, new_tab):
    tab = new_tab().open(f"/rooms/{server.code}/games")
    check(tab)
    tab.page.get_by_role("link", name="Replay of game").click()
    expect(tab("#verdict")).to_have_text("This game is only partly checked")
    expect(tab("#findings")).to_contain_text("this browser did not see it")
    tab("#chapter").select_option(label="Round 1")
    tab("#chapter").blur()
    updates = [frames[-1] for frames in server.moves]
    dealt, spun, called = [each for each in updates if each["view"]["stage"] == "round"][1:4]
    expect_to_show(tab, dealt["view"])
    tab.press("Next")
    expect(tab(".story")).to_have_text(spun["story"])
    tab.page.keyboard.press("ArrowRight")
    expect(tab(".story")).to_have_text(called["story"])
    tab.press("Back")
    expect(tab(".hub")).to_have_text("900 sats")
    tab.press("Play")
    expect(tab(".called .used").first).to_be_visible()
    tab("#step").press("End")
    expect_to_show(tab, updates[-1]["view"])
    expect(tab("#play")).to_have_text("Play")
    check(tab)

    with tab.page.expect_download() as download:
        tab.page.get_by_role("link", name="Download the record").click()
    forged = json.loads(download.value.path().read_bytes())
    next(event for event in forged["events"] if event["type"] == "spun")["wedge"] = 5000
    file = {"name": "forged.json", "mimeType": "text/plain", "buffer": json.dumps(forged).encode()}
    tab("#saved").set_input_files(file)
    expect(tab("#verdict")).to_have_text("✗ forged.json does not check out")
    expect(tab("#findings")).to_contain_text("wedge")


def test_the_public_pages_pass_axe(server, new_tab, visit):
    tab = new_tab().open("/")
    check(tab)
    check(tab.open(f"/rooms/{server.code}/top"))
    tab("table a", has_text=MARKUP).click()
    check(tab)
    ann = visit()
    code = ann.make_room(rules="slow")
    check(tab.open(f"/rooms/{code}/games/{ann.connect(code).view['game']}"))
    check(tab.open("/rooms/NOSUCH"))
    tab.excuse("404")


def test_the_operators_pages_and_an_invitation_pass_axe(new_tab):
    tab = new_tab().open("/operator")
    check(tab)
    tab.page.get_by_label("Password").fill(PASSWORD)
    tab.press("Sign in")
    check(tab)
    tab("li", has_text="Friday <club>").get_by_role("link").click()
    tab.page.get_by_label("Their name").fill(MARKUP)
    tab.press("Invite")
    invitation = tab.page.get_by_label("The invitation").input_value()
    check(tab)
    for path in ("/operator/prizes", "/operator/history", "/operator/players?find=Ann", invitation):
        check(tab.open(path))
    tab.press("Accept and go to the room")
    expect(tab(".seating")).to_be_visible()
    check(tab)


def test_the_creator_runs_the_room_from_its_menu(new_tab, visit):
    ann, asked = new_tab().open("/"), []
    ann("[name=rules][value=quick]").check()
    ann.press("Make the room")
    names = ann(".podium .name")

    def agree(dialog):
        asked.append(dialog.message)
        dialog.accept()

    ann.page.on("dialog", agree)
    visit().sit(ann.code, "Troll")
    expect(names).to_have_text(["Guest", "Troll", "Open seat"])  # and so the menu is wired
    ann.press("Menu")
    ann.press("Remove: Troll")
    expect(names).to_have_text(["Guest", "Open seat", "Open seat"])
    ann.page.get_by_label("Play as").fill("Ann")
    ann.press("Rename")
    expect(ann("#menu")).to_be_hidden()
    visit().sit(ann.code, "Red")  # as the creator's podium is
    ann.press("Start with just us")
    expect(names).to_have_text(["Ann", "Red"])
    ann.press("Menu")
    expect(ann("#sub-seat")).to_have_value("")
    ann("#sub-seat").select_option(label="Red (yellow)")
    ann.press("Replace")
    expect(names).to_have_text(["Ann", "Chip (bot)"])
    ann.press("Menu")
    ann.press("Give seat back: Red")
    expect(names).to_have_text(["Ann", "Red"])
    ann.page.remove_listener("dialog", agree)
    assert ["Troll" in asked[0], "Red (yellow)" in asked[1]] == [True, True]
