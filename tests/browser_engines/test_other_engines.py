"""A whole game on a phone's screen in Firefox and in WebKit.

With SCREENSHOTS naming a folder, each page that is checked is saved there. With MOTION set, the
show is animated.
"""

import os
import shutil
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import msgspec
import pytest

from spinword.game.view import View
from tests.browser_engines.engines import ENTER, NotNow, firefox, webkit
from tests.support.hosting import next_line
from tests.support.programs import ROOT, wait_until
from tests.support.web import Visitor, ended, web_server

pytestmark = pytest.mark.browser

PHONE, TV = [360, 640], [1280, 720]
ANN = 1  # her seat
SETTINGS = """
[web]
rules = ["short.toml"]
packs = ["known"]
break_seconds = 0
messages_per_second = 1000
"""
# No wedge loses the turn and no clock runs out, so Ann makes every move.
RULES = """
name = "short"
[wheel]
wedges = [
    "top", 450, 300, 600, 850, 500, 700, 350, 900, 400, 650, 550,
    750, 800, 600, 350, 900, 550, 700, 300, 800, 500, 650, 400,
]
[clocks]
decision = 120
answer = 120
buzz = 120
tile = 120
[[segments]]
kind = "toss-up"
prize = 1000
[[segments]]
kind = "round"
top = 2500
starter = "toss-up"
[[segments]]
kind = "bonus"
seconds = 120
envelopes = [20000, 25000, 30000, 40000, 50000]
envelope_word = "WHEEL"
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """WebKit's driver gives no console, so this serves a copy whose pages keep their errors."""
    copy = tmp_path_factory.mktemp("copy")
    web = shutil.copytree(ROOT / "src/spinword", copy / "spinword") / "frontends/web"
    shutil.copy(Path(__file__).with_name("keep_errors.js"), web / "static")
    base = web / "templates/base.html"
    script = '<script src="{{ static }}/keep_errors.js"></script>'
    base.write_text(base.read_text("utf-8").replace("<head>", f"<head>{script}"), "utf-8")
    server = web_server(tmp_path_factory.mktemp("engines"), SETTINGS, short=RULES)
    server.env["PYTHONPATH"] = str(copy)
    with server:
        yield server


@pytest.fixture(params=[firefox, webkit])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as browser:
        yield browser


@pytest.fixture
def visit(server):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Visitor(server)))


def eventually(condition):
    """Like `wait_until`, but slower, since asking a browser is dear."""
    wait_until(lambda: condition() or time.sleep(0.2))


def tap(browser, selector, done):
    """Until it has worked: a control may be on its way, or too new to take a tap."""

    def tapped():
        if not (worked := done()):
            with suppress(NotNow):
                browser.click(selector)
        return worked

    eventually(tapped)


def resize(browser, size):
    browser.resize(*size)
    eventually(lambda: browser.evaluate("[innerWidth, innerHeight]") == size)


def check(browser, name):
    if folder := os.environ.get("SCREENSHOTS"):
        time.sleep(1)  # for whatever is still sliding into place
        Path(folder, f"{type(browser).__name__}-{name}.png").write_bytes(browser.screenshot())
    page = "document.documentElement"
    assert browser.evaluate(f"{page}.scrollWidth - {page}.clientWidth") == 0, name
    assert browser.errors() == [], name


def move(browser, referee, view):
    """Makes Ann's next move, and returns its verb."""
    hers = [legal if seat == ANN else [] for seat, legal in enumerate(view["legal"])]
    _, line = next_line(msgspec.convert(view | {"legal": hers}, View))
    verb, _, choice = line[1:].partition(" ")

    def moved():
        return referee.caught_up().view["cue"] != view["cue"]

    eventually(lambda: browser.texts(f".moves[data-cue='{view['cue']}']"))
    check(browser, f"{view['cue']:02}-{view['stage']}-{view['question']}")
    if verb in ("buzz", "solve") and view["question"].endswith("answer"):
        browser.type(choice.lower() + ENTER)  # the page has to have focused the field
        eventually(moved)
        return "answer"
    if verb == "letters":
        for letter in choice:
            key = f".keys [data-with={letter}]"
            tap(browser, key, lambda key=key: browser.texts(f"{key}[aria-pressed=true]"))
    if verb in ("buzz", "solve", "letters"):
        tap(browser, f".verbs [data-do={verb}]", moved)
    else:
        tap(browser, f".keys [data-do={verb}][data-with='{choice}']", moved)
    return verb


def test_a_whole_game_and_its_proof(browser, server, visit):
    resize(browser, PHONE)
    browser.open(server.url)
    check(browser, "front")

    bob, cy = visit(), visit()
    code = bob.make_room("Bob")
    room, referee = f"{server.url}/rooms/{code}", bob.connect(code)
    browser.open(room)
    tap(browser, "#join [name=name]", lambda: browser.evaluate("document.activeElement.name"))
    browser.type("Ann")
    check(browser, "sign-up")
    tap(browser, "#sit", lambda: "Ann" in browser.texts(".podium .name"))
    referee.phrases(1)  # with no break, the last seat would leave it no time
    cy.sit(code, "Cy")
    cy.connect(code)

    made = []
    while not ended(view := referee.until(lambda view: ended(view) or any(view["legal"]))):
        made.append(move(browser, referee, view))
    assert " ".join(made) == "buzz answer spin call solve answer pick letters answer"
    assert (view["stage"], view["winner"]) == ("over", ANN)
    eventually(lambda: browser.texts("segment-card .title") == ["Ann"])
    tiles = list(view["board"].replace(" ", ""))
    assert browser.texts(".tile") == tiles
    assert f"{view['seats'][ANN]['banked']:,}" in browser.texts(".amount b")[ANN]
    check(browser, "over")

    tap(browser, "#replay", lambda: browser.texts("#verdict"))
    eventually(lambda: browser.texts("#verdict[data-ok]"))
    findings = browser.texts("#findings li")
    assert browser.texts("#verdict")[0].startswith("✓ This game matches"), findings
    assert "This browser's own random phrase is mixed into the draws." in findings
    check(browser, "replay")
    tap(browser, "#to-proof", lambda: browser.evaluate("location.hash"))
    check(browser, "proof")

    resize(browser, TV)
    browser.open(f"{room}/screen")
    eventually(lambda: browser.texts(".tile") == tiles)
    check(browser, "big-screen")
    assert "ERROR" not in server.log

    # Finding no errors proves something only if one would have been found.
    source = "new URL('js/room.js', document.querySelector('link[rel=icon]').href)"
    script = f"Object.assign(document.createElement('script'), {{type: 'module', src: {source}}})"
    browser.evaluate(f"document.head.append({script})")
    eventually(lambda: any("The page has no " in error for error in browser.errors()))
