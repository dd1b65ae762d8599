"""A player's own affairs: what they are owed, where it goes, and being forgotten."""

import re
from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import Connection

from spinword.clock import Clock
from spinword.errors import Problem
from spinword.game.refusal import Reason, Refusal
from spinword.host.admin.wallet_codes import code_in
from spinword.host.api.people import Person
from spinword.host.api.room import Reply
from spinword.host.commands.playing import without_consent
from spinword.host.commands.request import Request
from spinword.host.lobby.eligibility import holds_link
from spinword.host.people import People
from spinword.prizes.changing import change_wallet
from spinword.prizes.settings import Network
from spinword.prizes.wallets import parse_wallet
from spinword.show.scene import Line
from spinword.store import erasure, players
from spinword.store.db.database import Database
from spinword.store.money import ledger, wallet_changes, wallet_codes
from spinword.store.money.ledger import Balance

_WITHOUT_PRIVATE_MESSAGES = {"twitch"}
_ASKS_AGAIN = re.compile(r"(:|, and) (give|copy) .*")  # how a refusal of an address ends


class Accounts:
    def __init__(self, database: Database, people: People, network: Network, now: Clock) -> None:
        self._database, self._people, self._network, self._now = database, people, network, now

    def read(self, connection: Connection, person: Person) -> tuple[str, Balance]:
        """Their wallet, and their balance with whatever is unpaid from before an erasure."""
        *erased, player = self._people.ids_of(connection, person)
        known, held = players.find(connection, player), ledger.balance(connection, player)
        for old in (ledger.balance(connection, each) for each in erased):
            held = replace(held, owed=held.owed + old.owed, sending=held.sending + old.sending)
        return (known and known.wallet) or "", held

    async def balance(self, request: Request) -> Reply:
        wallet, held = await self._database.reading(self.read, request.person)
        amounts = {
            kind: request.lines.count("sats", getattr(held, kind))
            for kind in ("owed", "sending", "paid")
        }
        text = request.text("account.balance", name=request.person.shown_name, **amounts)
        if held.owed and not wallet:
            text += " " + _how_to_set(request)
        if _is_guest(request):
            text += " " + request.text("account.guest")
        return Reply([Line(text)])

    async def wallet(self, request: Request) -> Reply:
        """Asked in public, the reply shows too little of the address to identify it."""
        person, given = request.person, request.argument
        code = code_in(given) if request.room.spec.chat else ""

        def refuse(reason: str) -> Reply:
            return request.reply_privately("account.wallet_refused", reason=reason)

        def save(connection: Connection, now: int) -> bool:
            room = request.room.id
            wallet = wallet_codes.spend(connection, code, room, person.name, now) if code else typed
            if wallet:
                ids = self._people.enrol(connection, person)
                change_wallet(connection, ids, wallet, now, by_code=bool(code))
            return bool(wallet)

        try:
            typed = parse_wallet(given, self._network) if given and not code else ""
        except Problem as problem:
            if request.private:
                return refuse(request.lines.text(str(problem)))
            return refuse(f"{request.lines.text(in_public(str(problem)))} {_how_to_set(request)}")
        if _is_guest(request):
            guest = request.text("account.guest")
            return refuse(guest) if given else request.reply_privately("account.guest")
        if given and not await self._database.writing(save, self._now()):
            return refuse(f"{request.text('account.bad_code')} {_how_to_set(request)}")
        said = await self._database.reading(self._describe, request, code)
        return Reply([Line(text, private=True) for text in said])

    def _describe(self, connection: Connection, request: Request, code: str) -> list[str]:
        player = self._people.ids_of(connection, request.person)[-1]
        if not (saved := self.read(connection, request.person)[0]):
            return [_how_to_set(request)]
        shown = saved if request.private else f"{saved[:3]}...{saved[-4:]}"
        said = [request.text("account.wallet", wallet=shown)]
        if doubt := wallet_changes.doubts(connection, player).get(player):
            said.append(request.text("account.doubted", reason=_doubt(request, doubt)))
        if code:
            said.append(request.text("account.by_code", url=f"{request.room.url}/wallet"))
        elif request.argument and not request.private:
            said.append(f"{request.text('account.seen')} {_how_to_set(request)}")
        return said

    async def forget(self, request: Request) -> Reply:
        if request.keyword(["me"], asked := without_consent(request)) != "me":
            return request.reply_privately("account.forget_confirm")
        return await self.erase(request, [request.person], anyway=asked != request.argument)

    async def erase(self, request: Request, selves: Sequence[Person], *, anyway: bool) -> Reply:
        """An invited guest would have no way back to their money, so is asked first."""

        def write(connection: Connection) -> None:
            for person in selves:
                invited = person.invitation is not None
                if invited and not holds_link(connection, request.room.id, person):
                    continue
                _, held = self.read(connection, person)
                erasure.erase(connection, self._people.ids_of(connection, person)[-1])
                if invited and held.owed + held.sending and not anyway:
                    raise Refusal(
                        Reason.STILL_OWED, request.lines.count("sats", held.owed + held.sending)
                    )

        try:
            await self._database.writing(write)
        except erasure.StillSeated as seated:
            later = request.reply_privately("account.forget_later", room=seated.room)
            return Reply(later.lines, Reason.NOT_NOW)
        await self._people.notice_erasures()
        return request.reply_privately("account.forgotten")


def in_public(why: str) -> str:
    """Why an address was refused, without asking for another."""
    return _ASKS_AGAIN.sub(".", why)


def _doubt(request: Request, stored: str) -> str:
    """It is stored in English, for the operator."""
    if days := re.sub(r"\D", "", stored):
        return request.text("account.doubt_silence", n=request.lines.number(int(days)))
    return request.text("account.doubt_code")


def _how_to_set(request: Request) -> str:
    """Never by typing an address where others can read it."""
    if request.person.platform not in _WITHOUT_PRIVATE_MESSAGES:
        return request.text("account.no_wallet")
    if not request.room.url:
        return request.text("account.no_page")
    return request.text("account.wallet_page", url=f"{request.room.url}/wallet")


def _is_guest(request: Request) -> bool:
    """A winner who forgot to log in must not think their prize is gone, or their wallet set."""
    return request.room.spec.options.prizes and not request.person.verified
