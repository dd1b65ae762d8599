"""Fork servers that a whole test run shares, since each takes seconds to start.

The run's first process keeps them, and lends them through a socket that the environment names.
"""

import atexit
import json
import os
import socket
import tempfile
import threading
from contextlib import closing, suppress
from pathlib import Path

from benchmarks.crashing.forks import ForkServer
from tests.support.seeds import SITE

_ROOT = Path(__file__).parents[3]
_LENDER = "TEST_FORK_LENDER"


def lend():
    """From now on, unless a parent process does so already."""
    if _LENDER not in os.environ:
        folder = tempfile.TemporaryDirectory(prefix="spinword-forks-")
        atexit.register(folder.cleanup)
        listener = socket.create_server(f"{folder.name}/socket", family=socket.AF_UNIX)
        os.environ[_LENDER] = listener.getsockname()
        threading.Thread(target=_lend, args=[listener, dict(os.environ)], daemon=True).start()


def _lend(listener, env):
    """A server ends when this process does, as that closes its socket."""
    servers = {}
    while True:
        with listener.accept()[0] as borrower, borrower.makefile() as request:
            if not (wanted := request.readline()):
                continue
            if wanted not in servers:
                module, path = json.loads(wanted)
                servers[wanted] = ForkServer([module], env | {"PYTHONPATH": path})
            with suppress(OSError):  # it may have been killed meanwhile
                socket.send_fds(borrower, [b"."], [servers[wanted]._requests.fileno()])


class _Borrowed(ForkServer):
    def __init__(self, module, path):
        lend()
        with socket.socket(socket.AF_UNIX) as lender:
            lender.connect(os.environ[_LENDER])
            lender.sendall(json.dumps([module, path]).encode() + b"\n")
            _, (file,), _, _ = socket.recv_fds(lender, 1, 1)
        self._requests = socket.socket(fileno=file)

    def close(self):
        self._requests.close()


def fork_of(module, path, code, arguments, *, env, seeded=True, **options):
    """A process that has imported the module, with `path` for its PYTHONPATH, and runs the code."""
    path = os.pathsep.join(filter(None, [str(SITE) * seeded, str(_ROOT), path]))
    with closing(_Borrowed(module, path)) as server:
        return server.start(code, arguments, env={**env, _LENDER: os.environ[_LENDER]}, **options)
