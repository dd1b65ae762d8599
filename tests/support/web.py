"""Visitors to a real `spinword serve`, who know only what docs/protocol.md tells them."""

import json
from contextlib import suppress
from itertools import count

import httpx
import msgspec
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from spinword.game.view import View
from tests.support.hosting import next_line, stock_folder
from tests.support.programs import Server

_PATIENCE = 60
_households = count(1)


def web_server(folder, config="", **files):
    """Not yet started. It has the pack `known`, and each of `files` as NAME.toml."""
    server = Server(folder, config)
    stock_folder(server.folder / "data")
    for name, text in files.items():
        (server.folder / f"{name}.toml").write_text(text, "utf-8")
    return server


class Visitor(httpx.Client):
    """One browser. A server that trusts 127.0.0.1 as a proxy takes each for another client."""

    def __init__(self, server):
        self.server, self.sockets = server, []
        self.household = {"x-forwarded-for": f"2001:db8:{next(_households):x}::1"}
        super().__init__(
            base_url=server.url,
            headers=self.household,
            timeout=_PATIENCE,
            trust_env=False,
            verify=False,  # it speaks only plain HTTP, and loading certificates is slow
        )

    def make_room(self, name="Ann", **wanted):
        made = self.post("/api/rooms", json={"name": name, **wanted})
        assert made.status_code == 201, made.text
        return made.json()["code"]

    def sit(self, code, name):
        seated = self.post(f"/api/rooms/{code}/seats", json={"name": name})
        assert seated.status_code == 200, seated.text
        return seated.json()

    def connect(self, code, query="", headers=(), **options):
        cookie = {"cookie": f"spinword={self.cookies['spinword']}"} if self.cookies else {}
        url = f"ws://127.0.0.1:{self.server.port}/rooms/{code}/socket{query}"
        headers = self.household | cookie | dict(headers)
        usual = {"proxy": None, "max_queue": None, "open_timeout": _PATIENCE, "close_timeout": 1}
        opening = connect(url, additional_headers=headers, **usual | options)
        self.sockets.append(Socket(opening.__enter__(), self))
        return self.sockets[-1]

    def close(self):
        for socket in self.sockets:
            socket.connection.close()
        super().close()


class Socket:
    def __init__(self, connection, visitor):
        self.connection, self.visitor = connection, visitor
        self.frames, self._ids = [], count()

    def read(self):
        self.frames.append(json.loads(self.connection.recv(_PATIENCE)))
        return self.frames[-1]

    def all(self, kind):
        return [frame for frame in self.frames if frame["type"] == kind]

    def last(self, kind):
        while not self.all(kind):
            self.read()
        return self.all(kind)[-1]

    @property
    def view(self):
        return self.last("update")["view"]

    def until(self, wanted):
        while not wanted(self.view):
            self.read()
        return self.view

    def send(self, do, argument="", **fields):
        self.connection.send(json.dumps({"do": do, "with": argument, **fields}))

    def reply(self, number):
        while (frame := self.read())["type"] != "reply" or frame["id"] != number:
            pass
        return frame

    def ask(self, do, argument="", **fields):
        self.send(do, argument, id=(number := next(self._ids)), **fields)
        return self.reply(number)

    def do(self, do, argument="", **fields):
        reply = self.ask(do, argument, **fields)
        assert reply["refusal"] is None, reply
        return reply

    def caught_up(self):
        """With everything that the server had announced when this was called."""
        self.do("ping")
        return self

    def phrases(self, wanted):
        """Those added to the latest game, once there are this many."""
        path = f"/rooms/{self.last('hello')['code']}/games/{self.view['game']}/frames"
        while True:
            events = [e for frame in self.visitor.get(path).json() for e in frame.get("events", ())]
            added = {event["phrase"] for event in events if event["type"] == "phrase-added"}
            if len(added) >= wanted:
                return added
            self.read()

    def turns(self):
        """The game whenever it awaits a move, and at its end, even if the queue's has opened."""
        game = self.caught_up().view["game"]
        while True:
            view = self.until(lambda view: view["game"] > game or ended(view) or any(view["legal"]))
            if view["game"] > game:
                view = [u["view"] for u in self.all("update") if u["view"]["game"] == game][-1]
            yield view
            self.caught_up()

    def ending(self):
        """The code and reason that the server closes with."""
        with suppress(ConnectionClosed):
            while True:
                self.read()
        close = self.connection.protocol.close_rcvd
        return (close.code, close.reason) if close else (1006, "")


def seen(view):
    return {"game": view["game"], "cue": view["cue"]}


def play(players, stop=lambda view: False):
    """These sockets, by seat, play the pack `known` to the end, or until `stop` says so."""
    turns = players[0].turns()
    while True:
        view = next(turns)
        if stop(view) or ended(view):
            return view
        seat, line = next_line(msgspec.convert(view, View))
        do, _, argument = line[1:].partition(" ")
        reply = players[seat].ask(do, argument, **seen(view))
        assert reply["refusal"] in (None, "stale"), reply  # a clock can run out first


def ended(view):
    return view["stage"] in ("over", "abandoned")
