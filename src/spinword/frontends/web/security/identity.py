"""Who a browser is: one signed cookie, and nothing kept on the server."""

import secrets
import unicodedata

import msgspec
from itsdangerous import BadData, Signer
from itsdangerous.encoding import base64_decode, base64_encode
from msgspec import Struct
from msgspec.structs import replace
from starlette.requests import HTTPConnection
from starlette.responses import Response

from spinword.errors import Problem
from spinword.frontends.web.language import N_, _, ngettext
from spinword.host.api.names import outline, tidy
from spinword.host.api.people import Person

COOKIE = "spinword"
MAX_NAME = 20
GUEST = N_("Guest")
A_YEAR = 365 * 24 * 3600
_KEPT_INVITATIONS = 8  # a cookie holds 4 KB
_KEPT_ROOMS = 20


class Invitation(Struct, frozen=True, array_like=True):
    code: str
    account: str
    name: str
    issue: int = 0


class Visitor(Struct, frozen=True, array_like=True):
    account: str
    name: str = ""
    invitations: tuple[Invitation, ...] = ()
    guest_in: tuple[str, ...] = ()  # rooms made without a name; any other room asks for one

    def person(self, code: str = "") -> Person:
        """Who they are in this room. Only an invitation vouches for an account."""
        for invitation in self.invitations:
            if invitation.code == code:
                return invited_person(invitation.account, invitation.name, invitation.issue)
        name = self.name or (_(GUEST) if code in self.guest_in else "")
        return Person("web", "visitor", self.account, name)

    def having_made(self, code: str) -> "Visitor":
        return self if self.name else replace(self, guest_in=(code, *self.guest_in)[:_KEPT_ROOMS])


def invited_person(account: str, name: str, issue: int = 0) -> Person:
    return Person("web", "invited", account, name, verified=True, invitation=issue)


def checked_name(typed: str) -> str:
    name = tidy(typed)
    visible = any(unicodedata.category(c)[0] not in "MZ" for c in name)
    if not visible or len(name) > MAX_NAME:
        raise Problem(
            ngettext(
                "Give a name of 1 to %(num)s character.",
                "Give a name of 1 to %(num)s characters.",
                MAX_NAME,
            )
        )
    if "(bot)" in outline(name):
        raise Problem(_("Only computer players are called (bot): choose another name."))
    return name


class Cookies:
    def __init__(self, key: bytes, *, always_secure: bool) -> None:
        self._signer = Signer(key, key_derivation="none", digest_method="sha256")
        self._always_secure = always_secure

    def secure(self, request: HTTPConnection) -> bool:
        """Whether a cookie that is set in answer must travel only by HTTPS."""
        return self._always_secure or request.url.scheme == "https"

    def read(self, request: HTTPConnection) -> Visitor | None:
        try:
            signed = self._signer.unsign(request.cookies.get(COOKIE, ""))
            return msgspec.json.decode(base64_decode(signed), type=Visitor)
        except (BadData, msgspec.DecodeError):
            return None

    def read_or_new(self, request: HTTPConnection) -> Visitor:
        return self.read(request) or Visitor(secrets.token_hex(12))

    def write(self, request: HTTPConnection, response: Response, visitor: Visitor) -> None:
        value = self._signer.sign(base64_encode(msgspec.json.encode(visitor))).decode()
        secure = self.secure(request)
        response.set_cookie(COOKIE, value, A_YEAR, secure=secure, httponly=True, samesite="lax")

    def invite(self, request: HTTPConnection, response: Response, invitation: Invitation) -> None:
        """From now on this browser is that verified account, in that room only."""
        visitor = self.read_or_new(request)
        others = [each for each in visitor.invitations if each.code != invitation.code]
        kept = (invitation, *others)[:_KEPT_INVITATIONS]
        self.write(request, response, replace(visitor, invitations=kept))
