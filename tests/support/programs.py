"""Real programs on loopback."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

import pytest

from benchmarks.crashing import forks
from tests.support.forks.lending import fork_of
from tests.support.seeds import seeded

ROOT = Path(__file__).parents[2]
SPINWORD = (sys.executable, "-m", "spinword")

USUAL_PATH = os.environ.get("PYTHONPATH", "")
_WARM = "tests.support.forks.warm_spinword"
_PRELUDE = (
    "import sitecustomize; sitecustomize.reseed(); "
    "from tests.support.forks.workers import fork_workers"
)
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))

# Below the ports that systems hand out by themselves, to listeners and to outgoing connections.
_PORTS = range(20_000, 32_000)
_claims = []


def need(program, *folders):
    """Its path, or a skip that says what is missing."""
    places = os.pathsep.join([*map(str, folders), os.environ["PATH"], "/usr/sbin"])
    return shutil.which(program, path=places) or pytest.skip(f"{program} is not installed")


def free_port():
    """Nobody else gets it, even while its server is down: our claim is the same port for UDP."""
    first = os.getpid() * 100 % len(_PORTS) + len(_claims)
    for port in (*_PORTS[first:], *_PORTS[:first]):
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            with socket.socket() as probe:
                probe.bind(("127.0.0.1", port))
        except OSError:
            claim.close()
        else:
            _claims.append(claim)
            return port
    raise OSError(f"No port is free in {_PORTS}.")


def wait_until(condition, seconds=60):
    """It asks less often as the wait goes on, since asking can take a request or a process."""
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, "waited in vain"
        time.sleep(min(0.02 + waited / 20, 0.2))
    return result


async def until(condition, seconds=60, every=0.005):
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(every)
    return result


def fork(code, arguments, *, env=os.environ, cwd=None, **output):
    """A seeded process, like `python -c CODE ARGUMENTS`, that has Spinword imported already."""
    path = env.get("PYTHONPATH", "")
    code = f"{_PRELUDE}; fork_workers({path!r}); {code}"
    return fork_of(_WARM, path, code, arguments, env=seeded(env), cwd=cwd or Path.cwd(), **output)


def _typing(text):
    """Code that makes the input a pipe, which holds these few lines."""
    write = f"os.write(w, {text.encode()!r}); os.close(w)"
    return f"import os, sys; r, w = os.pipe(); {write}; os.dup2(r, 0); sys.stdin = open(0); "


def spinword(*arguments, env=os.environ, cwd=None, afresh=False, input=None):
    """Runs a command as a user would. The data folder is the test's own.

    It is a fork, unless it is to start `afresh` or is an installed copy.
    """
    command = [*SPINWORD, *map(str, arguments)]
    if afresh or env.get("PYTHONPATH", "") != USUAL_PATH:
        options = {"capture_output": True, "encoding": "utf-8", "timeout": 120}
        return subprocess.run(command, env=seeded(env), cwd=cwd, input=input, **options)
    program = ("" if input is None else _typing(input)) + forks.SPINWORD
    with (
        tempfile.TemporaryFile("w+", encoding="utf-8") as stdout,
        tempfile.TemporaryFile("w+", encoding="utf-8") as stderr,
    ):
        process = fork(program, arguments, env=env, cwd=cwd, stdout=stdout, stderr=stderr)
        try:
            code = process.wait(120)
        finally:
            process.kill()
        stdout.seek(0)
        stderr.seek(0)
        return subprocess.CompletedProcess(command, code, stdout.read(), stderr.read())


class Server:
    """`spinword serve`, with its settings, data and log in `folder`."""

    def __init__(self, folder, config="", env=()):
        self.folder, self.port = Path(folder), free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        self.config = self.folder / "spinword.toml"
        self.config.write_text(config, "utf-8")
        self.env = {**os.environ, "SPINWORD_DATA": str(self.folder / "data"), **dict(env)}
        self.process = None

    def start(self, *, afresh=False):
        """It is a fork, unless it is to start `afresh`."""
        arguments = ["serve", "--config", self.config, "--port", str(self.port)]
        with (self.folder / "serve.log").open("ab") as log:
            options = {"cwd": self.folder, "stdout": log, "stderr": log}
            if afresh:
                env = seeded(self.env)
                self.process = subprocess.Popen([*SPINWORD, *arguments], env=env, **options)
            else:
                self.process = fork(forks.SPINWORD, arguments, env=self.env, **options)
        wait_until(self._healthy, 120)
        return self

    def _healthy(self):
        assert self.process.poll() is None, self.log
        try:
            with _DIRECT.open(f"{self.url}/healthz", timeout=5):
                return True
        except OSError:
            return False

    @property
    def log(self):
        return (self.folder / "serve.log").read_text("utf-8")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(90)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
