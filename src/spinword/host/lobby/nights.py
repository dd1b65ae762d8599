"""Calling game nights once, however many nodes there are and however often they restart."""

from spinword.host.api.nights import Call, latest_call
from spinword.host.lobby.sign_up import SignUp
from spinword.host.room.room import Room
from spinword.host.tasks import Tasks
from spinword.host.tournaments.organiser import Organiser
from spinword.store import leases
from spinword.store.db.database import Database

GRACE_MS = 600_000  # a call is still made this late, after a restart or a lost connection


class NightCalls:
    def __init__(
        self,
        database: Database,
        sign_up: SignUp,
        organiser: Organiser,
        tasks: Tasks,
        started_at: int,
    ) -> None:
        self._database, self._sign_up, self._tasks = database, sign_up, tasks
        self._organiser, self._started_at = organiser, started_at
        self._checked: dict[Room, int] = {}

    def watch(self, room: Room) -> None:
        self._checked.setdefault(room, 0)

    def watches(self, room: Room) -> bool:
        return room in self._checked

    async def make_due(self, now: int) -> None:
        """If it raises `Unavailable`, what is due stays due."""
        for room, since in list(self._checked.items()):
            if room.spec.chat and not room.presence.connected:
                continue
            if call := latest_call(room.spec.options.nights, max(since, now - GRACE_MS), now):
                await self._make(room, call, now)
            self._checked[room] = max(since, now)

    async def _make(self, room: Room, call: Call, now: int) -> None:
        """One node gets each call. But a page hears only its own node, so there they all speak."""
        claim = (f"night/{room.id}", self._database.node, call.at, call.at)
        ours = await self._database.writing(leases.take, *claim)
        if not ours and (room.spec.chat or call.at < self._started_at):
            return
        if call.at < call.start:
            minutes = max(round((call.start - now) / 60_000), 1)
            room.announcer.notice(
                "game.night_soon", time=room.announcer.catalogue.duration(minutes * 60)
            )
            return
        room.announcer.notice("game.night_now")
        if ours and call.tournament:
            self._tasks.spawn(self._organiser.announce(room, None))
        elif ours:
            self._tasks.spawn(self._open_game(room))

    async def _open_game(self, room: Room) -> None:
        await self._organiser.drop_if_forgotten(room)
        if not room.in_tournament:
            await self._sign_up.open_unasked(room)
