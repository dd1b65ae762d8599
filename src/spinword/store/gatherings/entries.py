"""The votes and guesses of a crowd or an audience, and the scores that they add up to."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from msgspec import Struct
from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Table,
    bindparam,
    case,
    delete,
    func,
    select,
    true,
    update,
)

from spinword.store.db.database import numbered, one_of
from spinword.store.db.prepared import Prepared
from spinword.store.gatherings.tables import entries, scores
from spinword.store.tables import games
from spinword.store.upserts import keeping, replacing

GUESS = 0  # in place of a vote's number
IN_THE_OPEN = "!"  # in place of a letter, for a right answer that a whole chat could read
PART_SIZE = 100  # entries that are scored in one go, since on SQLite every table waits for that

_REPLACE, _KEEP_FIRST = replacing(entries), keeping(entries)
_STATUS = Prepared(
    select(games.c.status).filter_by(number=bindparam("game")).with_for_update(key_share=True)
)
_IN_PLAY = Prepared(
    select(
        select(entries).filter_by(game=bindparam("game")).exists()
        | select(scores).filter_by(game=bindparam("game")).exists()
    )
)
_TALLY = (
    select(entries.c.letter, func.count())
    .filter_by(game=bindparam("game"), puzzle=bindparam("puzzle"), vote=bindparam("vote"))
    .group_by(entries.c.letter)
    .order_by(entries.c.letter)
)
_AFTER = Prepared(
    select(scores.c.player, scores.c.points)
    .where(scores.c.game == bindparam("game"), scores.c.player > bindparam("after"))
    .order_by(scores.c.player)
    .limit(bindparam("most"))
)


class Score(Struct, frozen=True):
    player: str
    points: int


class Part(Struct, frozen=True):
    """All the entries of a range of players. With the puzzles and votes, the key finds them."""

    number: int  # of the game
    puzzles: list[int]
    votes: list[int]
    after: str
    last: str


def lock(connection: Connection, game: int) -> bool:
    """Keeps scoring apart from new entries and from the game's end. False once it has ended."""
    return bool(_STATUS.scalar(connection, game=game) == "live")


def add(connection: Connection, rows: Sequence[Mapping[str, object]], *, replace: bool) -> None:
    (_REPLACE if replace else _KEEP_FIRST).run_each(connection, rows)


def raise_guess(connection: Connection, game: int, puzzle: int, player: str, points: int) -> None:
    theirs = update(entries).filter_by(game=game, puzzle=puzzle, vote=GUESS, player=player)
    connection.execute(theirs.where(entries.c.points < points).values(points=points))


def any_in(connection: Connection, game: int) -> bool:
    return bool(_IN_PLAY.scalar(connection, game=game))


def tally(connection: Connection, game: int, puzzle: int, vote: int) -> dict[str, int]:
    return dict(connection.execute(_TALLY, {"game": game, "puzzle": puzzle, "vote": vote}).all())


def weigh(
    connection: Connection, game: int, puzzle: int, vote: int, percents: Mapping[str, int]
) -> None:
    """Scales the points of one vote's entries, by their letter."""
    if raised := {letter: percent for letter, percent in percents.items() if percent != 100}:
        scaled = entries.c.points * case(raised, value=entries.c.letter) // 100
        cast = update(entries).filter_by(game=game, puzzle=puzzle, vote=vote)
        connection.execute(cast.where(entries.c.letter.in_(raised)).values(points=scaled))


def overheard(connection: Connection, game: int, puzzle: int) -> bool:
    said = select(entries).filter_by(game=game, puzzle=puzzle, vote=GUESS, letter=IN_THE_OPEN)
    return bool(connection.scalar(select(said.exists())))


def _scoring(*due: ColumnElement[bool]) -> tuple[Prepared, Prepared]:
    """What adds these entries to the scores, and what then deletes them."""
    solved = (entries.c.vote == GUESS) & (entries.c.points > 0)
    each = (
        select(
            entries.c.game,
            entries.c.player,
            func.max(entries.c.points).label("points"),
            func.max(case((solved, entries.c.puzzle), else_=0)).label("puzzle"),
            func.max(case((solved, entries.c.at), else_=0)).label("at"),
        )
        .where(*due)
        .group_by(entries.c.game, entries.c.player, entries.c.puzzle, entries.c.letter)
        .subquery()
        .c
    )
    sums = func.sum(each.points), func.max(each.puzzle), func.max(each.at)
    totals = select(each.game, each.player, *sums).where(true()).group_by(each.game, each.player)

    def adding(insert: Callable[[Table], Any]) -> Executable:
        fresh = insert(scores).from_select(scores.c.keys(), totals)
        new, was = fresh.excluded, scores.c
        latest = {
            name: case((new.last_solved > 0, new[name]), else_=was[name])
            for name in ("last_solved", "solved_at")
        }
        added = latest | {"points": was.points + new.points}
        statement: Executable = fresh.on_conflict_do_update(scores.primary_key, set_=added)
        return statement

    return Prepared.upsert(adding), Prepared(delete(entries).where(*due))


_OF_GAME = entries.c.game == bindparam("number")
_DUE = _OF_GAME, entries.c.puzzle <= bindparam("up_to")
_SCORE = _scoring(*_DUE)
_VOTES_DUE = select(entries.c.puzzle, entries.c.vote).where(*_DUE).distinct()
_NUMBERED = (
    select(entries.c.player, func.row_number().over(order_by=entries.c.player).label("row"))
    .where(*_DUE)
    .subquery()
    .c
)
_LAST_OF_EACH_PART = (
    select(_NUMBERED.player).where(_NUMBERED.row % PART_SIZE == 0).order_by(_NUMBERED.row)
)


@lru_cache(maxsize=32)
def _scoring_part(puzzles: int, votes: int) -> tuple[Prepared, Prepared]:
    return _scoring(
        _OF_GAME,
        one_of(entries.c.puzzle, puzzles, "puzzle"),
        one_of(entries.c.vote, votes, "vote"),
        entries.c.player > bindparam("after"),
        entries.c.player <= bindparam("last"),
    )


def score(connection: Connection, game: int, up_to: int) -> None:
    """Turns the entries for these puzzles into scores. A letter pays a player once a puzzle."""
    lock(connection, game)
    for statement in _SCORE:
        statement.run(connection, number=game, up_to=up_to)


def parts(connection: Connection, game: int, up_to: int) -> list[Part]:
    """Splits what `score` would do, for a large crowd. Less than one part is left over."""
    due = {"number": game, "up_to": up_to}
    if not (lasts := list(connection.scalars(_LAST_OF_EACH_PART, due))):
        return []
    held = connection.execute(_VOTES_DUE, due).all()
    puzzles, votes = (sorted(set(column)) for column in zip(*held, strict=True))
    return [Part(game, puzzles, votes, *players) for players in pairwise(["", *lasts])]


def score_part(connection: Connection, part: Part) -> None:
    lock(connection, part.number)
    puzzles, votes = numbered(part.puzzles, "puzzle"), numbered(part.votes, "vote")
    players = {"after": part.after, "last": part.last}
    for statement in _scoring_part(len(puzzles), len(votes)):
        statement.run(connection, number=part.number, **puzzles, **votes, **players)


def best(connection: Connection, game: int, limit: int | None = None) -> list[Score]:
    ranked = select(scores.c.player, scores.c.points).filter_by(game=game)
    ranked = ranked.order_by(scores.c.points.desc(), scores.c.solved_at, scores.c.player)
    return [Score(*row) for row in connection.execute(ranked.limit(limit))]


def are_many(connection: Connection, game: int) -> bool:
    """Whether either its entries or its scores are more than one part."""
    beyond = (select(table).filter_by(game=game).offset(PART_SIZE) for table in (entries, scores))
    return any(connection.execute(rows.limit(1)).first() for rows in beyond)


def points_after(connection: Connection, game: int, player: str, most: int) -> dict[str, int]:
    """In the order of the players' ids."""
    return {row[0]: row[1] for row in _AFTER.rows(connection, game=game, after=player, most=most)}


def count(connection: Connection, game: int, **where: int) -> int:
    counting = select(func.count()).select_from(scores).filter_by(game=game, **where)
    return connection.execute(counting).scalar_one()


def quickest(connection: Connection, game: int, puzzle: int, limit: int) -> list[str]:
    solvers = select(scores.c.player).filter_by(game=game, last_solved=puzzle)
    order = scores.c.solved_at, scores.c.player
    return list(connection.scalars(solvers.order_by(*order).limit(limit)))


def points_of(connection: Connection, game: int, player: str) -> int:
    return connection.scalar(select(scores.c.points).filter_by(game=game, player=player)) or 0
