"""/openapi.json and /healthz, and what the settings change about addresses."""

import httpx
import pytest

from spinword.errors import Unavailable
from spinword.frontends.web.app import make_app
from spinword.frontends.web.server import open_site
from spinword.frontends.web.settings import WebSettings
from tests.support.hosting import Channel, open_host


async def browser_for(host, **settings):
    app = await make_app(await open_site(host, WebSettings(**settings)))
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://inside")


def test_openapi_describes_each_call_and_the_refusals_that_it_really_gives(visit):
    ann = visit()
    code, api = ann.make_room(), ann.get("/openapi.json").json()
    seats, record = "/api/rooms/{code}/seats", "/rooms/{code}/games/{number}/record"
    assert {"/api/rooms", seats, "/api/rooms/{code}/me", record, "/healthz"} <= set(api["paths"])
    for method, path, reply, status in (
        ("post", "/api/rooms", ann.post("/api/rooms", json={"name": 7}), 422),
        ("post", "/api/rooms", ann.post("/api/rooms", json={"start": 0}), 422),
        ("post", "/api/rooms", ann.post("/api/rooms", json={"rules": "chess"}), 400),
        ("post", seats, ann.post("/api/rooms/AAAAAA/seats", json={}), 404),
        ("get", record, ann.get(f"/rooms/{code}/games/{10**30}/record"), 404),
    ):
        assert reply.status_code == status
        described = api["paths"][path][method]["responses"]
        schema = described.get(str(status), described["4XX"])["content"]["application/json"]
        fields = api["components"]["schemas"][schema["schema"]["$ref"].split("/")[-1]]
        assert fields["properties"]["detail"]["type"] == "string"
        assert isinstance(reply.json()["detail"], str)


@pytest.mark.parametrize(
    "body",
    [b"", b"\xff", b"[" * 50_000, b'{"name": "\\ud800"}', b'{"\\ud800": 1}', b"9" * 5000],
    ids=["empty", "not text", "deep", "half a character", "half in a key", "long number"],
)
def test_a_body_that_makes_no_sense_gets_one_sentence(visit, body):
    reply = visit().post("/api/rooms", content=body, headers={"content-type": "application/json"})
    assert reply.status_code in (400, 422)
    assert isinstance(reply.json()["detail"], str)


async def test_health_fails_while_the_database_does_and_hides_why(host, monkeypatch):
    async def unreachable(*_, **__):
        raise Unavailable("cannot open /srv/secret")

    async with await browser_for(host) as browser:
        assert (await browser.get("/healthz")).json() == {"status": "ok"}
        assert (await browser.head("/healthz")).status_code == 200
        monkeypatch.setattr(host.database, "reading", unreachable)
        for path in ("/healthz", "/rooms/BCDFGH"):
            reply = await browser.get(path)
            assert reply.status_code == 503
            assert "secret" not in reply.text


async def test_a_public_address_is_used_in_links_and_trusted_as_an_origin(tmp_path):
    async with (
        open_host(tmp_path / "data", public_url="https://show.example") as host,
        await browser_for(host) as browser,
    ):
        made = await browser.post("/api/rooms", json={}, headers={"origin": "https://show.example"})
        assert made.json()["url"] == f"https://show.example/rooms/{made.json()['code']}"
        assert "Secure" in made.headers["set-cookie"]


async def test_a_chat_is_listed_while_it_is_on_the_air_unless_it_is_private(host):
    public = await Channel.open(host, "test/#public")
    await Channel.open(host, "test/#private", listed=False)
    async with await browser_for(host) as browser:
        page = (await browser.get("/")).text
        assert f'href="/rooms/{public.room.code}"' in page
        assert "#private" not in page
        await public.room.disconnect()
        assert "#public" not in (await browser.get("/")).text


@pytest.mark.parametrize(
    ("method", "path", "sent", "sentence"),
    [
        ("post", "/api/rooms", {"json": {"name": 7}}, "“name” must be text."),
        ("post", "/api/rooms", {"json": {"colour": 7}}, "“colour” is not something"),
        ("post", "/api/rooms", {"json": [7]}, "it must be a form, or one JSON object."),
        ("post", "/rooms", {"data": {"computers": "ace"}}, "must be easy, normal or hard."),
        ("post", "/rooms", {"headers": {"content-type": "multipart/form-data"}}, "cannot be read"),
        ("put", "/", {}, "cannot be used this way"),
    ],
)
def test_a_refusal_is_in_our_words_and_not_a_librarys(visit, method, path, sent, sentence):
    assert sentence in visit().request(method, path, **sent).json()["detail"]


async def test_a_damaged_game_is_listed_as_damaged_with_nothing_to_open(host):
    channel = await Channel.open(host)
    await channel.begin()
    await channel.say("op", "!stop")
    with host.database.write() as connection:
        connection.exec_driver_sql("UPDATE journal SET events = 'x' WHERE sequence = 2")
    async with await browser_for(host) as browser:
        page = (await browser.get(f"/rooms/{channel.room.code}/games")).text
    assert "is damaged" in page and "never began" not in page
    assert "/games/1" not in page
