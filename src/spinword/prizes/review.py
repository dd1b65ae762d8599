"""Why a sum deserves a look before it is paid. Such a sum is never paid automatically.

A sum is made of all that a player has gained since they were last paid in full, so paying or
correcting a part of it clears nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, partial

from msgspec import Struct
from sqlalchemy import Connection, select

from spinword.prizes.clock import DAY_MS
from spinword.prizes.summaries import Summaries, Summary
from spinword.store import players, tables
from spinword.store.money import ledger, payouts, restores, wallet_changes
from spinword.store.money.ledger import Account, Entry

RESTORED = "It was owed in the backup that was restored, and may have been paid since."
WAS_OPEN = "It was open in the backup that was restored, and may have been paid since."
CARRIED = "It was carried over from an erased player, whose games it no longer shows."

SAME_TABLE_GAMES, SAME_TABLE_DAYS = 4, 7
# Reading a game is the slow part, and this many say enough about a sum that waits for approval.
LATEST_GAMES = 20
_SHOWN = 4  # of a list, in a reason


class Won(Struct, frozen=True):
    game: int
    at: int


def reasons(
    connection: Connection, ids: Collection[str], summaries: Summaries, *, every_game: bool = False
) -> dict[str, tuple[str, ...]]:
    """For each of these players. Without `every_game`, only their latest games are read."""
    if not ids:
        return {}
    restore = restores.latest(connection)
    found: dict[str, list[str]] = {player: [] for player in ids}
    for player, doubt in wallet_changes.doubts(connection).items():
        if player in found:
            found[player].append(doubt)
    latest: dict[str, tuple[list[Won], int]] = {}
    for player, entries in ledger.entries_of(connection, ids).items():
        unpaid = list(_since_paid_in_full(entries))
        if any(map(restore.covers, unpaid)):
            found[player].append(RESTORED)
        if any(entry.reason == ledger.CARRIED and entry.credit == Account.OWED for entry in unpaid):
            found[player].append(CARRIED)
        count = len(_won(unpaid)) if every_game else min(len(_won(unpaid)), LATEST_GAMES)
        latest[player] = (_won(entries)[: count + SAME_TABLE_GAMES - 1], count)

    summaries.load(connection, {won.game for prizes, _ in latest.values() for won in prizes})
    summary = partial(summaries.of, connection)
    opponents = {}
    for player, (prizes, count) in latest.items():
        games = [won.game for won in prizes[:count]]
        if damaged := [game for game in games if summary(game).damaged]:
            found[player].append(f"The record of {_listed(damaged)} is damaged.")
        if idle := [game for game in games if player in summary(game).idle]:
            found[player].append(f"They never found a letter in {_listed(idle)}.")
        if again := _at_one_table(prizes, summary):
            found[player].append(f"The same table played again and again: {_listed(again)}.")
        opponents[player] = {other for game in games for other in summary(game).seated} - {player}

    for player, others in _sharing_wallets(connection, opponents).items():
        names = players.names(connection, sorted(others)[:_SHOWN])
        whose = _few([f"{names.get(other)} ({other})" for other in sorted(others)])
        found[player].append(f"One wallet serves several seats: it is also that of {whose}.")
    return {player: tuple(why) for player, why in found.items()}


def _won(entries: list[Entry]) -> list[Won]:
    return [Won(e.game, e.at) for e in entries if e.game and e.reason == ledger.PRIZE]


def _at_one_table(newest_first: list[Won], summary: Callable[[int], Summary]) -> list[int]:
    for place in range(len(newest_first) - SAME_TABLE_GAMES + 1):
        run = newest_first[place : place + SAME_TABLE_GAMES]
        if run[0].at - run[-1].at < SAME_TABLE_DAYS * DAY_MS:
            table = summary(run[0].game).seated
            if len(table) > 1 and all(summary(won.game).seated == table for won in run):
                return [won.game for won in run]
    return []


def _since_paid_in_full(newest_first: list[Entry]) -> Iterator[Entry]:
    def gain(entry: Entry) -> int:
        unpaid = (Account.OWED, Account.SENDING)
        return entry.sats * ((entry.credit in unpaid) - (entry.debit in unpaid))

    left = sum(map(gain, newest_first))
    for entry in newest_first:
        if not left:
            return
        yield entry
        left -= gain(entry)


def _sharing_wallets(connection: Connection, opponents: dict[str, set[str]]) -> dict[str, set[str]]:
    """Who else has each player's wallet: an opponent, now or ever, or anyone who is owed money.

    One person may well play on two platforms, so a wallet that they use in turn says nothing.
    """
    columns = tables.players.c
    known = select(columns.id, columns.wallet).where(columns.wallet.is_not(None))
    wallets = {player: _owner(wallet) for player, wallet in connection.execute(known)}
    set_by, paid_to = defaultdict(set), defaultdict(set)
    for player, wallet in wallets.items():
        set_by[wallet].add(player)
    for player, wallet in payouts.wallets_paid(connection, set().union(*opponents.values())):
        paid_to[_owner(wallet)].add(player)

    @cache
    def unpaid_at(wallet: str) -> set[str]:
        theirs = ledger.entries_of(connection, set_by[wallet] if len(set_by[wallet]) > 1 else ())
        return {player for player, entries in theirs.items() if any(_since_paid_in_full(entries))}

    sharing = {}
    for player in opponents.keys() & wallets.keys():
        wallet = wallets[player]
        across = opponents[player] & set_by[wallet] | opponents[player] & paid_to[wallet]
        if others := (across | unpaid_at(wallet)) - {player}:
            sharing[player] = others
    return sharing


def _owner(wallet: str) -> str:
    """ann+1@example.com and ann+2@example.com are one wallet."""
    name, at, domain = wallet.partition("@")
    return (name.partition("+")[0] or name) + at + domain


def _listed(games: list[int]) -> str:
    return f"{'game' if len(games) == 1 else 'games'} {_few(sorted(games))}"


def _few(things: Sequence[object]) -> str:
    shown, more = ", ".join(map(str, things[:_SHOWN])), len(things) - _SHOWN
    return f"{shown} and {more:,} more" if more > 0 else shown
