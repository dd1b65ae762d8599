"""The routes put together."""

import mimetypes
from importlib.metadata import version

from fastapi import FastAPI
from pydantic import BaseModel, Field
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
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
from spinword.frontends.web.site import HERE, Site

mimetypes.add_type("text/javascript", ".js")  # Windows can have it down as plain text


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
    for module in (pages, api, replays, league, operator, invited, wallet, metrics, language):
        app.include_router(module.router)
    app.include_router(hosting.router)
    app.include_router(shows.router)
    app.mount("/static", GZipMiddleware(StaticFiles(directory=HERE / "static"), compresslevel=5))
    explain_failures(app, site)
    return Guard(app, site)
