"""Set-up that would otherwise be done hundreds of times, and that no test is about."""

import os
import sqlite3
import ssl
import sys
from contextlib import closing
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import certifi
from sqlalchemy import create_engine, inspect
from typer.main import get_command

from spinword.store.db import schema
from spinword.store.db.database import Database
from spinword.store.db.prepared import run_sql
from tests.support.hosting import ready_made


def read_public_certificates_once(monkeypatch):
    """Each HTTP client reads them afresh, which takes longer than most tests do."""
    create, bundles = ssl.create_default_context, {certifi.where(), os.environ.get("SSL_CERT_FILE")}
    shared = cache(create)

    def create_or_share(*arguments, **options):
        public = options.get("cafile") in bundles - {None}
        return (shared if public else create)(*arguments, **options)

    monkeypatch.setattr(ssl, "create_default_context", create_or_share)


def look_for_sniffio_once(monkeypatch):
    """Where it is missing, httpcore searches the whole path for it several times a request."""
    if not find_spec("sniffio"):
        monkeypatch.setitem(sys.modules, "sniffio", None)


def migrate_new_files_once(monkeypatch):
    """An empty SQLite file gets what the migrations made of the first. Other processes run them."""
    with TemporaryDirectory() as folder, closing(sqlite3.connect(ready_made(Path(folder)))) as file:
        _begin, *statements, _commit = file.iterdump()
    upgrade = schema.upgrade

    def upgrade_or_repeat(connection):
        if connection.dialect.name != "sqlite" or inspect(connection).get_table_names():
            upgrade(connection)
        else:
            for statement in statements:
                run_sql(connection, statement)

    monkeypatch.setattr(schema, "upgrade", upgrade_or_repeat)


def rehearse_without_migrating(monkeypatch):
    """In this process only, so `spinword rehearse` is still tested whole."""
    monkeypatch.setattr(
        "spinword.rehearsal.room.Database", lambda file: Database(ready_made(file.parent))
    )


def build_commands_once(monkeypatch):
    """Typer reads the signature of every command in order to run one."""
    monkeypatch.setattr("typer.testing._get_command", cache(get_command))


class _AnyEngines(dict):
    """SQLAlchemy's keys begin with the engine's own dialect, and these with its name."""

    def get(self, key):
        return super().get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((key[0].name, *key[1:]), compiled)


def compile_statements_once(monkeypatch):
    """Each new engine would compile its SQL afresh, and most tests open one or two."""
    shared = partial(create_engine, execution_options={"compiled_cache": _AnyEngines()})
    monkeypatch.setattr("spinword.store.db.engines.create_engine", shared)
