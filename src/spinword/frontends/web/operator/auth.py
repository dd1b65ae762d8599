"""Signing in and out. Every other route here takes a `SignedIn`, which is what guards it."""

import base64
import hashlib
import hmac
import logging
import os
from typing import Annotated

import msgspec
from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from itsdangerous import BadData, URLSafeSerializer
from msgspec import Struct

from spinword.errors import Problem
from spinword.frontends.web.security.identity import MAX_NAME
from spinword.frontends.web.security.limits import Allowance, Allowances, client_of
from spinword.frontends.web.site import Field, Site, TheSite
from spinword.host.api.host import Host
from spinword.text import one_line

log = logging.getLogger(__name__)

PASSWORD_ENV = "SPINWORD_OPERATOR_PASSWORD"
MIN_PASSWORD = 12
SESSION_SECONDS = 12 * 3600
TRIES, TRIES_SECONDS = 10, 600  # for each client
_TRIES_A_MINUTE = 120  # for all of them together
_COOKIE, HOME, _SIGN_IN = "spinword_operator", "/operator", "/operator/sign-in"

router = APIRouter()


class OperatorAuth:
    def __init__(self, secret: bytes, password: str) -> None:
        if len(password) < MIN_PASSWORD:
            raise Problem(f"{PASSWORD_ENV} is too short: use at least {MIN_PASSWORD} characters.")
        self._secret = secret
        self._key = self._digest("password", password)
        # The password is in the key, so changing it signs everyone out.
        self.signer = URLSafeSerializer(
            self._key, "operator", signer_kwargs={"digest_method": hashlib.sha256}
        )
        # Stored with each session, so it is slow to try guesses against.
        self.tag = hashlib.scrypt(self._key, salt=secret, n=2**14, r=8, p=1, dklen=8).hex()
        self._tries = Allowances(TRIES, TRIES_SECONDS)
        self._all_tries = Allowance(_TRIES_A_MINUTE, 60)

    def _digest(self, purpose: str, text: str) -> bytes:
        message = f"operator {purpose}\0{text}".encode(errors="surrogatepass")
        return hmac.digest(self._secret, message, "sha256")

    def may_try(self, client: str) -> bool:
        return self._tries.take(client) and self._all_tries.take()

    def accepts(self, password: str) -> bool:
        """Digests are compared, so not even the length shows in the time taken."""
        return hmac.compare_digest(self._digest("password", password), self._key)

    def token(self, session: str) -> str:
        return self._digest("form", session).hex()

    def link_secret(self, session: str, ticket: str) -> str:
        """Only this session can work it out again, so a second click or a reload loses nothing."""
        digest = hmac.digest(
            self._key, f"link\0{session}\0{ticket}".encode(errors="replace"), "sha256"
        )
        return base64.urlsafe_b64encode(digest[:24]).decode()


async def auth_for(site: Site) -> OperatorAuth | None:
    password = os.environ.get(PASSWORD_ENV)
    auth = OperatorAuth(site.host.signing_key("operator"), password) if password else None
    await site.host.sessions.keep_only(auth.tag if auth else "")
    return auth


async def _auth(request: Request) -> OperatorAuth:
    auth: OperatorAuth | None = request.app.state.auth
    if auth is None:
        raise HTTPException(404, f"The operator's page is off: {PASSWORD_ENV} turns it on.")
    return auth


TheAuth = Annotated[OperatorAuth, Depends(_auth)]


class Operator(Struct, frozen=True):
    site: Site
    auth: OperatorAuth
    name: str
    session: str
    token: str  # in each of their forms
    address: str  # of this server, for links

    @property
    def host(self) -> Host:
        return self.site.host

    def page(self, name: str, problem: str = "", done: str = "", **context: object) -> Response:
        shown = {"operator": self.name, "token": self.token, "problem": problem, "done": done}
        return self.site.page(f"operator/{name}.html", 400 if problem else 200, **shown, **context)


async def _signed_in(site: TheSite, auth: TheAuth, request: Request) -> Operator:
    try:
        signed = auth.signer.loads(request.cookies.get(_COOKIE, ""))
        name, session = msgspec.convert(signed, tuple[str, str])
    except (BadData, msgspec.ValidationError):
        name = session = ""
    if not session or not await site.host.sessions.is_open(session):
        ended = "?ended=1" if request.method == "POST" else ""
        raise HTTPException(303, "Sign in first.", {"location": _SIGN_IN + ended})
    operator = Operator(site, auth, name, session, auth.token(session), site.address(request))
    if request.method == "POST":
        given = str((await request.form()).get("token")).encode(errors="replace")
        if not hmac.compare_digest(given, operator.token.encode()):
            raise HTTPException(403, "That form is out of date: reload the page and try again.")
    return operator


SignedIn = Annotated[Operator, Depends(_signed_in)]


def _sign_in_page(site: Site, status: int, name: str = "", problem: str = "") -> Response:
    return site.page("operator/sign_in.html", status, name=name, problem=problem)


@router.get(_SIGN_IN, dependencies=[Depends(_auth)])
async def sign_in_page(site: TheSite, ended: bool = False) -> Response:
    problem = "You were signed out, so nothing was done." if ended else ""
    return _sign_in_page(site, 200, problem=problem)


@router.post(_SIGN_IN)
async def sign_in(
    site: TheSite, auth: TheAuth, request: Request, name: Field = "", password: Field = ""
) -> Response:
    name, client = one_line(name), client_of(request.scope)
    if len(name) > MAX_NAME:
        return _sign_in_page(site, 400, "", f"Give a name of at most {MAX_NAME} characters.")
    if not auth.may_try(client):
        return _sign_in_page(site, 429, name, "Too many tries: wait a minute.")
    if not auth.accepts(password):
        log.warning("A wrong operator's password came from %s", client)
        return _sign_in_page(site, 403, name, "That is not the password.")
    name, session = name or "operator", await site.host.sessions.begin(auth.tag, SESSION_SECONDS)
    log.info("%s signed in as an operator from %s", name, client)
    response = RedirectResponse(HOME, 303)
    response.set_cookie(
        _COOKIE,
        auth.signer.dumps([name, session]),
        SESSION_SECONDS,
        path=HOME,
        secure=site.cookies.secure(request),
        httponly=True,
        samesite="strict",
    )
    return response


@router.post("/operator/sign-out")
async def sign_out(operator: SignedIn) -> Response:
    await operator.host.sessions.end(operator.auth.tag, operator.session)
    response = RedirectResponse(_SIGN_IN, 303)
    response.delete_cookie(_COOKIE, HOME)
    return response
