"""A teacher's own show: made in the editor, and hosted on one screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser.tabs import installed_server

PROJECTOR = {"width": 1024, "height": 768}
WORDS = {
    "volcano": "A mountain that erupts",
    "tectonic plate": "A moving slab of crust",
    "erosion": "The wearing away of rock",
    "river delta": "Land built up at a mouth",
    "equator": "The line halfway between the poles",
    "peninsula": "Land with water on three sides",
    "coral reef": "A ridge built by tiny animals",
    "monsoon": "A wind that brings heavy rain",
    "archipelago": "A chain of many islands",
    "tundra": "Cold flat land with no trees",
    "rain shadow": "The dry side of a range",
    "mangrove swamp": "A forest that stands in salt water",
}
TEAMS = ["Owls", "Foxes", "Bees", "Newts"]
NO_STORAGE = """Object.defineProperty(window, "sessionStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError") } })"""
LIST = [f"{word}, {clue}" for word, clue in WORDS.items()]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with installed_server(tmp_path_factory, "[web]\nmessages_per_second = 1000") as server:
        yield server


def tab_to(tab, selector, key="Tab"):
    target = tab(selector).first
    expect(target).to_be_visible()
    for _ in range(30):
        if target.evaluate("element => element === document.activeElement"):
            return tab.page.keyboard
        tab.page.keyboard.press(key)
    pytest.fail(f"{key} never reaches {selector}")


def host(tab, *keys):
    for key in keys:
        before = tab(".desk").get_attribute("data-sequence")
        tab.page.keyboard.press(key)
        expect(tab(".desk")).not_to_have_attribute("data-sequence", before)


def deal(tab, word):
    """The answer is nowhere on the screen, and the clue is."""
    host(tab, "Enter")
    expect(tab("tile-board .tile")).to_have_count(len(word.replace(" ", "")))
    expect(tab(".stage")).to_contain_text(WORDS[word])
    assert word not in tab("body").inner_text().lower()


def test_twelve_words_become_a_game_of_four_teams_by_keyboard_alone(server, new_tab):
    tab = new_tab(PROJECTOR).open("/")
    tab_to(tab, ".own button").press("Enter")
    expect(tab("#pasted")).to_be_focused()
    tab.page.keyboard.insert_text("Toss-up: " + "\n".join([*LIST[:-1], f"Bonus: {LIST[-1]}"]))
    tab_to(tab, "[data-setting=teams]", "Shift+Tab").press("4")
    for number, name in enumerate(TEAMS, 1):
        tab_to(tab, f"[data-team='{number}']").type(name)
    tab_to(tab, "#take").press("Enter")
    expect(tab("#start .primary")).to_be_focused()
    link = tab("#edit-link").input_value()
    tab.page.keyboard.press("Enter")

    first, *rounds, bonus = WORDS
    expect(tab(".desk")).to_have_attribute("data-question", "deal")
    expect(tab(".podium .name")).to_have_text(TEAMS)
    room = tab.page.url
    deal(tab, first)
    host(tab, "4", "+")
    expect(tab(".story")).to_contain_text(re.compile(r"Team Newts.* Newts 1,000 points, "))
    for number, word in enumerate(rounds):
        deal(tab, word)
        if number == 2:  # a slip: that answer was not right after all
            host(tab, "+", "Backspace")
            expect(tab("tile-board .tiles")).to_have_text("")
        if number == 5:
            server.kill()
            server.start()
            tab.page.reload()
            expect(tab(".stage")).to_contain_text(WORDS[word])
        host(tab, "+")
        expect(tab("tile-board .tiles")).to_have_text(word.upper().replace(" ", ""))
    deal(tab, bonus)
    tab.page.keyboard.type("mgv")
    host(tab, "a", "+", "Enter")
    assert not re.search(r"\bsats\b|\bowed\b|hash", tab("body").inner_text())
    tab.page.keyboard.press("Enter")
    expect(tab("#scores tbody tr")).to_have_count(4)
    points = tab("#scores td.number").all_inner_texts()
    assert sum(int(each.replace(",", "")) for each in points) == 11 * 1000 + 5000
    assert re.findall("|".join(WORDS), tab("#puzzles").inner_text().lower()) == list(WORDS)
    tab.excuse("WebSocket")

    other = new_tab(PROJECTOR).open(link)
    other.page.get_by_label("Name of the show").fill("Class 7")
    other.page.get_by_role("button", name="Start the show").press("Enter")
    expect(other("tile-board")).to_contain_text("Class 7")
    expect(other(".desk")).to_have_attribute("data-question", "deal")
    expect(other(".podium .name")).to_have_text(TEAMS)
    assert other.page.url != room
    deal(other, first)


def answers(page):
    return page.locator("[data-field=answer]").evaluate_all("all => all.map((each) => each.value)")


def test_the_editor_loses_nothing_to_a_lost_network_a_closed_tab_or_a_second_one(new_tab):
    tab = new_tab().open("/")
    tab.press("Host your own")
    tab("#pasted").fill("perro,dog\ngato,cat\npez,<b>fish")
    tab.page.reload()
    expect(tab("#read-fault")).to_contain_text("more than one way")
    tab.page.get_by_label("Column 2").select_option("answer")
    expect(tab("#read-rows td").first).to_have_text("DOG")
    assert tab.violations() == []
    tab("#take").click(trial=True)
    tab.answer_taps_in_a_second()
    tab.page.evaluate("""window.wasDeaf = false;
        new MutationObserver(() => { wasDeaf ||= document.querySelector(".deaf") !== null })
            .observe(document.documentElement, { attributeFilter: ["class"] })""")
    tab.press("Add 3 puzzles")
    tab.page.wait_for_function("() => wasDeaf")  # to a second tap, on whatever came up there
    expect(tab("tile-board .tiles")).to_have_text("DOG")
    expect(tab("#shown-clue")).to_have_text("perro")

    second = tab.context.new_page()
    second.goto(tab.page.url)
    tab.context.set_offline(True)
    second.get_by_label("Clue 1").fill("It barks")
    second.get_by_label("Move puzzle 3").press("ArrowUp")
    expect(second.locator("#unsaved")).to_contain_text("No connection")
    second.close()
    tab.page.get_by_label("Clue 1").fill("It wags")
    tab.page.get_by_label("Answer 3").press("Enter")
    tab.page.keyboard.type("1984")
    tab.context.set_offline(False)
    expect(tab("#saving")).to_have_text("Saved")
    tab.page.reload()
    [other] = re.findall("Another window had “(.*)” here", tab("#rows .advice").inner_text())
    assert {other, tab.page.get_by_label("Clue 1").input_value()} == {"It barks", "It wags"}
    assert answers(tab.page) == ["DOG", "FISH", "CAT", "1984"]
    tab.press("Start the show")
    expect(tab.page.get_by_label("Answer 4")).to_be_focused()
    assert tab.violations() == []
    assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    tab.page.set_viewport_size(PROJECTOR)
    tab.press("Use that")
    tab.press("Delete puzzle 2")
    tab.press("Undo")
    tab.page.get_by_label("Move puzzle 3").drag_to(tab("#puzzles"))
    tab.page.reload()
    expect(tab("#saving")).to_have_text("Saved")
    assert answers(tab.page) == ["CAT", "DOG", "FISH", "1984"]
    expect(tab.page.get_by_label("Clue 2")).to_have_value(other)
    assert tab.page.evaluate("Object.keys(localStorage)") == ["spinword-muted"]

    tab("#standard form").evaluate("form => { form.requestSubmit(); form.requestSubmit() }")
    expect(tab("#done")).to_have_text("Added 5 puzzles.")
    expect(tab("#saving")).to_have_text("Saved")
    assert len(answers(tab.page)) == 4 + 5

    tab.open("/").page.add_init_script(NO_STORAGE)
    tab.press("Host your own")
    tab("#pasted").fill("volcano")
    expect(tab("#read-rows td").first).to_have_text("VOLCANO")
    tab.excuse("ERR_INTERNET_DISCONNECTED")
