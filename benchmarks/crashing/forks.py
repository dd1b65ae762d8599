"""Real processes that start quickly, as forks of one that has imported Spinword and run nothing.

Each has its own id, environment, folder and output, takes signals and exits as Python does. They
share the module path and the hash seed. Multiprocessing's fork server would not do, since it skips
Python's exit and its children cannot be given an environment before they run.
"""

import gc
import importlib
import json
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

SPINWORD = "from spinword.cli import main; main()"
SERVER_MODULES = (
    "spinword.cli.app",
    "spinword.cli.server.serving",
    "spinword.frontends.irc.network",
    "spinword.frontends.irc.twitch.start",
    "spinword.frontends.web.server",
    "uvicorn.protocols.http.httptools_impl",
    "uvloop",
)


class Fork:
    """With the same meanings as in `subprocess.Popen`."""

    def __init__(self, news: IO[str]) -> None:
        self.pid = int(news.readline())
        self.returncode: int | None = None
        self._watcher = threading.Thread(target=self._watch, args=[news], daemon=True)
        self._watcher.start()

    def _watch(self, news: IO[str]) -> None:
        with news:
            self.returncode = int(news.readline())

    def poll(self) -> int | None:
        return self.returncode

    def wait(self, timeout: float | None = None) -> int:
        self._watcher.join(timeout)
        if self.returncode is None:
            raise TimeoutError(f"Process {self.pid} has not ended.")
        return self.returncode

    def send_signal(self, number: int) -> None:
        if self.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self) -> None:
        self.send_signal(signal.SIGTERM)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)


class ForkServer:
    def __init__(self, modules: Iterable[str], env: Mapping[str, str] | None = None) -> None:
        self._requests, theirs = socket.socketpair()
        with theirs:
            command = [sys.executable, "-P", __file__, *modules]
            self._process = subprocess.Popen(command, env=env, stdin=theirs.fileno())

    def start(
        self,
        code: str,
        arguments: Iterable[object],
        *,
        env: Mapping[str, str],
        cwd: Path,
        stdout: IO[Any],
        stderr: IO[Any],
        stdin: IO[Any] | None = None,
    ) -> Fork:
        """Like `python -c CODE ARGUMENTS`, by default with no input."""
        ours, theirs = socket.socketpair()
        with ours, theirs, Path(os.devnull).open() as nothing:
            files = [each.fileno() for each in (theirs, stdin or nothing, stdout, stderr)]
            socket.send_fds(self._requests, [b"."], files)
            theirs.close()  # or we would wait for ever on a server that has died
            request = [code, [*map(str, arguments)], dict(env), str(cwd)]
            ours.sendall(json.dumps(request).encode() + b"\n")
            return Fork(ours.makefile())

    def close(self) -> None:
        self._requests.close()
        self._process.wait()


def _fork_on_request() -> list[int]:
    """Returns in each child, with the files that it was sent."""
    with socket.socket(fileno=os.dup(0)) as requests:
        while True:
            _, files, _, _ = socket.recv_fds(requests, 1, 4)
            with suppress(ChildProcessError):
                while os.waitpid(-1, os.WNOHANG)[0]:
                    pass
            if not files:
                os._exit(0)
            if os.fork() == 0:
                return files
            for file in files:
                os.close(file)


def _become(connection: int, *streams: int) -> str:
    """Forks again, and returns the code to run in that child. This one reports how it ends."""
    with socket.socket(fileno=connection) as client, client.makefile() as request:
        code, arguments, env, cwd = json.loads(request.readline())
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        if child := os.fork():
            with suppress(OSError, KeyboardInterrupt):
                client.sendall(b"%d\n" % child)
                client.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
            os._exit(0)
    # The old ones remember what kind of file they were opened on.
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout = os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    sys.argv[1:] = arguments
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    return str(code)


if __name__ == "__main__":
    gc.disable()
    for module in sys.argv[1:]:
        importlib.import_module(module)
    # A collection would copy every page into each child, and so would freeing it all at the exit.
    kept: list[object] = [vars(module).copy() for module in sys.modules.values()]
    kept.append(kept)
    gc.freeze()
    gc.enable()
    exec(_become(*_fork_on_request()), {})
