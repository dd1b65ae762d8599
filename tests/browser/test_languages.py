"""Other alphabets and other languages, clues, and games for points."""

import copy
import re
import shutil
from itertools import chain

import msgspec
import pytest
from playwright.sync_api import expect

from spinword import audit
from spinword.game.puzzle import MAX_CLUE, Puzzle
from spinword.languages import SHIPPED, load_language
from tests.support import hosting
from tests.support.browser.players import by_touch, play
from tests.support.browser.tabs import PHONE, Tab, installed_server
from tests.support.browser.tapes import in_the_hot_seat, project, record
from tests.support.pseudo_language import write_pseudo_language
from tests.support.wheel import wheel_env

pytestmark = pytest.mark.browser

PROJECTOR = {"width": 1024, "height": 768}
NAMES = ("Аня", "Максимилиана Вудворд", "Ян", "Оля", "Дарья Иванова", "Лев")
CLUE = ("Длинная подсказка, широкими буквами " * 6)[:MAX_CLUE]
SPANISH = {
    "PIÑA MADURA": "Fruta tropical en su punto",
    "AÑO NUEVO": "Empieza con las uvas",
    "MUÑECO DE NIEVE": "Lleva una zanahoria por nariz",
    "PEQUEÑO CAMIÓN": "Vehículo de reparto",
    "ÑANDÚ VELOZ": "Ave que corre por la pampa",
}
# Text and labels, apart from what says that it is in English, as the host's lines do here.
_WORDS = """() => {
  const spoken = ["aria-label", "placeholder", "alt", "title", "label", "data-confirm"];
  return [...document.querySelectorAll("title, body *:not(script, style, noscript, code)")]
    .filter((each) => each.closest("[lang]").lang === document.documentElement.lang)
    .flatMap((each) => [
      ...[...each.childNodes].map((node) => (node.nodeType === 3 ? node.data : "")),
      ...spoken.map((name) => each.getAttribute(name) ?? ""),
    ])
    .join(" ");
}"""
_EACH_MOVE = """async moves => {
  const seen = new Set();
  for (const frames of moves) {
    await projector.hear(frames);
    seen.add((LOOK)());
  }
  return [...seen];
}"""
_TIMERS_IN_TEN_SECONDS = """async () => {
  const before = window.setTimeout;
  let count = 0;
  window.setTimeout = (...timer) => (count++, before(...timer));
  await projector.runTo(10_000);
  return count;
}"""
_NOT_WORDS = r"\S*127\.0\.0\.1\S*|\b[0-9a-f]{64}\b|\d kB|Spinword|SPINWORD|UTC"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its Ukrainian is made up, so that whatever is left in ASCII was never marked."""
    server = installed_server(tmp_path_factory, "[web]\nbreak_seconds = 0\n")
    installed = shutil.copytree(server.env["PYTHONPATH"], server.folder / "installed")
    write_pseudo_language(installed / "spinword/locales")
    server.env |= wheel_env(installed)
    server.code, server.moves = record(server.folder, names=NAMES[:3])
    server.moves = [in_the_hot_seat(frames) for frames in server.moves]
    with server:
        yield server


@pytest.fixture
def speaker(browser, server):
    """A browser that asks for this language."""
    tabs = []

    def speaker(locale, viewport=PHONE):
        tabs.append(Tab(browser, server, viewport, locale=locale))
        return tabs[-1]

    yield speaker
    for tab in tabs:
        tab.context.close()
    assert [complaint for tab in tabs for complaint in tab.complaints] == []


def at_each_move(tab, moves, look):
    return tab.page.evaluate(_EACH_MOVE.replace("LOOK", look), moves)


def test_a_whole_game_in_spanish_for_points_has_a_record_that_verifies(speaker, visit, monkeypatch):
    monkeypatch.setattr(hosting, "KNOWN", [Puzzle("Cosa", answer) for answer in SPANISH])
    ana, *friends = speaker("es-MX").open("/"), speaker("es-ES"), speaker("es")
    expect(ana("[name=language] :checked")).to_have_text("Español")
    ana("[name=rules][value=party]").check()
    ana(".friends summary").click()
    rows = [f"Cosa,{answer.lower()},{clue}" for answer, clue in SPANISH.items()]
    ana("[name=puzzles]").fill("\n".join(["category,answer,clue", *rows]))
    ana.press("Crear la sala")
    ana.page.get_by_role("link", name="Ir a la sala").click()
    referee = visit().connect(ana.code)
    referee.phrases(1)  # with no break, the last seat would leave it no time
    for friend, name in zip(friends, ("Luis", "Inés"), strict=True):
        friend.open(f"/rooms/{ana.code}").page.get_by_label("Tu nombre").fill(name)
        friend.press("Ocupa un atril")
        expect(friend(".podium .name", has_text=name)).to_be_visible()
    seen = []

    def hand(tab, view, verb, choice):
        if view["board"]:
            expect(tab(".clue")).to_have_text(SPANISH[hosting.answer_to(view["board"])])
        seen.append(tab("body").inner_text())
        if verb == "letters":
            return by_touch(tab, view, verb, "ÑCMA")
        if verb != "call":
            return by_touch(tab, view, verb, choice.lower() if verb == "solve" else choice)
        tab("body").dispatch_event("keydown", {"key": "ж"})
        expect(tab("#told")).to_contain_text("«ж» no es una letra")
        return tab("body").dispatch_event("keydown", {"key": "ñ"})

    view = play([ana, *friends], referee, hand=hand)
    assert view["stage"] == "over"
    events = [event for update in referee.all("update") for event in update["events"]]
    assert [(e["letter"], len(e["tiles"])) for e in events if e["type"] == "called"] == [("Ñ", 1)]
    expect(ana("segment-card .note")).to_contain_text("puntos")
    ana.press("Menú")
    seen += [ana("body").inner_text(), friend.open(f"/rooms/{ana.code}/top")("body").inner_text()]
    assert re.findall(r"(?i)\bsats?\b|mbtc|hash|compromiso|semilla|cartera", str(seen)) == []

    replay = f"/rooms/{ana.code}/games/{view['game']}"
    expect(ana.open(replay)("#verdict")).to_contain_text("✓ Esta partida coincide")
    expect(ana(".clue")).to_be_empty()
    ana("#chapter").select_option(index=1)
    expect(ana(".clue")).to_have_text(re.compile("|".join(SPANISH.values())))
    account = audit.verify(visit().get(f"{replay}/record").content)
    assert account.for_points


def test_a_key_calls_the_same_letter_as_it_does_on_the_server(new_tab):
    alphabets = [load_language(code).alphabet for code in SHIPPED]
    keys = sorted({*"".join(each.letters + each.letters.lower() for each in alphabets), *"ıéœßёς1"})
    called = (
        new_tab()
        .open("/")
        .page.evaluate(
            """async ([alphabets, keys]) => {
          const { Keyboard } = await import("/static/any/js/alphabet.js");
          return alphabets.map((each) => keys.map((key) => new Keyboard().letter(each, { key })));
        }""",
            [msgspec.to_builtins(alphabets), keys],
        )
    )
    assert called == [[each.called(key) for key in keys] for each in alphabets]
    turkish = dict(zip(keys, called[SHIPPED.index("tr")], strict=True))
    assert [turkish[key] for key in "iıIİq"] == ["İ", "I", "I", "İ", ""]


def test_no_english_is_left_on_a_translated_page(server, speaker):
    tab, room = speaker("uk"), f"/rooms/{server.code}"
    data = " ".join([server.code, *(f"{p.category} {p.answer}" for p in hosting.KNOWN)])
    data += " variety tape"
    left = {}

    def note(page, text):
        text = re.sub(_NOT_WORDS, "", text)
        words = set(re.findall(r"[A-Za-z0-9]*[A-Za-z]{2}\w*", text))
        if words := words - {*data.split(), "Variety", "test", "wheel"}:
            left[page] = words

    for page in (room, f"{room}/screen"):
        note(page, " ".join(at_each_move(project(tab, page), server.moves, _WORDS)))
    tab = speaker("uk")
    expect(tab.open(f"{room}/games/1")("#findings li").first).to_be_visible()
    note("replay", tab.page.evaluate(_WORDS))
    for page in ("/", "/nothing", *(f"{room}/{part}" for part in ("games", "bracket", "top"))):
        note(page, tab.open(page).page.evaluate(_WORDS))
    tab.excuse("404")
    tab(".rostrum a").first.click()
    expect(tab(".figures")).to_be_visible()
    note("player", tab.page.evaluate(_WORDS))
    for pasted, comes in (("привет", ".problem"), ("Thing: MAGIC WAND\nмир", ".left-out")):
        tab.open("/")(".friends summary").click()
        tab("[name=puzzles]").fill(pasted)
        tab("[name=language]:is(select)").select_option("en")
        tab(".friends > button").click()
        expect(tab(comes)).to_be_visible()
        note(comes, tab.page.evaluate(_WORDS).replace(tab.page.url[-6:], ""))
    tab.excuse("400")
    tab.open("/")(".own button").click()
    expect(tab("tile-board .frame")).to_be_visible()
    note("editor", tab.page.evaluate(_WORDS))
    hosted = {"name": NAMES[0], "kind": "hosted", "language": "ru"}
    code = tab.page.request.post("/api/rooms", data=hosted).json()["code"]
    expect(tab.open(f"/rooms/{code}/host")("[data-act=next]")).to_be_visible()
    note("host", tab.page.evaluate(_WORDS).replace(code, ""))
    assert left == {}
    note("English", speaker("en").open("/").page.evaluate(_WORDS))
    assert {"Play", "Guest"} <= left["English"]


def test_a_turn_with_no_limit_shows_no_clock_and_a_teammate_may_take_it(server, new_tab):
    tab, frames = project(new_tab(), f"/rooms/{server.code}"), []
    for move in copy.deepcopy(server.moves):
        frames += move
        if (view := move[-1]["view"])["question"] == "action":
            break
    tab.page.evaluate("frames => projector.hear(frames)", frames)
    expect(tab("game-clock")).not_to_be_empty()

    view["deadline"] = None
    view["seats"][view["control"]]["player"] = f"team-1-{view['control']}"
    teams = [{"name": name, "members": [], "up": "other"} for name in NAMES[:3]]
    teams[view["control"]]["members"] = [{"player": each, "name": each} for each in ("me", "other")]
    panel = {"type": "teams", "game": 1, "step_in_seconds": 10, "teams": teams}
    frames = [{"type": "you", "player": "me"}, panel, frames[-1]]
    tab.page.evaluate("frames => projector.hear(frames)", frames)
    expect(tab("game-clock")).to_be_empty()
    expect(tab(".keys.spin")).to_be_visible()


def for_points(moves, seats, language):
    """The same game at this many podiums, with that language's keys and the longest of clues."""
    moves = copy.deepcopy([frames for frames in moves if "tile-shown" not in str(frames[-1])])
    for frame in (frame for frames in moves for frame in frames):
        if frame["type"] == "game":
            rules = frame["rules"]
            rules["seats"], rules["prizes"]["unit"] = seats, "points"
            rules["money"]["suffix"] = " points"
            rules["alphabet"] = msgspec.to_builtins(load_language(language).alphabet)
        elif frame["type"] == "names":
            frame["names"] = NAMES[:seats]
        elif frame["type"] == "update":
            view, frame["events"] = frame["view"], []
            others = [{"player": name, "banked": 123_450} for name in NAMES]
            view["seats"] = (view["seats"] + others)[:seats]
            view["legal"] = (view["legal"] + [[]] * seats)[:seats]
            view["winner"] = view["winner"] and view["winner"] % seats
            view["clue"] = CLUE if view["board"] else ""
    return moves


@pytest.mark.parametrize("locale", ["de", "ru"])
def test_longer_words_a_long_clue_and_any_number_of_podiums_fit(locale, server, speaker):
    tab, found = speaker(locale), {}
    screens = [("/screen", PROJECTOR, seats) for seats in ((1, 3, 6), (2, 4, 5))[locale == "ru"]]
    for page, viewport, seats in (("", PHONE, 3), ("", PHONE, (5, 6)[locale == "ru"]), *screens):
        tab.page.set_viewport_size(viewport)
        project(tab, f"/rooms/{server.code}{page}")
        seen = at_each_move(
            tab, for_points(server.moves, seats, locale), "() => misfits().join('; ')"
        )
        found[page, seats] = {misfit for each in seen for misfit in each.split("; ") if misfit}
    assert not any(found.values()), "\n".join(map(str, found.items()))


@pytest.mark.parametrize("locale", ["es-MX", "fr"])
def test_no_podium_covers_the_qr_code_and_no_heats_title_breaks(locale, server, speaker, visit):
    tab = project(speaker(locale, PROJECTOR), f"/rooms/{visit().make_room()}/screen")
    expect(tab(".host")).to_have_css("opacity", "0")  # as it has nothing to say yet
    first = next(at for at, move in enumerate(server.moves) if move[-1]["view"]["board"])
    tab.page.evaluate("frames => projector.hear(frames)", [*chain(*server.moves[: first + 1])])
    assert tab(".way-in img").is_visible()
    assert tab.page.evaluate("misfits()") == []

    called = [{"player": name, "name": name, "total": None, "outcome": ""} for name in NAMES[:3]]
    heats = [{"entrants": called, "state": state} for state in ("called", "waiting")]
    draw = {"type": "tournament", "rules": "quick", "state": "running", "entrants": called * 2}
    draw |= {"rounds": [heats], "heats_to_come": [1], "called": called, "deadline": 2000}
    project(tab, f"/rooms/{server.code}/bracket").page.evaluate("f => projector.hear([f])", draw)
    assert len({title.bounding_box()["height"] for title in tab(".heat h3").all()}) == 1
    assert tab.page.evaluate(_TIMERS_IN_TEN_SECONDS) < 5
    expect(tab("[role=timer]")).to_have_text("0:00")
