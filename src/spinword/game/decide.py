"""The one door into the rules: a move goes in, and events or a refusal come out."""

from spinword.game import events as e
from spinword.game import moves as m
from spinword.game.draws import Draws
from spinword.game.evolve import announced, evolve
from spinword.game.hosted import acts
from spinword.game.play import attendance, contestant, crowd, rulings, toss_up
from spinword.game.play.deal import deal
from spinword.game.play.draft import Play
from spinword.game.play.running_order import abandon
from spinword.game.refusal import Reason, Refusal
from spinword.game.rules.schema import RuleSet
from spinword.game.state import Game, Question, Terms

# The events, and the game that evolving them gives, which deciding has worked out anyway.
Decision = tuple[list[e.Event], Game]


def announce(
    number: int, commitment: str, rules: RuleSet, terms: Terms, now: int, *, hosted: bool = False
) -> Decision:
    first = e.Announced(number, commitment, rules, terms)
    if hosted:
        acts.begin(run := acts.HostedPlay(announced(first), now, Draws(b""), evolve))
        return [first, *run.events], run.game
    if rules.crowd:
        crowd.begin(play := Play(announced(first), now, Draws(b""), evolve))  # it draws nothing
        return [first, *play.events], play.game
    ms = rules.clocks.sign_up * 1000
    asked = e.Asked(Question.JOIN, None, ms, now + ms)
    return [first, asked], evolve(announced(first), asked)


def decide(game: Game, move: m.Move, now: int, draws: Draws) -> Decision:
    """Raises `Refusal` for a move that is not allowed."""
    if game.ended:
        raise Refusal(Reason.NO_GAME)
    if game.hosting:
        acts.make(run := acts.HostedPlay(game, now, draws, evolve), game.hosting, move)
        return run.events, run.game
    if type(move) is m.Deliver:
        return _deliver(game, move.prompt, now)
    play = Play(game, now, draws, evolve)
    if isinstance(move, m.ContestantMove):
        contestant.make(play, move)
    else:
        _run_show(play, move)
    attendance.hold_or_release(play)
    return play.events, play.game


def _run_show(play: Play, move: m.Move) -> None:
    match move:
        case m.Expire():
            _expire(play)
        case m.Deal():
            deal(play, move.puzzle)
        case m.Join():
            attendance.join(play, move)
        case m.Raffle():
            attendance.raffle(play, move)
        case m.CloseVote():
            crowd.close_vote(play, move.votes)
        case m.CrowdSolve():
            crowd.solve(play)
        case m.AddPhrase():
            attendance.add_phrase(play, move.seat, move.phrase)
        case m.Remove():
            attendance.remove(play, move.seat, move.cause)
        case m.Leave():
            attendance.leave(play, move.seat)
        case m.Back():
            attendance.come_back(play, move.seat)
        case m.Connect():
            attendance.connect(play, move.seat, move.connected)
        case m.Grace():
            attendance.give_grace(play)
        case m.Recover():
            attendance.recover(play, move.dropped)
        case m.Substitute():
            attendance.substitute(play, move)
        case m.Pause() | m.Resume():
            rulings.pause(play, isinstance(move, m.Pause))
        case m.Stop():
            abandon(play, "stopped")
        case m.Skip():
            rulings.skip(play)
        case m.Accept():
            rulings.accept(play, move.number)
        case m.ShowClue():
            rulings.show_clue(play)
        case m.FinalSpin():
            rulings.final_spin(play)
        case _:
            raise Refusal(Reason.NOT_NOW)  # it is for a hosted game


def _deliver(game: Game, prompt: int, now: int) -> Decision:
    """Nearly every move is followed by this one, which only sets the clock."""
    clock = game.clock
    if prompt != clock.prompt or clock.delivered or clock.deadline is None:
        raise Refusal(Reason.STALE)
    delivered = e.Delivered(now + (clock.seconds * 1000 if game.hold else game.allowed_ms))
    return [delivered], evolve(game, delivered)


def _expire(play: Play) -> None:
    game = play.game
    if game.clock.deadline is None or play.now < game.clock.deadline:
        raise Refusal(Reason.STALE)
    if game.in_grace:
        attendance.restart_clock(play)
    elif game.hold:
        abandon(play, "disconnected")
    elif game.control is not None:
        attendance.time_out(play, game.control)
    elif game.question is Question.BUZZ:
        toss_up.show_tile(play)
    elif game.question is Question.VOTE:
        crowd.close_vote(play, {})
    elif game.question is Question.LAST_ANSWERS:
        crowd.close_answers(play)
    elif game.question is Question.JOIN:
        abandon(play, "sign-up")
    else:
        raise Refusal(Reason.BETWEEN_SEGMENTS)  # a break ends with a deal
