"""The computer players' process as a fork, which has read its dictionary already."""

import os
import socket
import sys
from contextlib import ExitStack
from pathlib import Path

from spinword.host.bot_pool import BotPool
from tests.support.forks.lending import fork_of

OPEN_AFRESH = BotPool._open
_WARM = "tests.support.forks.warm_worker"
_WORK = "import os; os.dup2(1, 0); from spinword.bots.worker import main; main()"


class _Worker(ExitStack):
    """As much of a `Popen` as the pool uses."""

    def __init__(self, path):
        super().__init__()
        ours, theirs = socket.socketpair()
        with ours, theirs:
            output = {"stdout": theirs, "stderr": sys.__stderr__}
            process = fork_of(_WARM, path, _WORK, [], env=os.environ, cwd=Path.cwd(), **output)
            self.kill = process.kill
            self.callback(process.wait)
            self.stdin = self.enter_context(ours.makefile("wb"))
            self.stdout = self.enter_context(ours.makefile("rb"))


def fork_workers(path, replace=setattr):
    """For every host in this process. `path` is their PYTHONPATH."""

    def open_fork(pool):
        pool._worker = pool._worker or _Worker(path)
        return pool._worker

    replace(BotPool, "_open", open_fork)
