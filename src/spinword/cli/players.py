"""`spinword players`."""

from typing import Annotated

import typer

from spinword.cli.common import Config, Json, group, open_database, print_json, print_table
from spinword.errors import Problem

app = group("Find a player, or erase one.\n\nExample: spinword players find ann", "players")


@app.command()
def find(name: str, config: Config = None, json: Json = False) -> None:
    """List the players who last went by a name.

    Example: spinword players find ann
    """
    from spinword.store import players

    with open_database(config) as database, database.read() as connection:
        found = players.named(connection, name)
    if json:
        print_json([{"id": each.id, "name": each.name, "account": each.account} for each in found])
    else:
        print_table(("ID", "Name", "Account"), [(p.id, p.name, p.account) for p in found])


@app.command()
def erase(
    player: Annotated[str, typer.Argument(metavar="ID", help="From `spinword players find`.")],
    anyway: Annotated[bool, typer.Option("--anyway", help="Even an unpaid invited guest.")] = False,
    config: Config = None,
) -> None:
    """Erase a player's name, account and wallet. Totals and proofs stay intact.

    Example: spinword players erase 88edf8f4432558e6178e
    """
    from spinword.store import erasure, invitations, players
    from spinword.store.money import ledger

    with open_database(config) as database, database.write() as connection:
        if players.find(connection, player) is None:
            raise Problem("No player has that id: look it up with `spinword players find NAME`.")
        erasure.erase(connection, player)
        held = ledger.balance(connection, player)
        unpaid = held.owed + held.sending
        if unpaid and not anyway and invitations.find(connection, player=player):
            raise Problem(
                f"This invited guest is owed {unpaid:,} sats, and could not be paid once erased: "
                "pay them first, or add --anyway."
            )
    print("Erased. Backups made before now still hold the name.")
