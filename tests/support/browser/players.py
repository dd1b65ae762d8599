"""Contestants who play the pack `known` through their pages, by touch or by keyboard."""

import re

import msgspec
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from spinword.game.view import View
from tests.support.hosting import answer_to, next_line
from tests.support.web import ended

# Whether the page has caught up with this cue. A clock may have moved the game on since.
_REACHED = "cue => Number(document.querySelector('.moves').dataset.cue) >= cue"
_ANSWERING = ("buzz-answer", "answer", "bonus-answer")
# A person would have paused to look, and a whole game has no time to wait out the guard on taps.
_AFTER_A_PAUSE = "document.documentElement.classList.remove('deaf')"
_MOVE_MS = 20_000


def by_touch(tab, view, verb, choice):
    def touch(selector):
        tab.page.evaluate(_AFTER_A_PAUSE)
        tab(selector).click(timeout=_MOVE_MS)

    if verb in ("buzz", "solve"):
        if view["question"] not in _ANSWERING:
            touch(f".verbs [data-do={verb}]")
        tab("#answer").fill(choice, timeout=_MOVE_MS)
        tab.page.keyboard.press("Enter")
    elif verb == "letters":
        for letter in choice:
            touch(f".keys [data-with={letter}]")
        touch(".verbs [data-do=letters]")
    else:
        touch(f".buttons [data-do={verb}]" + f"[data-with='{choice}']" * bool(choice))


def by_keyboard(tab, view, verb, choice):
    """Nothing is focused by the test: the page has to do that."""
    keyboard = tab.page.keyboard
    if verb in ("buzz", "solve"):
        if view["question"] not in _ANSWERING:
            keyboard.press("Space" if verb == "buzz" else "/")
        keyboard.insert_text(choice.lower())
    else:
        keyboard.type(choice.lower())
    if verb not in ("call", "buy", "pick"):
        keyboard.press("Enter")


def play(tabs, referee, stop=lambda view: False, hand=by_touch):
    """Until the end, or `stop`. The referee is a watching socket, which says whose turn it is."""
    turns, missed = referee.turns(), 0
    while True:
        view = next(turns)
        if ended(view) or stop(view):
            return view
        seat, line = next_line(msgspec.convert(view, View))
        verb, _, choice = line[1:].partition(" ")
        if view["round"] > 1 and "solve" in view["legal"][seat]:  # the first round has a leader
            verb, choice = "solve", answer_to(view["board"])
        tabs[seat].page.wait_for_function(_REACHED, arg=view["cue"], polling=50)
        try:
            hand(tabs[seat], view, verb, choice)
        except PlaywrightTimeout:
            # On a busy machine a clock can take the buttons away, and the game goes on.
            if referee.caught_up().view["cue"] == view["cue"] or (missed := missed + 1) > 2:
                raise
            continue
        answered = _ANSWERING if verb in ("buzz", "solve") else ()
        while referee.view["cue"] == view["cue"] or referee.view["question"] in answered:
            referee.read()


def expect_to_show(tab, view):
    """The board, and each podium's money."""
    tiles = [tile.strip("_") for tile in view["board"].replace(" ", "")]
    expect(tab(".tile")).to_have_text(tiles)
    purse = "round_money" if view["stage"] == "round" else "banked"
    amounts = [re.compile(rf"^\D*{seat.get(purse, 0):,}$") for seat in view["seats"]]
    expect(tab(".amount b")).to_have_text(amounts)
