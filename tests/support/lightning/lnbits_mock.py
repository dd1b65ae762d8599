"""An LNbits and a Lightning-address server that misbehave to order. Neither opens a connection."""

import hashlib
import json

import httpx

from spinword.prizes.lightning.fetching import Fetcher
from spinword.prizes.lightning.lnbits import Lnbits
from spinword.prizes.lightning.paying import Payer
from spinword.prizes.settings import PrizeSettings

KEY = "the-admin-key"


class Pretend:
    def __init__(self, database):
        self.database, self.now = database, 1_800_000_000_000
        self.wallet = {"id": "prizes", "balance": 10**9}
        self.invoices, self.records, self.sent, self.asked = {}, {}, [], []
        self.terms, self.invoice_terms = {}, {}  # changes to what the address server says
        self.next_status, self.fee = "success", 0
        self.clock_set_by = 0  # how far the wall clock has been moved without any time passing
        self.replies = {}  # by step: a function of the request that answers in its place
        self.after = {}  # by step: what happens just before the usual answer arrives

    def lnbits(self):
        return Lnbits("http://lnbits.test", KEY, httpx.MockTransport(self._answer))

    def payer(self, **settings):
        async def resolver(host):
            return ["10.0.0.1" if host == "private.example" else "1.2.3.4"]

        fetcher = Fetcher(resolver, httpx.MockTransport(self._answer))
        clocks = (lambda: self.now + self.clock_set_by, lambda: self.now)
        return Payer(self.database, PrizeSettings(**settings), self.lnbits(), fetcher, *clocks)

    async def pay(self, payer=None, **settings):
        outcomes = []
        await (payer or self.payer(**settings)).pay_all(outcomes.append)
        return outcomes

    @property
    def spent(self):
        paid = [record for record in self.records.values() if record["status"] == "success"]
        return -sum(record["amount"] for record in paid) // 1000

    def settle_all(self, status):
        for record in self.records.values():
            record["status"] = status

    def _answer(self, request):
        steps = {
            "/.well-known/lnurlp/": "terms",
            "/callback": "invoice",
            "/api/v1/wallet": "wallet",
            "/api/v1/payments/decode": "decode",
            "/api/v1/payments/fee-reserve": "reserve",
            "/api/v1/payments/paginated": "outgoing",
            "/api/v1/payments/": "lookup",
            "/api/v1/payments": "send",
        }
        step = next(name for path, name in steps.items() if request.url.path.startswith(path))
        if step == "send" and request.method == "GET":
            step = "listing"
        self.asked.append(step)
        assert (request.headers.get("x-api-key") == KEY) == (step not in ("terms", "invoice"))
        response = self.replies.get(step, getattr(self, f"usual_{step}"))(request)
        self.after.pop(step, lambda: None)()
        return response

    def usual_terms(self, request):
        callback = "https://wallet.example/callback?user=1"
        terms = {"tag": "payRequest", "callback": callback, "minSendable": 1000}
        return httpx.Response(200, json=terms | {"maxSendable": 10**9} | self.terms)

    def usual_invoice(self, request):
        assert request.url.params["user"] == "1"
        payment_hash = hashlib.sha256(bytes([len(self.invoices)])).hexdigest()
        self.invoices[f"lnbc1{payment_hash}"] = {
            "payment_hash": payment_hash,
            "amount_msat": int(request.url.params["amount"]),
            "currency": "bc",
            "date": self.now // 1000,
            "expiry": 600,
        } | self.invoice_terms
        return httpx.Response(200, json={"pr": f"lnbc1{payment_hash}", "routes": []})

    def usual_wallet(self, request):
        return httpx.Response(200, json=self.wallet)

    def usual_listing(self, request):
        return httpx.Response(200, json=[{"memo": "the top-up"}])

    def usual_outgoing(self, request):
        return httpx.Response(200, json={"data": list(self.records.values())})

    def usual_decode(self, request):
        found = self.invoices.get(json.loads(request.content)["data"])
        return httpx.Response(200 if found else 400, json=found or {"message": "Failed to decode"})

    def usual_reserve(self, request):
        msat = self.invoices[request.url.params["invoice"]]["amount_msat"]
        return httpx.Response(200, json={"fee_reserve": max(2000, msat // 100)})

    def usual_send(self, request):
        self.sent.append(json.loads(request.content)["bolt11"])
        invoice = self.invoices[self.sent[-1]]
        if record := self.records.get(invoice["payment_hash"]):
            failed = record["status"] == "failed"
            detail = (
                "Payment is failed node, retrying is not possible." if failed else "Already paid."
            )
            return httpx.Response(520, json={"detail": detail, "status": "failed"})
        self.records[invoice["payment_hash"]] = {
            "payment_hash": invoice["payment_hash"],
            "amount": -invoice["amount_msat"],
            "fee": -self.fee,
            "status": self.next_status,
            "bolt11": self.sent[-1],
            "time": "2027-01-15T08:00:00",
            "external_id": json.loads(request.content)["external_id"],
        }
        return httpx.Response(201, json={"status": "success"})

    def usual_lookup(self, request):
        if record := self.records.get(request.url.path.rpartition("/")[2]):
            return httpx.Response(
                200, json={"paid": record["status"] == "success", "details": record}
            )
        return httpx.Response(404, json={"detail": "Payment does not exist."})
