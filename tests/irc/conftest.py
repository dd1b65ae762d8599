import pytest

from tests.support.chat.irc_loopback import Network, in_fast_time
from tests.support.chat.irc_served import Harness
from tests.support.chat.irc_servers import Inspircd, Ngircd

DASH = """name = "dash"
[wheel]
wedges = [100, 200, 300, 400, 500, 600]
[[segments]]
kind = "toss-up"
prize = 1000
"""


@pytest.fixture
def dash(tmp_path):
    (path := tmp_path / "dash.toml").write_text(DASH)
    return {"rules": str(path)}


@pytest.fixture
async def harness(tmp_path):
    async with Harness(tmp_path) as harness:
        yield harness
    log = tmp_path / "serve.log"
    assert not log.exists() or "Traceback" not in log.read_text("utf-8")


@pytest.fixture
async def server(host, caplog):
    async with in_fast_time(Network(), caplog) as server:
        yield server


@pytest.fixture
def ngircd():
    with Ngircd() as server:
        yield server


@pytest.fixture
def inspircd():
    """With Atheme."""
    with Inspircd(services=True) as server:
        yield server
