"""The `spinword prizes` commands that move money: Lightning payments and batches."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spinword.cli.common import Config, Json, database_of, load_settings, print_json, print_table
from spinword.clock import wall_clock
from spinword.errors import Problem

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from spinword.prizes.outcomes import Outcome
    from spinword.prizes.settings import PrizeSettings
    from spinword.store.db.database import Database

_LARGEST = 2**31 - 1
PLAYER_HELP = "A player's id, or a name that only one player has."

Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why. It is kept on record.")]
BatchNumber = Annotated[int, typer.Argument(metavar="BATCH", min=1, max=_LARGEST)]


@contextmanager
def open_prizes(config: Path | None) -> Iterator[tuple["Database", "PrizeSettings"]]:
    settings = load_settings(config)
    with closing(database_of(settings)) as database:
        yield database, settings.prizes


def warn_of_restore(connection: "Connection", *, aside: bool) -> None:
    """With `aside`, on the standard error, since the output is for a program."""
    from spinword.prizes import restoring

    if notice := restoring.notice(connection):
        print(notice, end="\n\n", file=sys.stderr if aside else sys.stdout)


def pay(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what it would do.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Keep paying until stopped.")] = False,
    every: Annotated[
        float, typer.Option(min=0.1, max=86_400, metavar="SECONDS", help="With --watch, the pause.")
    ] = 30,
    config: Config = None,
    json: Json = False,
) -> None:
    """Pay Lightning addresses through your LNbits.

    The wallet's admin key goes in SPINWORD_LNBITS_KEY.

    Example: spinword prizes pay --dry-run
    """
    import asyncio

    from spinword.prizes import clock, outcomes, reports
    from spinword.prizes.lightning import worker

    if dry_run and watch:
        raise Problem("A dry run is one round: leave out --watch or --dry-run.")
    seen: list[Outcome] = []

    def report(outcome: "Outcome") -> None:
        if not watch:
            seen.append(outcome)
        if not json:
            stamp = f"{clock.moment(wall_clock())} " if watch else ""
            print(stamp + reports.outcome_line(outcome))
        elif watch:
            print_json(outcome)
        sys.stdout.flush()

    def complain(problem: str) -> None:
        print(clock.moment(wall_clock()), problem, file=sys.stderr)

    with open_prizes(config) as (database, settings):
        with database.read() as connection:
            if not watch:  # the standing worker says it itself, whenever it comes to be true
                warn_of_restore(connection, aside=json)
            todo = outcomes.next_round(connection, settings, wall_clock()) if dry_run else None
        if todo:
            for outcome in todo.forecast():
                report(outcome)
        else:
            pause = every if watch else None
            asyncio.run(worker.work(database, settings, pause, report, complain))
    if json and not watch:
        print_json(seen)
    elif not seen and not watch:
        print("Nothing to pay.")
    if any(outcome.needs_attention for outcome in seen):
        raise Problem("Some prizes need your attention: mend the cause, then pay again.")


def export(
    csv: Annotated[
        str | None,
        typer.Option(
            metavar="UNIT",
            help="Write CSV for Electrum's window, in the unit it shows: BTC, mBTC, bits or sat.",
        ),
    ] = None,
    again: Annotated[
        int | None,
        typer.Option("--batch", min=1, max=_LARGEST, metavar="N", help="An open batch, again."),
    ] = None,
    folder: Annotated[
        Path, typer.Option(exists=True, file_okay=False, metavar="DIR", help="For the file.")
    ] = Path(),
    config: Config = None,
    json: Json = False,
) -> None:
    """Make a numbered batch to pay bitcoin addresses, and its file.

    Example: spinword prizes export --csv mBTC
    """
    from spinword.prizes import batches, reports
    from spinword.store import players
    from spinword.store.money import payouts

    unit = _unit(csv)
    held: list[Outcome] = []
    repeated = again is not None
    with open_prizes(config) as (database, settings):
        if again is None:
            with database.read() as connection:
                warn_of_restore(connection, aside=json)
                plan = batches.plan(connection, settings, wall_clock())
                still_open = payouts.open_batches(connection)
            held = plan.held
            for outcome in () if json else held:
                print(reports.outcome_line(outcome))
            if not plan.due:
                if json:
                    print_json({"batch": None, "payments": [], "held": held})
                else:
                    print("Nothing is ready for a batch, so none was made.")
                    for batch in still_open:
                        print(reports.open_batch_line(batch))
                return
            with database.write() as connection:
                again = batches.open_batch(connection, settings, plan.due, wall_clock()).number
        with database.read() as connection:
            batch = batches.find_to_send(connection, again)
            names = players.names(connection, [line.player for line in batch.payments])
    name, text = batches.as_file(batch, unit)
    path, shown = folder / name, unit or "BTC"
    try:
        path.write_text(text, "ascii")
    except OSError as error:
        raise Problem(
            f"Batch {again} is open, but {path} cannot be written ({error.strerror}): "
            f"use `spinword prizes export --batch {again} --folder DIR`."
        ) from None
    if json:
        summary = {"batch": again, "file": str(path), "unit": shown, "sats": batch.sats}
        print_json(summary | {"payments": batch.payments, "held": held})
        return
    total = f"{batches.in_unit(batch.sats, shown)} {shown}"
    if held:
        print()
    print(f"Batch {again} is in {path}, with amounts in {shown}.\n")
    rows = [(names[p.player], p.sats, p.wallet) for p in batch.payments]
    print_table(("Player", "Sats", "Address"), rows)
    if repeated:
        print("\nThis is the same batch again: if you have sent it already, do not send it twice.")
    if unit:
        print(f"\nLoad it in Electrum's Pay to many ONLY if that wallet shows amounts in {unit}.")
    else:
        print(f"\nBuild the transaction with: electrum paytomany - < {shlex.quote(str(path))}")
    print(f"Before you send it, check that it pays {total} ({reports.sats(batch.sats)}) plus fees.")
    print(f"Afterwards: spinword prizes mark-paid {again} TXID")


def _unit(typed: str | None) -> str | None:
    from spinword.prizes.batches import UNITS

    known = {unit.lower(): unit for unit in UNITS} | {"sats": "sat"}
    if typed is not None and typed.lower() not in known:
        raise Problem("--csv takes the unit that your wallet shows: BTC, mBTC, bits or sat.")
    return None if typed is None else known[typed.lower()]


def mark_paid(
    batch: BatchNumber,
    txid: Annotated[str, typer.Argument(metavar="TXID", help="The transaction's id.")],
    shared: Annotated[bool, typer.Option("--shared", help="It paid another batch too.")] = False,
    config: Config = None,
) -> None:
    """Close a batch that you have sent.

    Example: spinword prizes mark-paid 3 TXID
    """
    from spinword.prizes import batches, reports

    with open_prizes(config) as (database, _), database.write() as connection:
        fresh = batches.mark_paid(connection, batch, txid, wall_clock(), shared=shared)
        total = reports.sats(batches.find(connection, batch).sats)
    print(f"Batch {batch} {'is now' if fresh else 'was already'} marked paid: {total}.")
    print("Delete its file, so that it cannot be sent twice.")


def cancel(
    batch: BatchNumber,
    unsent: Annotated[bool, typer.Option("--unsent", help="Confirm it was never sent.")] = False,
    config: Config = None,
) -> None:
    """Cancel a batch that you never sent. Its money is owed again.

    Example: spinword prizes cancel 3 --unsent
    """
    from spinword.prizes import batches, reports

    if not unsent:
        raise Problem(
            "Cancelling a batch that was sent pays it twice: check your wallet, then add --unsent."
        )
    with open_prizes(config) as (database, _), database.write() as connection:
        fresh = batches.cancel(connection, batch, wall_clock())
        total = reports.sats(batches.find(connection, batch).sats)
    state = f"is cancelled, and {total} are owed again" if fresh else "was already cancelled"
    print(f"Batch {batch} {state}. Delete its file.")


def settle(
    payment: Annotated[int, typer.Argument(metavar="PAYMENT", min=1, max=_LARGEST)],
    paid: Annotated[bool, typer.Option("--paid/--unpaid", help="What the wallet shows.")],
    reason: Reason,
    config: Config = None,
) -> None:
    """Close a stuck Lightning payment by hand.

    For when LNbits cannot say what became of it. A pending payment can still arrive.

    Example: spinword prizes settle 7 --paid --reason "seen in the old wallet"
    """
    from spinword.prizes import reports
    from spinword.prizes.lightning import settling

    with open_prizes(config) as (database, _), database.write() as connection:
        closed = settling.settle(connection, payment, reason, wall_clock(), paid=paid)
    state = "paid" if paid else "owed again"
    print(f"Payment {payment}, of {reports.sats(closed.sats)}, is {state}.")


def book(
    who: Annotated[
        list[str] | None, typer.Argument(metavar="[PLAYER]...", help=PLAYER_HELP)
    ] = None,
    from_lnbits: Annotated[
        bool, typer.Option("--lnbits", help="Every Lightning payment that LNbits shows.")
    ] = False,
    txid: Annotated[
        str | None, typer.Option("--txid", metavar="TXID", help="The transaction that paid them.")
    ] = None,
    sats: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only this much.")] = None,
    config: Config = None,
    json: Json = False,
) -> None:
    """After a restore, record what was paid since the backup.

    It pays nothing. A player who is named is booked as paid all that the backup owed them.

    Example: spinword prizes book --lnbits ann bob --txid TXID
    """
    import asyncio

    from spinword.host.admin.restoring import id_in_backup
    from spinword.prizes import claims, reports, restoring
    from spinword.prizes.lightning import lnbits, recovering

    if not who and (txid or not from_lnbits):
        raise Problem("Name the players who were paid, or give just --lnbits.")
    if sats and len(who or ()) != 1:
        raise Problem("--sats is for booking one player: name just one.")
    seen: list[Outcome] = []

    def report(outcome: "Outcome") -> None:
        seen.append(outcome)
        if not json:
            print(reports.outcome_line(outcome), flush=True)

    with open_prizes(config) as (database, settings):
        if from_lnbits:
            wallet = lnbits.connect(settings)
            asyncio.run(recovering.book_from(wallet, database, wall_clock(), report, id_in_backup))
        if who:
            with database.write() as connection:
                ids = {claims.find_player(connection, text).id for text in who}
                booked = restoring.book(connection, ids, wall_clock(), sats=sats, txid=txid)
            for outcome in booked:
                report(outcome)
    if json:
        print_json(seen)
    elif not seen:
        print("LNbits shows no payment that the books lack.")
    if any(outcome.needs_attention for outcome in seen):
        raise Problem("Some payments need your attention before you approve those players again.")


COMMANDS: tuple[Callable[..., None], ...] = (pay, export, mark_paid, cancel, settle, book)
