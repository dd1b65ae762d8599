"""A real PostgreSQL on loopback, and a real PgBouncer to put in front of it."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import psycopg

from spinword.store.db.database import Database
from tests.support.programs import free_port, need, wait_until

_NAMES = itertools.count()
_THRIFTY = "-c fsync=off -c full_page_writes=off -c shared_buffers=16MB"


class Postgres:
    def __init__(self, *, durable=False):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self._bin = Path(need("initdb", *debian)).resolve().parent
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        self._folder = Path(tempfile.mkdtemp(prefix="spinword-postgres-"))
        self._options = "" if durable else _THRIFTY
        self.port = free_port()
        if self._user:
            shutil.chown(self._folder, self._user)

    def _run(self, program, *arguments):
        command = [self._bin / program, "-D", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, capture_output=True)

    def start(self):
        where = f"-h 127.0.0.1 -p {self.port} -k {self._folder} {self._options}"
        self._run("pg_ctl", "start", "-w", "-l", self._folder / "log", "-o", where)

    @property
    def pid(self):
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def stop(self):
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def _url(self, name):
        return f"postgresql://spinword@127.0.0.1:{self.port}/{name}"

    def _execute(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, options=""):
        name = f"test{next(_NAMES)}"
        self._execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    @cached_property
    def _template(self):
        Database(url := self.new_database()).close()
        return url.rpartition("/")[2]

    @property
    def _quickest_copy(self):
        """From PostgreSQL 15, a copy goes through the log unless it is told not to."""
        version = float((self._folder / "data" / "PG_VERSION").read_text())
        return "STRATEGY FILE_COPY" if version >= 15 else ""

    @contextmanager
    def ready_made(self):
        """A copy, since migrating is slow."""
        url = self.new_database(f"TEMPLATE {self._template} {self._quickest_copy}")
        yield url
        self._execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")

    def __enter__(self):
        self._run(
            "initdb", "-U", "spinword", "-A", "trust", "-E", "UTF8", "--no-sync", "--no-locale"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)


@contextmanager
def pgbouncer(url, mode):
    """The URL of the same database through PgBouncer, with its defaults apart from the mode."""
    program, port = need("pgbouncer"), free_port()
    direct = psycopg.conninfo.conninfo_to_dict(url)
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as config:
        config.write(
            f"[databases]\n* = host=127.0.0.1 port={direct['port']} user=spinword\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {mode}\n"
        )
        config.flush()
        Path(config.name).chmod(0o644)
        user = "postgres" if os.geteuid() == 0 else None
        with subprocess.Popen([program, "--quiet", config.name], user=user) as process:
            try:
                wait_until(lambda: _listens(port))
                yield f"postgresql://spinword@127.0.0.1:{port}/{direct['dbname']}"
            finally:
                process.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
