"""What a run of simulated games came to: wins, lengths and prizes."""

from collections.abc import Iterable, Sequence
from statistics import mean

from msgspec import Struct

from spinword.game import events as e
from spinword.simulation.games import Played


class Spread(Struct, frozen=True):
    least: int
    median: int
    mean: int
    p90: int  # nine in ten are no higher
    most: int

    @classmethod
    def of(cls, values: Iterable[int]) -> "Spread":
        ranked = sorted(values)
        median, p90 = (ranked[(len(ranked) * tenths - 1) // 10] for tenths in (5, 9))
        return cls(ranked[0], median, round(mean(ranked)), p90, ranked[-1])


class Report(Struct, frozen=True):
    """Each list follows `players`, but for `seat_prize_sats`, which goes from red onwards."""

    rules: str
    games: int
    players: Sequence[str]
    wins: list[int]
    bonus_wins: list[int]
    puzzles: int  # that were open to all, which a bonus round's is not
    solved: list[int]  # of those
    length_seconds: Spread
    mean_prize_sats: int  # of a whole game
    prize_sats: Spread
    player_prize_sats: list[Spread]
    seat_prize_sats: list[Spread]


def report(rules: str, levels: Sequence[str], games: Iterable[Played]) -> Report:
    wins, bonus_wins = [0] * len(levels), [0] * len(levels)
    by_player: list[list[int]] = [[] for _ in levels]
    prizes, seconds, solved, puzzles = [], [], [0] * len(levels), 0
    for played in games:
        game = played.game
        assert game.winner is not None  # computers never leave, so no game is abandoned
        wins[played.players[game.winner]] += 1
        bonus_wins[played.players[game.winner]] += game.bonus_won
        for event in (event for entry in played.entries for event in entry.events):
            if isinstance(event, e.Won):
                break
            puzzles += isinstance(event, e.Dealt)
            if isinstance(event, e.Solved):
                solved[played.players[event.seat]] += 1
        for player, prize in zip(played.players, game.prizes, strict=True):
            by_player[player].append(prize)
        prizes.append(game.prizes)
        seconds.append(round((played.entries[-1].at - played.entries[0].at) / 1000))
    totals = Spread.of(map(sum, prizes))
    return Report(
        rules=rules,
        games=len(prizes),
        players=levels,
        wins=wins,
        bonus_wins=bonus_wins,
        puzzles=puzzles,
        solved=solved,
        length_seconds=Spread.of(seconds),
        mean_prize_sats=totals.mean,
        prize_sats=totals,
        player_prize_sats=list(map(Spread.of, by_player)),
        seat_prize_sats=list(map(Spread.of, zip(*prizes, strict=True))),
    )
