"""Every command, declared once. `!help`, slash commands and the socket's verbs come from here."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from spinword.game import moves as m
from spinword.game.wedges import LOOKS
from spinword.host.api.room import Reply
from spinword.host.commands import moves
from spinword.host.commands.account import Accounts
from spinword.host.commands.answers import Answers
from spinword.host.commands.gatherings.choice import Seats
from spinword.host.commands.league import LeagueAnswers
from spinword.host.commands.moves import MoveMaker, by_anyone, by_seat
from spinword.host.commands.request import Request
from spinword.host.commands.rulings import Rulings
from spinword.host.commands.seating import Seating
from spinword.host.hosting.rooms import Hosting
from spinword.show.parsing import Argument, CommandSpec

Handler = Callable[[Request], Awaitable[Reply | None]]


class Handlers(Struct, frozen=True):
    seating: Seating
    seats: Seats
    rulings: Rulings
    answers: Answers
    league: LeagueAnswers
    accounts: Accounts
    hosting: Hosting


class Row(CommandSpec, frozen=True, kw_only=True):
    """It has a move of the game, or else a handler."""

    move: MoveMaker | None = None
    handler: Callable[[Handlers], Handler] | None = None


_RULES = Argument("rules", "A rule set, such as quick or crowd; add teams for a game of teams")
_FILTER = Argument(
    "filter", "tonight, week, month, season or all; a rule set, teams or audience; computers"
)
_PLAYER = Argument("player", "Who", required=True, kind="person")
_ANYWAY = Argument("anyway", "Write anyway, to seat a computer in a prize game")

# fmt: off
_TABLE = (
    Row(name="wheel", topic="seat", handler=lambda on: on.seats.wheel, bare=True,
        help="Open a game and take a seat", arguments=(_RULES,)),
    Row(name="join", topic="seat", handler=lambda on: on.seats.obey,
        help="Take a seat, or queue for the next game",
        arguments=(Argument("phrase", "Stirs the wheel's seed"),)),
    Row(name="stir", topic="seat", handler=lambda on: on.seating.stir,
        help="Mix a phrase into the wheel's seed",
        arguments=(Argument("phrase", "Any words of your own", required=True),)),
    Row(name="start", topic="seat", handler=lambda on: on.seats.obey,
        help="Fill the empty seats with computers",
        arguments=(Argument("levels", "easy, normal or hard; none to play without"),)),
    Row(name="board", topic="answer", handler=lambda on: on.answers.board, bare=True,
        help="Show the board and the letters called", listed=("playing",)),
    Row(name="score", topic="answer", handler=lambda on: on.seats.audience.score, bare=True,
        help="Show the scores", listed=("playing",), aliases=("scores",), for_all_to_see=True),
    Row(name="rules", topic="answer", handler=lambda on: on.answers.rules, bare=True,
        help="Explain the game", listed=("idle", "playing"), arguments=(_RULES,), in_private=True),
    Row(name="help", topic="answer", handler=lambda on: on.answers.help, bare=True,
        help="What you can do just now", aliases=("commands",), in_private=True,
        arguments=(Argument("command", "One to explain"),)),
    Row(name="leave", topic="seat", handler=lambda on: on.seats.obey,
        help="Step away from the game, or leave the queue", listed=("playing",)),
    Row(name="back", topic="seat", handler=lambda on: on.seats.obey,
        help="Return to your seat", listed=("playing",), bare=True),
    Row(name="team", topic="seat", handler=lambda on: on.seats.teams.team, aliases=("teams",),
        help="Join a team, or name yours",
        arguments=(Argument("which", "A colour, or name and then the new name"),)),
    Row(name="queue", topic="seat", handler=lambda on: on.seats.queueing.queue, listed=("playing",),
        help="Show the queue, and your place in it",
        arguments=(Argument("action", "Operators: open, close, clear or raffle"),)),
    Row(name="here", topic="seat", handler=lambda on: on.seats.obey,
        help="Say that you are still there, when you are called"),
    Row(name="tournament", topic="seat", handler=lambda on: on.seats.tournament.tournament,
        help="Show the tournament; operators open or cancel one",
        arguments=(Argument("rules", "A rule set, or cancel"),)),
    Row(name="bracket", topic="league", handler=lambda on: on.seats.tournament.bracket,
        help="Show how the tournament stands", for_all_to_see=True, aliases=("standings",)),
    Row(name="guess", topic="audience", handler=lambda on: on.seats.audience.guess, in_private=True,
        help="Play along in private, or solve in a crowd's game",
        arguments=(Argument("answer", "The whole answer", required=True),)),
    Row(name="vote", topic="audience", handler=lambda on: on.seats.audience.vote, in_private=True,
        help="Vote for a letter in a crowd's game",
        arguments=(Argument("letter", "Any letter not yet called", required=True),)),
    Row(name="season", topic="league", handler=lambda on: on.league.season, for_all_to_see=True,
        help="Show the season; operators start or end one",
        arguments=(Argument("name", "The new season's name, or end"),)),
    Row(name="top", topic="league", handler=lambda on: on.league.top, for_all_to_see=True,
        help="Show the league table", listed=("idle",), arguments=(_FILTER,)),
    Row(name="stats", topic="league", handler=lambda on: on.league.stats, for_all_to_see=True,
        help="Show a player's record", listed=("idle",), in_private=True,
        arguments=(_FILTER, Argument("player", "You, unless you say", kind="person"))),
    Row(name="balance", topic="account", handler=lambda on: on.accounts.balance, in_private=True,
        help="What you are owed and have been paid", listed=("idle",)),
    Row(name="wallet", topic="account", handler=lambda on: on.accounts.wallet, in_private=True,
        help="Where your prizes go; never type an address in public", listed=("idle",),
        arguments=(Argument("address", "A Lightning or bitcoin address"),)),
    Row(name="verify", topic="proof", handler=lambda on: on.answers.verify,
        help="How to check that a game was fair", listed=("idle",)),
    Row(name="forget", topic="account", handler=lambda on: on.accounts.forget, in_private=True,
        help="Erase your name and wallet", listed=("idle",),
        arguments=(Argument("confirm", "Write me to go ahead"),)),

    Row(name="spin", topic="move", move=moves.spin, bare=True, help="Spin the wheel",
        arguments=(Argument("number", "Any number on the wheel", required=True, kind="number"),)),
    Row(name="call", topic="move", move=moves.call, bare=True, help="Call a letter",
        arguments=(Argument("letter", "A consonant; in a speed-up, any letter", required=True),)),
    Row(name="buy", topic="move", move=moves.buy, bare=True, help="Buy a vowel",
        arguments=(Argument("vowel", "A, E, I, O or U", required=True),), aliases=("vowel",)),
    Row(name="solve", topic="move", move=moves.solve, bare=True, help="Solve the puzzle",
        arguments=(Argument("answer", "The whole answer"),)),
    Row(name="pass", topic="move", move=by_seat(m.Pass), bare=True, help="Give up your turn"),
    Row(name="buzz", topic="move", move=moves.buzz, bare=True, help="Buzz in on a toss-up",
        arguments=(Argument("answer", "Leave it out to buzz first"),)),
    *(Row(name=button.verb, topic="move", move=moves.choose(button.verb), bare=True,
          help=f"{look.label}: {button.label}") for look in LOOKS for button in look.buttons),
    Row(name="pick", topic="move", move=moves.pick, bare=True, help="Pick a bonus envelope",
        arguments=(Argument("envelope", "Its letter", required=True),)),
    Row(name="letters", topic="move", move=moves.letters, bare=True, help="Call your bonus letters",
        arguments=(Argument("letters", "Such as CDMA", required=True),)),

    Row(name="pause", topic="ruling", who="owner", move=by_anyone(m.Pause), bare=True,
        help="Operators: pause the game"),
    Row(name="resume", topic="ruling", who="owner", move=by_anyone(m.Resume), bare=True,
        help="Operators: go on with a paused game"),
    Row(name="stop", topic="ruling", who="owner", move=by_anyone(m.Stop),
        help="Operators: abandon the game"),
    Row(name="skip", topic="ruling", who="operator", move=by_anyone(m.Skip),
        help="Operators: play this segment again on a new puzzle"),
    Row(name="accept", topic="ruling", who="operator", move=moves.accept,
        help="Operators: rule a wrong answer right",
        arguments=(Argument("whose", "A name or a podium colour; the last, unless you say"),)),
    Row(name="clue", topic="ruling", who="owner", move=by_anyone(m.ShowClue),
        help="Operators: show the puzzle's clue"),
    Row(name="finalspin", topic="ruling", who="operator", move=by_anyone(m.FinalSpin),
        help="Operators: ring the bell for the Final Spin"),
    Row(name="sub", topic="ruling", who="owner", handler=lambda on: on.rulings.substitute,
        help="Operators: give a seat to someone else, or to a computer",
        arguments=(Argument("old", "The player's name or podium colour", required=True),
                   Argument("new", "Who takes over", kind="person"),
                   Argument("computer", "Or a computer: easy, normal or hard"), _ANYWAY)),
    Row(name="ban", topic="ruling", who="owner", handler=lambda on: on.rulings.ban,
        help="Operators: ban someone from playing here", arguments=(_PLAYER,)),
    Row(name="unban", topic="ruling", who="owner", handler=lambda on: on.rulings.unban,
        help="Operators: let someone play here again", arguments=(_PLAYER,)),
)
# fmt: on

COMMANDS = {name: row for row in _TABLE for name in (row.name, *row.aliases)}
