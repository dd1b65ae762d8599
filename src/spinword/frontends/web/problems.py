"""What a visitor is told when a request fails: a sentence of ours, never a library's."""

from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException as AnyHTTPException

from spinword.errors import Problem, Unavailable
from spinword.frontends.web.language import ENGLISH, N_, _, page_language, translate
from spinword.frontends.web.security.guard import refusal
from spinword.frontends.web.site import Site
from spinword.host.api.visitor_rooms import BadUpload
from spinword.saved_shows.faults import WORDS, Fault, Faulty
from spinword.text import excerpt

_UNREADABLE = N_("What was sent cannot be read, or is too big: go back, check it and try again.")
_BY_STATUS = {
    404: N_("There is no such page."),
    405: N_("That address cannot be used this way: go back to the page and use its own button."),
}
_UNUSABLE = N_("“%(name)s” has a value that cannot be used.")
# By the start of the validator's name for the fault.
_FAULTS = {
    "missing": N_("“%(name)s” is missing."),
    "extra_forbidden": N_("“%(name)s” is not something that can be sent here."),
    "string_type": N_("“%(name)s” must be text."),
    "string_too_long": N_("“%(name)s” is too long."),
    "too_long": N_("“%(name)s” has too many entries."),
    "too_short": N_("“%(name)s” needs more entries."),
    "bool_": N_("“%(name)s” must be true or false."),
    "int_": N_("“%(name)s” must be a whole number."),
    "list_type": N_("“%(name)s” must be a list."),
    "greater_than": N_("“%(name)s” is too small."),
    "less_than": N_("“%(name)s” is too big."),
}


def _in_plain_words(fault: Mapping[str, Any]) -> str:
    place, *path = fault["loc"]
    if place == "path":
        return _(_BY_STATUS[404])
    if not (names := [part for part in path if isinstance(part, str)]):
        return _("What was sent cannot be read: it must be a form, or one JSON object.")
    name = excerpt(names[-1].encode(errors="replace").decode())
    if choices := fault.get("ctx", {}).get("expected"):
        return _("“%(name)s” must be %(choices)s.", name=name, choices=choices.replace("'", ""))
    known = (words for kind, words in _FAULTS.items() if fault["type"].startswith(kind))
    return _(next(known, _UNUSABLE), name=name)


def worded(fault: Fault) -> str:
    return _(WORDS[fault.code], detail=fault.detail)


def told(problem: Problem) -> str:
    if isinstance(problem, BadUpload) and page_language.get() != ENGLISH:
        return worded(problem.fault)
    return translate(str(problem))


def _status_and_text(error: Exception) -> tuple[int, str]:
    match error:
        case AnyHTTPException(status_code=status, detail=detail):
            # The libraries raise Starlette's class, as among ours only the limit on size does.
            ours = isinstance(error, HTTPException) or status == 413
            if ours and detail != "Not Found":
                return status, detail
            return status, _(_BY_STATUS.get(status, _UNREADABLE))
        case RequestValidationError():
            return 422, _in_plain_words(error.errors()[0])
        case Faulty(fault=fault):
            return 404 if fault.code == "no-such-show" else 400, worded(fault)
        case Unavailable():  # its cause is the operator's business
            return 503, _("The database cannot be used: try again soon.")
        case Problem():
            return 400, told(error)
    return 500, _("The server made a mistake, and has logged it.")


def explain_failures(app: FastAPI, site: Site) -> None:
    async def explain(request: Request, error: Exception) -> Response:
        response = refusal(site, request.scope, *_status_and_text(error))
        if isinstance(error, AnyHTTPException):
            response.headers.update(error.headers or {})
        return response

    # Starlette raises again, for the log, whatever only the last of these catches.
    for kind in (AnyHTTPException, RequestValidationError, Problem, Exception):
        app.add_exception_handler(kind, explain)
