"""`spinword puzzles import`, and its report."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spinword.cli.common import Config, Json, open_database, print_json
from spinword.errors import Problem

if TYPE_CHECKING:
    from spinword.host.admin.packs import Imported
    from spinword.puzzles.reading import Sheet

_DUPLICATES_SHOWN = 10


def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV, xlsx, JSON or text.")],
    pack: Annotated[str, typer.Option(metavar="NAME", help="The pack to add to, or to make.")],
    category: Annotated[str | None, typer.Option(help="For puzzles that have none.")] = None,
    language: Annotated[
        str | None,
        typer.Option(metavar="L", help="A new pack's: en (the default), es, pl... or a file."),
    ] = None,
    columns: Annotated[
        str | None,
        typer.Option(help="The file's columns, such as category,answer,clue or -,answer."),
    ] = None,
    separator: Annotated[
        str | None, typer.Option(help="What stands between cells: any text, tab or newline.")
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="The file's code page, such as cp1250.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, but save nothing.")] = False,
    config: Config = None,
    json: Json = False,
) -> None:
    """Add a file's puzzles to a pack: all that can be played, or none.

    Example: spinword puzzles import friday.csv --pack friday
    """
    from spinword.host.admin import packs
    from spinword.languages import load_language
    from spinword.puzzles.reading import MAX_BYTES, read_puzzles

    if not re.fullmatch(r"\w[\w .&'-]{0,59}", pack):
        raise Problem("A pack's name is up to 60 letters, digits, spaces and hyphens.")
    asked = load_language(language) if language else None
    with open_database(config) as database:
        with database.read() as connection:
            written_in = packs.language_for(connection, pack, asked)
        try:
            with file.open("rb") as opened:
                data = opened.read(MAX_BYTES + 1)
        except OSError as error:
            raise Problem(f"Cannot read {file}: {error.strerror}.") from None
        with _progress_bar() as progress:
            sheet = read_puzzles(
                data,
                name=file.name,
                category=category,
                columns=columns,
                separator=separator,
                encoding=encoding,
                language=written_in,
                progress=progress,
            )
        imported = packs.add(database, pack, sheet.puzzles, written_in, dry_run=dry_run)
    if json:
        duplicates = len(sheet.duplicates) + imported.already
        counts = {"added": imported.added, "duplicates": duplicates, "too_long": imported.too_long}
        reading = sheet.reading
        read = {
            "language": written_in.code,
            "notices": reading.notices,
            "read_as": reading.how,
            "samples": reading.samples,
            "passed_over": reading.passed_over,
            "passed_over_examples": [row for rows in reading.examples.values() for row in rows],
        }
        print_json({"pack": pack, "dry_run": dry_run, **counts, "rejected": sheet.rejected, **read})
    else:
        _report(sheet, imported, pack, dry_run)
    if not sheet.puzzles:
        raise Problem(f"No puzzle was found in {file}: docs/puzzle-files.md shows what is read.")


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Reading puzzles", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _report(sheet: "Sheet", imported: "Imported", pack: str, dry_run: bool) -> None:
    from spinword.show.formatting import counted

    print(*sheet.reading.told(), *sheet.reading.noticed(flags=True), sep="\n")
    for row in sheet.rejected:
        flag = f" (or use {row.flag})" if row.flag else ""
        print(f"Rejected line {row.line}: {row.reason}{flag}: {row.text}")
    for row in sheet.duplicates[:_DUPLICATES_SHOWN]:
        print(f"Duplicate on line {row.line}: {row.text}")
    if more := sheet.duplicates[_DUPLICATES_SHOWN:]:
        print(f"...and {counted(len(more), 'more duplicate')}.")
    duplicates = counted(len(sheet.duplicates) + imported.already, "duplicate")
    already = f" ({imported.already:,} already in the pack)" if imported.already else ""
    print(
        f"{'Would add' if dry_run else 'Added'} {counted(imported.added, 'puzzle')} to {pack}: "
        f"{duplicates}{already}, {len(sheet.rejected):,} rejected."
    )
    if imported.too_long:
        print(f"{imported.too_long:,} of them will be shown on a larger board.")
