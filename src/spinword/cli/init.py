"""`spinword init`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from spinword.cli.common import DEFAULT_CONFIG, group
from spinword.errors import Problem

TEMPLATE = Path(__file__).with_name("spinword.toml")

app = group()


@app.command()
def init(
    file: Annotated[Path, typer.Argument(help="Where to write the settings.")] = DEFAULT_CONFIG,
    rules: Annotated[
        str | None, typer.Option(metavar="NAME", help="Print this rule set's file instead.")
    ] = None,
    lines: Annotated[bool, typer.Option("--lines", help="Print the host's lines instead.")] = False,
) -> None:
    """Write a commented spinword.toml, or print house rules to edit.

    Example: spinword init --rules quick > ours.toml
    """
    if rules is not None and lines:
        raise Problem("Rules and lines are separate files: give --rules or --lines, not both.")
    if rules is not None:
        from spinword.rule_files import FOLDER, SHIPPED

        if rules.lower() not in SHIPPED:
            raise Problem(f"There is no rule set {rules!r}: use {', '.join(SHIPPED)}.")
        sys.stdout.write((FOLDER / f"{rules.lower()}.toml").read_text("utf-8"))
    elif lines:
        from spinword.show.line_files import shipped_lines

        sys.stdout.write(shipped_lines())
    else:
        _write_settings(file)


def _write_settings(file: Path) -> None:
    try:
        with file.open("xb") as settings:
            settings.write(TEMPLATE.read_bytes())
    except FileExistsError:
        raise Problem(f"{file} is there already: edit it, or name another file.") from None
    except OSError as error:
        raise Problem(f"Cannot write {file} ({error.strerror}): name another file.") from None
    print(f"Wrote {file}. Edit it, then run: spinword serve --config {file}")
