"""The operator's door, rulings, prizes and erasures, from another node than the players'."""

import re

import pytest
from playwright.sync_api import expect

from spinword.frontends.web.operator import auth, players, prizes, rooms
from spinword.frontends.web.operator.auth import TRIES
from spinword.store import games
from tests.support.browser.tabs import chromium
from tests.support.hosting import KNOWN, answer_to
from tests.support.operating import PASSWORD
from tests.support.programs import ROOT
from tests.support.results import enter
from tests.support.web import seen
from tests.web.operating.conftest import SECRETS

pytestmark = pytest.mark.postgres


def test_every_page_and_form_is_behind_the_door(visit, olga, club):
    routes = [
        (method, route.path.replace("{code}", club))
        for part in (auth, rooms, prizes, players)
        for route in part.router.routes
        for method in route.methods
        if not route.path.endswith("sign-in")
    ]
    assert len(routes) > 10
    stranger, forger = visit(), visit()
    signed = olga.cookies["spinword_operator"]
    forger.cookies["spinword_operator"] = signed[:8] + signed[8:].swapcase()
    token = olga.open("/operator").forms["Sign out"][1]["token"]
    for method, path in routes:
        for outsider in (stranger, forger):
            turned_away = outsider.request(method, path, data={"token": token})
            assert turned_away.headers["location"].startswith("/operator/sign-in"), path
        if method == "POST":
            assert olga.post(path, data={"token": "é"}).status_code == 403
            elsewhere = {"origin": "https://elsewhere.example"}
            assert olga.post(path, data={"token": token}, headers=elsewhere).status_code == 403


def test_guessing_is_slowed_for_the_guesser_alone(visit):
    guesser = visit()
    assert {guesser.sign_in(f"{PASSWORD}{n}").status for n in range(TRIES)} == {403}
    assert guesser.sign_in().status == 429
    assert not guesser.cookies
    cookie = visit().post("/operator/sign-in", data={"password": PASSWORD}).headers["set-cookie"]
    assert {"HttpOnly", "SameSite=strict", "Path=/operator"} <= set(cookie.split("; "))


def test_signing_out_ends_the_session_for_any_copy_of_the_cookie(visit, olga):
    (copy := visit(0)).cookies = olga.cookies
    assert "Sign out" in copy.open("/operator").forms
    olga.open("/operator")
    olga.press("Sign out")
    assert "nothing was done" in copy.press("Sign out").text


def test_she_rules_on_a_game_and_never_sees_its_secrets(visit, olga, books):
    ann, bob = visit(), visit()
    code = ann.make_room("<i>Ann</i>")
    bob.sit(code, "Bob")
    sockets = [each.connect(code).caught_up() for each in (ann, bob)]
    until, here = sockets[0].until, f"/operator/rooms/{code}"
    view = until(lambda view: any(view["legal"]))
    assert f"game {view['game']}, long" in olga.open("/operator").text

    first_puzzle = olga.open(here)
    assert "<i>Ann</i>" in first_puzzle.text
    assert "<i>" not in first_puzzle.html
    seed = books.do(games.find, view["game"]).seed
    letters = re.sub("[^A-Z]", "", first_puzzle.text)
    assert seed not in first_puzzle.html
    assert not any(re.sub("[^A-Z]", "", puzzle.answer) in letters for puzzle in KNOWN)
    assert answer_to(view["board"]) not in first_puzzle.html

    assert "The game is paused." in olga.press("Pause").text
    until(lambda view: view["hold"] == "paused")
    assert olga.press("Pause", first_puzzle).status == 400
    olga.press("Resume")
    assert "retired" in olga.press("Skip this puzzle").text
    view = until(lambda now: any(now["legal"]) and now["board"] != view["board"])
    assert "has moved on" in olga.press("Skip this puzzle", first_puzzle).text

    sockets[view["control"]].do("solve", "a <typo>", **seen(view))
    olga.open(here)
    olga.press("Accept “a <typo>” from " + ("<i>Ann</i>", "Bob")[view["control"]])
    until(lambda view: view["round"] == 2 and any(view["legal"]))
    olga.open(here)
    if "Call the Final Spin" in olga.page.forms:  # one time in a hundred it has come by itself
        assert olga.press("Call the Final Spin").status == 200
    assert "Call the Final Spin" not in first_puzzle.forms
    until(lambda view: view["final"])

    olga.press("Yes, ban Bob")
    until(lambda view: view["seats"][1].get("away"))
    assert sockets[1].ask("back")["refusal"] == "banned"
    olga.press("Unban Bob")
    sockets[1].do("back")
    seat = view["seats"][1]["player"]
    assert "anyone here called" in olga.press("Substitute", who=seat, new="nobody").text
    assert "(bot)" in olga.press("Substitute", who=seat, new="easy").text

    last_game = olga.page
    olga.press("Stop the game")
    until(lambda view: view["stage"] == "abandoned")
    assert "sign-up" in olga.press("Open a game").text
    assert "has moved on" in olga.press("Stop the game", last_game).text
    assert olga.press("Stop the game", do="wheel").status == 400


def test_the_queue_a_tournament_and_a_season_are_run_from_the_page(visit, olga):
    code = (ann := visit()).make_room("Ann")
    socket, others = ann.connect(code).caught_up(), [visit() for _ in range(3)]
    socket.do("stop")
    idle = olga.open(f"/operator/rooms/{code}")
    assert "Queue closed" in olga.press("Close the queue").text
    assert "Queue Nobody" in olga.press("Open the queue").text
    assert "Spring is running" in olga.press("Begin a season", who="Spring").text
    assert "None is running" in olga.press("End the season").text

    assert "long · 0 entered" in olga.press("Open a tournament", who="long").text
    assert "moved on" in olga.press("Open a tournament", idle, who="cancel").text
    assert "tournament is on" in olga.press("Open a game", idle).text
    assert olga.press("Draw the heats and start").status == 400
    assert socket.last("tournament")["state"] == "sign-up"  # so the players' node has heard
    for each in (ann, *others):
        each.sit(code, "Ann" if each is not others[0] else "<i>Cy")
        each.connect(code).caught_up()
    entering = olga.open(f"/operator/rooms/{code}")
    assert "Ann , <i>Cy , Ann 2 , Ann 3" in entering.text
    assert "<i>" not in entering.html
    assert "Tournament running" in olga.press("Draw the heats and start").text
    socket.until(lambda view: any(view["legal"]))
    olga.open(f"/operator/rooms/{code}")
    assert "Tournament cancelled" in olga.press("Cancel the tournament").text
    olga.press("Stop the game")
    assert "moved on" in olga.press("Draw the heats and start", entering).text

    assert "Red : nobody" in olga.press("Open a game of teams", who="long").text
    assert socket.last("teams")["teams"]
    socket.do("team", "red")
    olga.open(f"/operator/rooms/{code}")
    assert "Red : Ann" in olga.press("Start the game").text
    assert "(bot)" in olga.page.text
    (late := others[1].connect(code)).do("join")
    olga.open(f"/operator/rooms/{code}")
    assert "Unban Ann 2" in olga.press("Yes, ban Ann 2").text
    assert late.ask("join")["refusal"] == "banned"


def test_an_erasure_on_another_node_reaches_open_screens_and_survives_a_second_tab(visit, olga):
    gus = visit()
    code = gus.make_room("Gustav")
    tab, screen = gus.connect(code).caught_up(), visit().connect(code)
    visit().sit(code, "Bob")
    tab.do("stop")
    olga.open("/operator/players?find=gustav")
    olga.press("Erase Gustav")
    while screen.last("names")["names"] != ["(erased)", "Bob"]:
        screen.read()
    assert screen.read()["sequence"] == 0, "the state of play, which clears the caption"
    tab.do("wheel")
    old_game = f"/rooms/{code}/games/{screen.view['game']}"
    assert "Gustav" not in gus.get(f"{old_game}/record").text + gus.get(f"{old_game}/frames").text
    tab.do("stop")


def test_she_approves_exactly_what_she_was_shown(olga, books):
    books.win("<u>dee", 5000, "dee@wallet.example", approved=False)
    shown = olga.open("/operator/prizes")
    assert "<u>dee needs approval 5,000 sats owed, to dee@wallet.example" in shown.text
    books.set_wallet("<u>dee", "swapped@wallet.example")
    button = "Approve 5,000 sats for <u>dee"
    assert "look again" in olga.press(button).text
    assert books.claim("<u>dee").payable == 0
    books.win("<u>dee", 700, None)
    books.set_wallet("<u>dee", "dee@wallet.example")
    assert "5,000 of them approved (approved by Olga)" in olga.press(button, shown).text
    assert books.claim("<u>dee").payable == 5000
    olga.press("Withdraw approval for <u>dee")
    assert books.claim("<u>dee").payable == 0
    history = olga.open("/operator/history")
    assert "<u>dee 700" in history.text
    assert not any(secret in history.html + shown.html for secret in ("<u>", *SECRETS.values()))


def test_she_erases_a_player_and_the_sums_stay(olga, books):
    books.win("Zebedee", 1234)
    assert "Zebedee@wallet.example" in olga.open("/operator/players?find=zebedee").text
    page = olga.press("Erase Zebedee")
    assert "1,234 sats owed" in page.text
    assert "Zebedee" not in books.everything().replace("id-Zebedee", "")
    assert "No player has" in olga.open("/operator/players?find=zebedee").text


def test_metrics_take_the_token(visit, olga):
    assert olga.get("/metrics").status_code == 401
    assert visit().get("/metrics", headers={"authorization": "Bearer for"}).status_code == 401
    series = visit().get("/metrics", headers={"authorization": "Bearer for-prometheus"}).text
    assert re.search(r"^spinword_moves_total \d", series, re.M)


@pytest.mark.browser
def test_on_a_phone_the_pages_fit_keep_current_and_pass_axe(nodes, visit, books, club):
    if not (axe := ROOT / "node_modules/axe-core/axe.min.js").exists():
        pytest.skip("axe-core is not installed")
    books.do(enter, "web/room/prize <club>", {"W" * 32: 123_456_789, "bob": 2, "cy": 1})
    books.win("W" * 32, 50_000, approved=False)
    ann = visit()
    code = ann.make_room("Ann")
    with chromium() as browser:
        page, complaints = browser.new_page(viewport={"width": 360, "height": 700}), []
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(f"{nodes[1].url}/operator")
        page.get_by_label("Password").fill(PASSWORD)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("link", name=f"Controls of {code}").click()
        page.get_by_role("heading", name="sign-up").wait_for()
        visit().sit(code, "Bob")
        expect(page.get_by_role("button", name="Pause")).to_be_visible(timeout=60_000)
        for path in (f"/operator/rooms/{code}", "/operator/prizes", f"/rooms/{club}/top"):
            page.goto(nodes[1].url + path)
            page.evaluate(axe.read_text("utf-8"))
            assert [each["id"] for each in page.evaluate("axe.run()")["violations"]] == [], path
            assert page.evaluate("document.documentElement.scrollWidth") == 360, path
        steps = [step.bounding_box()["x"] for step in page.locator(".rostrum li").all()]
        assert steps[1] < steps[0] < steps[2]
        assert complaints == []
