"""`spinword prizes`: what is owed, approvals and corrections. Paying is in paying.py."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from spinword.cli.common import Config, Json, group, open_database, print_json, print_table
from spinword.cli.money import paying
from spinword.cli.money.paying import PLAYER_HELP, Reason, open_prizes, warn_of_restore
from spinword.clock import wall_clock
from spinword.errors import Problem, Unavailable

app = group("See, approve and pay prizes.\n\nExample: spinword prizes list", "prizes")

_CLI = "command line"  # as an approver


@app.command("list")
def list_(
    everyone: Annotated[bool, typer.Option("--all", help="Those paid in full too.")] = False,
    config: Config = None,
    json: Json = False,
) -> None:
    """Show what each player is owed, in satoshis.

    Example: spinword prizes list
    """
    from spinword.prizes import claims, reports
    from spinword.prizes.summaries import Summaries
    from spinword.store.money import payouts

    summaries = Summaries()
    with open_prizes(config) as (database, settings):
        with database.read() as connection:
            warn_of_restore(connection, aside=json)
            found = claims.everyone(connection, settings, settled=everyone)
            found = claims.reviewed(connection, found, summaries)
            open_batches = payouts.open_batches(connection)
        if summaries.new:  # only to be quicker next time, so a full disk is no reason to stop
            with suppress(Unavailable), database.write() as connection:
                summaries.save(connection)
    if json:
        print_json(found)
        return
    if not found:
        print("Nothing is owed.")
        return
    print_table(*reports.claims_table(found, settings))
    owed, sending = sum(claim.owed for claim in found), sum(claim.sending for claim in found)
    print(f"\nIn all: {reports.sats(owed)} owed, {reports.sats(sending)} on the way.")
    for line in (
        *reports.next_steps(found, settings),
        *map(reports.open_batch_line, open_batches),
        *(remark for claim in found for remark in reports.remarks(claim)),
    ):
        print(line)


@app.command()
def approve(
    who: Annotated[
        list[str] | None, typer.Argument(metavar="[PLAYER]...", help=PLAYER_HELP)
    ] = None,
    everyone: Annotated[
        bool, typer.Option("--all", help="Everyone whose wallet is not in doubt.")
    ] = False,
    sats: Annotated[int | None, typer.Option(metavar="N", help="Only this much.")] = None,
    wallet: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Only if this is still their wallet.")
    ] = None,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Take approval back.")] = False,
    config: Config = None,
    json: Json = False,
) -> None:
    """Approve what is owed now, to the wallet that is set now.

    Example: spinword prizes approve ann bob
    """
    from spinword.prizes import approving, claims, reports
    from spinword.store.money import payouts, wallet_changes

    if bool(who) == everyone:
        raise Problem("Name the players, or give --all.")
    exact = sats is not None or bool(wallet)
    if exact and (withdraw or len(who or ()) != 1):
        raise Problem("--sats and --wallet are for approving one player: name just one.")
    with open_prizes(config) as (database, settings):
        left_out, unset = [], []
        with database.write() as connection:
            ids = {claims.find_player(connection, text).id for text in who or ()}
            if everyone:
                found = claims.everyone(connection, settings)
                ids = {
                    c.player for c in found if (c.approver if withdraw else c.waits_for_operator)
                }
                if withdraw:
                    ids |= {p.player for p in payouts.open_lightning(connection) if p.approved}
                else:
                    unset = reports.without_wallets(found)
                    doubts = wallet_changes.doubts(connection)
                    left_out = [c for c in found if c.player in ids and c.player in doubts]
                    ids -= doubts.keys()
                    for claim in left_out:
                        print(reports.left_out_line(claim, doubts[claim.player]), file=sys.stderr)
            done, lines = [], []
            for player in sorted(ids):
                claim = claims.locked(connection, settings, player)
                if withdraw:
                    approving.withdraw(connection, player)
                    done.append(claims.locked(connection, settings, player))
                    lines.append(reports.withdrawal_line(done[-1]))
                    continue
                restored = [] if exact else claim.restored
                for payment in restored:
                    approving.approve_restored(connection, player, payment.number, approver=_CLI)
                    lines.append(reports.reapproval_line(claim, payment))
                if anew := claim.wants_approval or not restored:
                    terms = (claim.owed if sats is None else sats, wallet or claim.wallet)
                    approving.approve(connection, player, *terms, approver=_CLI, now=wall_clock())
                done.append(claims.locked(connection, settings, player))
                if anew:
                    lines.append(reports.approval_line(done[-1], settings))
        with database.read() as connection:
            done = claims.reviewed(connection, done)
    if json:
        print_json(done)
        return
    for line in (*lines, *(reports.review_line(claim) for claim in done if claim.review)):
        print(line)
    if not done and not left_out:
        print("No approval stands." if withdraw else "Nothing is waiting for approval.")
    for line in unset:
        print(line)


for command in paying.COMMANDS:
    app.command()(command)


@app.command()
def correct(
    who: Annotated[str, typer.Argument(metavar="PLAYER", help=PLAYER_HELP)],
    reason: Reason,
    add: Annotated[int | None, typer.Option(min=1, metavar="SATS", help="Owe more.")] = None,
    take: Annotated[int | None, typer.Option(min=1, metavar="SATS", help="Owe less.")] = None,
    config: Config = None,
    json: Json = False,
) -> None:
    """Change what a player is owed, with a new ledger entry.

    Example: spinword prizes correct ann --add 500 --reason "typo in game 12"
    """
    from spinword.prizes import approving, claims, reports
    from spinword.text import one_line

    if (add is None) == (take is None):
        raise Problem("Give either --add SATS or --take SATS.")
    with open_prizes(config) as (database, settings), database.write() as connection:
        player = claims.find_player(connection, who).id
        sats = (add or 0) - (take or 0)
        player = approving.correct(connection, player, sats, reason, wall_clock())
        claim = claims.locked(connection, settings, player)
    if json:
        print_json(claim)
    else:
        line = f"{claim.name} is now owed {reports.sats(claim.owed)}"
        if claim.wants_approval:
            line += f", with {reports.sats(claim.owed - claim.payable)} still to approve"
        print(one_line(f"{line}."))


@app.command("history")
def history_(
    who: Annotated[str | None, typer.Argument(metavar="[PLAYER]", help=PLAYER_HELP)] = None,
    limit: Annotated[int, typer.Option(min=1, max=10**6, metavar="N", help="Of each kind.")] = 20,
    config: Config = None,
    json: Json = False,
) -> None:
    """Show ledger entries, payments and batches, newest first.

    Example: spinword prizes history ann
    """
    from spinword.prizes import claims, history

    with open_database(config) as database, database.read() as connection:
        player = None if who is None else claims.find_player(connection, who).id
        found = history.read(connection, player, limit)
    if json:
        print_json(found)
        return
    tables = [(title, table) for title, table in history.tables(found).items() if table[1]]
    for place, (title, table) in enumerate(tables):
        print(f"\n{title}" if place else title)
        print_table(*table)
    if not tables:
        print("The ledger has no entries to show.")
