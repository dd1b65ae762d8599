"""Cookies, origins and headers: who a request is from, and what a page may do."""

import base64
import json
import re

import pytest
from websockets.exceptions import InvalidStatus

from spinword.frontends.web.static_files import PREFIX, edition_of
from tests.support.web import play, seen

HTML = {"accept": "text/html"}
ELSEWHERE = [
    {"origin": "https://elsewhere.example"},
    {"origin": "null"},
    {"origin": "http://127.0.0.1:1"},
    {"sec-fetch-site": "cross-site"},
    {"sec-fetch-site": "same-site"},
]


def encoded(*fields):
    return base64.urlsafe_b64encode(json.dumps(fields).encode()).decode().rstrip("=")


def test_only_the_cookie_that_the_server_signed_holds_a_seat(duel, visit):
    game = duel()
    body, signature = game.ann.cookies["spinword"].split(".")
    account, name, *_ = json.loads(base64.urlsafe_b64decode(body + "=="))
    assert name == "Ann"
    for forged in (
        body,
        f"{body}.",
        f"{body}.{signature[::-1]}",
        f"{body}.{game.bob.cookies['spinword'].split('.')[1]}",
        f"{encoded(account, 'Eve', [])}.{signature}",
        f"{encoded(account, 'Ann', [[game.code, 'boss', 'Boss']])}.{signature}",
        game.sockets[0].last("you")["player"],
        '"\\377."',
    ):
        eve, cookie = visit(), {"cookie": f"spinword={forged}"}
        socket = eve.connect(game.code, headers=cookie)
        assert socket.ask("spin", "1", **seen(game.view))["refusal"] == "watching"
        assert socket.ask("stop")["refusal"] == "watching"
        assert not socket.all("you")
        assert eve.delete(f"/api/rooms/{game.code}/me", headers=cookie).status_code == 403
    game.sockets[0].do("spin", "1", **seen(game.view))


def test_the_cookie_is_kept_from_scripts_and_other_sites(visit):
    def flags(**headers):
        made = visit().post("/api/rooms", json={}, headers=headers)
        return set(made.headers["set-cookie"].lower().split("; "))

    assert {"httponly", "samesite=lax"} <= flags()
    assert "secure" not in flags()
    assert "secure" in flags(**{"x-forwarded-proto": "https"})


def test_another_site_can_neither_post_nor_open_a_socket(visit, server):
    ann = visit()
    code = ann.make_room()
    for headers in ELSEWHERE:
        for method, path in (
            ("POST", "/rooms"),
            ("POST", "/api/rooms"),
            ("POST", f"/api/rooms/{code}/seats"),
            ("DELETE", f"/api/rooms/{code}/me"),
        ):
            refused = ann.request(method, path, headers=headers)
            assert refused.status_code == 403
            assert "another site" in refused.json()["detail"]
        with pytest.raises(InvalidStatus, match="403"):
            ann.connect(code, headers=headers)
        assert ann.get(f"/rooms/{code}/games", headers=headers).status_code == 200  # a mere link
    ours = {"origin": server.url, "sec-fetch-site": "same-origin"}
    assert ann.post("/rooms", headers=ours).status_code == 303
    assert ann.connect(code, headers=ours).last("you")["name"] == "Ann"


def test_every_page_has_the_strict_policy_and_keeps_to_it(duel):
    game, live = duel(), duel()
    play(game.sockets)
    rooms = [game.url + page for page in ("", "/screen", "/games")]
    pages = ["/", *rooms, game.game_url, live.game_url, "/nowhere"]
    for path in [*pages, "/healthz", f"{PREFIX}/icon.svg", f"{game.url}/qr.svg"]:
        reply = game.ann.get(path, headers=HTML)
        assert reply.status_code == (404 if path == "/nowhere" else 200)
        policy = dict(
            rule.split(" ", 1) for rule in reply.headers["content-security-policy"].split("; ")
        )
        assert set(policy.values()) == {"'self'", "'none'"}
        assert {policy[key] for key in ("default-src", "frame-ancestors", "base-uri")} == {"'none'"}
        assert reply.headers["x-content-type-options"] == "nosniff"
        assert reply.headers["referrer-policy"] == "same-origin"
        if path in pages:
            assert reply.headers["cache-control"] == "no-store"
            assert not re.search(r"<style|\s(style|on\w+)=|<script(?![^>]* src=)", reply.text)
            for source in re.findall(r'<(?:link|script|img)[^>]*(?:src|href)="(.*?)"', reply.text):
                assert source.startswith(("/static/", "/rooms/"))
                assert game.ann.get(source).status_code == 200


@pytest.mark.parametrize(
    "path",
    ["%2e%2e/app.py", "..%2ftemplates/base.html", "%00", "css"],
)
def test_static_files_are_only_those_in_their_folder(visit, path):
    assert visit().get(f"{PREFIX}/{path}").status_code == 404


def test_a_browser_keeps_only_the_files_that_its_page_was_made_for(visit):
    def caching(path):
        reply = visit().get(path)
        return reply.status_code, reply.headers["cache-control"]

    assert f'"{PREFIX}/icon.svg"' in visit().get("/", headers=HTML).text
    assert caching(f"{PREFIX}/icon.svg") == (200, "max-age=31536000, immutable")
    assert caching("/static/another-release/icon.svg") == (200, "no-store")
    assert caching(f"{PREFIX}/nothing.js") == (404, "no-store")


def test_a_change_to_any_file_changes_their_addresses(tmp_path):
    (tmp_path / "js").mkdir()
    (tmp_path / "js/room.js").write_text("old")
    before = edition_of(tmp_path)
    (tmp_path / "js/room.js").write_text("new")
    assert edition_of(tmp_path) != before


def test_names_and_puzzles_stay_text(duel, visit):
    name, category = '"><img src=x>{{7*7}}', "a<b & {0}"
    game = duel(name, "\u202eBob\r\n\x1b[2J", puzzles=f"category,answer\n{category},HOT FUDGE")
    assert game.sockets[0].last("names")["names"] == [name, "Bob [2J"]
    assert game.view["category"].lower() == category
    play(game.sockets)
    assert name in game.sockets[0].last("update")["story"]
    typed = {"name": name, "puzzles": "</textarea><img src=x>"}
    left_out = {"puzzles": "Thing: WOODEN MOP\nThing: <img src=x 你好"}
    echoes = [
        game.ann.get("/"),
        game.ann.post("/rooms", data=typed | {"rules": "<img src=x>"}),
        game.ann.post("/rooms", data=left_out, follow_redirects=True),
    ]
    assert all("&lt;img src=x" in page.text for page in echoes)
    others = ("/rooms/<img src=x>", game.url, f"{game.url}/games", game.game_url)
    for page in [*echoes, *(game.ann.get(path, headers=HTML) for path in others)]:
        assert "<img src=x" not in page.text
        assert category not in page.text.lower()


@pytest.mark.parametrize(
    "name", ["", " \u200b ", "\u3164\u2800", "x" * 21, "Ada (BOT)", "Ada (bot) 2", "（bot）"]
)
def test_a_name_must_be_short_visible_and_not_a_computers(visit, name):
    code = visit().make_room()
    refused = visit().post(f"/api/rooms/{code}/seats", json={"name": name})
    assert refused.status_code == 400
    assert "name" in refused.json()["detail"]
