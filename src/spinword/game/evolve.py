"""Recording what happened. No rule is applied here: events already carry their outcomes."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from spinword.game import events as e
from spinword.game.board import Board, Tiles
from spinword.game.hosted import history
from spinword.game.rules.schema import Round, RuleSet
from spinword.game.rules.wheel import Wheel, wheel_for
from spinword.game.state import (
    Clock,
    Game,
    Hold,
    Playing,
    Question,
    Seat,
    Stage,
    WrongAnswer,
    on,
    with_playing,
    with_seat,
)
from spinword.game.wedges import WEDGES


def evolve(game: Game, event: e.Event) -> Game:
    recorder = _RECORDERS.get(type(event))
    return recorder(game, event) if recorder else game


def announced(event: e.Announced) -> Game:
    return Game(event.number, _shared(event.rules), event.commitment, event.terms)


def replay(events: Iterable[e.Event]) -> Game:
    first, *rest = events
    if not isinstance(first, e.Announced):
        raise ValueError("a game begins with its announcement")
    game = announced(first)
    for event in rest:
        game = evolve(game, event)
    return game


@lru_cache(maxsize=64)
def _shared(rules: RuleSet) -> RuleSet:
    """A thousand games read back from disk keep one copy of their rule set."""
    return rules


def _without(game: Game, seat: int) -> Game:
    seats, phrases = list(game.seats), list(game.phrases)
    del seats[seat], phrases[seat]
    return replace(game, seats=tuple(seats), phrases=tuple(phrases))


def _order(game: Game, **changes: object) -> Game:
    return replace(game, order=replace(game.order, **changes))


def _show(game: Game, tiles: Tiles, called: str = "") -> Game:
    assert game.board
    return replace(game, board=game.board.showing(tiles, called))


def _letter(game: Game, event: e.Called | e.VowelBought, change: int) -> Game:
    game = with_seat(game, event.seat, round_money=game.seats[event.seat].round_money + change)
    if event.tiles:
        game = with_playing(game, turn_showed=True, earned=max(change, 0))
    return _show(game, event.tiles, event.letter)


def _fresh_clock(game: Game, ms: int, deadline: int | None) -> Clock:
    return Clock(game.clock.prompt + 1, ms // 1000, deadline)


def _ended(game: Game, stage: Stage, prizes: tuple[int, ...]) -> Game:
    clock = _fresh_clock(game, 0, None)
    game = replace(game, question=Question.NOTHING, control=None, cue=game.cue + 1, clock=clock)
    game = replace(game, hold=None, in_grace=False, paused=False)
    return replace(game, stage=stage, ended=True, prizes=prizes)


def _joined(game: Game, event: e.Joined) -> Game:
    return replace(
        game,
        seats=(*game.seats, Seat(event.player, event.computer)),
        phrases=(*game.phrases, event.phrase),
        had_computer=game.had_computer or bool(event.computer),
    )


def _removed(game: Game, event: e.Removed) -> Game:
    if game.stage is Stage.SIGN_UP:
        return _without(game, event.seat)
    return with_seat(game, event.seat, away=True)


def _phrase_added(game: Game, event: e.PhraseAdded) -> Game:
    return replace(game, added_phrases=(*game.added_phrases, (event.player, event.phrase)))


def _came_back(game: Game, event: e.CameBack) -> Game:
    return with_seat(game, event.seat, away=False, dropped=False, timeouts=0)


def _connected(game: Game, event: e.Connected) -> Game:
    return with_seat(game, event.seat, dropped=not event.connected)


def _substituted(game: Game, event: e.Substituted) -> Game:
    game = with_seat(game, event.seat, player=event.player, computer=event.computer)
    game = with_seat(game, event.seat, away=False, dropped=False, timeouts=0)
    return replace(game, had_computer=game.had_computer or bool(event.computer))


def _asked(game: Game, event: e.Asked) -> Game:
    clock = game.clock
    if (event.deadline is not None or not event.ms) and not game.hold:
        clock = _fresh_clock(game, event.ms, event.deadline)
    # One more tile is the same question: a buzz sent just before it must still count.
    same = event.question is Question.BUZZ and game.question is Question.BUZZ
    return replace(
        game,
        question=event.question,
        control=event.seat,
        cue=game.cue + (not same),
        allowed_ms=event.ms,
        clock=clock,
    )


def _delivered(game: Game, event: e.Delivered) -> Game:
    return replace(game, clock=Clock(game.clock.prompt, game.clock.seconds, event.deadline, True))


def _timed_out(game: Game, event: e.TimedOut) -> Game:
    return with_seat(game, event.seat, timeouts=game.seats[event.seat].timeouts + event.counted)


def _held(game: Game, event: e.Held) -> Game:
    clock = _fresh_clock(game, event.deadline - event.time if event.deadline else 0, event.deadline)
    since = game.held_since if game.hold else event.time
    game = replace(game, hold=event.hold, in_grace=False, held_since=since, clock=clock)
    if event.hold is Hold.EMPTY and game.attended and game.control is not None:
        return replace(game, in_grace=True, graced=(*game.graced, game.control))
    return game


def _clock_restarted(game: Game, event: e.ClockRestarted) -> Game:
    lost = event.time - game.held_since if game.hold else 0
    clock = _fresh_clock(game, game.allowed_ms, event.deadline)
    since = game.running_since + lost
    return replace(game, hold=None, in_grace=False, running_since=since, clock=clock)


def _staged(game: Game, event: e.Staged) -> Game:
    segment = game.rules.segments[event.index]
    wheel = Wheel()
    if event.stage is Stage.ROUND and isinstance(segment, Round):
        wheel = wheel_for(game.rules.wheel, segment)
    game = _order(game, index=event.index, round=event.round, wheel=wheel)
    return replace(game, stage=event.stage)


def _dealt(game: Game, event: e.Dealt) -> Game:
    game = history.remember(game, event.puzzle) if game.hosting else game
    return replace(game, board=Board.blank(event.puzzle, game.rules.letters))


def _clue_shown(game: Game, event: e.ClueShown) -> Game:
    assert game.board
    return replace(game, board=replace(game.board, clue=event.clue))


def _round_begun(game: Game, event: e.RoundBegun) -> Game:
    return _order(game, starter=event.seat, started_round=game.order.round, toss_up_winner=0)


def _segment_ended(game: Game, event: e.SegmentEnded) -> Game:
    assert game.board
    game = _show(game, game.board.hidden_tiles)
    if game.stage is Stage.TIEBREAK and event.ending == "unsolved":
        game = _order(game, tiebreaks=game.order.tiebreaks + 1)
    seats = tuple(replace(seat, round_money=0, prize=0, locked_out=False) for seat in game.seats)
    return replace(game, seats=seats, playing=Playing())


def _tile_shown(game: Game, event: e.TileShown) -> Game:
    game = replace(game, drawn=replace(game.drawn, tiles=game.drawn.tiles + 1))
    return _show(game, (event.tile,))


def _spun(game: Game, event: e.Spun) -> Game:
    drawn = replace(game.drawn, spins=game.drawn.spins + 1)
    playing = replace(game.playing, spun=True, wedge=event.wedge, rate=event.value)
    return replace(game, drawn=drawn, playing=playing)


def _answered_wrong(game: Game, event: e.AnsweredWrong) -> Game:
    seat = game.seats[event.seat]
    wrong = WrongAnswer(event.seat, seat.player, event.text, seat.holding)
    return with_playing(game, wrong=(*game.playing.wrong, wrong))


def _solved(game: Game, event: e.Solved) -> Game:
    seat = game.seats[event.seat]
    if game.stage is Stage.TOSS_UP:
        game = with_seat(game, event.seat, toss_ups=seat.toss_ups + 1)
        game = _order(game, toss_up_winner=event.seat)
    game = with_seat(game, event.seat, banked=seat.banked + event.banked)
    return replace(game, bonus_won=game.stage is Stage.BONUS)


def _turn_ended(game: Game, event: e.TurnEnded) -> Game:
    return with_playing(
        game,
        turn_showed=False,
        stalled_turns=event.stalled_turns,
        full_board_turns=event.full_board_turns,
    )


def _host_showed(game: Game, event: e.HostShowed) -> Game:
    game = replace(game, drawn=replace(game.drawn, tiles=game.drawn.tiles + 1))
    return with_playing(_show(game, event.tiles, event.letter), stalled_turns=0)


def _voted(game: Game, event: e.Voted) -> Game:
    game = _order(game, silent_votes=0 if event.votes else game.order.silent_votes + 1)
    return _show(game, event.tiles, event.letter)


# An event that is not here changes nothing.
_RECORDERS = dict([
    on(e.Joined, _joined),
    on(e.Withdrew, lambda game, event: _without(game, event.seat)),
    on(e.Removed, _removed),
    on(e.PhraseAdded, _phrase_added),
    on(e.Began, lambda game, event: replace(game, running_since=event.time)),
    on(e.WentAway, lambda game, event: with_seat(game, event.seat, away=True)),
    on(e.CameBack, _came_back),
    on(e.Stirred, lambda game, event: with_seat(game, event.seat, timeouts=0)),
    on(e.Connected, _connected),
    on(e.Substituted, _substituted),
    on(e.Asked, _asked),
    on(e.Delivered, _delivered),
    on(e.TimedOut, _timed_out),
    on(e.Paused, lambda game, event: replace(game, paused=event.paused)),
    on(e.Held, _held),
    on(e.ClockRestarted, _clock_restarted),
    on(e.Staged, _staged),
    on(e.Dealt, _dealt),
    on(e.ClueShown, _clue_shown),
    on(e.RoundBegun, _round_begun),
    on(e.SegmentEnded, _segment_ended),
    on(e.TileShown, _tile_shown),
    on(e.LockedOut, lambda game, event: with_seat(game, event.seat, locked_out=True)),
    on(e.Spun, _spun),
    on(e.Called, lambda game, event: _letter(game, event, event.earned)),
    on(e.VowelBought, lambda game, event: _letter(game, event, -event.price)),
    on(e.AnsweredWrong, _answered_wrong),
    on(e.Solved, _solved),
    on(e.TurnEnded, _turn_ended),
    on(e.HostShowed, _host_showed),
    on(e.FinalSpinCalled, lambda game, _: _order(game, final=True)),
    on(e.SpeedUpBegun, lambda game, event: with_playing(game, speed_up=True, rate=event.rate)),
    on(e.Voted, _voted),
    on(e.CrowdSolved, lambda game, _: _order(game, silent_votes=0)),
    on(e.Tied, lambda game, event: _order(game, tied=event.seats)),
    on(e.Won, lambda game, event: replace(game, winner=event.seat)),
    on(e.EnvelopePicked, lambda game, event: _order(game, envelope=event.index)),
    on(e.BonusLettersShown, lambda game, event: _show(game, event.tiles, event.letters)),
    on(e.Finished, lambda game, event: _ended(game, Stage.OVER, event.prizes)),
    on(e.Abandoned, lambda game, _: _ended(game, Stage.ABANDONED, (0,) * len(game.seats))),
    *(recorder for wedge in WEDGES.values() for recorder in wedge.recorders),
    *history.RECORDERS,
])  # fmt: skip
