"""What is written along with a move, in its transaction: seats, puzzles, prizes and the proof.

A `Refusal` raised here undoes the move, so these checks hold across rooms and nodes.
"""

from collections.abc import Sequence

from sqlalchemy import Connection

from spinword import fairness
from spinword.game import events as e
from spinword.game.refusal import Reason, Refusal
from spinword.game.state import Game, Stage
from spinword.game.teams import is_team
from spinword.host.api.options import RoomSpec
from spinword.host.dealing import Dealer, segment_due, segments_of
from spinword.host.history import counting
from spinword.host.lobby.eligibility import check_rested
from spinword.host.tournaments import bracket
from spinword.prizes.settings import PrizeSettings
from spinword.store import games, journal, packs, players, reserved, seats
from spinword.store.money import ledger
from spinword.store.money.ledger import Account

_NOTED = frozenset(
    (e.Announced, e.Joined, e.Withdrew, e.Removed, e.Substituted, e.Finished, e.Abandoned)
)


def wanted(events: Sequence[e.Event]) -> bool:
    kinds = set(map(type, events))
    return not kinds.isdisjoint(_NOTED) or (e.SegmentEnded in kinds and any(map(_skipped, events)))


def _skipped(event: e.Event) -> bool:
    return type(event) is e.SegmentEnded and event.ending == "skipped"


class Settlement:
    def __init__(self, dealer: Dealer, prizes: PrizeSettings) -> None:
        self._dealer, self._prizes = dealer, prizes

    def write(
        self,
        connection: Connection,
        room: int,
        spec: RoomSpec,
        entry: journal.JournalEntry,
        game: Game,
    ) -> str:
        """Returns the hash of the game's events, if this entry ends it."""
        for event in entry.events:
            self._write_puzzles(connection, room, spec, event, game)
            if not game.terms.waits_for_ever:  # a saved terminal game keeps nobody from anything
                self._write_seats(connection, room, event, game, entry.at)
        return end(connection, spec.league, entry, game) if game.ended else ""

    def _write_puzzles(
        self, connection: Connection, room: int, spec: RoomSpec, event: e.Event, game: Game
    ) -> None:
        if isinstance(event, e.SegmentEnded) and _skipped(event):
            # A visitor's own room must not be able to retire puzzles for everyone.
            spelling = game.rules.letters.spelling(event.answer)
            packs.retire(connection, spelling, room if spec.owner else packs.EVERY_ROOM)
            needed, otherwise = [segment_due(game)], Reason.NO_SPARE_PUZZLE
        elif isinstance(event, e.Announced):
            needed, otherwise = segments_of(game.rules), Reason.PACK_SPENT
        else:
            return
        if game.terms.prize_ppm and not self._dealer.reserve(
            connection, room, spec.options, game, needed
        ):
            raise Refusal(otherwise)

    def _write_seats(
        self, connection: Connection, room: int, event: e.Event, game: Game, now: int
    ) -> None:
        if isinstance(event, e.Substituted):
            seats.hand_over(connection, game.number, event.replaced)
        if isinstance(event, e.Withdrew | e.Removed) and not game.running_since:
            seats.give_up(connection, game.number, event.player)
        elif not isinstance(event, e.Joined | e.Substituted) or is_team(event.player):
            return
        elif event.computer:
            if game.terms.prize_ppm:
                seats.make_practice(connection, game.number)
        elif not seats.take(connection, game.number, event.player, for_prizes=game.for_prizes):
            raise Refusal(Reason.STALE)
        elif game.for_prizes and not bracket.goes_on(connection, room, event.player):
            check_rested(connection, self._prizes, [event.player], now, game.number)


def end(connection: Connection, community: str, last: journal.JournalEntry, game: Game) -> str:
    """Returns the hash of the game's events."""
    events_hash = fairness.hash_of(journal.as_recorded(connection, game.number))
    games.end(connection, game.number, game.stage.value, last.at, events_hash)
    played = seats.clear(connection, game.number)
    if game.terms.prize_ppm:
        reserved.release(connection, game.number)
    if game.for_prizes and game.running_since and last.events[-1] != e.Abandoned("stopped"):
        players.start_cooldown(connection, played, last.at)
    if not game.hosting:  # whose scores are whatever its host says
        counting.count(connection, community, game, last.at)
    if game.stage is Stage.OVER:
        for seat, sats in zip(game.seats, game.owed, strict=True):
            if sats:
                accounts = (Account.PRIZES, Account.OWED)
                ledger.post(
                    connection,
                    seat.player,
                    sats,
                    *accounts,
                    reason=ledger.PRIZE,
                    now=last.at,
                    game=game.number,
                )
    return events_hash
