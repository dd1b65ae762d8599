"""What is owed, approvals and history."""

from functools import partial
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Response

from spinword.frontends.web.operator.auth import Operator, SignedIn
from spinword.frontends.web.operator.forms import PlayerId, attempt
from spinword.frontends.web.site import Field
from spinword.host.api.operating.prizes import HISTORY, Done, short_id

router = APIRouter()

Number = Annotated[int, Form()]


async def _owed_page(
    operator: Operator, problem: str = "", done: str = "", page: int = 1
) -> Response:
    owing = await operator.host.prizes.owing(page)
    return operator.page("owed", problem, done, owing=owing, page=page, short_id=short_id)


def _after(done: Done, player: str, sats: int) -> str:
    return "/operator/prizes?" + urlencode({"done": done, "player": player, "sats": sats})


@router.get("/operator/prizes")
async def owed(
    operator: SignedIn,
    done: Done | None = None,
    player: str = "",
    sats: int = 0,
    page: Annotated[int, Query(ge=1)] = 1,
) -> Response:
    banner = await operator.host.prizes.banner(done, player, sats) if done else ""
    return await _owed_page(operator, done=banner, page=page)


@router.post("/operator/prizes/approve")
async def approve(
    operator: SignedIn,
    player: PlayerId,
    sats: Number,
    wallet: Field,
    restored_at: Number = 0,
    last_taken: Number = 0,
) -> Response:
    """The form holds the sum and the wallet that the operator saw, and only those are approved."""
    work = operator.host.prizes.approve(
        operator.name, player, sats, wallet, restored_at, last_taken
    )
    return await attempt(work, _after("approved", player, sats), partial(_owed_page, operator))


@router.post("/operator/prizes/approve-restored")
async def approve_restored(
    operator: SignedIn, player: PlayerId, payment: Number, sats: Number, restored_at: Number
) -> Response:
    work = operator.host.prizes.approve_restored(operator.name, player, payment, restored_at)
    return await attempt(work, _after("resumed", player, sats), partial(_owed_page, operator))


@router.post("/operator/prizes/withdraw")
async def withdraw(operator: SignedIn, player: PlayerId, sats: Number = 0) -> Response:
    work = operator.host.prizes.withdraw_approval(operator.name, player)
    return await attempt(work, _after("withdrawn", player, sats), partial(_owed_page, operator))


@router.get("/operator/history")
async def history(operator: SignedIn) -> Response:
    tables = await operator.host.prizes.history()
    return operator.page("history", tables=tables, latest=HISTORY)
