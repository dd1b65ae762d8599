"""`!top`, `!stats` and `!season`."""

import re
from typing import get_args

from spinword.clock import Clock
from spinword.game.league import AUDIENCE, CROWD, TEAMS, League, Period
from spinword.game.refusal import Reason, Refusal
from spinword.host.api.history import Placed, has_winnings
from spinword.host.api.people import MAX_NAME
from spinword.host.api.room import Reply
from spinword.host.commands.request import Request
from spinword.host.history import standings
from spinword.host.house_rules import HouseRules
from spinword.show.catalogue import Catalogue
from spinword.store.db.database import Database
from spinword.store.gatherings import seasons
from spinword.store.gatherings.seasons import Season
from spinword.store.league import player_named
from spinword.text import is_title, one_line

_TOP = 5
_PERIODS: dict[str, Period] = {period: period for period in get_args(Period)}
_OWN_TABLES = {"crowd": CROWD, "teams": TEAMS, "audience": AUDIENCE}
_FILLERS = ("this", "me")
_WORDS = (*_PERIODS, *_OWN_TABLES, "computers", *_FILLERS)
_LONGEST_SEASON = 30


def _winnings(lines: Catalogue, league: League, amount: int) -> str:
    return lines.count("points" if league.in_points else "sats", amount)


class LeagueAnswers:
    def __init__(self, database: Database, house_rules: HouseRules, now: Clock) -> None:
        self._read, self._write = database.reading, database.writing
        self._house_rules, self._now = house_rules, now

    async def top(self, request: Request) -> Reply:
        league, scope, rest = await self._asked(request)
        if rest:
            raise Refusal(Reason.TOP_USAGE)
        if not (leaders := await self._read(standings.leaders, league, self._now(), _TOP)):
            apart = await self._only_against_computers(league, "")
            return request.reply("league.empty_apart" if apart else "league.empty", scope=scope)
        key = "league.entry" if self._has_winnings(request, league, leaders) else "for_points.entry"
        entries = [
            request.text(
                key,
                place=each.place,
                name=each.tally.name,
                wins=request.lines.count("wins", each.tally.wins),
                winnings=_winnings(request.lines, league, each.tally.winnings),
            )
            for each in leaders
        ]
        if request.room.url and request.room.spec.chat:
            entries.append(f"{request.room.url}/top")
        return request.reply("league.top", players=" | ".join(entries), scope=scope)

    async def stats(self, request: Request) -> Reply:
        league, scope, name = await self._asked(request)
        if who := request.room.presence.find(name) if name else request.person:
            player, name = request.room.player_id(who), who.shown_name
        elif known := await self._read(player_named, league.community, name):
            player = known
        else:
            return request.reply("league.unknown")  # never in the speaker's own words
        if not (found := await self._read(standings.placed, league, self._now(), player)):
            apart = await self._only_against_computers(league, player)
            key = "league.no_stats_apart" if apart else "league.no_stats"
            return request.reply(key, name=name[:MAX_NAME], scope=scope)
        tally = found.tally
        key = "league.stats" if tally.wins else "league.stats_no_win"
        if not self._has_winnings(request, league, [found]):
            key = "for_points.stats"
        return request.reply(
            "league.stats_points" if league.in_points else key,
            name=tally.name,
            scope=scope,
            place=request.lines.number(found.place),
            wins=request.lines.count("wins", tally.wins),
            games=request.lines.count("games", tally.games),
            winnings=_winnings(request.lines, league, tally.winnings),
            toss_ups=request.lines.count("toss_ups", tally.toss_ups),
            bonus_won=tally.bonus_won,
            bonus_rounds=request.lines.count("bonus_rounds", tally.bonus_rounds),
            best=request.lines.count("sats", tally.best_game),
            streak=tally.streak,
            best_streak=tally.best_streak,
        )

    async def season(self, request: Request) -> Reply:
        community, name = request.room.spec.league, one_line(request.argument).strip(" .!")
        known = await self._read(seasons.of, community)
        running = next((each for each in known if each.running), None)
        if name:
            request.check_operator()
        if request.keyword(["end"]) in ("", "end"):
            if running is None:
                return request.refuse("season.none")
            if name:
                await self._write(seasons.end, community)
            return request.reply("season.ended" if name else "season.running", name=running.name)
        choices = self._house_rules.choices(request.room.spec.options)
        taken = {*_WORDS, *choices, *(season.name.lower() for season in known)}
        if not is_title(name, _LONGEST_SEASON) or request.keyword(taken, name) in taken:
            return request.refuse("season.bad_name", most=_LONGEST_SEASON)
        await self._write(seasons.begin, community, name)
        return request.reply("season.begun", name=name)

    async def _asked(self, request: Request) -> tuple[League, str, str]:
        """The league, its words, and a name.

        A period, a rule set and `computers` come in any order, and the rest is the name. After
        an @ it is all a name, so that a player called Quick can be looked up too.
        """
        choices = self._house_rules.choices(request.room.spec.options)
        rules, computers, rest = "", False, []
        words, _, named = one_line(request.argument).partition("@")
        known = await self._read(seasons.of, request.room.spec.league)
        season, words = _season_in(words, known)
        period: Period = "season" if season else "all"
        for word in words.split():
            if (plain := request.keyword([*_WORDS, *choices], word)) in _PERIODS:
                period = _PERIODS[plain]
            elif plain in _OWN_TABLES:
                rules = _OWN_TABLES[plain]
            elif plain in choices:
                rules = CROWD if choices[plain].crowd else choices[plain].name
            elif plain == "computers":
                computers = True
            elif plain not in _FILLERS:
                rest.append(word)
        if period == "season" and not (season := season or next(reversed(known), None)):
            raise Refusal(Reason.NOT_NOW, case="no_season")
        scope = [request.text(f"league.{period}", name=season.name if season else "")]
        if rules.startswith("+"):
            scope.append(request.text(f"league.{rules[1:]}"))
        elif rules:
            scope.append(request.text("league.rules", rules=rules))
        if computers:
            scope.append(request.text("league.computers"))
        league = League(
            request.room.spec.league, period, rules, computers, season.number if season else 0
        )
        return league, " ".join(scope), " ".join([*rest, *named.split()])

    def _has_winnings(self, request: Request, league: League, shown: list[Placed]) -> bool:
        choices = self._house_rules.choices(request.room.spec.options)
        table = request.room.log.table
        return has_winnings(league, shown, choices, table.game.rules if table else None)

    async def _only_against_computers(self, league: League, player: str) -> bool:
        """Said, or someone who plays alone would think that nothing was counted."""
        apart = standings.counted_apart
        return not league.computers and await self._read(apart, league, self._now(), player)


def _season_in(words: str, known: list[Season]) -> tuple[Season | None, str]:
    """The one that is named, and the other words."""
    for season in sorted(known, key=lambda each: -len(each.name)):
        rest, found = re.subn(rf"(?i)(?<!\S){re.escape(season.name)}(?!\S)", "", words, count=1)
        if found:
            return season, rest
    return None, words
