"""Each limit in docs/browser.md, on a server where they are low."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from spinword.frontends.web.server import sweep
from spinword.frontends.web.settings import WebSettings
from spinword.frontends.web.site import Site
from tests.support.programs import ROOT, until, wait_until
from tests.support.web import play

SETTINGS = """
max_rooms = 8
rooms_per_client = 3
idle_room_hours = 0.0001
max_sockets = 5
sockets_per_client = 3
requests_per_minute = 12
messages_per_second = 5
message_bytes = 200
upload_bytes = 1000
upload_puzzles = 2

[[web.rooms]]
name = "Lobby"
"""


@pytest.fixture
def server(own_server):
    return own_server


@pytest.fixture
def lobby(server):
    return re.search(r"Lobby: \S+/rooms/(\w+)", server.log)[1]


def test_a_message_may_be_so_long_and_no_longer(visit, lobby):
    socket = visit().connect(lobby)
    ping = json.dumps({"do": "ping", "id": 7})
    socket.connection.send(ping.ljust(200))
    assert socket.reply(7)["refusal"] is None
    socket.connection.send(ping.ljust(201))
    assert socket.ending()[0] == 1009


def test_a_message_in_pieces_is_measured_whole(visit, lobby):
    socket = visit().connect(lobby).caught_up()
    with suppress(ConnectionClosed):
        socket.connection.send([" " * 150, " " * 51])
    assert socket.ending()[0] == 1009


def test_a_flood_of_messages_ends_the_socket_after_a_burst(visit, lobby):
    socket = visit().connect(lobby)
    with suppress(ConnectionClosed):
        for number in range(200):
            socket.send("ping", id=number)
    assert socket.ending() == (1008, "At most 5 messages a second.")
    assert 15 <= len(socket.all("reply")) < 200


def test_sockets_are_limited_for_each_client_and_in_all(visit, lobby):
    ann, bob = visit(), visit()
    held = [ann.connect(lobby).caught_up() for _ in range(3)]
    assert ann.connect(lobby).ending() == (1013, "Too many connections from your address.")
    held += [bob.connect(lobby).caught_up() for _ in range(2)]
    assert bob.connect(lobby).ending() == (1013, "This server is full.")
    held[0].connection.close()
    assert ann.connect(lobby).last("hello")


def test_requests_are_limited_for_each_household(visit, lobby):
    ann = visit()
    assert {ann.get("/").status_code for _ in range(12)} == {200}
    wait_until(lambda: ann.get("/").status_code == 429)
    next_door = {"x-forwarded-for": ann.household["x-forwarded-for"].replace("::1", "::2")}
    assert 429 in [visit().get("/", headers=next_door).status_code for _ in range(3)]
    assert ann.get("/healthz").status_code == ann.get("/static/any/icon.svg").status_code == 200
    assert visit().get("/").status_code == 200


def test_an_upload_is_limited_in_bytes_and_in_puzzles(visit):
    def upload(data):
        return visit().post("/rooms", files={"file": ("a.txt", data)})

    assert "at most 2 puzzles" in upload(b"WOODEN MOP\nMAGIC WAND\nHOT FUDGE").text
    assert "no letters" in upload(b"1234".ljust(1000)).text  # it was read
    for refused in (
        upload(b"WOODEN MOP".ljust(1001)),
        upload(b"WOODEN MOP".ljust(3_000_000)),
        visit().post("/api/rooms", json={"puzzles": "WOODEN MOP\n" * 100}),
        visit().post("/api/rooms", content=iter([b" " * 4000] * 9)),  # with no length given
    ):
        assert refused.status_code == 413
        assert "limit of 1,000 bytes" in refused.text


def test_rooms_are_limited_and_an_idle_one_closes_to_make_space(visit, lobby):
    ann, bob = visit(), visit()
    idle, busy, _ = (ann.make_room() for _ in range(3))
    refused = ann.post("/api/rooms", json={})
    assert refused.status_code == 429
    assert "3 new rooms an hour" in refused.text
    with ThreadPoolExecutor(12) as pool:
        crowd = [visit() for _ in range(12)]
        replies = list(pool.map(lambda each: each.post("/api/rooms", json={}), crowd))
    assert {reply.status_code for reply in replies} == {201, 429}
    made = 3 + sum(reply.is_success for reply in replies)
    assert made <= 8
    for _ in range(8 - made):  # a room can be counted twice for a moment, but never missed
        wait_until(lambda: visit().post("/api/rooms", json={}).is_success)
    assert "no space" in bob.post("/api/rooms", json={}).text

    bob.sit(idle, "Bob")
    sockets = [each.connect(idle) for each in (ann, bob)]
    game = play(sockets)["game"]
    wait_until(lambda: visit().post("/api/rooms", json={}).status_code == 201)
    refused = bob.post(f"/api/rooms/{idle}/seats", json={})
    assert refused.status_code == 403
    assert "has closed" in refused.text
    assert "has closed" in sockets[0].ask("wheel")["text"]
    assert bob.get(f"/rooms/{idle}/games/{game}/record").status_code == 200
    assert bob.sit(busy, "Bob")["seat"] == 1
    assert bob.sit(lobby, "Bob")["seat"] == 0


async def test_a_room_made_while_rooms_are_being_counted_counts(host, monkeypatch):
    site, count = Site(host, WebSettings()), host.visitor_rooms.close_idle

    async def count_and_be_overtaken(idle_ms):
        counted = await count(idle_ms)
        site.visitors_rooms += 1
        return counted

    site.visitors_rooms = 5  # which another node has since closed
    monkeypatch.setattr(host.visitor_rooms, "close_idle", count_and_be_overtaken)
    await site.close_idle_rooms(1000)
    assert site.visitors_rooms == 1


async def test_a_chore_that_fails_is_logged_and_stops_no_other(host, monkeypatch, caplog):
    async def fail():
        raise KeyError("a room that cannot be read")

    site = Site(host, WebSettings())
    site.visitors_rooms = 5  # which have since been closed
    monkeypatch.setattr(host.hosting, "stop_forgotten", fail)
    sweeping = asyncio.create_task(sweep(site))
    await until(lambda: sweeping.done() or not site.visitors_rooms)
    assert sweeping.cancel(), "it must go on"
    assert "a room that cannot be read" in caplog.text


def test_the_manual_gives_every_limit_and_its_default():
    limits = (ROOT / "docs" / "browser.md").read_text("utf-8").partition("## Limits")[2]
    stated = dict(re.findall(r"(?m)^\| `(\w+)` \| ([\d,]+) \|", limits))
    names = WebSettings.__struct_fields__
    usual = {name: getattr(WebSettings(), name) for name in names[names.index("max_rooms") :]}
    assert stated == {name: f"{value:,}" for name, value in usual.items()}
