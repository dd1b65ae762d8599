"""`spinword verify`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spinword.cli.common import Json, group, print_json
from spinword.errors import Problem

if TYPE_CHECKING:
    from spinword.audit import Account

app = group()


@app.command()
def verify(
    records: Annotated[
        list[Path], typer.Argument(metavar="RECORD", readable=False, help="A game's JSON file.")
    ],
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="As posted when the game was announced.")
    ] = None,
    events_hash: Annotated[
        str | None, typer.Option(metavar="HEX", help="As posted when the game ended.")
    ] = None,
    json: Json = False,
) -> None:
    """Check that a game was fair, from its record.

    Its draws must come from its seed, and its money must follow the rules. Needs only the record,
    of up to 16 MB. Exits 1 if any record fails.

    Example: spinword verify game-12.json
    """
    from msgspec.structs import asdict

    from spinword import audit
    from spinword.audit.account import gaps, oddities
    from spinword.audit.record import read
    from spinword.text import one_line

    commitment, events_hash = _hex("commitment", commitment), _hex("events-hash", events_hash)
    if len(records) > 1 and (commitment or events_hash):
        raise Problem("A commitment or an events' hash belongs to one game: give one record.")
    accounts, results = [], []
    for path in records:
        name = one_line(str(path))
        try:
            account = audit.verify(read(path), commitment, events_hash)
        except audit.Mismatch as wrong:
            results.append({"file": name, "ok": False, "event": wrong.event, "error": str(wrong)})
            if not json:
                typer.echo(f"{name} FAILS: {wrong}.", err=True)
        else:
            accounts.append(account)
            results.append({"file": name, "ok": True, **asdict(account)})
            if not json:
                _print_account(name, account, bool(commitment), bool(events_hash))
    ok = len(accounts) == len(records)
    missing, notes = gaps(account.game for account in accounts), list(oddities(accounts))
    if json:
        print_json({"ok": ok, "records": results, "gaps": missing, "notes": notes})
    elif len(records) > 1:
        print(f"{len(accounts)} of {len(records)} records check out.", *notes, sep="\n")
        if missing:
            runs = ", ".join(f"{a}" if a == b else f"{a} to {b}" for a, b in missing)
            print(f"Missing from the sequence of games: {runs}. Ask the operator for those.")
    if not ok:
        raise typer.Exit(1)


def _hex(option: str, pasted: str | None) -> str | None:
    """Copied from a chat line, it may bring a space or the sentence's punctuation along."""
    if pasted is None:
        return None
    if not (found := re.fullmatch(r"\W*([0-9a-f]{64})\W*", pasted.lower())):
        raise Problem(f"--{option} takes 64 hex digits: copy all of what the room was told.")
    return found[1]


def _print_account(name: str, account: "Account", commitment: bool, events_hash: bool) -> None:
    from spinword.audit.account import told

    same = " (the one you gave)"
    print(f"{name}: game {account.game} checks out.")
    for heading, sentence in (
        *told(account),
        ("Commitment", account.commitment + same * commitment),
        ("Events hash", account.events_hash + same * events_hash),
    ):
        print(f"  {heading:<13}{sentence}")
    if not (commitment and events_hash):
        print("  Compare these two with what was posted in the room: that ties it to your game.")
    print(flush=True)
