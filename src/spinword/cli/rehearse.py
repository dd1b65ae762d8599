"""`spinword rehearse`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from spinword.cli.common import group

app = group()


@app.command()
def rehearse(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Rehearsal scripts.")],
    lines: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Your own wording for the host.")
    ] = None,
) -> None:
    """Play scripted games on a virtual clock, and check them.

    Exits 1 at the first expectation that fails, and 2 for a script that cannot be read.

    Example: spinword rehearse tests/scenarios/dollars-whole-game.txt
    """
    from spinword.rehearsal import run
    from spinword.rehearsal.script import Unreadable
    from spinword.show.formatting import counted

    for path in files:
        try:
            held = run.rehearse(path, print, lines)
        except (run.Failed, Unreadable) as problem:
            sys.stdout.flush()
            print(problem, file=sys.stderr)
            raise typer.Exit(1 if isinstance(problem, run.Failed) else 2) from None
        print(f"{path}: {counted(held, 'expectation')} held.")
