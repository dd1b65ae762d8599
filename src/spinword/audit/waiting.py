"""What may happen while the game waits: clocks, comings and goings, and operators' rulings."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import asdict

from spinword.audit import hosted
from spinword.audit.board import MAX_TILES, Board
from spinword.audit.bookmarks import laps
from spinword.audit.record import quoted
from spinword.audit.walk import Ended, GivenUp, Seat, Walk
from spinword.game import events as e
from spinword.game.state import COLOURS, Hold, Question

Forfeit = Literal["passed", "time", "left", "removed"]

ANSWERS = (e.Solved, e.AnsweredWrong)
_SHORT_CLOCKS = (Question.BUZZ_ANSWER, Question.ANSWER, Question.CHANCE, Question.BONUS_ANSWER)


def wait(walk: Walk, question: Question, *moves: type[e.Event]) -> e.Event:
    """A question to nobody in particular. Gives the event that answers it, not yet taken."""
    walk.take(e.Asked, question=question, seat=None)
    walk.asked = None
    for _ in laps(walk):
        if not _aside(walk, question, None):
            break
    return walk.expect(*moves, *hosted.acts(walk, question))


def ask(walk: Walk, question: Question, seat: int, *moves: type[e.Event]) -> e.Event | Forfeit:
    """Gives the seat's move, not yet taken, or the way in which they gave it up."""
    walk.take(e.Asked, question=question, seat=seat)
    walk.asked = seat
    for _ in laps(walk):
        if not _aside(walk, question, seat):
            break
        if walk.seats[seat].away:
            return "removed" if isinstance(walk.last, e.Removed) else "left"
    event = walk.expect(*moves, e.TimedOut, *hosted.acts(walk, question))
    if isinstance(event, e.TimedOut):
        counted = question not in _SHORT_CLOCKS
        walk.take(e.TimedOut, seat=seat, counted=counted)
        walk.require(not walk.hold, "the clock was stopped")
        walk.require(not walk.rules.clocks.untimed, "this game has no clocks")
        walk.seats[seat].timeouts += counted
        if walk.seats[seat].timeouts >= walk.rules.turns.timeouts_until_away:
            _go_away(walk, walk.take(e.WentAway, seat=seat, cause="time").seat, question)
        return "time"
    if not isinstance(event, e.FinalSpinCalled):  # an operator's, and no move of the seat's
        # Each of these fails, naming the event that had to come first.
        if walk.paused:
            walk.expect(e.Paused)
        if walk.seats[seat].timeouts:
            walk.expect(e.Stirred)
    if isinstance(event, e.Passed):
        walk.take(e.Passed, seat=seat)
        return "passed"
    return event


def judge(walk: Walk, board: Board, seat: int, worth: int) -> None:
    """Returns only if the answer was wrong."""
    if isinstance(walk.peek(), e.Judged):
        if walk.take(e.Judged, seat=seat).right:
            walk.take(e.Solved, seat=seat, how="judged", text="", banked=worth)
            raise bank(walk, seat, worth)
        walk.take(e.AnsweredWrong, seat=seat, text="")
        return
    if isinstance(walk.peek(), e.Solved):
        text = walk.take(e.Solved, seat=seat, how="answer", banked=worth).text
        walk.require(board.is_solved_by(text), f"{quoted(text)} is not {quoted(board.answer)}")
        raise bank(walk, seat, worth)
    text = walk.take(e.AnsweredWrong, seat=seat).text
    walk.require(not board.is_solved_by(text), f"{quoted(text)} is the answer")
    walk.wrong.append((walk.seats[seat].player, e.Solved(seat, "accepted", text, worth)))


def bank(walk: Walk, seat: int, money: int) -> Ended:
    walk.seats[seat].banked += money
    return Ended("solved", seat)


def play_puzzle(walk: Walk, play: Callable[[Board], object]) -> int | None:
    """From the break to the answer, and again if an operator skips it. Gives who solved it."""
    while True:
        try:
            wait(walk, Question.DEAL, e.Dealt)
            puzzle = walk.take(e.Dealt).puzzle
            answer = puzzle.answer
            walk.require(len(answer) <= MAX_TILES, f"no answer has over {MAX_TILES} characters")
            walk.board = Board(answer, walk.rules)
            walk.board.clue = puzzle.clue
            if puzzle.clue and walk.rules.clues != "on-request":
                _show_clue(walk)
            walk.fix_key()
            play(walk.board)
        except Ended as ended:
            end_puzzle(walk, ended.ending)
            if ended.ending != "skipped":
                return ended.solver
            walk.ruling("skipped a puzzle")


def _show_clue(walk: Walk) -> None:
    walk.take(e.ClueShown)
    walk.require(walk.board and walk.board.clue, "there is no clue left to show")
    assert walk.board
    walk.ruled(clue=walk.board.clue)
    walk.board.clue = ""


def end_puzzle(walk: Walk, ending: e.Ending) -> None:
    if walk.board:
        walk.take(e.SegmentEnded, ending=ending, answer=walk.board.answer)
    walk.board, walk.wrong = None, []
    for seat in walk.seats:
        seat.round_money = seat.carried = 0
        seat.locked_out = False


def clock_or_connection(walk: Walk) -> bool:
    """Takes an event that the host alone can vouch for, if one is next."""
    match event := walk.peek():
        case e.Delivered():
            walk.take(e.Delivered)
        case e.Connected():
            walk.seat(walk.take(e.Connected).seat).dropped = not event.connected
        case e.Held():
            walk.take(e.Held, hold=Hold.PAUSED if walk.paused else Hold.EMPTY)
            humans = [seat for seat in walk.seats if not seat.computer and not seat.away]
            if not walk.paused and not all(seat.dropped for seat in humans):
                _use_grace(walk)
            walk.held_since = walk.held_since if walk.hold else event.time
            walk.hold = event.hold
        case e.ClockRestarted():
            walk.take(e.ClockRestarted)
            walk.require(not walk.paused, "the game is paused")
            walk.running_since += event.time - walk.held_since if walk.hold else 0
            walk.hold = None
        case _:
            return False
    return True


def _use_grace(walk: Walk) -> None:
    """While someone is connected, the game waits only for whoever is asked, and only once."""
    walk.require(walk.asked is not None, "a player is connected")
    seat = walk.seat(walk.asked or 0)
    walk.require(seat.dropped, "the player who is asked is connected")
    walk.require(not seat.had_grace, "that seat has had its grace")
    seat.had_grace = True


def _aside(walk: Walk, question: Question, asked: int | None) -> bool:
    """Takes the next event if it leaves the question open."""
    match event := walk.peek():
        case e.Stirred():
            seat = walk.seat(walk.take(e.Stirred).seat)
            may = event.seat == asked or question is Question.BUZZ
            walk.require(may and seat.timeouts, "that seat has no clock to make up for now")
            seat.timeouts = 0
        case e.WentAway():
            walk.take(e.WentAway, cause="left")
            walk.require(not walk.seat(event.seat).away, "that seat was away already")
            _go_away(walk, event.seat, question)
        case e.Removed():
            if not remove(walk).away:
                _go_away(walk, event.seat, question)
        case e.PhraseAdded():
            add_phrase(walk)
        case e.CameBack():
            seat = walk.seat(walk.take(e.CameBack).seat)
            walk.require(seat.away, "that seat was not away")
            seat.away, seat.dropped, seat.timeouts = False, False, 0
            welcome(walk, event.seat)
        case e.Substituted():
            _substitute(walk, walk.take(e.Substituted))
        case e.Paused():
            walk.take(e.Paused, paused=not walk.paused)
            walk.paused = event.paused
            walk.ruling("paused the game" if event.paused else "resumed the game")
        case e.ClueShown():
            _show_clue(walk)
            walk.ruling("showed the clue")
        case e.Solved(how="accepted") | e.Reconsidered():
            raise _accept(walk)
        case e.SegmentEnded(ending="skipped") if walk.board:
            raise Ended("skipped")
        case e.SegmentEnded(ending="abandoned") | e.Abandoned():
            raise GivenUp
        case _:
            return hosted.aside(walk, question) if walk.hosted else clock_or_connection(walk)
    return True


def _go_away(walk: Walk, seat: int, question: Question) -> None:
    walk.seats[seat].away = True
    if walk.deserted:
        raise GivenUp
    tie_gone = walk.winner is None and len(set(walk.tied) & set(walk.present)) == 1
    if tie_gone or seat == walk.winner or (question is Question.BUZZ and not walk.buzzers):
        raise Ended("unsolved")


def _substitute(walk: Walk, event: e.Substituted) -> None:
    seat = walk.seat(event.seat)
    walk.ruled(replaced=seat.player)
    refuse_second_seat(walk, event.player)
    seat.player, seat.computer, seat.away, seat.timeouts = event.player, event.computer, False, 0
    seat.dropped = False
    walk.ruling(f"gave the {COLOURS[event.seat]} seat to another player")
    welcome(walk, event.seat)
    if walk.deserted:
        raise GivenUp


def add_phrase(walk: Walk) -> None:
    event = walk.take(e.PhraseAdded)
    walk.require(not walk.key, "a puzzle has been dealt already")
    walk.require(any(seat.player == event.player for seat in walk.seats), "that player has no seat")
    walk.require(event.player not in walk.added, "that player has added one already")
    walk.added[event.player] = event.phrase


def remove(walk: Walk) -> Seat:
    event = walk.take(e.Removed)
    seat = walk.seat(event.seat)
    walk.ruled(player=seat.player)
    walk.removed.add(seat.player)
    did = "banned" if event.cause == "banned" else "revoked the invitation of"
    walk.ruling(f"{did} the player in the {COLOURS[event.seat]} seat")
    return seat


def welcome(walk: Walk, seat: int) -> None:
    """Only an operator can let a removed player return, so that is a ruling too."""
    if (player := walk.seats[seat].player) in walk.removed:
        walk.removed.remove(player)
        walk.ruling(f"let a removed player return, to the {COLOURS[seat]} seat")


def refuse_second_seat(walk: Walk, player: str) -> None:
    walk.require(all(seat.player != player for seat in walk.seats), "that player has a seat")


def _accept(walk: Walk) -> Ended:
    number = len(walk.wrong)
    if isinstance(walk.peek(), e.Reconsidered):
        number = walk.take(e.Reconsidered).number
        walk.require(0 < number < len(walk.wrong), f"there is no earlier wrong answer {number}")
    solved = walk.take(e.Solved)
    walk.require(number, "there was no wrong answer to accept")
    player, wrong = walk.wrong[number - 1]
    walk.ruled(**asdict(wrong))
    # Hosts that wrote only format 1 credited a substitute, and a game may outlive an upgrade.
    if substitute := walk.seats[solved.seat].player != player:
        older_host = not any(each.newer for each in walk.events[: walk.taken])
        walk.require(older_host, "whoever gave that answer no longer has the seat")
    walk.require(not walk.tied or solved.seat in walk.present, "a player who is away cannot win")
    assert walk.board
    answers = f"{quoted(solved.text)} for {quoted(walk.board.answer)}"
    credited = ", to the credit of a substitute" if substitute else ""
    walk.ruling(f"accepted {COLOURS[solved.seat]}'s answer {answers}{credited}")
    return bank(walk, solved.seat, solved.banked)
