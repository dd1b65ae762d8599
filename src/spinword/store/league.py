"""League tables, kept as running totals in the transaction that ends each game."""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import msgspec
from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    bindparam,
    case,
    column,
    delete,
    func,
    select,
    text,
    tuple_,
)
from sqlalchemy.dialects import postgresql, sqlite

from spinword.game.league import AUDIENCE, CROWD, PERIODS, TEAMS, League, Period, Tally
from spinword.game.state import Game
from spinword.store import upserts
from spinword.store.db.prepared import Prepared
from spinword.store.gatherings import seasons
from spinword.store.gatherings.tables import evenings
from spinword.store.players import ERASED
from spinword.store.tables import names, tallies

_SUMS = ("games", "wins", "winnings", "toss_ups", "bonus_rounds", "bonus_won")


def _adding_to_totals(fresh: postgresql.Insert | sqlite.Insert) -> Any:
    new, was = fresh.excluded, tallies.c
    streak = (was.streak + 1) * new.wins
    totals = {name: was[name] + new[name] for name in _SUMS} | {
        "streak": streak,
        "best_game": case((new.best_game > was.best_game, new.best_game), else_=was.best_game),
        "best_streak": case((streak > was.best_streak, streak), else_=was.best_streak),
    }
    return fresh.on_conflict_do_update(tallies.primary_key, set_=totals)


_ADD_EACH = Prepared(_adding_to_totals(sqlite.insert(tallies)))
# One statement, since every table's commit would wait while two dozen rows went one by one.
_SENT: Any = select(*(column(each.name) for each in tallies.c)).select_from(
    text("json_populate_recordset(NULL::tallies, CAST(:rows AS json))")
)
_ADD_ALL = _adding_to_totals(postgresql.insert(tallies).from_select(tallies.c.keys(), _SENT))
_EVENING_GAP_MS = 6 * 3_600_000  # with no game, after which "tonight" starts again
_LAST_GAME = Prepared(select(evenings.c.last_game_at).filter_by(community=bindparam("community")))
_NOTE_GAME = upserts.replacing(evenings)


def _period(period: Period, now: int, season: int = 0) -> str:
    formats = {"week": "%G-W%V", "month": "%Y-%m", "season": f"season {season}"}
    return datetime.fromtimestamp(now // 1000, UTC).strftime(formats.get(period, period))


def periods_now(connection: Connection, community: str, now: int) -> list[str]:
    """Those that a game counts in if it ends now. It may begin a new evening."""
    last = _LAST_GAME.scalar(connection, community=community)
    _NOTE_GAME.run(connection, community=community, last_game_at=now)
    if last and now - last > _EVENING_GAP_MS:
        ours = delete(tallies).filter_by(community=community, period="tonight")
        connection.execute(ours.where(tallies.c.computers.in_((False, True))))
    periods = [*(_period(period, now) for period in PERIODS), "tonight"]
    if season := seasons.running(connection, community):
        periods.append(_period("season", now, season.number))
    return periods


def _row(community: str, player: str, won: bool, winnings: int) -> dict[str, Any]:
    nothing = dict.fromkeys(("toss_ups", "bonus_rounds", "bonus_won"), 0)
    wins = dict.fromkeys(("wins", "streak", "best_streak"), int(won))
    totals = {"games": 1, "winnings": winnings, "best_game": winnings}
    return {"community": community, "player": player, "computers": False} | totals | wins | nothing


def rows_for(
    community: str, game: Game, now: int, periods: Sequence[str] = ()
) -> list[dict[str, Any]]:
    """What one finished game adds. They are in the order of the players, so nodes lock alike."""
    periods, rows = periods or [_period(period, now) for period in PERIODS], []
    for index, seat in sorted(enumerate(game.seats), key=lambda entry: entry[1].player):
        if not seat.computer:
            won = index == game.winner
            row = _row(community, seat.player, won, game.prizes[index]) | {
                "computers": game.had_computer,
                "toss_ups": seat.toss_ups,
                "bonus_rounds": int(won and game.rules.bonus is not None),
                "bonus_won": int(won and game.bonus_won),
            }
            for period in periods:
                rows += [
                    row | {"period": period, "rules": rules} for rules in ("", game.rules.name)
                ]
    return rows


def rows_in_points(
    league: League, periods: Sequence[str], points: Mapping[str, int], winners: Collection[str]
) -> list[dict[str, Any]]:
    """The same, for a table of its own."""
    return [
        _row(league.community, player, player in winners, points[player])
        | {"period": period, "rules": league.rules}
        for player in sorted(points)
        for period in periods
    ]


def add(connection: Connection, rows: list[dict[str, Any]]) -> None:
    """No two rows may have the same key, so give one game's at a time."""
    if connection.dialect.name == "sqlite":
        _ADD_EACH.run_each(connection, rows)
    elif rows:
        connection.execute(_ADD_ALL, {"rows": msgspec.json.encode(rows).decode()})


def top(connection: Connection, league: League, now: int, limit: int) -> list[Tally]:
    """By wins, then winnings. Players who are level keep one order from one look to the next."""
    order = (tallies.c.wins.desc(), tallies.c.winnings.desc(), tallies.c.player)
    ranked = _tallies(league, now).order_by(*order).limit(limit)
    return [Tally(*row) for row in connection.execute(ranked)]


def of_player(connection: Connection, league: League, now: int, player: str) -> Tally | None:
    row = connection.execute(_tallies(league, now).where(tallies.c.player == player)).first()
    return Tally(*row) if row else None


def player_named(connection: Connection, community: str, name: str) -> str | None:
    """Of several with one name, whoever has played the most here."""
    games = select(func.sum(tallies.c.games)).where(
        tallies.c.community == community,
        tallies.c.computers.in_((False, True)),  # so that the whole of the key is used
        tallies.c.period == "all",
        tallies.c.rules.in_(("", CROWD, TEAMS, AUDIENCE)),
        tallies.c.player == names.c.player,
    )
    played = games.scalar_subquery()
    named = select(names.c.player).filter_by(community=community, folded=name.casefold())
    busiest = named.where(played > 0).order_by(played.desc(), names.c.player)
    found: str | None = connection.scalar(busiest.limit(1))
    return found


def against_computers(
    connection: Connection, player: str, prefix: str
) -> list[tuple[str, int, int, int]]:
    """Games, wins and the best game for each rule set, over the communities with this prefix."""
    theirs = select(names.c.community).filter_by(player=player)
    totals = (func.sum(tallies.c.games), func.sum(tallies.c.wins), func.max(tallies.c.best_game))
    found = (
        select(tallies.c.rules, *totals)
        .filter_by(player=player, computers=True, period="all")
        .where(tallies.c.community.in_(theirs.where(names.c.community.startswith(prefix))))
        .where(tallies.c.rules != "")
        .group_by(tallies.c.rules)
        .order_by(tallies.c.rules)
    )
    return [(rules, games, wins, best) for rules, games, wins, best in connection.execute(found)]


def played_in(connection: Connection, community: str, but: str, limit: int) -> list[str]:
    """The names of some who have finished a game there, and have not been erased."""
    here = (names.c.player == tallies.c.player) & (names.c.community == tallies.c.community)
    found = select(names.c.name).join_from(tallies, names, here).distinct()
    found = found.where(tallies.c.community == community, tallies.c.player != but)
    return list(connection.scalars(found.order_by(names.c.name).limit(limit)))


def size(connection: Connection, league: League, now: int) -> int:
    return _how_many(connection, *_within(league, now))


def place(connection: Connection, league: League, now: int, tally: Tally) -> int:
    """Players who are level share one."""
    ahead = tuple_(tallies.c.wins, tallies.c.winnings) > (tally.wins, tally.winnings)
    return 1 + _how_many(connection, *_within(league, now), ahead)


def _how_many(connection: Connection, *where: ColumnElement[bool]) -> int:
    return connection.execute(select(func.count()).select_from(tallies).where(*where)).scalar_one()


def _tallies(league: League, now: int) -> "Select[*tuple[Any, ...]]":
    name = func.coalesce(names.c.name, ERASED)
    figures = [tallies.c[field] for field in Tally.__struct_fields__[2:]]
    here = (names.c.player == tallies.c.player) & (names.c.community == tallies.c.community)
    named = select(tallies.c.player, name, *figures).outerjoin_from(tallies, names, here)
    return named.where(*_within(league, now))


def _within(league: League, now: int) -> list[ColumnElement[bool]]:
    recent = select(evenings).filter_by(community=league.community)
    recent = recent.where(evenings.c.last_game_at >= now - _EVENING_GAP_MS)
    return [
        *([recent.exists()] if league.period == "tonight" else []),
        tallies.c.community == league.community,
        tallies.c.computers == league.computers,
        tallies.c.period == _period(league.period, now, league.season),
        tallies.c.rules == league.rules,
    ]
