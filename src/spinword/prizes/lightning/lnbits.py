"""The operator's LNbits wallet.

Only `look_up` can show that a payment was made, and only when its answer comes from this wallet.
It cannot show that one failed: LNbits stores its node's first "failed", which need not be the last
word. For that there is `Reply.node_says_failed`.
"""

import asyncio
import hashlib
import os
import re
import ssl
from datetime import datetime
from enum import Enum, auto
from typing import Annotated, TypeVar

import httpx
import msgspec
from msgspec import Meta, Struct

from spinword.errors import Problem
from spinword.prizes.lightning.fetching import AddressProblem, certificate_fault
from spinword.prizes.settings import PrizeSettings
from spinword.text import one_line

T = TypeVar("T")

KEY_VARIABLE = "SPINWORD_LNBITS_KEY"
_SECONDS = 60
_PAGE = 500


class Unclear(Problem):
    """LNbits gave no answer that can be acted on. Asking again later is always safe."""


class Wallet(Struct, frozen=True):
    fingerprint: str  # the id itself can open the wallet's page, so it is not kept
    balance_msat: int
    shows_payments: bool

    def check_view(self, *, began: bool) -> None:
        """Refuses a key that can send but not look, to which every payment seems untried.

        A wallet that was ever funded, or that `began` a payment, has one to show.
        """
        if not self.shows_payments and (self.balance_msat or began):
            raise Problem(
                f"{KEY_VARIABLE} cannot see the wallet's payments: use the owner's admin key."
            )


class Invoice(Struct, frozen=True):
    payment_hash: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    currency: str
    date: int
    expiry: int = 3600
    amount_msat: int | None = None

    @property
    def expires_at(self) -> int:
        return (self.date + self.expiry) * 1000


class Progress(Enum):
    UNTRIED = auto()
    PENDING = auto()
    FAILED = auto()
    PAID = auto()


class Record(Struct, frozen=True):
    progress: Progress
    amount_msat: int = 0  # negative when it left the wallet
    fee_msat: int = 0


class Reply(Struct, frozen=True):
    """To being sent an invoice."""

    complaint: str = ""

    @property
    def node_says_failed(self) -> bool:
        """LNbits says this of a failed payment only when it has just asked its node again."""
        return self.complaint == "Payment is failed node, retrying is not possible"

    @property
    def low_funds(self) -> bool:
        """LNbits tests the balance first, and then has not asked its node anything."""
        return self.complaint.startswith(("Insufficient balance", "You must reserve"))


class Listed(Struct, frozen=True):
    """A payment in the wallet's own list."""

    payment_hash: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]
    amount: int  # millisatoshis, negative when it left the wallet
    bolt11: str
    time: datetime
    memo: str | None = None
    external_id: str | None = None


class _Page(Struct):
    data: list[Listed]


class _Reserve(Struct):
    fee_reserve: Annotated[int, Meta(ge=0)]


class _Wallet(Struct):
    balance: int
    id: str = ""


class _Details(Struct):
    payment_hash: str
    amount: int
    status: str
    fee: Annotated[int, Meta(ge=-(10**18), le=10**18)] = 0


class _Lookup(Struct):
    paid: bool
    details: _Details


class _Refusal(Struct):
    detail: str


_PROGRESS = {
    (True, "success"): Progress.PAID,
    (False, "failed"): Progress.FAILED,
    (False, "pending"): Progress.PENDING,
}


class Lnbits:
    def __init__(
        self,
        url: str,
        key: str,
        transport: httpx.AsyncBaseTransport | None = None,
        ca_file: str = "",
    ) -> None:
        if not url:
            raise Problem("Paying needs your LNbits: set `lnbits_url` under [prizes].")
        self._key = key.strip()
        if not re.fullmatch(r"[!-~]+", self._key):
            raise Problem(f"Set {KEY_VARIABLE} to the admin key of the LNbits prize wallet.")
        try:
            self._client = httpx.AsyncClient(
                base_url=url.rstrip("/") + "/api/v1/",
                headers={"X-Api-Key": self._key, "Accept": "application/json"},
                transport=transport,
                verify=_trusting(ca_file) if ca_file else True,
                trust_env=False,  # a proxy would see the key
                timeout=None,
            )
        except (httpx.InvalidURL, ValueError):
            raise Problem("`lnbits_url` must look like https://lnbits.example.org.") from None

    async def wallet(self) -> Wallet:
        response = await self._ask("GET", "wallet")
        # A 404 with no reason may be a proxy's, in an outage that the standing worker must outlast.
        gone = response.status_code == 404 and _complaint(response) not in ("", "Not Found")
        if gone or response.status_code in (401, 403):
            raise Problem(f"LNbits knows no such wallet: check {KEY_VARIABLE} and `lnbits_url`.")
        found = _read(response, _Wallet)
        if not found.id:
            raise Problem(f"{KEY_VARIABLE} cannot pay: use the wallet's admin key.")
        latest = _read(await self._ask("GET", "payments?limit=1"), list[object])
        fingerprint = hashlib.sha256(found.id.encode()).hexdigest()[:16]
        return Wallet(fingerprint, found.balance, bool(latest))

    async def decode(self, invoice: str) -> Invoice:
        response = await self._ask("POST", "payments/decode", {"data": invoice})
        if response.status_code == 400:
            raise AddressProblem("The address's server sent an invoice that cannot be read.")
        return _read(response, Invoice)

    async def fee_reserve(self, invoice: str) -> int:
        """The millisatoshis that the wallet must hold on top of the invoice's own."""
        response = await self._ask("GET", f"payments/fee-reserve?invoice={invoice}")
        return _read(response, _Reserve).fee_reserve

    async def send(self, invoice: str, label: str | None = None) -> Reply:
        """LNbits keeps the label with the payment. Its silence proves nothing."""
        body = {"out": True, "bolt11": invoice, "external_id": label}
        try:
            response = await self._ask("POST", "payments", body)
        except Unclear:
            return Reply()
        return Reply(one_line(_complaint(response).replace(self._key, "KEY"))[:160].rstrip("."))

    async def outgoing(self) -> list[Listed]:
        """Every payment out of the wallet, failed ones too, oldest first."""
        found: list[Listed] = []
        while True:
            path = f"payments/paginated?sortby=time&direction=asc&limit={_PAGE}&offset={len(found)}"
            page = _read(await self._ask("GET", path), _Page).data
            found += page
            if len(page) < _PAGE:
                return [payment for payment in found if payment.amount < 0]

    async def look_up(self, payment_hash: str) -> Record:
        response = await self._ask("GET", f"payments/{payment_hash}")
        # A proxy in front of a stopped LNbits says 404 too, and that must not pass for "untried".
        if response.status_code == 404 and "payment does not exist" in _complaint(response).lower():
            return Record(Progress.UNTRIED)
        found = _read(response, _Lookup)
        progress = _PROGRESS.get((found.paid, found.details.status))
        if progress is None or found.details.payment_hash != payment_hash:
            raise Unclear("LNbits contradicted itself about a payment: look at its log.")
        return Record(progress, found.details.amount, abs(found.details.fee))

    async def _ask(self, method: str, path: str, body: object = None) -> httpx.Response:
        try:
            async with asyncio.timeout(_SECONDS):
                return await self._client.request(method, path, json=body)
        except (httpx.HTTPError, OSError) as error:
            if fault := certificate_fault(error):
                raise Unclear(
                    f"The certificate of LNbits was refused ({fault}): check `lnbits_url`, "
                    "or name the authority that signed it in `lnbits_ca_file`."
                ) from None
            raise Unclear("LNbits did not answer: check that it is up at `lnbits_url`.") from None

    async def aclose(self) -> None:
        await self._client.aclose()


def connect(settings: PrizeSettings) -> Lnbits:
    key = os.environ.get(KEY_VARIABLE, "")
    return Lnbits(settings.lnbits_url, key, ca_file=settings.lnbits_ca_file)


def _trusting(ca_file: str) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=ca_file)
    except ssl.SSLError:
        raise Problem(
            f"`lnbits_ca_file` must hold PEM certificates, and {ca_file} does not."
        ) from None
    except OSError as error:
        raise Problem(f"Cannot read `lnbits_ca_file`, {ca_file}: {error.strerror}.") from None


def _read(response: httpx.Response, kind: type[T]) -> T:
    if response.status_code == 429:
        raise Unclear("LNbits is limiting requests: try again in a minute.")
    if response.status_code == 200 and (found := _decoded(response, kind)) is not None:
        return found
    raise Unclear(
        f"LNbits gave an answer that proves nothing (HTTP {response.status_code}): "
        f"check `lnbits_url`, {KEY_VARIABLE} and its log."
    )


def _complaint(response: httpx.Response) -> str:
    refusal = _decoded(response, _Refusal)
    return refusal.detail if refusal else ""


def _decoded(response: httpx.Response, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(response.content, type=kind)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
