"""`spinword puzzles`."""

import sys
from typing import Annotated

import typer

from spinword.cli.common import (
    Config,
    Json,
    group,
    load_settings,
    open_database,
    print_json,
    print_table,
)
from spinword.cli.packs.importing import import_
from spinword.errors import Problem

app = group("Import, export and remove puzzles.\n\nExample: spinword puzzles list", "puzzles")
app.command("import")(import_)


@app.command()
def export(
    pack: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="By default, standard and all that you imported."),
    ] = None,
    config: Config = None,
) -> None:
    """Write puzzles to standard output, as CSV.

    Example: spinword puzzles export --pack friday > friday.csv
    """
    from spinword.host.admin import packs
    from spinword.puzzles.export import write_csv
    from spinword.puzzles.standard_pack import STANDARD

    with open_database(config) as database, database.read() as connection:
        names = [pack] if pack else [STANDARD, *packs.imported(connection)]
        puzzles = [puzzle for name in names for puzzle in packs.read(connection, name)]
    write_csv(puzzles, sys.stdout)


@app.command("list")
def list_(config: Config = None, json: Json = False) -> None:
    """List the packs.

    Example: spinword puzzles list
    """
    from spinword.host.admin import packs

    with open_database(config) as database, database.read() as connection:
        listed = packs.listing(connection)
    if json:
        print_json(listed)
    else:
        rows = [(row.pack, row.language, row.puzzles) for row in listed]
        print_table(("Pack", "Language", "Puzzles"), rows)


@app.command()
def remove(
    answer: Annotated[
        str | None, typer.Argument(help="One puzzle. Without it, the whole pack goes.")
    ] = None,
    pack: Annotated[str | None, typer.Option(metavar="NAME")] = None,
    config: Config = None,
) -> None:
    """Remove a pack, or one puzzle from it.

    Example: spinword puzzles remove --pack friday "garden hose"
    """
    from spinword.host.admin import packs
    from spinword.show.formatting import counted

    if pack is None:
        raise Problem("Name the pack with --pack NAME; `spinword puzzles list` shows them.")
    with open_database(config) as database, database.write() as connection:
        removed = packs.remove(connection, pack, answer, load_settings(config).prize_packs)
    print(f"Removed {counted(removed, 'puzzle')} from {pack}.")
