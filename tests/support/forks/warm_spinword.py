"""Importing this does the work that every `spinword` process would begin with."""

import asyncio
from functools import cache
from importlib import import_module
from unittest.mock import AsyncMock, Mock, patch

import anyio
import typer.main
from fastapi import FastAPI

from benchmarks.crashing.forks import SERVER_MODULES
from spinword.cli.app import app as commands
from spinword.frontends.web import app as web
from spinword.frontends.web.language import offered, own_name
from spinword.frontends.web.language.templates import templates
from spinword.languages import SHIPPED, load_language
from spinword.puzzles.standard_pack import standard_pack
from spinword.show.understanding.grammar import grammar_of

for module in (
    *SERVER_MODULES,
    "alembic.command",
    "httpcore",
    "platformdirs",
    "spinword.audit",
    "spinword.frontends.terminal.plain",
    "spinword.store.db.poolers",
    "sqlalchemy.dialects.postgresql.psycopg",
    "tests.support.forks.workers",
):
    import_module(module)

anyio.run(anyio.sleep, 0)  # which imports its side for asyncio
typer.main.get_command = cache(typer.main.get_command)
typer.main.get_command(commands)
for name in templates("en").list_templates():
    templates("en").get_template(name)
for code in offered():
    own_name(code)
for code in SHIPPED:
    load_language(code)
grammar_of(load_language("en").alphabet)
standard_pack(load_language("en").alphabet)

_include, _included = FastAPI.include_router, {}


def _include_once(app, router):
    """FastAPI analyses each route anew for each app that includes it, at the first request."""
    routes = app.router.routes
    if id(router) in _included:
        routes += _included[id(router)]
    else:
        before = len(routes)
        _include(app, router)
        _included[id(router)] = routes[before:]


FastAPI.include_router = _include_once
with patch.multiple(web, auth_for=AsyncMock(), Guard=lambda app, _: app):
    asyncio.run(web.make_app(Mock())).openapi()
