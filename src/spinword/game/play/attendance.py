"""Signing up, leaving, coming back, and waiting for players who have lost their connection."""

from typing import Literal

from spinword.game import events as e
from spinword.game import moves as m
from spinword.game.play import toss_up
from spinword.game.play.contestant import give_up
from spinword.game.play.draft import Play
from spinword.game.play.running_order import abandon, find_winner, next_segment, puzzle_in_play
from spinword.game.refusal import Reason, Refusal
from spinword.game.state import ANSWER_AWAITED, Game, Hold, Question, Stage

GRACE_MS = 30_000


def join(play: Play, move: m.Join) -> None:
    game = play.game
    if game.stage is not Stage.SIGN_UP:
        raise Refusal(Reason.ALREADY_BEGUN)
    _refuse_second_seat(game, move.player)
    play.emit(e.Joined(len(game.seats), move.player, move.phrase, move.computer))
    if len(play.game.seats) == game.rules.seats:
        play.emit(e.Began(play.now))
        next_segment(play)


def raffle(play: Play, move: m.Raffle) -> None:
    if play.game.stage is not Stage.SIGN_UP or play.game.seats:
        raise Refusal(Reason.ALREADY_BEGUN)
    phrases = dict(move.entrants)
    play.emit(e.Raffled(tuple(phrases)))
    for player in play.draws.raffle(list(phrases), play.game.rules.seats):
        join(play, m.Join(player, phrases[player]))


def _refuse_second_seat(game: Game, player: str) -> None:
    if any(seat.player == player for seat in game.seats):
        raise Refusal(Reason.ALREADY_SEATED)


def add_phrase(play: Play, seat: int, phrase: str) -> None:
    """One each, until the first puzzle: nothing has been drawn before that."""
    game, player = play.game, play.game.seats[seat].player
    if game.board or player in dict(game.added_phrases):
        raise Refusal(Reason.NO_MORE_PHRASES)
    play.emit(e.PhraseAdded(player, phrase))


def leave(play: Play, seat: int) -> None:
    if play.game.stage is Stage.SIGN_UP:
        play.emit(e.Withdrew(seat, play.game.seats[seat].player))
        if not play.game.seats:
            abandon(play, "sign-up")
    elif play.game.seats[seat].away:
        raise Refusal(Reason.AWAY)
    else:
        _go_away(play, seat, "left")


def remove(play: Play, seat: int, cause: e.Removal) -> None:
    """It stands in the record even if they were away already, as they cannot now come back."""
    holder = play.game.seats[seat]
    play.emit(e.Removed(seat, holder.player, cause))
    if not play.game.seats:
        abandon(play, "sign-up")
    elif play.game.stage is not Stage.SIGN_UP and not holder.away:
        _play_on_without(play, seat, "removed")


def come_back(play: Play, seat: int) -> None:
    if not play.game.seats[seat].away:
        raise Refusal(Reason.NOT_AWAY)
    play.emit(e.CameBack(seat))


def time_out(play: Play, seat: int) -> None:
    """Only a decision's clock counts towards being away, not the shorter ones for answers."""
    question = play.game.question
    play.emit(e.TimedOut(seat, question not in (*ANSWER_AWAITED, Question.CHANCE)))
    if play.game.seats[seat].timeouts >= play.game.rules.turns.timeouts_until_away:
        _go_away(play, seat, "time")
    else:
        give_up(play, seat, "time")


def _go_away(play: Play, seat: int, cause: Literal["left", "time"]) -> None:
    play.emit(e.WentAway(seat, cause))
    _play_on_without(play, seat, cause)


def _play_on_without(play: Play, seat: int, cause: Literal["left", "time", "removed"]) -> None:
    game = play.game
    if _deserted(game):
        abandon(play, "away")
    elif game.stage is Stage.TIEBREAK and sum(not game.seats[s].away for s in game.order.tied) < 2:
        if puzzle_in_play(game):
            play.end_segment("unsolved")
        find_winner(play)
    elif seat == game.control or seat == game.winner:
        give_up(play, seat, cause)
    elif game.question is Question.BUZZ and not toss_up.anyone_may_buzz(game):
        toss_up.end_unsolved(play)


def _deserted(game: Game) -> bool:
    humans = [seat for seat in game.seats if not seat.computer]
    return all(seat.away for seat in humans or game.seats)


def substitute(play: Play, move: m.Substitute) -> None:
    """The seat keeps its money, and a newcomer in control gets the whole clock."""
    if play.game.stage is Stage.SIGN_UP:
        raise Refusal(Reason.NOT_BEGUN)
    _refuse_second_seat(play.game, move.player)
    replaced = play.game.seats[move.seat].player
    play.emit(e.Substituted(move.seat, replaced, move.player, move.computer))
    if _deserted(play.game):
        abandon(play, "away")
    elif move.seat == play.game.control and not play.game.hold:
        restart_clock(play)


def connect(play: Play, seat: int, connected: bool) -> None:
    if play.game.seats[seat].dropped is connected:
        play.emit(e.Connected(seat, connected))


def recover(play: Play, dropped: tuple[int, ...]) -> None:
    for index, seat in enumerate(play.game.seats):
        if not seat.computer:
            connect(play, index, index not in dropped)
    if hold := _hold_due(play.game):
        _hold(play, hold)
    else:
        restart_clock(play)


def grace_due(game: Game) -> bool:
    """Once a game for each seat, or one bad connection would keep everyone waiting all night."""
    if (seat := game.control) is None or game.hold or seat in game.graced:
        return False
    return game.seats[seat].dropped and not game.seats[seat].computer and game.attended


def give_grace(play: Play) -> None:
    if not grace_due(play.game):
        raise Refusal(Reason.NOT_NOW)
    play.emit(e.Held(Hold.EMPTY, play.now, play.now + GRACE_MS))


def hold_or_release(play: Play) -> None:
    game, hold = play.game, _hold_due(play.game)
    if game.in_grace:
        awaited = game.graced[-1]
        if not hold and game.control == awaited and game.seats[awaited].dropped:
            return
    elif hold is game.hold:
        return
    if hold:
        _hold(play, hold)
    else:
        restart_clock(play)


def _hold_due(game: Game) -> Hold | None:
    if game.paused:
        return Hold.PAUSED
    waiting = None
    for seat in game.seats:
        if not seat.computer and not seat.away:
            if not seat.dropped:
                return None
            waiting = Hold.EMPTY
    return None if game.ended or game.stage is Stage.SIGN_UP else waiting


def _hold(play: Play, hold: Hold) -> None:
    limited = hold is Hold.EMPTY and not play.game.terms.waits_for_ever
    deadline = play.now + play.game.rules.clocks.reconnect * 1000 if limited else None
    play.emit(e.Held(hold, play.now, deadline))


def restart_clock(play: Play) -> None:
    game = play.game
    untimed = game.control is not None and game.rules.clocks.untimed
    play.emit(e.ClockRestarted(play.now, None if untimed else play.now + game.allowed_ms))
