"""Making the move that a command asks for."""

from collections.abc import Awaitable
from functools import partial

from spinword.game.moves import ContestantMove, Move
from spinword.game.refusal import Reason, Refusal
from spinword.game.rules.schema import RuleSet
from spinword.host.api.options import LEVELS
from spinword.host.commands.moves import MoveMaker, Said, bare_name
from spinword.host.commands.request import Request
from spinword.host.room.table import Table
from spinword.languages.dictionaries import no_dictionary
from spinword.text import one_line


def seated_names(request: Request, table: Table) -> list[str]:
    names, lines = request.room.log.names, request.lines
    seats = table.game.seats
    return [lines.text(names[s.player]) if s.computer else names[s.player] for s in seats]


def play(request: Request, make: MoveMaker) -> Awaitable[None]:
    roster = request.room.roster

    def choose(table: Table) -> list[Move]:
        game, names = table.game, partial(seated_names, request, table)
        if request.seen and request.seen != (game.number, game.cue):
            raise Refusal(Reason.STALE)
        seat = table.seat_of(roster.contestant(request.player))
        move = make(Said(game, names, seat, one_line(request.argument)))
        if roster.teams and isinstance(move, ContestantMove):
            if up := roster.waits_for(table, request.player):
                raise Refusal(Reason.NOT_YOUR_TURN, up.name, case="teammate")
            roster.moves(table, request.player)
        return [move]

    return request.room.log.play(choose)


def without_consent(request: Request) -> str:
    """The argument, less any `anyway` at its end."""
    words = request.argument.split()
    for length in (1, 2):  # quand même
        if request.keyword(["anyway"], " ".join(words[-length:])) == "anyway":
            return " ".join(words[:-length])
    return request.argument


def computer_level(request: Request, typed: str) -> str:
    level = request.keyword((*LEVELS, "computer"), bare_name(typed))
    return "normal" if level == "computer" else level if level in LEVELS else ""


def check_dictionary(rules: RuleSet) -> None:
    if lack := no_dictionary(rules.letters):
        raise Refusal(Reason.NO_COMPUTERS, case=lack)


def check_computer_wanted(request: Request) -> None:
    """A computer makes a prize game owe nothing, so it takes an operator who has been told that."""
    table = request.room.log.live
    if table.game.for_prizes if table else request.room.spec.options.prizes:
        if not request.person.operator:
            raise Refusal(Reason.COMPUTERS_NEED_OPERATOR)
        if without_consent(request) == request.argument:
            lines = request.lines
            again = f"{lines.command(request.name)} {request.argument} {lines.keyword('anyway')}"
            raise Refusal(Reason.VOIDS_PRIZES, one_line(again))
