"""The switch between languages."""

import re

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from spinword.errors import Problem
from spinword.frontends.web.language import COOKIE, _, offered
from spinword.frontends.web.security.identity import A_YEAR
from spinword.frontends.web.site import Field

router = APIRouter(include_in_schema=False)
_ON_THIS_SITE = re.compile(r"/(?![/\\])\S*")


@router.post("/language")
async def switch(language: Field, back: Field = "/") -> Response:
    if language not in offered():
        raise Problem(_("Choose one of these languages: %(names)s.", names=", ".join(offered())))
    response = RedirectResponse(back if _ON_THIS_SITE.fullmatch(back) else "/", 303)
    response.set_cookie(COOKIE, language, A_YEAR, httponly=True, samesite="lax")
    return response
