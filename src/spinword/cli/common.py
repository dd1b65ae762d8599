"""What the commands share: their options, the settings and the database."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from spinword.cli.settings import Settings
    from spinword.store.db.database import Database

DEFAULT_CONFIG = Path("spinword.toml")

Config = Annotated[
    Path | None,
    typer.Option(
        envvar="SPINWORD_CONFIG",
        metavar="FILE",
        help="The settings file. By default spinword.toml, if there is one here.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead.")]


def group(help: str | None = None, name: str | None = None) -> typer.Typer:
    """Plain help is quick to print, and a plain traceback shows no answers or seeds."""
    return typer.Typer(
        name=name,
        help=help,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def data_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("SPINWORD_DATA") or user_data_path("spinword", appauthor=False))


def config_path(config: Path | None) -> Path | None:
    return config or (DEFAULT_CONFIG if DEFAULT_CONFIG.exists() else None)


def load_settings(config: Path | None) -> "Settings":
    from spinword.cli.settings import Settings
    from spinword.toml_files import read_toml

    return read_toml(path, Settings).beside(path) if (path := config_path(config)) else Settings()


def database_place(settings: "Settings") -> Path | str:
    """A SQLite file, or the URL of any other database."""
    from spinword.store.db.database import FILE_NAME

    return settings.sqlite_file or settings.database or data_folder() / FILE_NAME


def database_of(settings: "Settings") -> "Database":
    from spinword.store.db.database import Database

    return Database(database_place(settings))


@contextmanager
def open_database(config: Path | None) -> Iterator["Database"]:
    with closing(database_of(load_settings(config))) as database:
        yield database


def print_json(value: object) -> None:
    import msgspec

    print(msgspec.json.encode(value).decode())


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Numbers go to the right. Cells are never read as markup or escape codes."""
    from spinword.text import one_line

    cells = [[f"{c:,}" if isinstance(c, int) else one_line(str(c)) for c in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(header, *cells, strict=True)]
    numeric = [isinstance(cell, int) for cell in (rows[0] if rows else header)]
    for row in (header, *cells):
        padded = zip(row, widths, numeric, strict=True)
        print("  ".join(c.rjust(w) if right else c.ljust(w) for c, w, right in padded).rstrip())
