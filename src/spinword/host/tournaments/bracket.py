"""Who plays whom, and who goes on. It is stored as JSON, so its names are a stored format."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from sqlalchemy import Connection

from spinword.game.state import Game
from spinword.host.api.panels import TournamentState
from spinword.store.gatherings import lobbies

FEWEST, MOST = 4, 81
FORGOTTEN_MS = 6 * 3_600_000  # or one that nobody starts would keep its room from playing


class Heat(Struct):
    players: list[str]
    game: int = 0
    totals: dict[str, int] = {}  # of those who played it to the end
    winner: str = ""
    over: bool = False
    missed: list[str] = []  # drawn for it, and not there
    substitutes: list[str] = []  # entrants who took a seat that was not drawn for them


class Bracket(Struct):
    rules: str
    seats: int
    state: TournamentState = "sign-up"
    seen: dict[str, int] = {}  # when each entrant was last known to be there, in order of entry
    rounds: list[list[Heat]] = []
    absent: list[str] = []
    deadline: int | None = None  # of sign-up, or of the next heat's roll call
    waiting_since: int = 0  # for an operator to start it, or to go on with it
    champion: str = ""
    game_reserve: int = 0  # satoshis

    @property
    def live(self) -> bool:
        return self.state not in ("over", "cancelled")

    def forgotten(self, now: int) -> bool:
        return self.state in ("sign-up", "stopped") and now - self.waiting_since > FORGOTTEN_MS

    @property
    def heat(self) -> Heat | None:
        """The one being played, or else the next."""
        return next((heat for heats in self.rounds[-1:] for heat in heats if not heat.over), None)

    def has_played(self, player: str) -> bool:
        heats = (heat for heats in self.rounds for heat in heats)
        return any(player in heat.totals or player in heat.substitutes for heat in heats)

    @property
    def games_to_open(self) -> int:
        if not self.live or not self.rounds:
            return 0
        waiting = sum(not heat.over and not heat.game for heat in self.rounds[-1])
        return waiting + sum(rounds_after(len(self.rounds[-1]), self.seats))


def load(connection: Connection, room: int) -> Bracket | None:
    state = lobbies.tournament(connection, room)
    return msgspec.json.decode(state, type=Bracket) if state else None


def save(connection: Connection, room: int, bracket: Bracket) -> None:
    reserve = bracket.games_to_open * bracket.game_reserve
    lobbies.save_tournament(connection, room, msgspec.json.encode(bracket).decode(), reserve)


def reserved(connection: Connection, now: int) -> int:
    """Satoshis for games yet to open. A forgotten tournament will open none."""
    return sum(
        sats
        for state, sats in lobbies.reserves(connection)
        if not msgspec.json.decode(state, type=Bracket).forgotten(now)
    )


def goes_on(connection: Connection, room: int, player: str) -> bool:
    """Whether they have played in this room's tournament, which counts as one sitting."""
    bracket = load(connection, room)
    return bool(bracket and bracket.live and bracket.has_played(player))


def heat_count(players: int, seats: int) -> int:
    """As few as will seat everyone, but with nobody alone: two seats then take a third player."""
    return max(min(-(-players // seats), players // 2), 1)


def rounds_after(heats: int, seats: int) -> list[int]:
    """How many heats each later round has, down to the final."""
    later = []
    while heats > 1:
        later.append(heats := -(-heats // seats))
    return later


def draw(bracket: Bracket, players: Sequence[str]) -> None:
    """Deals them round the heats, so that the best meet late and no heat is two short."""
    count = heat_count(len(players), bracket.seats)
    bracket.rounds.append([Heat(list(players[first::count])) for first in range(count)])


def record(heat: Heat, game: Game) -> None:
    """Only an entrant goes on: if a computer or a substitute won, the best of the rest does."""
    finished = game.winner is not None
    heat.totals = {
        seat.player: seat.banked
        for seat in game.seats
        if finished and seat.player in heat.players and not seat.away
    }
    won = "" if game.winner is None else game.seats[game.winner].player
    best = max(heat.totals, key=heat.totals.__getitem__, default="")
    heat.winner, heat.over = won if won in heat.totals else best, True


def runners_up(bracket: Bracket, heats: Sequence[Heat]) -> list[str]:
    """Best first: by their place in their heat, and then by their total."""
    ranked = [
        (place, -heat.totals[player], player)
        for heat in heats
        for place, player in enumerate(
            sorted(heat.totals.keys() - {heat.winner}, key=lambda p: (-heat.totals[p], p))
        )
        if player not in bracket.absent
    ]
    return [player for *_, player in sorted(ranked)]


def close_round(bracket: Bracket) -> None:
    """Draws the next, with the best runners-up filling its heats, or else ends the tournament."""
    heats = bracket.rounds[-1]
    won = sorted((heat for heat in heats if heat.winner), key=lambda h: -h.totals.get(h.winner, 0))
    field = [heat.winner for heat in won if heat.winner not in bracket.absent]
    if len(heats) > 1:
        field += runners_up(bracket, heats)[: -len(field) % bracket.seats]
    if len(field) > 1:
        draw(bracket, field)
    else:
        bracket.state, bracket.champion = "over", "".join(field)
