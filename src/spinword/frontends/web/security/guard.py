"""Origins, sizes, rates and security headers, for every route at once.

Forms need no token. A browser always says which site a POST or a socket comes from, and anything
that is not a browser holds nobody else's cookie.
"""

import re
from contextlib import suppress
from functools import partial

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from spinword.frontends.web.language import _, follow
from spinword.frontends.web.security.limits import client_of, too_big
from spinword.frontends.web.site import Site
from spinword.frontends.web.socket import sockets
from spinword.frontends.web.static_files import PREFIX

_SOCKET = re.compile(r"/rooms/([^/]+)/socket")
_FORM_BYTES = 8192  # for the rest of a form, around its upload
_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    b"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),  # a room's address is its key
]
_KEPT = [(b"cache-control", b"max-age=31536000, immutable")]
_PERSONAL = [(b"cache-control", b"no-store"), (b"vary", b"Accept-Language, Cookie")]


def refusal(site: Site, scope: Scope, status: int, text: str) -> Response:
    """A page for a person, and JSON for a program."""
    if "text/html" in Headers(scope=scope).get("accept", ""):
        return site.page("problem.html", status, text=text, status=status)
    return JSONResponse({"detail": text}, status)


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._public_origin = "/".join(site.host.public_url.lower().split("/")[:3])
        self._most = site.settings.upload_bytes + _FORM_BYTES

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        follow(HTTPConnection(scope))
        if scope["type"] == "http":
            answer: ASGIApp = self._objection(scope, Headers(scope=scope)) or self._app
            await answer(scope, self._limited(receive), _with_headers(scope, send))
        elif (found := _SOCKET.fullmatch(scope["path"])) and self._from_here(Headers(scope=scope)):
            with suppress(OSError):  # they hung up first
                await sockets.serve(self._site, found[1], scope, receive, send)
        else:
            await send({"type": "websocket.close"})

    def _from_here(self, headers: Headers) -> bool:
        if (origin := headers.get("origin")) is None:
            return headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        if self._public_origin and origin == self._public_origin:
            return True
        host = headers.get("host", "").lower()
        return origin in (f"http://{host}", f"https://{host}")

    def _objection(self, scope: Scope, headers: Headers) -> Response | None:
        site, path = self._site, scope["path"]
        refuse = partial(refusal, site, scope)
        if scope["method"] not in ("GET", "HEAD") and not self._from_here(headers):
            return refuse(403, _("That came from another site: use this one's own page."))
        if int(headers.get("content-length", 0)) > self._most:
            return refuse(413, too_big(site.settings.upload_bytes).detail)
        free = path.startswith("/static/") or path == "/healthz"
        if not free and not site.requests.take(client_of(scope)):
            return refuse(429, _("Too many requests from your address: wait a minute."))
        return None

    def _limited(self, receive: Receive) -> Receive:
        """A chunked body gives no length beforehand."""
        left = self._most

        async def receive_some() -> Message:
            nonlocal left
            message = await receive()
            if (left := left - len(message.get("body", b""))) < 0:
                raise too_big(self._site.settings.upload_bytes)
            return message

        return receive_some


def _with_headers(scope: Scope, send: Send) -> Send:
    lasting = scope["path"].startswith(f"{PREFIX}/")

    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            caching = _KEPT if lasting and message["status"] in (200, 304) else _PERSONAL
            message["headers"] = [*message["headers"], *_HEADERS, *caching]
        await send(message)

    return send_with_headers
