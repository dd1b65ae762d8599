"""Real `spinword serve` processes on one database, with prize rooms and people playing in them."""

import asyncio
import random
import signal
from contextlib import AsyncExitStack, closing
from itertools import pairwise

from sqlalchemy import select

from benchmarks.crashing import installation
from benchmarks.crashing.checks import faults_in
from benchmarks.crashing.players import Party, Witness, ended
from spinword.store import journal, tables
from spinword.store.db.database import Database
from tests.support.programs import Server, spinword, until

ON_HOLD = "I can't save the game just now, so it's on hold. Nobody loses a turn"
PATIENCE = 90  # seconds, and less than the long clock that could move a stuck game on


def never(view):
    return False


def in_a_round(view):
    return view.get("question") == "action"


class ViewKeeper(Witness):
    """A test that looks late can still see each view that a table went through."""

    def __init__(self):
        super().__init__()
        self.views = {}

    def saw(self, update):
        super().saw(update)
        self.views[update["view"]["game"], update["sequence"]] = (update["at"], update["view"])


class Node(Server):
    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    async def run(self, *arguments):
        """Another command, on this node's settings."""
        command = (*arguments, "--config", self.config)
        return await asyncio.to_thread(spinword, *command, env=self.env, cwd=self.folder)


class Cluster(AsyncExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.witness = folder, ViewKeeper()
        self.nodes, self.parties = [], {}

    async def open(self, where, nodes=1, more_settings="", afresh=False, **clocks):
        """Each keyword is a room, with its seconds to decide."""
        self.where, self.clocks, self._more_settings = where, clocks, more_settings
        with self.database() as database:
            self.answers = installation.stock(database, 2000)
        starts = [self.start(self.node(), afresh=afresh) for _ in range(nodes)]
        started = await asyncio.gather(*starts)
        with self.database() as database:
            for room in clocks:
                seats = installation.invite(database, room)
                party = Party(*seats, self.answers, self.witness, random.Random(room))
                party.think_seconds = 0.1
                self.parties[room] = party
                self.push_async_callback(party.hang_up)
        return started

    def database(self):
        """Not kept open, so that each server has to recover a write-ahead log by itself."""
        return closing(Database(self.where))

    def node(self, *, with_rooms=True):
        folder = self.folder / f"node{len(self.nodes)}"
        rooms = ""
        if with_rooms and self.clocks:
            rooms = installation.settings(folder, self.clocks, installation.ONE_ROUND)
        settings = f'database = "{self.where}"\n{rooms}{self._more_settings}'
        self.nodes.append(node := Node(folder, settings, {"SPINWORD_LOG": "debug"}))
        self.callback(lambda: node.process and node.kill())
        return node

    async def start(self, node, **how):
        return await asyncio.to_thread(node.start, **how)

    async def stop(self, node):
        return await asyncio.to_thread(node.stop)

    async def hang_up(self):
        """The players also forget what they saw, as the next server may not go on from there."""
        for party in self.parties.values():
            await party.hang_up()
            for player in party.players:
                player.view, player.told_at = {}, 0

    async def seat(self, *nodes):
        """Each table's players are spread over these nodes."""
        await self.hang_up()
        for party in self.parties.values():
            party.connect(*(node.url for node in nodes))

    async def reseat(self, index, node):
        """That player of each table connects again, to this node."""
        for party in self.parties.values():
            await party.players[index].hang_up()
            party.players[index].connect(node.url)

    def _parties(self, rooms):
        return [self.parties[room] for room in rooms or self.parties]

    def carry_on(self, *rooms, until=never):
        """Here and below, naming no room means all of them."""
        for party in self._parties(rooms):
            party.rests = until

    async def in_mid_move(self, *indexes):
        """Until one of those players, at any table, is waiting for the host's answer."""
        players = [party.players[i] for party in self.parties.values() for i in indexes]
        sent = asyncio.Event()  # a move can come and go between two polls
        for party in self.parties.values():
            party.on_send = lambda view: sent.set()
        async with asyncio.timeout(PATIENCE):
            while not any(player.in_flight for player in players):
                sent.clear()
                await sent.wait()

    async def play(self, condition, *rooms):
        """Until every player sees that, and rests."""
        self.carry_on(*rooms, until=condition)
        await self.wait(lambda: all(party.at_rest for party in self._parties(rooms)))

    async def moves(self, count, *rooms):
        """Until every room has had that many more."""
        goals = {party: party.moves + count for party in self._parties(rooms)}
        await self.wait(lambda: all(party.moves >= goal for party, goal in goals.items()))

    async def wait(self, condition):
        try:
            return await until(condition, PATIENCE, every=0.02)
        except TimeoutError:
            views = [player.view for party in self.parties.values() for player in party.players]
            logs = [node.log[-2000:] for node in self.nodes if node.process]
            raise AssertionError("\n".join(map(str, ["Waited in vain.", *views, *logs]))) from None

    async def told(self, text, *rooms):
        players = [player for party in self._parties(rooms) for player in party.players]
        await self.wait(lambda: all(text in " ".join(player.heard) for player in players))

    def seen(self, room, kind):
        """When the players of the room's present game were told of each such event."""
        number = self.parties[room].view["game"]
        return [
            at
            for (game, _), ((at, events), *_) in sorted(self.witness.updates.items())
            for event in events
            if game == number and event["type"] == kind
        ]

    def views(self, room):
        """Each view of the room's present game, in order, with its time."""
        number = self.parties[room].view["game"]
        return [told for (game, _), told in sorted(self.witness.views.items()) if game == number]

    async def finish(self, abandoned=()):
        """Plays every game out, then holds the database against what the players were told."""
        await self.play(ended)
        with self.database() as database:
            faults = faults_in(database, self.witness)
        assert faults.pop("stuck_games") == [f"Game {game} is abandoned." for game in abandoned]
        assert not any(faults.values()), faults
        for party in self.parties.values():
            for told in (told for player in party.players for told in player.sequences):
                for (game, sequence), following in pairwise(told):
                    assert following == (game, sequence + 1) or following[0] > game, told
        self.check_logs()

    def check_logs(self):
        logs = "".join(node.log for node in self.nodes if node.process)
        assert "Traceback" not in logs, logs
        with self.database() as database, database.read() as connection:
            secrets = [*connection.scalars(select(tables.games.c.seed))]
            secrets += connection.scalars(select(tables.facts.c.value).filter_by(name="secret"))
        assert len(secrets) > 1
        logs, hidden = logs.lower(), map(str.lower, [*secrets, *self.answers.values()])
        assert [each for each in hidden if each in logs] == []

    def journal(self, game):
        with self.database() as database, database.read() as connection:
            return journal.read(connection, game)

    def events(self, game):
        return [event for entry in self.journal(game) for event in entry.events]
