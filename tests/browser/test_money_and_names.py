"""What a room's page makes of the frames about prizes, wallets, erasure and the server's time."""

import copy
import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.tabs import installed_server
from tests.support.browser.tapes import in_the_hot_seat, project, record

pytestmark = pytest.mark.browser

HELLO = {"type": "hello", "now": 0, "playable": True, "prizes": True}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = installed_server(tmp_path_factory, "")
    code, server.moves = record(server.folder)
    server.room = f"/rooms/{code}"
    with server:
        yield server


def hear(tab, *frames):
    tab.page.evaluate("frames => projector.hear(frames)", frames)


def up_to(server, move, **view):
    """The frames of a socket that opens after that move."""
    frames = [frame for frames in server.moves[: move + 1 or None] for frame in frames]
    setting = {frame["type"]: frame for frame in frames}
    update = copy.deepcopy(setting.pop("update")) | {"sequence": 0, "events": [], "story": ""}
    update["view"] |= view
    return [*setting.values(), update]


def test_the_podiums_and_the_card_show_what_is_owed_and_the_winner_is_asked(server, new_tab):
    tab, view = project(new_tab(), server.room), server.moves[-1][-1]["view"]
    you = {"type": "you", "player": view["seats"][view["winner"]]["player"], "wallet": ""}
    hear(tab, HELLO, you, *up_to(server, -1))
    assert any(view["prizes"]) and not view["owed"]
    expect(tab(".podium .label")).to_have_text(["Banked"] * 3)
    won = view["prizes"][view["winner"]]
    assert won > view["seats"][view["winner"]]["banked"], "it has the bonus in it"
    assert f"{won:,} sats" in server.moves[-1][-1]["story"]
    expect(tab("segment-card .note")).to_have_text(f"{won:,} sats")
    expect(tab("#claim")).to_be_hidden()

    hear(tab, *up_to(server, -1, owed=[1234 * (seat == view["winner"]) for seat in range(3)]))
    expect(tab(".podium .label").nth(view["winner"])).to_have_text("Wins 1,234 sats")
    expect(tab("segment-card .note")).to_have_text("1,234 sats")
    expect(tab("#claim")).to_be_visible()
    assert (tab.page.evaluate("misfits()"), tab.violations()) == ([], [])
    hear(tab, you | {"wallet": "ann@example.org", "owed": 1234})
    expect(tab("#claim")).to_be_hidden()
    tab.press("Menu")
    expect(tab("#wallet input")).to_have_value("ann@example.org")


def test_a_game_for_points_shows_a_long_clue_and_no_sats_or_hash(server, new_tab):
    tab, clue = project(new_tab(), server.room), ("A long clue about it. " * 10)[:200]
    bonus = next(n for n, move in enumerate(server.moves) if move[-1]["view"]["stage"] == "bonus")
    for move in (bonus - 4, -1):
        frames = copy.deepcopy(up_to(server, move, clue=clue))
        frames[-1]["ask"] = ""
        rules = frames[0]["rules"]
        rules["money"]["suffix"], rules["prizes"]["unit"] = " points", "points"
        hear(tab, *frames)
        expect(tab(".clue")).to_have_text(clue)
        assert not re.search(r"sats|BTC|commitment|hash", tab("body").inner_text())
        assert tab.page.evaluate("misfits()") == []


@pytest.mark.parametrize("prizes", [False, True])
def test_computers_are_offered_only_for_practice(server, new_tab, prizes):
    tab = project(new_tab(), server.room)
    hear(tab, HELLO | {"prizes": prizes}, *in_the_hot_seat(server.moves[0]))
    expect(tab("[data-ask=start]")).to_be_visible(visible=not prizes)


@pytest.mark.parametrize("page", ["", "/screen"])
def test_an_erased_name_leaves_the_caption(server, new_tab, page):
    tab = project(new_tab(), server.room + page)
    hear(tab, *up_to(server, -2), *server.moves[-1])
    expect(tab(".caption")).to_contain_text("Bob")
    hear(tab, {"type": "names", "names": ["Ann", "Someone", "Cy"]}, up_to(server, -1)[-1])
    expect(tab(".stage")).not_to_contain_text("Bob")


def test_someone_who_is_owed_is_asked_again_before_erasing_even_in_a_closed_room(server, new_tab):
    tab, asked, sent, answers = project(new_tab(), server.room), [], [], [True, False, True, True]

    def answer(dialog):
        asked.append(dialog.message)
        dialog.accept() if answers.pop(0) else dialog.dismiss()

    def erase(route):
        sent.append(route.request.url.rpartition("/")[2])
        if "anyway" in sent[-1]:
            return route.fulfill(json={"text": "Erased."})
        headers = {"x-spinword-refusal": "still_owed"}
        return route.fulfill(status=409, headers=headers, json={"detail": "You are owed 5 sats."})

    tab.page.on("dialog", answer)
    tab.page.route("**/me*", erase)
    hear(tab, HELLO | {"playable": False, "erasable": True})
    tab.press("Menu")
    for told in ("You are owed 5 sats.", "Erased."):
        tab.press("Erase my name")
        expect(tab("#told-in-menu")).to_have_text(told)
    assert sent == ["me", "me", "me?anyway=true"]
    assert asked[1].startswith("You are owed 5 sats.")
    tab.page.remove_listener("dialog", answer)
    tab.page.unroute_all()
    tab.excuse("409")


def test_the_servers_time_is_taken_afresh_at_each_game_and_a_pause_asks_little_of_it(
    server, new_tab
):
    tab = project(new_tab(), server.room)
    hear(tab, HELLO | {"now": 3_600_000}, *server.moves[0])
    expect(tab("game-clock")).to_have_text("5:00")

    tab.page.evaluate(
        "() => { window.asked = 0; fetch = async () => (asked++, Response.json(null)) }"
    )
    hear(tab, *up_to(server, 5, hold="paused"))
    expect(tab(".hold")).to_have_text("Paused")
    assert tab.page.evaluate("projector.runTo(60_000).then(() => asked)") == 1
    hear(tab, {"type": "notice", "text": "Bob runs the room for now."})
    assert tab.page.evaluate("asked") == 2


def test_what_was_seen_first_stands_and_only_so_many_games_are_kept(server, new_tab):
    tab = project(new_tab(), server.room)
    old = [{"room": "OTHER", "game": game} for game in range(500)]
    tab.page.evaluate("old => { localStorage['spinword-seen'] = JSON.stringify(old) }", old)
    told = up_to(server, -1)
    hear(tab, *server.moves[0], *told)
    lies = {"commitment": "0" * 64, "events_hash": "1" * 64}
    hear(tab, *(frame | lies for frame in (*server.moves[0], *told)))
    *others, ours = json.loads(tab.page.evaluate("localStorage['spinword-seen']"))
    assert others == old[1:]
    assert {key: ours[key] for key in lies} == {
        key: frame[key] for frame in told for key in lies if key in frame
    }


def test_a_phone_shows_the_result_of_the_closing_words_in_a_few_lines(server, new_tab):
    tab = project(new_tab(), server.room)
    hear(tab, *up_to(server, -2), *server.moves[-1])
    expect(tab(".story")).to_have_text(server.moves[-1][-1]["story"])
    lines = "story => story.offsetHeight / parseFloat(getComputedStyle(story).lineHeight)"
    assert round(tab(".story").evaluate(lines)) <= 3
