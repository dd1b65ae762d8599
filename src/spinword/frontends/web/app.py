"""The routes put together."""

from importlib.metadata import version

from fastapi import FastAPI
from pydantic import BaseModel, Field
from starlette.types import ASGIApp

from spinword.frontends.web import operator, shows
from spinword.frontends.web.operator.auth import auth_for
from spinword.frontends.web.problems import explain_failures
from spinword.frontends.web.routes import (
    api,
    hosting,
    invited,
    language,
    league,
    metrics,
    pages,
    replays,
    wallet,
)
from spinword.frontends.web.security.guard import Guard
from spinword.frontends.web.site import Site
from spinword.frontends.web.static_files import ROUTE, static_files


class Refused(BaseModel):
    detail: str = Field(description="One sentence, with the cause and the remedy.")


async def make_app(site: Site) -> ASGIApp:
    app = FastAPI(
        title="Spinword",
        version=version("spinword"),
        description="Play itself goes over a WebSocket, which docs/protocol.md describes.",
        docs_url=None,
        redoc_url=None,
        responses={
            "4XX": {"model": Refused, "description": "The request is refused."},
            503: {"model": Refused, "description": "The database cannot be used."},
        },
    )
    app.state.site, app.state.auth = site, await auth_for(site)
    app.mount(ROUTE, static_files())
    for module in (pages, api, replays, league, operator, invited, wallet, metrics, language):
        app.include_router(module.router)
    app.include_router(hosting.router)
    app.include_router(shows.router)
    explain_failures(app, site)
    return Guard(app, site)
