"""No frame or page holds an answer, the seed or an envelope before the game shows it."""

import html
import json
import re
import sqlite3
from contextlib import closing

from spinword.store.db.database import FILE_NAME
from tests.support.hosting import KNOWN, answer_to
from tests.support.web import ended, play, seen


def seed_of(server, game):
    with closing(sqlite3.connect(server.folder / "data" / FILE_NAME)) as database:
        return database.execute("SELECT seed FROM games WHERE number = ?", (game,)).fetchone()[0]


def letters(text):
    return re.sub("[^A-Z]", "", text.upper())


def answers_in(text):
    """However they are spaced, cased or escaped."""
    squeezed = letters(html.unescape(text).replace(r"\u0026", "&"))
    return {puzzle.answer for puzzle in KNOWN if letters(puzzle.answer) in squeezed}


def check_frames(frames, seed):
    """Returns the answers that were rightly shown."""
    shown, tiles, pending = set(), set(), []
    for frame in frames:
        pending.append(frame)
        if frame["type"] != "update":
            continue
        view, text, pending = frame["view"], json.dumps(pending), []
        for event in frame["events"]:
            if event["type"] == "board-shown":
                tiles = set()
            elif event["type"] == "segment-ended":
                shown.add(event["answer"])
                tiles = set(range(len(event["answer"])))
            elif event["type"] == "tile-shown":
                tiles.add(event["tile"])
            tiles.update(event.get("tiles", ()))
        assert {at for at, tile in enumerate(view["board"]) if tile.isalpha()} <= tiles
        if view["board"] and "_" not in view["board"]:
            shown.add(view["board"])
        assert answers_in(text) <= shown
        if not ended(view):
            assert seed[:16] not in text
            assert all(event["type"] != "envelope-opened" for event in frame["events"])
    assert answers_in(json.dumps(pending)) <= shown
    return shown


def test_whole_games_of_every_rule_set_give_nothing_away(server, visit):
    watcher = visit()
    for game, fewest_puzzles in ((1, 8), (2, 5), (3, 4), (4, 4)):
        frames = watcher.get(f"/rooms/{server.chat_room}/games/{game}/frames").json()
        assert len(check_frames(frames, seed_of(server, game))) >= fewest_puzzles
    assert frames[-1]["view"]["question"] == "bonus-answer"


def envelopes_are_sealed(text):
    """The rule set lists the amounts in order, and the host gives their range. Nothing more."""
    return re.fullmatch("(12345|15)*", "".join(re.findall(r"\b7,?770,?00(\d)\b", text)))


def test_nothing_on_the_server_gives_away_a_live_game(duel, visit, server):
    watcher, game = visit(), duel(rules="sealed")
    seed = seed_of(server, game.view["game"])
    live = watcher.connect(game.code).caught_up()
    pages = [game.url + page for page in ("", "/screen", "/games", "/top")] + ["/", game.game_url]
    asked = []

    def look_everywhere(view):
        asked.append(view["question"])
        newcomer = game.bob.connect(game.code)
        for command in ("board", "score", "verify", "stats", "help"):
            newcomer.do(command)
        assert newcomer.ask("solve", "X", game=0, cue=0)["refusal"] == "stale"
        told = watcher.get(f"{game.game_url}/frames").json()
        record = watcher.get(f"{game.game_url}/record")
        assert "still being played" in record.json()["detail"]
        texts = [json.dumps(each) for each in (newcomer.frames, told, live.caught_up().frames)]
        for text in [*texts, *(watcher.get(page).text for page in pages), server.log]:
            assert "_" not in view["board"] or answer_to(view["board"]) not in answers_in(text)
            assert seed[:16] not in text
            assert envelopes_are_sealed(text)
        return view["question"] == "bonus-answer"

    view = play(game.sockets, look_everywhere)
    assert {"buzz", "action", "consonant", "envelope", "bonus-letters"} <= set(asked)
    winner = game.sockets[view["control"]]
    winner.do("solve", "A WILD GUESS", **seen(view))
    assert winner.ask("solve", "A WILD GUESS", **seen(view))["refusal"] == "stale"
    assert play(game.sockets)["stage"] == "over"

    told = watcher.get(f"{game.game_url}/frames").json()
    assert len(check_frames(told, seed)) == 3
    assert watcher.get(f"{game.game_url}/record").json()["seed"] == seed
    assert not envelopes_are_sealed(json.dumps(told))
    sent = live.caught_up().all("update")[1:]
    assert sent == [frame for frame in told if frame["type"] == "update"][-len(sent) :]
