"""`spinword simulate`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spinword.cli.common import Json, group, print_json, print_table
from spinword.errors import Problem

if TYPE_CHECKING:
    from spinword.simulation.games import Played
    from spinword.simulation.report import Report

app = group()


@app.command()
def simulate(
    rules: Annotated[
        str,
        typer.Option(metavar="NAME", help="dollars, satoshis, quick, party or a rule file's path."),
    ] = "dollars",
    language: Annotated[str, typer.Option(metavar="L", help="en, es, de, fr or ru.")] = "en",
    games: Annotated[int, typer.Option(min=1, max=100_000, help="How many to play.")] = 100,
    players: Annotated[
        str | None,
        typer.Option(metavar="LEVELS", help="One for each seat. By default hard,normal,easy."),
    ] = None,
    seed: Annotated[str, typer.Option(help="The same seed plays the same games.")] = "1",
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each game's record to this folder.")
    ] = None,
    json: Json = False,
) -> None:
    """Play computers against each other, for a game's length and cost.

    Example: spinword simulate --rules quick --games 300 --players hard,easy,easy
    """
    from spinword.languages import in_language, load_language
    from spinword.rule_files import load_rules
    from spinword.simulation.games import line_up
    from spinword.simulation.games import simulate as play_games
    from spinword.simulation.report import report

    rule_set = in_language(load_rules(rules), load_language(language))
    levels = line_up(players, rule_set)
    played = play_games(rule_set, levels, games, seed)
    if records:
        played = _recorded(played, records)
    with typer.progressbar(
        played, games, "Playing", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as watched:
        found = report(rule_set.name, levels, watched)
    if json:
        print_json(found)
    else:
        _print(found, has_bonus=rule_set.bonus is not None)
        if records:
            print(f"\nThe records are in {records}.")


def _recorded(games: Iterable["Played"], folder: Path) -> Iterator["Played"]:
    if any(folder.glob("simulated-*.json")):
        raise Problem(f"{folder} has records already: move them away, or name another folder.")
    for played in games:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with (folder / f"simulated-{played.game.number:04}.json").open("xb") as file:
                file.write(played.record())
        except OSError as error:
            raise Problem(
                f"Records cannot be written in {folder} ({error.strerror}): name another folder."
            ) from None
        yield played


def _print(found: "Report", *, has_bonus: bool) -> None:
    from msgspec.structs import astuple

    from spinword.game.state import COLOURS

    length = found.length_seconds
    print(f"{found.games:,} game{'s' * (found.games != 1)} of {found.rules}\n")
    names = [f"{number}. {level}" for number, level in enumerate(found.players, 1)]
    players = zip(names, found.wins, found.solved, found.bonus_wins, strict=True)
    columns = 5 if has_bonus else 4
    print_table(
        ("Player", "Wins", "% of games", "% of puzzles solved", "Bonus rounds won")[:columns],
        [
            (name, wins, _share(wins, found.games), _share(solved, found.puzzles), bonus)[:columns]
            for name, wins, solved, bonus in players
        ],
    )
    print(
        f"\nA game takes {_clock(length.mean)} on average, "
        f"from {_clock(length.least)} to {_clock(length.most)}.\n"
    )
    spreads = [
        ("Whole game", found.prize_sats),
        *zip(names, found.player_prize_sats, strict=True),
        *((f"{c} seat", each) for c, each in zip(COLOURS, found.seat_prize_sats, strict=False)),
    ]
    print_table(
        ("Prizes in sats", "Least", "Median", "Mean", "9 in 10 up to", "Most"),
        [(name, *astuple(spread)) for name, spread in spreads],
    )
    print("\nPeople who played like this would be owed these prizes, times the room's prize_scale.")


def _share(part: int, whole: int) -> int:
    return round(100 * part / max(whole, 1))


def _clock(seconds: int) -> str:
    return f"{seconds // 60} min {seconds % 60} s"
