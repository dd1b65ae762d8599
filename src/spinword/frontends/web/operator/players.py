"""Finding a player, and erasing one."""

from functools import partial
from urllib.parse import quote

from fastapi import APIRouter, Response

from spinword.frontends.web.operator.auth import Operator, SignedIn
from spinword.frontends.web.operator.forms import PlayerId, attempt

router = APIRouter()

_DONE = {"erased": "Erased. Backups made before now still hold the name."}


async def _players_page(
    operator: Operator, find: str, problem: str = "", done: str = ""
) -> Response:
    found = await operator.host.players.find(find)
    tables = await operator.host.prizes.history(found[0].id) if len(found) == 1 else {}
    return operator.page("players", problem, done, find=find, found=found, tables=tables)


@router.get("/operator/players")
async def players(operator: SignedIn, find: str = "", done: str = "") -> Response:
    return await _players_page(operator, find, done=_DONE.get(done, ""))


@router.post("/operator/players/erase")
async def erase(operator: SignedIn, player: PlayerId) -> Response:
    work = operator.host.players.erase(operator.name, player)
    then = f"/operator/players?find={quote(player)}&done=erased"
    return await attempt(work, then, partial(_players_page, operator, player))
