"""A recorded game on the real pages, in time that moves only when a test says so."""

from itertools import pairwise

import pytest
from PIL import Image

from tests.support.browser.tabs import TV, Tab, installed_server
from tests.support.browser.tapes import in_the_hot_seat, project, record

pytestmark = pytest.mark.browser

TAKES_SCREENSHOTS = True
LAPTOP = {"width": 900, "height": 500}
_BETWEEN = ("envelope", "deal")
_WATCH = """async moves => {
  const seen = [];
  for (const [frames, times] of moves) {
    await projector.runTo(times[0]);
    await projector.hear(frames);
    seen.push([]);
    for (const time of times) {
      await projector.runTo(time);
      seen.at(-1).push(look());
    }
  }
  return seen;
}"""
_FIT = """async moves => {
  const found = new Set();
  for (const frames of moves) {
    await projector.hear(frames);
    for (const misfit of misfits()) found.add(`${frames.at(-1).view.question}: ${misfit}`);
  }
  return [...found];
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = installed_server(tmp_path_factory, "")
    code, server.moves = record(server.folder, names=("Ann", "Maximiliana Woodward", "Cy"))
    server.room = f"/rooms/{code}"
    with server:
        yield server


def clock_starts(update):
    view = update["view"]
    return view["deadline"] - view["seconds"] * 1000 if any(view["legal"]) else None


def watch(tab, server, step):
    """Each update, with what was seen from then until the next one."""
    updates, moves = [frames[-1] for frames in server.moves], []
    ends = [update["at"] for update in updates[1:]] + [updates[-1]["at"] + 10_000]
    for frames, update, end in zip(server.moves, updates, ends, strict=True):
        times = {*range(update["at"], end, step), clock_starts(update) or end, end}
        moves.append(
            [in_the_hot_seat(frames), sorted(t for t in times if update["at"] <= t <= end)]
        )
    seen = project(tab, server.room).page.evaluate(_WATCH, moves)
    return list(zip(updates, seen, strict=True))


@pytest.fixture(scope="module")
def shown(browser, server):
    tab = Tab(browser, server, LAPTOP, motion=True)
    shown = watch(tab, server, 400)
    tab.context.close()
    assert tab.complaints == []
    return shown


def event_in(update, kind):
    """The last, as the host spins again until it is money."""
    return next((event for event in reversed(update["events"]) if event["type"] == kind), None)


def tiles(update):
    """What the board must come to show, or "" between puzzles."""
    view = update["view"]
    return view["board"].replace(" ", "") * (
        view["stage"] != "bonus" or view["question"] not in _BETWEEN
    )


def test_the_wheel_turns_and_stops_on_the_wedge_that_was_drawn(shown):
    spins = [(spun, sights) for update, sights in shown if (spun := event_in(update, "spun"))]
    assert len(spins) > 8
    for spun, sights in spins:
        last = max(place for place, sight in enumerate(sights) if sight["turning"])
        assert {sight["wedge"] for sight in sights[last + 1 :]} == {spun["index"]}


def test_nothing_tells_the_result_before_the_wheel_stops_and_the_tiles_turn(shown):
    waits = 0
    for (_, earlier), (update, sights) in pairwise(shown):
        dealt = event_in(update, "board-shown")
        for sight in sights:
            if sight["turning"]:
                assert (sight["hub"], sight["banners"]) == ("", [])
            if sight["turning"] or (tiles(update) and sight["board"] != tiles(update)):
                waits += 1
                assert sight["story"] != update["story"]
                assert dealt or sight["money"] == earlier[-1]["money"]
                assert (sight["offered"], sight["clock"]) == ([], "")
    assert waits > 60


def test_an_envelope_keeps_its_secret_until_it_is_opened(shown):
    update, sights = shown[-1]
    amount = f"{event_in(update, 'envelope-opened')['amount']:,}"
    opened = next(place for place, sight in enumerate(sights) if amount in sight["moment"])
    assert sights[opened - 1]["moment"] == "And inside…"
    assert amount not in str([sight | {"money": 0} for sight in sights[:opened]])


def test_as_a_clock_starts_the_stage_is_clear_and_just_the_legal_moves_are_offered(shown):
    questions = set()
    for update, sights in shown:
        view = update["view"]
        if (start := clock_starts(update)) and view["control"] is not None:
            sight = next(sight for sight in sights if sight["at"] == start)
            assert (sight["moment"], sight["turning"], sight["covered"]) == ("", False, False)
            assert sight["board"] == (tiles(update) or "PICKANENVELOPE")
            assert sight["clock"] == str(view["seconds"])
            offered = {*sight["offered"], *["solve"] * sight["answering"]}
            assert offered == set(view["legal"][view["control"]])
            questions.add(view["question"])
    assert len(questions) >= 10
    assert any(sight["covered"] for _, sights in shown for sight in sights)  # by a close-up


def test_the_big_events_each_have_a_moment(server, shown):
    moments = {sight["moment"] for _, sights in shown for sight in sights}
    names = next(frame for frame in server.moves[2] if frame["type"] == "names")["names"]
    winner = names[shown[-1][0]["view"]["winner"]]
    assert moments >= {"Toss-up", "Bankrupt", "All aboard!", "Final Spin", winner, "Bonus round"}


def test_with_reduced_motion_nothing_moves_and_nothing_waits(server, new_tab):
    for update, (at_once, *later) in watch(new_tab(), server, 5000):
        assert [sight["moving"] for sight in (at_once, *later)] == [0] * (1 + len(later))
        assert update["story"] in at_once["story"]
        assert at_once["board"] == tiles(update) or not tiles(update)


@pytest.mark.parametrize(
    ("page", "sizes"),
    [
        ("", [(360, 640), (390, 844), (820, 1180), (844, 390), (1366, 650)]),
        ("/screen", [(1920, 1080), (1024, 768), (390, 844)]),
    ],
)
def test_everything_fits_the_screen_at_every_move(page, sizes, server, new_tab):
    tab, found = project(new_tab(), server.room + page), {}
    moves = [in_the_hot_seat(frames) for frames in server.moves]
    moves = [frames for frames in moves if "tile-shown" not in str(frames[-1]["events"])]
    for width, height in sizes:
        tab.page.set_viewport_size({"width": width, "height": height})
        found[width, height] = tab.page.evaluate(_FIT, moves)
    assert not any(found.values()), "\n".join(map(str, found.items()))


@pytest.mark.parametrize(
    ("page", "questions"),
    [
        ("", {"buzz", "express-offer", "envelope", "bonus-letters", "bonus-answer", "nothing"}),
        ("/screen", {"join", "consonant", "nothing"}),
    ],
)
def test_the_stage_passes_axe(page, questions, server, new_tab):
    tab, left = project(new_tab(TV) if page else new_tab(), server.room + page), set(questions)
    moves = iter(server.moves)
    while left:
        frames = []
        for move in moves:
            frames += in_the_hot_seat(move)
            if move[-1]["view"]["question"] in left:
                break
        left.remove(question := frames[-1]["view"]["question"])
        tab.page.evaluate("frames => projector.hear(frames)", frames)
        assert tab.violations() == [], question
    assert tab("segment-card .title").is_visible()  # the closing words leave room for the winner


def test_the_form_for_obs_has_nothing_behind_it_and_passes_axe(server, new_tab, tmp_path):
    tab = project(new_tab(TV), f"{server.room}/screen?transparent")
    tab.page.evaluate("frames => projector.hear(frames)", server.moves[0])
    assert tab.violations() == []
    tab.page.screenshot(path=tmp_path / "obs.png", omit_background=True)
    opacity = Image.open(tmp_path / "obs.png").getchannel("A")
    assert (opacity.getpixel((1, 1)), opacity.getextrema()[1]) == (0, 255)
