"""`spinword play`."""

import os
import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer

from spinword.cli.common import Config, data_folder, group, open_database
from spinword.errors import Problem

app = group()


@app.command()
def play(
    show_file: Annotated[
        Path | None, typer.Argument(help="A show that was exported from the browser's editor.")
    ] = None,
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="R", help="dollars (the default), satoshis, quick, party or a rule file."
        ),
    ] = None,
    players: Annotated[
        str | None,
        typer.Option(
            metavar="A,B,C",
            help="Friends by name, and computers as easy, normal or hard. "
            "Normal computers take the seats that are left.",
        ),
    ] = None,
    pack: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Deal from this pack. Give it again for more."),
    ] = None,
    language: Annotated[
        str,
        typer.Option(metavar="L", help="en (the default), es, de, fr, ru... or a language's file."),
    ] = "",
    new: Annotated[bool, typer.Option("--new", help="Give up the saved game.")] = False,
    plain: Annotated[
        bool, typer.Option("--plain", help="Line by line, for screen readers and pipes.")
    ] = False,
    spoken: Annotated[
        bool, typer.Option("--spoken", help="As --plain, with blanks counted out: 2 blanks, T.")
    ] = False,
    config: Config = None,
) -> None:
    """Play in the terminal, against computers or friends. An unfinished game resumes.

    Example: spinword play --rules quick --players ann,bob,hard
    """
    import asyncio

    from spinword.frontends.terminal import session
    from spinword.frontends.terminal.lineup import read_lineup
    from spinword.frontends.terminal.saved_games import Wishes
    from spinword.host.node import Node
    from spinword.rule_files import load_rules
    from spinword.saved_shows.format import read_show
    from spinword.text import read_text

    if show_file and (rules or pack or language):
        raise Problem("A show has its own rules, puzzles and language: change them in the editor.")
    wishes = Wishes(
        load_rules(rules) if rules else None,
        read_lineup(players) if players else (),
        tuple(pack or ()),
        new,
        str(Path(language).resolve()) if language.lower().endswith(".toml") else language,
        read_show(read_text(show_file).encode()) if show_file else None,
    )
    again = ["spinword", "play", *["--plain"] * plain, *["--spoken"] * spoken]
    again += [str(show_file)] if show_file else []
    given = {"--rules": rules, "--players": players, "--language": language, "--config": config}
    for flag, value in given.items():
        again += [flag, str(value)] if value else []
    plain = plain or spoken or not _has_screen()
    with open_database(config) as database:
        host, folder, resume = Node(database, serving=False), data_folder(), shlex.join(again)
        playing = session.play(host, wishes, folder, plain=plain, spoken=spoken, resume_with=resume)
        asyncio.run(playing)


def _has_screen() -> bool:
    """Textual draws on standard error."""
    terminals = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    return terminals and os.environ.get("TERM") != "dumb"
