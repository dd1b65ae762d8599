"""`spinword games`."""

import sys
from datetime import UTC, datetime
from typing import Annotated

import typer

from spinword.cli.common import Config, Json, group, open_database, print_json, print_table

app = group("Read old games.\n\nExample: spinword games list", "games")

Number = Annotated[int, typer.Argument(metavar="ID", help="The game's number.")]


@app.command("list")
def list_(
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="How many, newest first.")] = 100,
    config: Config = None,
    json: Json = False,
) -> None:
    """List the latest games.

    Example: spinword games list --limit 10
    """
    from spinword.host.history import records

    with open_database(config) as database, database.read() as connection:
        found = records.summaries(connection, limit)
    if json:
        print_json(found)
    elif not found:
        print("No game has been played yet.")
    else:
        rows = [
            (
                str(game.id),
                f"{datetime.fromtimestamp(game.announced_at // 1000, UTC):%Y-%m-%d %H:%M}",
                game.room,
                game.rules,
                game.status,
                ", ".join(game.players),
                game.winner or "",
            )
            for game in found
        ]
        print_table(("ID", "Announced (UTC)", "Room", "Rules", "Status", "Players", "Winner"), rows)


@app.command()
def show(number: Number, config: Config = None, json: Json = False) -> None:
    """Tell a game again, as its audience saw it.

    Example: spinword games show 12
    """
    from spinword.host.history import records
    from spinword.show.catalogue import load_catalogue

    with open_database(config) as database, database.read() as connection:
        updates = list(records.retell(connection, number, load_catalogue(), chat=True))
    lines = [
        (update.at, told)
        for update in updates
        for line in update.lines
        if (told := f"{line.story} {line.board}".strip())
    ]
    if json:
        print_json({"id": number, "lines": [{"at": at, "text": text} for at, text in lines]})
        return
    for at, text in lines:
        minutes, seconds = divmod((at - updates[0].at) // 1000, 60)
        print(f"{minutes:3}:{seconds:02}  {text}")


@app.command()
def export(number: Number, config: Config = None, json: Json = True) -> None:
    """Write a finished game's record as JSON, for `spinword verify`.

    Example: spinword games export 12 > game-12.json
    """
    from spinword.host.history import records

    with open_database(config) as database, database.read() as connection:
        sys.stdout.buffer.write(records.stored_record(connection, number))
