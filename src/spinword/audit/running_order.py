"""From the sign-up to the prizes."""

from functools import partial

from spinword import fairness
from spinword.audit import hosted
from spinword.audit.board import Board
from spinword.audit.bonus import bonus_round
from spinword.audit.bookmarks import laps
from spinword.audit.crowd import crowd_game
from spinword.audit.record import Mismatch
from spinword.audit.rounds import RoundInPlay
from spinword.audit.toss_ups import toss_up
from spinword.audit.waiting import (
    add_phrase,
    clock_or_connection,
    end_puzzle,
    play_puzzle,
    refuse_second_seat,
    remove,
    wait,
    welcome,
)
from spinword.audit.walk import GivenUp, Seat, Walk
from spinword.game import events as e
from spinword.game.rules.schema import Bonus, Round, TossUp
from spinword.game.state import Hold, Question, Stage


def whole_game(walk: Walk, first: e.Announced) -> None:
    if isinstance(walk.peek(), e.Hosted):
        hosted.begin(walk, first)
    try:
        if crowd := walk.rules.crowd:
            crowd_game(walk, crowd)
        else:
            _sign_up(walk)
            _segments(walk)
            walk.winner = _winner(walk, walk.segments - 1)
            _prizes(walk, walk.winner)
    except GivenUp:
        _abandon(walk)
    if walk.taken < len(walk.events):
        raise Mismatch("the record goes on after the game has ended", walk.taken + 1)


def _sign_up(walk: Walk) -> None:
    walk.require(walk.rules.seats, "only a crowd's game has no seats")
    walk.take(e.Asked, question=Question.JOIN, seat=None)
    for _ in laps(walk):
        if len(walk.seats) >= walk.rules.seats:
            break
        if clock_or_connection(walk):
            continue
        if walk.hosted and isinstance(walk.peek(), e.PhonesSet):
            walk.take(e.PhonesSet)
            continue
        arrivals = (e.Joined, e.Raffled, e.PhraseAdded)
        match event := walk.expect(*arrivals, e.Withdrew, e.Removed, e.Abandoned):
            case e.Joined():
                _join(walk)
            case e.Raffled():
                _raffle(walk)
            case e.PhraseAdded():
                add_phrase(walk)
            case e.Withdrew():
                walk.take(e.Withdrew)
                walk.ruled(player=walk.seat(event.seat).player)
                del walk.seats[event.seat], walk.phrases[event.seat]
            case e.Removed():
                remove(walk)
                del walk.seats[event.seat], walk.phrases[event.seat]
            case _:
                raise GivenUp
    walk.running_since = walk.take(e.Began).time
    walk.begun = True


def _join(walk: Walk) -> None:
    event = walk.take(e.Joined, seat=len(walk.seats))
    refuse_second_seat(walk, event.player)
    walk.seats.append(Seat(event.player, event.computer))
    walk.phrases.append(event.phrase)
    welcome(walk, event.seat)


def _raffle(walk: Walk) -> None:
    left = list(walk.take(e.Raffled).entrants)
    walk.require(not walk.seats, "somebody has a seat already")
    walk.require(left and len(set(left)) == len(left), "each entrant is listed once")
    key = fairness.mix(walk.seed, left)
    while left and len(walk.seats) < walk.rules.seats:
        winner = left.pop(fairness.draw(key, "raffle", len(walk.seats), len(left)))
        walk.draws["raffle"] += 1
        _join(walk)
        walk.drawn(player=winner)


def _segments(walk: Walk) -> None:
    segments = walk.rules.segments
    for _ in laps(walk):
        index = walk.segments
        if walk.final or index == len(segments) or isinstance(segment := segments[index], Bonus):
            break
        if isinstance(segment, TossUp):
            walk.take(e.Staged, stage=Stage.TOSS_UP, index=index, round=walk.round)
            solver = play_puzzle(walk, partial(toss_up, walk, segment.prize))
            walk.toss_up_winner = walk.toss_up_winner if solver is None else solver
        else:
            walk.round += 1
            walk.take(e.Staged, stage=Stage.ROUND, index=index, round=walk.round)
            _round(walk, segment, walk.toss_up_winner)
            walk.toss_up_winner = 0
        walk.segments += 1


def _round(walk: Walk, segment: Round, toss_up_winner: int) -> None:
    if isinstance(segment.starter, int):
        walk.starter = segment.starter - 1
    else:
        walk.starter = toss_up_winner if segment.starter == "toss-up" else walk.starter + 1

    def play(board: Board) -> None:
        RoundInPlay(walk, segment, board).play(walk.starter)  # the same seat again after a skip

    play_puzzle(walk, play)


def _winner(walk: Walk, index: int) -> int:
    best = max(walk.seats[seat].banked for seat in walk.present)
    leaders = tuple(seat for seat in walk.present if walk.seats[seat].banked == best)
    for _ in laps(walk):
        tied = tuple(seat for seat in walk.tied or leaders if seat in walk.present)
        if len(tied) == 1 or walk.tiebreaks == walk.rules.turns.tiebreaks:
            break
        walk.tiebreaks += 1
        walk.tied = walk.take(e.Tied, seats=tied).seats
        walk.take(e.Staged, stage=Stage.TIEBREAK, index=index, round=walk.round)
        if (solver := play_puzzle(walk, partial(toss_up, walk, 0))) is not None:
            return walk.take(e.Won, seat=solver, how="tiebreak").seat
    if len(tied) == 1:
        return walk.take(e.Won, seat=tied[0], how="total").seat
    won = walk.take(e.Won, how="lot")
    walk.drawn(seat=tied[walk.draw("lot", len(tied), 0)])
    return won.seat


def _prizes(walk: Walk, winner: int) -> None:
    rules, last = walk.rules.prizes, walk.rules.segments[-1]
    bonus = bonus_round(walk, last, winner) if isinstance(last, Bonus) else 0
    prizes = [
        max(seat.banked * rules.sats_per_point, 0 if seat.away else rules.minimum)
        for seat in walk.seats
    ]
    prizes[winner] += bonus
    if walk.hosted:
        wait(walk, Question.END, e.Finished)
    unpaid = walk.hosted or walk.rules.for_points
    walk.take(e.Finished, prizes=(0,) * len(prizes) if unpaid else tuple(prizes))


def _abandon(walk: Walk) -> None:
    end_puzzle(walk, "abandoned")
    cause = walk.take(e.Abandoned).cause
    begun = walk.begun
    possible = {
        "sign-up": not begun,
        "away": begun and walk.deserted,
        "disconnected": walk.hold is Hold.EMPTY,
        "stopped": not (begun and walk.deserted),
    }
    walk.require(possible[cause], f'"{cause}" cannot have been the cause')
    if cause == "stopped":
        walk.ruling("stopped the game")
