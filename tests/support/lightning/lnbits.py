"""A real LNbits, on loopback, that reaches out nowhere. By default it has its FakeWallet."""

import os
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.support.programs import ROOT, free_port, wait_until

HOME = ROOT / ".tools" / "lnbits"
# Collecting garbage as often as usual slows its long start.
_UVICORN = "import gc; gc.set_threshold(200_000, 50, 100); import uvicorn; uvicorn.main()"
_SWITCHES = {
    "LNBITS_BACKEND_WALLET_CLASS": "FakeWallet",
    "LNBITS_ADMIN_UI": "true",
    "AUTH_HTTPS_ONLY": "false",
    "LNBITS_EXTENSIONS_MANIFESTS": "[]",
    "LNBITS_WASM_EXTENSIONS_MANIFESTS": "[]",
    "LNBITS_EXCHANGE_RATE_PROVIDERS": "[]",
    "LNBITS_PRICE_AGGREGATOR_ENABLED": "false",
    "LNBITS_EXCHANGE_HISTORY_SIZE": "0",
    "LNBITS_RATE_LIMIT_NO": "100000",
    "LNBITS_AUDIT_ENABLED": "false",
    "ENABLE_LOG_TO_FILE": "false",
}


class RealLnbits:
    def __init__(self, client):
        self.client, self.url = client, str(client.base_url).rstrip("/")
        login = {"username": "tester", "password": "only-a-test", "password_repeat": "only-a-test"}
        self._token = self._call("PUT", "/api/v1/auth/first_install", login)["access_token"]

    def _call(self, method, path, body=None, headers=None):
        self.client.cookies.clear()
        response = self.client.request(method, path, json=body, headers=headers)
        assert response.is_success, response.text
        return response.json()

    def new_wallet(self, sats=0):
        wallet = self._call("POST", "/api/v1/account", {"name": "test"})
        if sats:
            self.credit(wallet, sats)
        return wallet

    def credit(self, wallet, sats):
        admin = {"Authorization": f"Bearer {self._token}"}
        self._call("PUT", "/users/api/v1/balance", {"id": wallet["id"], "amount": sats}, admin)

    def share(self, wallet, *permissions):
        """The same wallet, as another user has it."""
        login = {"username": "helper", "password": "only-a-test", "password_repeat": "only-a-test"}
        token = self._call("POST", "/api/v1/auth/register", login)["access_token"]
        invitation = {"username": "helper", "permissions": permissions, "status": "invite_sent"}
        self._call("PUT", "/api/v1/wallet/share/invite", invitation, _key(wallet))
        mirror = {"wallet_type": "lightning-shared", "shared_wallet_id": wallet["id"]}
        return self._call("POST", "/api/v1/wallet", mirror, {"Authorization": f"Bearer {token}"})

    def sats(self, wallet):
        return self._call("GET", "/api/v1/wallet", None, _key(wallet))["balance"] / 1000

    def invoice(self, wallet, sats):
        wanted = {"out": False, "amount": sats, "memo": "prize"}
        return self._call("POST", "/api/v1/payments", wanted, _key(wallet))["bolt11"]

    def pay(self, wallet, invoice):
        self._call("POST", "/api/v1/payments", {"out": True, "bolt11": invoice}, _key(wallet))


def _key(wallet):
    return {"X-Api-Key": wallet["adminkey"]}


def need_lnbits():
    if not (HOME / "installed.txt").exists():
        pytest.skip("LNbits is not installed: run tests/payouts/install-lnbits.sh")


@contextmanager
def real_lnbits(folder, **funding):
    need_lnbits()
    (folder / "lnbits").symlink_to(next(HOME.glob("lib/*/site-packages/lnbits")))
    places = {"LNBITS_DATA_FOLDER": str(folder / "data"), "LNBITS_EXTENSIONS_PATH": str(folder)}
    env = {"PATH": os.environ["PATH"], "HOME": str(folder)} | _SWITCHES | places | funding
    port, log = free_port(), folder / "lnbits.log"
    server = [HOME / "bin" / "python", "-c", _UVICORN, "lnbits.__main__:app"]
    command = [*server, "--host", "127.0.0.1", "--port", str(port)]
    with log.open("wb") as out:
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=out, stderr=out)
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120)

    def ready():
        assert process.poll() is None, log.read_text()
        try:
            return client.get("/api/v1/health").status_code < 500
        except httpx.TransportError:
            return False

    try:
        wait_until(ready, 200)
        yield RealLnbits(client)
    finally:
        client.close()
        process.kill()
        process.wait()
