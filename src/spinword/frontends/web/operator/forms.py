"""What becomes of an operator's form."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Form, Response
from fastapi.responses import RedirectResponse

from spinword.errors import Problem, Unavailable

PlayerId = Annotated[str, Form(pattern=r"^[!-~]{1,64}$")]


async def attempt(
    work: Awaitable[None], then: str, again: Callable[[str], Awaitable[Response]]
) -> Response:
    """On to `then`, so that a reload repeats nothing; or the page again, with the reason."""
    try:
        await work
    except Unavailable:
        raise
    except Problem as problem:
        return await again(str(problem))
    return RedirectResponse(then, 303)
