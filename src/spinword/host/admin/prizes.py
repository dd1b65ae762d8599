"""Prizes, for an operator's page. Paying is not here, so nor is the wallet key."""

import logging
from contextlib import suppress

import msgspec
from msgspec import Struct
from sqlalchemy import Connection

from spinword.clock import Clock
from spinword.errors import Problem, Unavailable
from spinword.host.api.operating.prizes import HISTORY, Done, short_id
from spinword.prizes import approving, claims, reports, restoring
from spinword.prizes import history as past
from spinword.prizes.claims import Claim
from spinword.prizes.reports import Table
from spinword.prizes.settings import PrizeSettings
from spinword.prizes.summaries import Summaries
from spinword.store import invitations, rooms
from spinword.store.db.database import Database
from spinword.store.money import ledger, restores
from spinword.text import one_line

log = logging.getLogger(__name__)

PAGE = 50


class Invited(Struct, frozen=True):
    room: str
    at: int


class Line(Struct, frozen=True):
    claim: Claim
    status: str
    progress: list[str]  # of each of its open payments
    invited: Invited | None
    last_taken: int  # once more has been taken, what is owed may be a later prize


class Owing(Struct, frozen=True):
    lines: list[Line]  # one page of them, those that wait for approval first
    more: bool
    owed: int
    sending: int
    paid: int
    waiting: int  # how many want approval
    notice: str  # why paying is on hold
    restored_at: int  # an approval must come from a page that knew of the latest restore


class Prizes:
    def __init__(self, database: Database, settings: PrizeSettings, now: Clock) -> None:
        self._database, self._settings, self._now = database, settings, now

    async def owing(self, page: int) -> Owing:
        summaries = Summaries()
        found = await self._database.reading(_owing, self._settings, page, summaries)
        if summaries.new:
            with suppress(Unavailable):  # it only makes the next look quicker
                await self._database.writing(summaries.save)
        return found

    async def history(self, player: str | None = None) -> dict[str, Table]:
        return past.tables(await self._database.reading(past.read, player, HISTORY))

    async def banner(self, done: Done, player: str, sats: int) -> str:
        everyone = await self._database.reading(claims.everyone, self._settings, settled=True)
        if (claim := next((each for each in everyone if each.player == player), None)) is None:
            return ""
        what = f"{reports.sats(sats)} for {claim.name} ({short_id(player)})"
        if done == "withdrawn":
            return one_line(f"Withdrew the approval of {what}. What is on its way already goes on.")
        if done == "resumed":
            then = "That payment or batch can go on."
        elif reports.is_dust(claim, self._settings):
            least = reports.sats(self._settings.batch_minimum)
            then = f"That is too small for a batch, and waits until it adds up to {least}."
        else:
            then = f"It goes out with the next {'payment' if claim.lightning else 'batch'}."
        return one_line(f"Approved {what}. {then}")

    async def approve(
        self, operator: str, player: str, sats: int, wallet: str, restored_at: int, last_taken: int
    ) -> None:
        def write(connection: Connection) -> None:
            _check_page(connection, restored_at)
            ledger.lock(connection, player)
            if ledger.last_taken(connection, player) != last_taken:
                raise Problem(
                    "That sum has since been sent or changed: look again before approving."
                )
            approving.approve(connection, player, sats, wallet, approver=operator, now=self._now())

        await self._database.writing(write)
        log.info("%s approved %d sats for player %s", operator, sats, player)

    async def approve_restored(
        self, operator: str, player: str, payment: int, restored_at: int
    ) -> None:
        def write(connection: Connection) -> None:
            _check_page(connection, restored_at)
            approving.approve_restored(connection, player, payment, approver=operator)

        await self._database.writing(write)
        log.info("%s approved payment %d again for player %s", operator, payment, player)

    async def withdraw_approval(self, operator: str, player: str) -> None:
        await self._database.writing(approving.withdraw, player)
        log.info("%s withdrew the approval for player %s", operator, player)


def _owing(
    connection: Connection, settings: PrizeSettings, page: int, summaries: Summaries
) -> Owing:
    everyone = claims.everyone(connection, settings, settled=True)
    unpaid = [claim for claim in everyone if claim.owed or claim.sending]
    unpaid.sort(key=lambda claim: (not claim.waits_for_operator, not claim.stuck))
    lines = [
        Line(
            claim,
            reports.status(claim, settings),
            list(map(reports.progress, claim.open_payments)),
            _invited(connection, claim.player),
            ledger.last_taken(connection, claim.player),
        )
        for claim in claims.reviewed(connection, unpaid[(page - 1) * PAGE : page * PAGE], summaries)
    ]
    return Owing(
        lines,
        len(unpaid) > page * PAGE,
        sum(claim.owed for claim in unpaid),
        sum(claim.sending for claim in unpaid),
        sum(claim.paid for claim in everyone),
        sum(claim.waits_for_operator for claim in unpaid),
        restoring.notice(connection),
        restores.latest(connection).at,
    )


def _invited(connection: Connection, player: str) -> Invited | None:
    for invitation in invitations.find(connection, player=player):
        if room := rooms.find(connection, id=invitation.room):
            return Invited(msgspec.json.decode(room.spec)["title"], invitation.made_at)
    return None


def _check_page(connection: Connection, restored_at: int) -> None:
    if restores.latest(connection).at != restored_at:
        raise Problem("That page was from before a restore, so nothing was approved: look again.")
