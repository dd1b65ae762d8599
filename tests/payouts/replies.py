"""What a pretended server may answer, and how long its invoices last."""

import httpx
import pytest

from spinword.prizes.lightning.following import GRACE_MS

EXPIRY_MS = 600_000
LAPSED_MS = EXPIRY_MS + GRACE_MS + 1
sqlite_only = pytest.mark.parametrize("where", ["sqlite"], indirect=True)


def says(status, **body):
    return lambda request: httpx.Response(status, **body)


def hangs_up(request):
    raise httpx.ReadError("gone")


GARBAGE = {
    "html": says(200, text="<html>hello</html>"),
    "a proxy's 404": says(404, json={"detail": "Not Found"}),
    "an error": says(500, json={"detail": "Oops"}),
    "a rate limit": says(429),
    "null": says(200, text="null"),
    "not text": says(200, content=b'{"detail": "\xff", "pr": "\xff", "status": "\xff"}'),
    "deep nesting": says(200, text='{"a":' + "[" * 200_000),
    "paid, without details": says(200, json={"paid": True}),
    "failed, without details": says(200, json={"paid": False, "status": "failed"}),
    "silence": hangs_up,
}
