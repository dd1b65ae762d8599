"""A room's old games: the list, each one told again, and its record."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response

from spinword.frontends.web.language import _
from spinword.frontends.web.security.host_key import is_still_host
from spinword.frontends.web.site import TheRoom, TheSite, as_json
from spinword.frontends.web.socket.frames import Feed
from spinword.host.api.history import PastGame

router = APIRouter()
PAGE = 50
_NEWEST = 2**31 - 1


async def _game(site: TheSite, room: TheRoom, number: int, request: Request) -> PastGame:
    if (game := await site.host.history.game(room, number)) is None:
        raise HTTPException(404, _("This room has no game %(number)s.", number=number))
    played_again = room.spec.hosted and room.live and game.status != "live"
    if played_again and not await is_still_host(site, room, request):
        raise HTTPException(
            403, _("That game may hold the answers to the one that is on: wait until it ends.")
        )
    return game


TheGame = Annotated[PastGame, Depends(_game)]


@router.get("/rooms/{code}/games", include_in_schema=False)
async def list_games(
    site: TheSite,
    room: TheRoom,
    request: Request,
    before: Annotated[int, Query(ge=1, le=_NEWEST)] = _NEWEST,
) -> Response:
    games = await site.host.history.ended_games(room, before, PAGE + 1)
    older = games[PAGE - 1].number if len(games) > PAGE else None
    hosts = await is_still_host(site, room, request)
    return site.room_page(room, "games.html", games=games[:PAGE], older=older, hosts=hosts)


@router.get("/rooms/{code}/games/{number}", include_in_schema=False)
async def replay_page(site: TheSite, room: TheRoom, game: TheGame) -> Response:
    template = "unfinished.html" if game.status == "live" else "replay.html"
    return site.room_page(room, template, game=game)


@router.get("/rooms/{code}/games/{number}/frames")
async def game_frames(site: TheSite, room: TheRoom, game: TheGame) -> Response:
    """Every frame that a watcher of this game was sent, as one array."""
    feed, updates = Feed(), await site.host.history.retell(room, game)
    return as_json([frame for update in updates for frame in feed.frames(update)])


@router.get("/rooms/{code}/games/{number}/record")
async def game_record(site: TheSite, game: TheGame) -> Response:
    """The record of a game that has ended, for `spinword verify`."""
    saved_as = {"content-disposition": f'attachment; filename="spinword-{game.number}.json"'}
    record = await site.host.history.record(game)
    return Response(record, media_type="application/json", headers=saved_as)
