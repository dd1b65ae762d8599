"""What is checked before anyone plays, so that a prize once won is never refused."""

from collections.abc import Collection

from sqlalchemy import Connection

from spinword.game.refusal import Reason, Refusal
from spinword.host.api.options import RoomSpec
from spinword.host.api.people import Person, household_of
from spinword.host.tournaments import bracket
from spinword.prizes.settings import PrizeSettings
from spinword.store import games, invitations, names, players, rooms, seats
from spinword.store.money import ledger

_DAY_MS = 86_400_000


def check_unlocked(connection: Connection, room: int, ids: Collection[str]) -> None:
    """A locked room is for its creator, and for those who had a seat or a place before."""
    stored = rooms.find(connection, id=room)
    assert stored
    spec = RoomSpec.from_json(stored.spec)
    newcomer = spec.locked and not any(names.known(connection, spec.league, each) for each in ids)
    if newcomer and spec.owner not in ids:
        raise Refusal(Reason.NOT_NOW, case="locked")


def budget_left(connection: Connection, settings: PrizeSettings, now: int) -> int:
    # In this order, a game that ends between the two reads is counted twice and never missed.
    reserved = bracket.reserved(connection, now) + games.reserved(connection)
    spent = ledger.prizes_since(connection, now - now % _DAY_MS)
    return max(settings.daily_budget - spent - reserved, 0)


def check_rested(
    connection: Connection, settings: PrizeSettings, ids: Collection[str], now: int, game: int = 0
) -> None:
    """`ids` are one person's. The cooldown starts as a game ends, and binds during it too."""
    if not settings.cooldown_minutes:
        return
    if seats.prize_games_of(connection, ids) - {game}:
        raise Refusal(Reason.SEATED_ELSEWHERE)
    played = players.last_played_for_prizes(connection, ids)
    if played and (left := played + settings.cooldown_minutes * 60_000 - now) > 0:
        raise Refusal(Reason.COOLING_DOWN, str(left // 1000 + 1))


def check_welcome(connection: Connection, room: int, person: Person, ids: Collection[str]) -> None:
    """A ban or a revocation outlasts an erasure."""
    banned = rooms.banned(connection, room)
    households = map(household_of, rooms.banned_accounts(connection, room) if banned else ())
    if banned.intersection(ids) or person.household in households:
        raise Refusal(Reason.BANNED)
    if person.invitation is not None and not holds_link(connection, room, person, revoked=False):
        raise Refusal(Reason.NEEDS_ACCOUNT)


def holds_link(connection: Connection, /, room: int, person: Person, **more: bool) -> bool:
    """False for a guest whose invitation has been issued again, to another browser."""
    account, issue = person.account, person.invitation or 0
    return bool(invitations.find(connection, room=room, account=account, issue=issue, **more))
