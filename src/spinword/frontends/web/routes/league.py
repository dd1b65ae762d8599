"""A community's league table, and one player's figures."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from msgspec.structs import replace

from spinword.frontends.web.language import _
from spinword.frontends.web.site import Site, TheRoom, TheSite
from spinword.game.league import AUDIENCE, CROWD, TEAMS, League, Period
from spinword.host.api.history import Placed, has_winnings
from spinword.host.api.people import MAX_NAME
from spinword.host.api.room import Room
from spinword.text import one_line

router = APIRouter(include_in_schema=False)
LEADERS = 50
_IN_POINTS = {table[1:]: table for table in (CROWD, TEAMS, AUDIENCE)}


def _rule_sets(room: Room) -> dict[str, str]:
    return {typed: rules.name for typed, rules in room.rule_sets.items() if not rules.crowd}


async def _seasons(site: TheSite, room: TheRoom) -> list[str]:
    return await site.host.history.seasons(room.spec.league)


Seasons = Annotated[list[str], Depends(_seasons)]


async def _league(
    room: TheRoom,
    seasons: Seasons,
    period: Period = "all",
    rules: str = "",
    computers: bool = False,
    season: int = 0,
) -> League:
    """The season is the latest, unless another is asked for."""
    rule_sets, season = _rule_sets(room), season or len(seasons)
    if (table := (_IN_POINTS | rule_sets | {"": ""}).get(rules.lower())) is None:
        names = ", ".join(rule_sets.values())
        raise HTTPException(404, _("This room plays %(names)s: choose one.", names=names))
    if (season or period == "season") and not 1 <= season <= len(seasons):
        raise HTTPException(404, _("This room's league has had no such season."))
    league = League(room.spec.league, period, table, computers, season)
    return replace(league, computers=False) if league.in_points else league


TheLeague = Annotated[League, Depends(_league)]


def _query(league: League) -> str:
    chosen = {
        "period": league.period,
        "season": league.season if league.period == "season" else 0,
        "rules": league.rules.removeprefix("+"),
        "computers": int(league.computers),
    }
    return "?" + urlencode({name: value for name, value in chosen.items() if value})


def _page(
    site: Site, room: Room, league: League, template: str, shown: list[Placed], **context: object
) -> Response:
    latest = room.scene.rules if room.scene else None
    return site.room_page(
        room,
        template,
        404 if context.get("unknown") else 200,
        league=league,
        rule_sets=list(_rule_sets(room).values()),
        in_points=_IN_POINTS,
        winnings=has_winnings(league, shown, room.rule_sets, latest),
        query=lambda **changed: _query(replace(league, **changed)),
        **context,
    )


@router.get("/rooms/{code}/top")
async def league_table(
    site: TheSite,
    room: TheRoom,
    league: TheLeague,
    seasons: Seasons,
    request: Request,
    find: str = "",
) -> Response:
    history, name = site.host.history, one_line(find)
    if name and (found := await history.player_named(league, name)):
        return RedirectResponse(f"/rooms/{room.code}/players/{found}{_query(league)}", 303)
    visitor = site.cookies.read(request)
    you = room.player_id(visitor.person(room.code)) if visitor else ""
    table = await history.standings(league, LEADERS, you)
    if table.apart and not request.query_params:  # so far, only computers were played here
        return RedirectResponse(f"{request.url.path}{_query(replace(league, computers=True))}", 303)
    context = {"table": table, "seasons": seasons, "you": you, "unknown": name[:MAX_NAME]}
    return _page(site, room, league, "league/table.html", table.leaders, **context)


@router.get("/rooms/{code}/players/{player}")
async def player_page(
    site: TheSite, room: TheRoom, league: TheLeague, seasons: Seasons, player: str
) -> Response:
    career = await site.host.history.career(league, one_line(player))
    if career is None:
        raise HTTPException(404, _("That player has finished no game here."))
    shown = [placed for placed in career.periods.values() if placed]
    return _page(site, room, league, "league/player.html", shown, career=career, seasons=seasons)
